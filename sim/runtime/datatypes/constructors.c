/* The constructors that list their blocks. */
#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatypes/internal.h"

static DatatypeRecipe *
recipe_of(int combiner, Datatype *old, const gint64 *integers, int integer_count)
{
  DatatypeRecipe *recipe = recipe_new(combiner);
  recipe_add_types(recipe, &old, 1);
  recipe_add_integers(recipe, INTEGERS(integers), integer_count);
  return recipe;
}

static Datatype *
strided(gint64 count, gint64 length, Wide stride, Datatype *old, DatatypeRecipe *recipe)
{
  DatatypeDraft draft = draft_new();
  draft_add(&draft, 0, count, stride, length, old);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_contiguous(gint64 count, Datatype *old)
{
  return strided(1, count, 0, old, recipe_of(MPI_COMBINER_CONTIGUOUS, old, &count, 1));
}

Datatype *
datatype_vector(gint64 count, gint64 length, gint64 stride, Datatype *old)
{
  DatatypeRecipe *recipe =
      recipe_of(MPI_COMBINER_VECTOR, old, (gint64[]){count, length, stride}, 3);
  return strided(count, length, (Wide) stride * old->extent, old, recipe);
}

Datatype *
datatype_hvector(gint64 count, gint64 length, MPI_Aint stride, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_of(MPI_COMBINER_HVECTOR, old, (gint64[]){count, length}, 2);
  recipe_add_addresses(recipe, &stride, 1);
  return strided(count, length, stride, old, recipe);
}

Datatype *
datatype_indexed(gint64 count, Integers lengths, Integers displacements, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_of(MPI_COMBINER_INDEXED, old, &count, 1);
  recipe_add_integers(recipe, lengths, count);
  recipe_add_integers(recipe, displacements, count);
  DatatypeDraft draft = draft_new();
  for (gint64 i = 0; i < count; i++)
    draft_add(&draft, (Wide) integers_at(displacements, i) * old->extent, 1, 0,
              integers_at(lengths, i), old);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_hindexed(gint64 count, Integers lengths, const MPI_Aint *displacements, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_of(MPI_COMBINER_HINDEXED, old, &count, 1);
  recipe_add_integers(recipe, lengths, count);
  recipe_add_addresses(recipe, displacements, count);
  DatatypeDraft draft = draft_new();
  for (gint64 i = 0; i < count; i++)
    draft_add(&draft, displacements[i], 1, 0, integers_at(lengths, i), old);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_indexed_block(gint64 count, gint64 length, Integers displacements, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_of(MPI_COMBINER_INDEXED_BLOCK, old, (gint64[]){count, length}, 2);
  recipe_add_integers(recipe, displacements, count);
  DatatypeDraft draft = draft_new();
  for (gint64 i = 0; i < count; i++)
    draft_add(&draft, (Wide) integers_at(displacements, i) * old->extent, 1, 0, length, old);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_hindexed_block(gint64 count, gint64 length, const MPI_Aint *displacements, Datatype *old)
{
  DatatypeRecipe *recipe =
      recipe_of(MPI_COMBINER_HINDEXED_BLOCK, old, (gint64[]){count, length}, 2);
  recipe_add_addresses(recipe, displacements, count);
  DatatypeDraft draft = draft_new();
  for (gint64 i = 0; i < count; i++)
    draft_add(&draft, displacements[i], 1, 0, length, old);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_struct(gint64 count, Integers lengths, const MPI_Aint *displacements,
                Datatype *const *types)
{
  DatatypeRecipe *recipe = recipe_new(MPI_COMBINER_STRUCT);
  recipe_add_integers(recipe, INTEGERS(&count), 1);
  recipe_add_integers(recipe, lengths, count);
  recipe_add_addresses(recipe, displacements, count);
  recipe_add_types(recipe, types, count);
  DatatypeDraft draft = draft_new();
  for (gint64 i = 0; i < count; i++)
    draft_add(&draft, displacements[i], 1, 0, integers_at(lengths, i), types[i]);

  /* As a C compiler pads a struct. Like MPICH, we pad no other constructor's result. */
  const gint64 excess = draft.type.extent % draft.type.alignment;
  if (!draft.type.resized && excess > 0)
    draft.type.extent += draft.type.alignment - excess;
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_resized(Datatype *old, MPI_Aint lb, MPI_Aint extent)
{
  DatatypeRecipe *recipe = recipe_of(MPI_COMBINER_RESIZED, old, NULL, 0);
  recipe_add_addresses(recipe, (MPI_Aint[]){lb, extent}, 2);
  DatatypeDraft draft = draft_new();
  draft_add(&draft, 0, 1, 0, 1, old);
  draft_resize(&draft, lb, extent);
  return draft_finish(&draft, recipe);
}

Datatype *
datatype_dup(Datatype *old)
{
  DatatypeDraft draft = draft_new();
  draft_add(&draft, 0, 1, 0, 1, old);
  draft.type.committed = old->committed;
  return draft_finish(&draft, recipe_of(MPI_COMBINER_DUP, old, NULL, 0));
}
