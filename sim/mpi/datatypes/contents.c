/* Telling a program how a datatype was made. */
#include "sim/mpi/datatypes/handle.h"

/* How many arguments of each sort. */
typedef struct {
  gint64 integers, addresses, large_counts, datatypes;
} Lengths;

/* Where they go. */
typedef struct {
  int *integers;
  MPI_Aint *addresses;
  MPI_Count *large_counts;
  MPI_Datatype *datatypes;
} Contents;

/* Which of the recipe's integers the constructor took as large counts. Its addresses are all so. */
static Block
large_integers(const DatatypeRecipe *recipe)
{
  if (!recipe->large)
    return (Block){0, 0};
  if (recipe->combiner == MPI_COMBINER_SUBARRAY)
    return (Block){1, 3 * g_array_index(recipe->integers, gint64, 0)};
  if (recipe->combiner == MPI_COMBINER_DARRAY)
    return (Block){3, g_array_index(recipe->integers, gint64, 2)};
  return (Block){0, recipe->integers->len};
}

static Lengths
lengths_of(const DatatypeRecipe *recipe)
{
  if (recipe == NULL)
    return (Lengths){0};
  const gint64 large = large_integers(recipe).length;
  const gint64 addresses = recipe->large ? 0 : recipe->addresses->len;
  return (Lengths){recipe->integers->len - large, addresses,
                   large + recipe->addresses->len - addresses, recipe->types->len};
}

static int
arg_small(Call *call, Lengths lengths)
{
  return REQUIRE(lengths.large_counts == 0, MPI_ERR_TYPE,
                 "the datatype was made with large counts, so it needs %s_c", call->name);
}

static int
get_envelope(Call *call, MPI_Datatype datatype, Lengths *lengths, int *combiner)
{
  Datatype *type;
  PROPAGATE(arg_datatype(call, datatype, &type));
  PROPAGATE(arg_pointer(call, combiner, "combiner"));
  *lengths = lengths_of(type->recipe);
  *combiner = type->recipe != NULL ? type->recipe->combiner : MPI_COMBINER_NAMED;
  return MPI_SUCCESS;
}

static int
arg_numbers(Call *call, const void *integers, const void *addresses, const void *datatypes)
{
  PROPAGATE(arg_pointer(call, integers, "num_integers"));
  PROPAGATE(arg_pointer(call, addresses, "num_addresses"));
  return arg_pointer(call, datatypes, "num_datatypes");
}

int
PMPI_Type_get_envelope(MPI_Datatype datatype, int *integers, int *addresses, int *datatypes,
                       int *combiner)
{
  BEGIN_LOCAL_CALL();
  Lengths lengths;
  TRY(get_envelope(call, datatype, &lengths, combiner));
  TRY(arg_numbers(call, integers, addresses, datatypes));
  TRY(arg_small(call, lengths));
  *integers = (int) lengths.integers;
  *addresses = (int) lengths.addresses;
  *datatypes = (int) lengths.datatypes;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_envelope);

int
PMPI_Type_get_envelope_c(MPI_Datatype datatype, MPI_Count *integers, MPI_Count *addresses,
                         MPI_Count *large_counts, MPI_Count *datatypes, int *combiner)
{
  BEGIN_LOCAL_CALL();
  Lengths lengths;
  TRY(get_envelope(call, datatype, &lengths, combiner));
  TRY(arg_numbers(call, integers, addresses, datatypes));
  TRY(arg_pointer(call, large_counts, "num_large_counts"));
  *integers = lengths.integers;
  *addresses = lengths.addresses;
  *large_counts = lengths.large_counts;
  *datatypes = lengths.datatypes;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_envelope_c);

static int
arg_room(Call *call, const void *array, gint64 room, gint64 needed, const char *what)
{
  PROPAGATE(REQUIRE(room >= needed, MPI_ERR_ARG,
                    "%s has room for %" G_GINT64_FORMAT ", and %" G_GINT64_FORMAT " are needed",
                    what, room, needed));
  return arg_array(call, array, needed, what);
}

static void
write_numbers(const DatatypeRecipe *recipe, Contents to)
{
  const Block large = large_integers(recipe);

  for (gint64 i = 0; i < recipe->integers->len; i++) {
    const gint64 value = g_array_index(recipe->integers, gint64, i);
    if (i >= large.offset && i < large.offset + large.length)
      *to.large_counts++ = value;
    else
      *to.integers++ = (int) value;
  }
  for (guint i = 0; i < recipe->addresses->len; i++)
    (recipe->large ? to.large_counts : to.addresses)[i] =
        g_array_index(recipe->addresses, MPI_Aint, i);
}

static int
get_contents(Call *call, const Datatype *type, Lengths room, Contents to)
{
  PROPAGATE(REQUIRE(!type->predefined, MPI_ERR_TYPE, "%s is predefined, and has no contents",
                    type->name));
  const Lengths needed = lengths_of(type->recipe);
  PROPAGATE(arg_room(call, to.integers, room.integers, needed.integers, "array_of_integers"));
  PROPAGATE(arg_room(call, to.addresses, room.addresses, needed.addresses, "array_of_addresses"));
  PROPAGATE(arg_room(call, to.large_counts, room.large_counts, needed.large_counts,
                     "array_of_large_counts"));
  PROPAGATE(arg_room(call, to.datatypes, room.datatypes, needed.datatypes, "array_of_datatypes"));

  write_numbers(type->recipe, to);
  for (gint64 i = 0; i < needed.datatypes; i++) {
    const Datatype *part = g_ptr_array_index(type->recipe->types, i);
    if (part->predefined)
      to.datatypes[i] = part->handle;
    else
      PROPAGATE(datatype_publish(call, datatype_clone(part), &to.datatypes[i]));
  }
  return MPI_SUCCESS;
}

int
PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses,
                       int max_datatypes, int integers[], MPI_Aint addresses[],
                       MPI_Datatype datatypes[])
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_small(call, lengths_of(type->recipe)));
  const Lengths room = {max_integers, max_addresses, 0, max_datatypes};
  return call_result(
      call, get_contents(call, type, room, (Contents){integers, addresses, NULL, datatypes}));
}
MPI_ALIAS(Type_get_contents);

int
PMPI_Type_get_contents_c(MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses,
                         MPI_Count max_large_counts, MPI_Count max_datatypes, int integers[],
                         MPI_Aint addresses[], MPI_Count large_counts[], MPI_Datatype datatypes[])
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  const Lengths room = {max_integers, max_addresses, max_large_counts, max_datatypes};
  const Contents to = {integers, addresses, large_counts, datatypes};
  return call_result(call, get_contents(call, type, room, to));
}
MPI_ALIAS(Type_get_contents_c);
