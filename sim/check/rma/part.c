#include "sim/check/rma/part.h"

#include "sim/base/pool.h"
#include "sim/runtime/group.h"

Gate *
gate_new(const char *epoch)
{
  Gate *gate = pool_alloc(sizeof *gate);

  *gate = (Gate){.references = 1, .epoch = epoch};
  return gate;
}

Gate *
gate_ref(Gate *gate)
{
  gate->references++;
  return gate;
}

void
gate_unref(gpointer data)
{
  Gate *gate = data;

  if (--gate->references > 0)
    return;
  clock_unref(gate->clock);
  g_clear_pointer(&gate->no_put, g_hash_table_unref);
  pool_free(gate, sizeof *gate);
}

void
gate_promise_no_put(Gate *gate, int rank, CallEvent call)
{
  if (gate->no_put == NULL)
    gate->no_put = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_hash_table_insert(gate->no_put, GINT_TO_POINTER(rank), g_memdup2(&call, sizeof call));
}

int
window_size(const CheckedWindow *window)
{
  return group_size(window->group);
}

Part *
window_part(CheckedWindow *window, int rank)
{
  return &window->parts[group_rank_of(window->group, rank)];
}

Part *
windows_find_part(Checker *checker, WindowId window, int rank)
{
  if (checker->last_window == NULL || checker->last_window->id != window)
    checker->last_window = g_hash_table_lookup(checker->windows, &window);
  return checker->last_window == NULL ? NULL : window_part(checker->last_window, rank);
}

const Part *
part_holding(const Part *part, guintptr address)
{
  for (int i = 0; part->window->shadow != NULL && i < window_size(part->window); i++)
    if (address - part->window->parts[i].base < part->window->parts[i].size)
      return &part->window->parts[i];
  return part;
}

guintptr
part_piece_start(const Part *part, guintptr address)
{
  const Interval *area = NULL;

  for (guint i = 0; (area = id_map_next(&part->areas, &i)) != NULL;)
    if (area->start <= address && address < area->end)
      return area->start;
  return address;
}

char *
part_describe(const Part *part)
{
  if (part->name == NULL || *part->name == '\0')
    return g_strdup_printf("rank %d's window", part->rank);
  g_autofree char *name = g_utf8_make_valid(part->name, -1);
  return g_strdup_printf("rank %d's window '%s'", part->rank, g_strdelimit(name, "\n\r", ' '));
}
