#include "sim/rma_protocols/hints.h"

#include <mpi.h>

#define NONCONTIGUOUS "alloc_shared_noncontig"
#define ALIGNMENT "mpi_minimum_memory_alignment"
#define GRANULARITY "mpi_accumulate_granularity"

/* In the order of the bits of AccumulateOrder. */
static const char *const order_names[] = {"rar", "raw", "war", "waw"};
#define UNKNOWN_ORDER (1U << G_N_ELEMENTS(order_names))

static const struct {
  const char *key;
  gsize offset;
} switches[] = {
    {"no_locks", offsetof(WindowHints, no_locks)},
    {"same_size", offsetof(WindowHints, same_size)},
    {"same_disp_unit", offsetof(WindowHints, same_disp_unit)},
};

static guint
order_named(const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS(order_names); i++)
    if (g_str_equal(name, order_names[i]))
      return 1U << i;
  return UNKNOWN_ORDER;
}

gboolean
hints_parse_ordering(const char *text, guint *ordering)
{
  g_autofree char *plain = g_strstrip(g_ascii_strdown(text, -1));
  g_auto(GStrv) names = g_strsplit(plain, ",", -1);
  guint orders = 0;
  for (char **name = names; *name != NULL; name++)
    orders |= order_named(g_strstrip(*name));
  if ((orders == 0 || orders & UNKNOWN_ORDER) && !g_str_equal(plain, "none"))
    return FALSE;
  *ordering = orders & ~UNKNOWN_ORDER;
  return TRUE;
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
  const char *ordering = info_get(info, "accumulate_ordering");
  if (ordering != NULL)
    hints_parse_ordering(ordering, &hints->ordering);

  const char *given = info_get(info, "accumulate_ops");
  g_autofree char *ops = g_strstrip(g_ascii_strdown(given != NULL ? given : "", -1));
  if (g_str_equal(ops, "same_op") || g_str_equal(ops, "same_op_no_op"))
    hints->same_op = g_str_equal(ops, "same_op");
}

static void
read_number(const Info *info, const char *key, guint64 *number)
{
  g_autofree char *text = g_strdup(info_get(info, key));
  if (text != NULL)
    g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXINT64, number, NULL);
}

static void
write_number(Info *info, const char *key, guint64 number)
{
  g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, number);
  info_set(info, key, text);
}

void
wishes_read(WindowWishes *wishes, const Info *info, gboolean has_memory)
{
  read_number(info, GRANULARITY, &wishes->granularity);
  if (has_memory)
    return;
  wishes->noncontiguous = info_get_boolean(info, NONCONTIGUOUS, FALSE);
  read_number(info, ALIGNMENT, &wishes->alignment);
  if ((wishes->alignment & (wishes->alignment - 1)) != 0)
    wishes->alignment = 0;
}

Info *
hints_to_info(const WindowHints *hints, const WindowWishes *wishes, int flavor)
{
  Info *info = info_new();
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
    info_set(info, switches[i].key,
             G_STRUCT_MEMBER(gboolean, hints, switches[i].offset) ? "true" : "false");
  g_autofree char *ordering = format_ordering(hints->ordering);
  info_set(info, "accumulate_ordering", ordering);
  info_set(info, "accumulate_ops", hints->same_op ? "same_op" : "same_op_no_op");
  write_number(info, GRANULARITY, wishes->granularity);
  info_set(info, "mpi_memory_alloc_kinds", "mpi,system");
  if (flavor == MPI_WIN_FLAVOR_SHARED)
    info_set(info, NONCONTIGUOUS, wishes->noncontiguous ? "true" : "false");
  if (wishes->alignment > 0 &&
      (flavor == MPI_WIN_FLAVOR_SHARED || flavor == MPI_WIN_FLAVOR_ALLOCATE))
    write_number(info, ALIGNMENT, wishes->alignment);
  return info;
}
