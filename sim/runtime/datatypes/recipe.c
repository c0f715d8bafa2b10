#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatypes/internal.h"

DatatypeRecipe *
recipe_new(int combiner)
{
  DatatypeRecipe *recipe = g_new(DatatypeRecipe, 1);
  *recipe = (DatatypeRecipe){
      .combiner = combiner,
      .integers = g_array_new(FALSE, FALSE, sizeof(int)),
      .addresses = g_array_new(FALSE, FALSE, sizeof(MPI_Aint)),
      .types = g_ptr_array_new_with_free_func((GDestroyNotify) datatype_unref),
  };
  return recipe;
}

void
recipe_add_integers(DatatypeRecipe *recipe, const int *values, int count)
{
  g_array_append_vals(recipe->integers, values, (guint) count);
}

void
recipe_add_addresses(DatatypeRecipe *recipe, const MPI_Aint *values, int count)
{
  g_array_append_vals(recipe->addresses, values, (guint) count);
}

void
recipe_add_types(DatatypeRecipe *recipe, Datatype *const *types, int count)
{
  for (int i = 0; i < count; i++)
    g_ptr_array_add(recipe->types, datatype_ref(types[i]));
}

DatatypeRecipe *
recipe_copy(const DatatypeRecipe *recipe)
{
  DatatypeRecipe *copy = recipe_new(recipe->combiner);
  recipe_add_integers(copy, (const int *) recipe->integers->data, recipe->integers->len);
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
