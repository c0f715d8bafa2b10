/* Subarrays and distributed arrays: a type per dimension, from the one that varies fastest. */
#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatypes/internal.h"

/* Of a dimension's `size` items: `block` from `start`, and again after every `period`. */
typedef struct {
  gint64 size, start, block, period;
} Selection;

static Datatype *
select_from(Datatype *item, Selection selection)
{
  const gint64 rest = MAX(selection.size - selection.start, 0);
  const gint64 periods = rest / selection.period;
  const gint64 last_start = selection.start + periods * selection.period;
  const Wide extent = item->extent;
  DatatypeDraft draft = draft_new();
  draft_add(&draft, selection.start * extent, periods, selection.period * extent, selection.block,
            item);
  draft_add(&draft, last_start * extent, 1, 0, MIN(rest % selection.period, selection.block), item);
  draft_resize(&draft, 0, selection.size * extent);
  return draft_finish(&draft, NULL);
}

/* Takes over the recipe. */
static Datatype *
select_array(const Selection *selections, int dimensions, int order, Datatype *old,
             DatatypeRecipe *recipe)
{
  recipe_add_integers(recipe, INTEGERS(&order), 1);
  recipe_add_types(recipe, &old, 1);
  Datatype *type = datatype_ref(old);
  for (int i = 0; i < dimensions && type != NULL; i++) {
    g_autoptr(Datatype) item = type;
    type = select_from(item, selections[order == MPI_ORDER_C ? dimensions - 1 - i : i]);
  }
  if (type == NULL)
    recipe_free(recipe);
  else
    type->recipe = recipe;
  return type;
}

Datatype *
datatype_subarray(const Subarray *array, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_new(MPI_COMBINER_SUBARRAY);
  recipe_add_integers(recipe, INTEGERS(&array->dimensions), 1);
  recipe_add_integers(recipe, array->sizes, array->dimensions);
  recipe_add_integers(recipe, array->subsizes, array->dimensions);
  recipe_add_integers(recipe, array->starts, array->dimensions);

  g_autofree Selection *selections = g_new(Selection, array->dimensions);
  for (int i = 0; i < array->dimensions; i++)
    selections[i] = (Selection){integers_at(array->sizes, i), integers_at(array->starts, i),
                                integers_at(array->subsizes, i), integers_at(array->sizes, i)};
  return select_array(selections, array->dimensions, array->order, old, recipe);
}

/* Every distribution is a cyclic one with some block size. */
static gint64
block_size(const Darray *array, int dimension)
{
  const gint64 size = integers_at(array->sizes, dimension);
  const int distribution = array->distributions[dimension];
  if (distribution == MPI_DISTRIBUTE_NONE)
    return size;
  if (array->arguments[dimension] != MPI_DISTRIBUTE_DFLT_DARG)
    return array->arguments[dimension];
  return distribution == MPI_DISTRIBUTE_CYCLIC ? 1 : (size - 1) / array->grid[dimension] + 1;
}

Datatype *
datatype_darray(const Darray *array, Datatype *old)
{
  DatatypeRecipe *recipe = recipe_new(MPI_COMBINER_DARRAY);
  recipe_add_integers(recipe, INTEGERS((int[]){array->size, array->rank, array->dimensions}), 3);
  recipe_add_integers(recipe, array->sizes, array->dimensions);
  recipe_add_integers(recipe, INTEGERS(array->distributions), array->dimensions);
  recipe_add_integers(recipe, INTEGERS(array->arguments), array->dimensions);
  recipe_add_integers(recipe, INTEGERS(array->grid), array->dimensions);

  /* The grid of processes is in row-major order, whatever the array's is. */
  g_autofree Selection *selections = g_new(Selection, array->dimensions);
  for (int i = array->dimensions - 1, rank = array->rank; i >= 0; rank /= array->grid[i--]) {
    const gint64 block = block_size(array, i);
    selections[i] = (Selection){integers_at(array->sizes, i), rank % array->grid[i] * block, block,
                                array->grid[i] * block};
  }
  return select_array(selections, array->dimensions, array->order, old, recipe);
}
