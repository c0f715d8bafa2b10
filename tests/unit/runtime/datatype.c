/* Datatypes against the standard's examples, and against type maps written out in full. */
#include "sim/runtime/datatype_build.h"
#include "sim/runtime/external32.h"
#include "tests/support/suite.h"

#include <string.h>

#define INT datatype_predefined(MPI_INT)
#define CHAR datatype_predefined(MPI_CHAR)
#define DOUBLE datatype_predefined(MPI_DOUBLE)

/* {(double, 0), (char, 8)}, on which the examples of section 4.1.2 build. */
static Datatype *
double_and_char(void)
{
  return datatype_struct(2, INTEGERS((int[]){1, 1}), (MPI_Aint[]){0, 8},
                         (Datatype *[]){DOUBLE, CHAR});
}

static void
assert_blocks(const Datatype *type, const char *expected)
{
  g_autoptr(GArray) blocks = datatype_blocks(type, 1);
  g_autoptr(GString) text = g_string_new("[");
  for (guint i = 0; i < blocks->len; i++) {
    const Block block = g_array_index(blocks, Block, i);
    g_string_append_printf(text, "%s%d+%d", i ? " " : "", (int) block.offset, (int) block.length);
  }
  ASSERT_CONTAINS(g_string_append_c(text, ']')->str, expected);
}

static void
examples_of_the_standard(void)
{
  g_autoptr(Datatype) old = double_and_char();
  ASSERT_INT(old->extent, 16);
  g_autoptr(Datatype) vector = datatype_vector(2, 3, 4, old);
  assert_blocks(vector, "[0+9 16+9 32+9 64+9 80+9 96+9]");
  g_autoptr(Datatype) backwards = datatype_vector(3, 1, -2, old);
  assert_blocks(backwards, "[0+9 -32+9 -64+9]");
  ASSERT_INT(backwards->lb, -64);
  ASSERT_INT(backwards->extent, 80);
  g_autoptr(Datatype) indexed =
      datatype_indexed(2, INTEGERS((int[]){3, 1}), INTEGERS((int[]){4, 0}), old);
  assert_blocks(indexed, "[64+9 80+9 96+9 0+9]");

  g_autoptr(Datatype) marked = datatype_resized(INT, -3, 9);
  g_autoptr(Datatype) two = datatype_contiguous(2, marked);
  assert_blocks(two, "[0+4 9+4]");
  ASSERT_INT(two->lb, -3);
  ASSERT_INT(two->extent, 18);
  ASSERT_INT(two->true_extent, 13);
}

static gboolean
same_signature(const Datatype *one, gint64 one_count, const Datatype *other, gint64 other_count)
{
  const Signature first = datatype_signature(one, one_count);
  const Signature second = datatype_signature(other, other_count);
  return first.hash == second.hash && first.elements == second.elements;
}

static void
pairs_are_laid_out_as_c_structs(void)
{
  const Datatype *short_int = datatype_predefined(MPI_SHORT_INT);
  assert_blocks(short_int, "[0+2 4+4]");
  ASSERT_INT(datatype_predefined(MPI_DOUBLE_INT)->extent, 16);
  ASSERT_INT(datatype_elements_in(short_int, 8), 3);
  ASSERT_INT(datatype_elements_in(short_int, 9), -1);
  CU_ASSERT(same_signature(datatype_predefined(MPI_2INT), 3, INT, 6));
}

static void
each_predefined_type_is_in_its_own_slot(void)
{
  for (guintptr number = 0; number < 0x400; number++) {
    const Datatype *type = datatype_predefined((MPI_Datatype) number);
    if (type != NULL)
      ASSERT_INT((gint64) type->handle, number);
  }
  CU_ASSERT_PTR_NULL(datatype_predefined(MPI_DATATYPE_NULL));
}

