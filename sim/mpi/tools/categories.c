/* Categories: a variable belongs to the one that its name begins with, up to the first dot. */
#include "sim/mpi/tools/tools.h"

#include <string.h>

/* Interned, so that pointers can be compared. */
static const char *
category_of(const char *variable)
{
  g_autofree char *prefix = g_strndup(variable, strcspn(variable, "."));
  return g_intern_string(prefix);
}

static void
add_categories(GPtrArray *categories, NameByIndex name_of)
{
  for (int i = 0; name_of(i) != NULL; i++) {
    const char *category = category_of(name_of(i));
    if (!g_ptr_array_find(categories, category, NULL))
      g_ptr_array_add(categories, (gpointer) category);
  }
}

static const char *
category_name(int index)
{
  static GPtrArray *categories;
  if (categories == NULL) {
    categories = g_ptr_array_new();
    add_categories(categories, control_variable_name);
    add_categories(categories, performance_variable_name);
  }
  return (guint) index < categories->len ? categories->pdata[index] : NULL;
}

/* Lists as many members as there is room for, and returns how many there are. */
static int
members(const char *category, NameByIndex name_of, int room, int *indices)
{
  int count = 0;
  for (int i = 0; name_of(i) != NULL; i++) {
    if (category_of(name_of(i)) != category)
      continue;
    if (count < room)
      indices[count] = i;
    count++;
  }
  return count;
}

static int
list_members(int index, NameByIndex name_of, int room, int *indices)
{
  TOOL_REQUIRE(category_name(index) != NULL, MPI_T_ERR_INVALID_INDEX);
  TOOL_REQUIRE(room == 0 || (room > 0 && indices != NULL), MPI_T_ERR_INVALID);
  members(category_name(index), name_of, room, indices);
  return MPI_SUCCESS;
}

int
PMPI_T_category_get_num(int *count)
{
  BEGIN_TOOL_CALL();
  return tool_count(category_name, count);
}
MPI_ALIAS(T_category_get_num);

int
PMPI_T_category_get_index(const char *name, int *index)
{
  BEGIN_TOOL_CALL();
  return tool_find(category_name, name, index);
}
MPI_ALIAS(T_category_get_index);

int
PMPI_T_category_get_info(int index, char *name, int *name_len, char *desc, int *desc_len,
                         int *num_cvars, int *num_pvars, int *num_categories)
{
  BEGIN_TOOL_CALL();
  const char *category = category_name(index);
  TOOL_REQUIRE(category != NULL, MPI_T_ERR_INVALID_INDEX);
  g_autofree char *description =
      g_strdup_printf("the variables whose names begin with '%s'", category);
  tool_string_out(name, name_len, category);
  tool_string_out(desc, desc_len, description);
  TOOL_OUT(num_cvars, members(category, control_variable_name, 0, NULL));
  TOOL_OUT(num_pvars, members(category, performance_variable_name, 0, NULL));
  TOOL_OUT(num_categories, 0);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_category_get_info);

int
PMPI_T_category_get_cvars(int index, int len, int indices[])
{
  BEGIN_TOOL_CALL();
  return list_members(index, control_variable_name, len, indices);
}
MPI_ALIAS(T_category_get_cvars);

int
PMPI_T_category_get_pvars(int index, int len, int indices[])
{
  BEGIN_TOOL_CALL();
  return list_members(index, performance_variable_name, len, indices);
}
MPI_ALIAS(T_category_get_pvars);

/* No category holds another. */
int
PMPI_T_category_get_categories(int index, G_GNUC_UNUSED int len, G_GNUC_UNUSED int indices[])
{
  BEGIN_TOOL_CALL();
  return category_name(index) != NULL ? MPI_SUCCESS : MPI_T_ERR_INVALID_INDEX;
}
MPI_ALIAS(T_category_get_categories);

/* They never change. */
int
PMPI_T_category_changed(int *stamp)
{
  BEGIN_TOOL_CALL();
  TOOL_REQUIRE(stamp != NULL, MPI_T_ERR_INVALID);
  *stamp = 0;
  return MPI_SUCCESS;
}
MPI_ALIAS(T_category_changed);
