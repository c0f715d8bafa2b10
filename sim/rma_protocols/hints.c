#include "sim/rma_protocols/hints.h"

/* In the order of the bits of AccumulateOrder. */
static const char *const order_names[] = {"rar", "raw", "war", "waw"};

static const struct {
  const char *key;
  gsize offset;
} switches[] = {
    {"no_locks", offsetof(WindowHints, no_locks)},
    {"same_size", offsetof(WindowHints, same_size)},
    {"same_disp_unit", offsetof(WindowHints, same_disp_unit)},
};

/* The value in lower case and without surrounding spaces; empty if there is none. */
static char *
plain_value(const Info *info, const char *key)
{
  const char *value = info_get(info, key);
  return g_strstrip(g_ascii_strdown(value != NULL ? value : "", -1));
}

static guint
order_named(const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS(order_names); i++)
    if (g_str_equal(name, order_names[i]))
      return 1U << i;
  return 0;
}

static guint
parse_ordering(const char *text, guint otherwise)
{
  if (g_str_equal(text, "none"))
    return 0;
  g_auto(GStrv) names = g_strsplit(text, ",", -1);
  guint ordering = 0;
  for (char **name = names; *name != NULL; name++) {
    const guint order = order_named(g_strstrip(*name));
    if (order == 0)
      return otherwise;
    ordering |= order;
  }
  return ordering != 0 ? ordering : otherwise;
}

static char *
format_ordering(guint ordering)
{
  GString *text = g_string_new(ordering == 0 ? "none" : "");
  for (guint i = 0; i < G_N_ELEMENTS(order_names); i++)
    if (ordering & 1U << i)
      g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "", order_names[i]);
  return g_string_free(text, FALSE);
}

void
hints_read(WindowHints *hints, const Info *info)
{
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
    gboolean *value = G_STRUCT_MEMBER_P(hints, switches[i].offset);
    *value = info_get_boolean(info, switches[i].key, *value);
  }
  g_autofree char *ordering = plain_value(info, "accumulate_ordering");
  hints->ordering = parse_ordering(ordering, hints->ordering);

  g_autofree char *ops = plain_value(info, "accumulate_ops");
  if (g_str_equal(ops, "same_op") || g_str_equal(ops, "same_op_no_op"))
    hints->same_op = g_str_equal(ops, "same_op");
}

Info *
hints_to_info(const WindowHints *hints)
{
  Info *info = info_new();
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
    info_set(info, switches[i].key,
             G_STRUCT_MEMBER(gboolean, hints, switches[i].offset) ? "true" : "false");
  g_autofree char *ordering = format_ordering(hints->ordering);
  info_set(info, "accumulate_ordering", ordering);
  info_set(info, "accumulate_ops", hints->same_op ? "same_op" : "same_op_no_op");
  return info;
}