static void
huge_types_are_cheap_and_larger_ones_refused(void)
{
  g_autoptr(Datatype) row = datatype_vector(1 << 29, 1, 2, INT);
  g_autoptr(Datatype) plane = datatype_contiguous(1 << 28, row);
  ASSERT_INT(plane->size, (gint64) 1 << 59);
  CU_ASSERT(same_signature(plane, 1, INT, (gint64) 1 << 57));
  CU_ASSERT_FALSE(same_signature(plane, 1, datatype_predefined(MPI_FLOAT), (gint64) 1 << 57));
  CU_ASSERT_PTR_NULL(datatype_contiguous(1 << 20, plane));
}

static gboolean
mark_owner(Block block, gpointer owners)
{
  for (gint64 i = 0; i < block.length; i++)
    ((int *) owners)[block.offset + i]++;
  return TRUE;
}

static void
darray_gives_each_rank_its_elements(void)
{
  enum {
    ROWS = 7,
    COLUMNS = 41
  };
  for (int rank = 0; rank < 6; rank++) {
    const Darray array = {6,
                          rank,
                          2,
                          INTEGERS((int[]){ROWS, COLUMNS}),
                          (int[]){MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC},
                          (int[]){MPI_DISTRIBUTE_DFLT_DARG, 19},
                          (int[]){3, 2},
                          MPI_ORDER_C};
    g_autoptr(Datatype) type = datatype_darray(&array, CHAR);
    int owned[ROWS * COLUMNS] = {0};
    datatype_foreach_block(type, 1, mark_owner, owned);
    ASSERT_INT(type->extent, ROWS * COLUMNS);
    for (int i = 0; i < ROWS * COLUMNS; i++)
      ASSERT_INT(owned[i], i / COLUMNS / 3 * 2 + i % COLUMNS / 19 % 2 == rank);
  }
}

static void
subarray_follows_the_order(void)
{
  Subarray array = {2, INTEGERS((int[]){4, 6}), INTEGERS((int[]){2, 3}), INTEGERS((int[]){1, 2}),
                    MPI_ORDER_C};
  g_autoptr(Datatype) by_rows = datatype_subarray(&array, CHAR);
  assert_blocks(by_rows, "[8+3 14+3]");
  array.order = MPI_ORDER_FORTRAN;
  g_autoptr(Datatype) by_columns = datatype_subarray(&array, CHAR);
  assert_blocks(by_columns, "[9+2 13+2 17+2]");
}

static void
external32_is_big_endian(void)
{
  long numbers[] = {-2, 0x01020304}, back[2];
  guint8 bytes[16];
  external32_pack((TypedBuffer){numbers, 2, datatype_predefined(MPI_LONG)}, bytes);
  CU_ASSERT(memcmp(bytes, "\xff\xff\xff\xfe\x01\x02\x03\x04", 8) == 0);
  external32_unpack(bytes, (TypedBuffer){back, 2, datatype_predefined(MPI_LONG)});
  ASSERT_INT(back[0], -2);
  external32_pack((TypedBuffer){&(long double){1.5L}, 1, datatype_predefined(MPI_LONG_DOUBLE)},
                  bytes);
  CU_ASSERT(memcmp(bytes, (guint8[16]){0x3f, 0xff, 0x80}, 16) == 0);
}

typedef struct {
  gint64 offset;
  Datatype *basic;
} MapEntry;

static void
map_append(GArray *map, const GArray *part, gint64 offset, int count, gint64 extent)
{
  for (int item = 0; item < count; item++) {
    for (guint i = 0; i < part->len; i++) {
      MapEntry entry = g_array_index(part, MapEntry, i);
      entry.offset += offset + item * extent;
      g_array_append_val(map, entry);
    }
  }
}

