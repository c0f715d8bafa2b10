#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatypes/internal.h"

DatatypeRecipe *
recipe_new(int combiner)
{
  DatatypeRecipe *recipe = g_new(DatatypeRecipe, 1);
  *recipe = (DatatypeRecipe){
      .combiner = combiner,
      .integers = g_array_new(FALSE, FALSE, sizeof(gint64)),
      .addresses = g_array_new(FALSE, FALSE, sizeof(MPI_Aint)),
      .types = g_ptr_array_new_with_free_func((GDestroyNotify) datatype_unref),
  };
  return recipe;
}

void
recipe_add_integers(DatatypeRecipe *recipe, Integers values, gint64 count)
{
  for (gint64 i = 0; i < count; i++)
    g_array_append_vals(recipe->integers, &(gint64){integers_at(values, i)}, 1);
}

void
recipe_add_addresses(DatatypeRecipe *recipe, const MPI_Aint *values, gint64 count)
{
  g_array_append_vals(recipe->addresses, values, (guint) count);
}

void
recipe_add_types(DatatypeRecipe *recipe, Datatype *const *types, gint64 count)
{
  for (gint64 i = 0; i < count; i++)
    g_ptr_array_add(recipe->types, datatype_ref(types[i]));
}

DatatypeRecipe *
recipe_copy(const DatatypeRecipe *recipe)
{
  DatatypeRecipe *copy = recipe_new(recipe->combiner);
  copy->large = recipe->large;
  g_array_append_vals(copy->integers, recipe->integers->data, recipe->integers->len);
  recipe_add_addresses(copy, (const MPI_Aint *) recipe->addresses->data, recipe->addresses->len);
  recipe_add_types(copy, (Datatype *const *) recipe->types->pdata, recipe->types->len);
  return copy;
}

void
recipe_free(DatatypeRecipe *recipe)
{
  g_array_unref(recipe->integers);
  g_array_unref(recipe->addresses);
  g_ptr_array_unref(recipe->types);
  g_free(recipe);
}
