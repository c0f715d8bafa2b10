#include "tools/plot/study/roles.h"

static gboolean
is_field(gconstpointer factor, gconstpointer field)
{
  return !((const Factor *) factor)->is_setting &&
         g_str_equal(((const Factor *) factor)->field, field);
}

static gboolean
is_quantity(gconstpointer factor, G_GNUC_UNUSED gconstpointer unused)
{
  return ((const Factor *) factor)->is_quantity;
}

static gboolean
is_choice_setting(gconstpointer factor, G_GNUC_UNUSED gconstpointer unused)
{
  return ((const Factor *) factor)->is_setting && !((const Factor *) factor)->is_quantity;
}

static gboolean
is_any(G_GNUC_UNUSED gconstpointer factor, G_GNUC_UNUSED gconstpointer unused)
{
  return TRUE;
}

/* Gives the role, unless it is taken, to the first factor left that fits. */
static void
cast(const Factor **role, GPtrArray *left, GEqualFunc fits, gconstpointer data)
{
  guint index = 0;

  if (*role == NULL && g_ptr_array_find_with_equal_func(left, data, fits, &index))
    *role = g_ptr_array_steal_index(left, index);
}

static gboolean
has_field(GArray *factors, const char *field)
{
  for (guint i = 0; i < factors->len; i++)
    if (is_field(&g_array_index(factors, Factor, i), field))
      return TRUE;
  return FALSE;
}

gboolean
roles_vary_overlap(GArray *factors)
{
  return has_field(factors, "polls") || has_field(factors, "compute");
}

Roles
roles_assign(GArray *factors, gboolean shows_overlap, gboolean may_be_map)
{
  Roles roles = {.rows = g_ptr_array_new()};

  for (guint i = 0; i < factors->len; i++)
    g_ptr_array_add(roles.rows, &g_array_index(factors, Factor, i));
  if (shows_overlap) {
    cast(&roles.x, roles.rows, is_field, "polls");
    cast(&roles.x, roles.rows, is_field, "compute");
  }
  if (roles.x == NULL && may_be_map && has_field(factors, "algorithm") &&
      has_field(factors, "bytes"))
    cast(&roles.y, roles.rows, is_field, "ranks");
  cast(&roles.x, roles.rows, is_quantity, NULL);
  cast(&roles.series, roles.rows, is_field, "algorithm");
  cast(&roles.series, roles.rows, is_choice_setting, NULL);
  cast(&roles.series, roles.rows, is_any, NULL);
  cast(&roles.column, roles.rows, is_any, NULL);
  return roles;
}