/* Appends its type map to `map`. */
static Datatype *
random_type(GRand *random, int depth, GArray *map)
{
  if (depth == 0) {
    const MapEntry entry = {0, (Datatype *[]){CHAR, INT, DOUBLE}[g_rand_int_range(random, 0, 3)]};
    g_array_append_val(map, entry);
    return entry.basic;
  }
  g_autoptr(GArray) first_map = g_array_new(FALSE, FALSE, sizeof(MapEntry));
  g_autoptr(GArray) second_map = g_array_new(FALSE, FALSE, sizeof(MapEntry));
  g_autoptr(Datatype) first = random_type(random, depth - 1, first_map);
  g_autoptr(Datatype) second = random_type(random, depth - 1, second_map);
  const int length = g_rand_int_range(random, 0, 4), count = g_rand_int_range(random, 1, 4);
  const MPI_Aint shift =
      g_rand_boolean(random) ? length * first->extent : g_rand_int_range(random, -40, 40);
  switch (g_rand_int_range(random, 0, 3)) {
  case 0:
    for (int i = 0; i < count; i++)
      map_append(map, first_map, i * shift, length, first->extent);
    return datatype_hvector(count, length, shift, first);
  case 1:
    map_append(map, first_map, 0, length, first->extent);
    map_append(map, second_map, shift, count, second->extent);
    return datatype_struct(2, INTEGERS((int[]){length, count}), (MPI_Aint[]){0, shift},
                           (Datatype *[]){first, second});
  default:
    map_append(map, first_map, 0, 1, 0);
    return datatype_resized(first, -length, shift);
  }
}

static void
compare_with_map(Datatype *type, int count, const GArray *map)
{
  const Block span = datatype_span(type, count);
  g_autofree guint8 *memory = g_malloc(span.length + 1);
  g_autofree guint8 *uses = g_malloc0(span.length + 1);
  g_autofree guint8 *packed = g_malloc(count * type->size + 1);
  for (gint64 i = 0; i < span.length; i++)
    memory[i] = (guint8) (i * 7 + i / 256);
  typed_pack((TypedBuffer){typed_address(memory, -span.offset), count, type}, packed);

  gint64 bytes = 0;
  gboolean overlaps = FALSE;
  Datatype *so_far = datatype_contiguous(0, INT);
  for (guint i = 0; i < map->len; i++) {
    const MapEntry entry = g_array_index(map, MapEntry, i);
    CU_ASSERT(memcmp(packed + bytes, memory + (entry.offset - span.offset), entry.basic->size) ==
              0);
    for (int byte = 0; byte < entry.basic->size; byte++)
      overlaps |= uses[entry.offset - span.offset + byte]++ > 0;
    bytes += entry.basic->size;
    ASSERT_INT(datatype_elements_in(type, bytes), i + 1);
    ASSERT_INT(datatype_bytes_of(type, i + 1), bytes);
    g_autoptr(Datatype) before = so_far;
    so_far = datatype_struct(2, INTEGERS((int[]){1, 1}), (MPI_Aint[]){0, 0},
                             (Datatype *[]){before, entry.basic});
  }
  CU_ASSERT(same_signature(so_far, 1, type, count));
  datatype_unref(so_far);
  ASSERT_INT(count * type->size, bytes);
  ASSERT_INT(datatype_overlaps_itself(type, count), overlaps);
}

static void
random_types_equal_their_maps(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 2000; round++) {
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(MapEntry));
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(MapEntry));
    g_autoptr(Datatype) type = random_type(random, 1 + round % 3, one);
    const int count = 1 + round % 2;
    map_append(all, one, 0, count, type->extent);
    compare_with_map(type, count, all);
  }
}

static void
copy_converts_between_layouts(void)
{
  g_autoptr(Datatype) evens = datatype_vector(3, 1, 2, INT);
  int from[] = {1, 0, 2, 0, 3}, to[3] = {0};
  const MPI_Aint places[] = {(MPI_Aint) &to[2], (MPI_Aint) &to[0]};
  g_autoptr(Datatype) absolute = datatype_hindexed_block(2, 1, places, INT);
  typed_copy((TypedBuffer){from, 1, evens}, (TypedBuffer){MPI_BOTTOM, 1, absolute});
  CU_ASSERT(memcmp(to, (int[]){2, 0, 1}, sizeof to) == 0);
}

TEST_MAIN(TEST(examples_of_the_standard), TEST(pairs_are_laid_out_as_c_structs),
          TEST(each_predefined_type_is_in_its_own_slot),
          TEST(huge_types_are_cheap_and_larger_ones_refused),
          TEST(darray_gives_each_rank_its_elements), TEST(subarray_follows_the_order),
          TEST(external32_is_big_endian), TEST(random_types_equal_their_maps),
          TEST(copy_converts_between_layouts))
