#include "sim/check/rma/windows.h"

#include "sim/check/memory/bounds.h"
#include "sim/check/rma/areas.h"
#include "sim/check/rma/byte_polls.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/shadow.h"
#include "sim/check/rma/synchronisation.h"
#include "sim/runtime/group.h"

/* Above all real ones. */
#define FIRST_INVENTED_ADDRESS ((guintptr) 1 << 62)

static CheckedWindow *
window_new(Checker *checker, const WindowEvent *given)
{
  const int size = group_size(given->group);
  CheckedWindow *window = g_malloc0(sizeof *window + size * sizeof(Part));

  window->id = given->id;
  window->group = group_ref(given->group);
  window->flavor = given->flavor;
  if (given->flavor == MPI_WIN_FLAVOR_SHARED)
    window->shadow = shadow_new(checker, TRUE);
  for (int i = 0; i < size; i++)
    window->parts[i] = (Part){.window = window, .rank = group_world_rank(given->group, i)};
  g_hash_table_insert(checker->windows, &window->id, window);
  checker->follows_order = TRUE;
  return window;
}

static void
window_free(Checker *checker, CheckedWindow *window)
{
  g_hash_table_remove(checker->windows, &window->id);
  checker->last_window = NULL;
  synchronisation_clear(window);
  for (int i = 0; i < window_size(window); i++) {
    Part *part = &window->parts[i];
    areas_remove_all(checker, part);
    if (part->anywhere != 0)
      shadow_forget(checker, part->shadow, (Range){part->anywhere, part->anywhere + 1});
    if (part->shadow != NULL)
      shadow_unref(checker, part->shadow);
    g_clear_pointer(&part->unpublished, g_ptr_array_unref);
    moment_clear(&part->refreshed);
    g_free(part->name);
    if (part->notices != NULL)
      part->notices_free(part->notices);
  }
  if (window->shadow != NULL)
    shadow_unref(checker, window->shadow);
  group_unref(window->group);
  g_free(window);
}

static guintptr
invent_addresses(Checker *checker, gsize size)
{
  const guintptr start = checker->next_invented_address;
  /* Rounded, so that elements lie as they would in real memory. */
  checker->next_invented_address += (size | 63) + 1;
  return start;
}

static void
check_promise(Checker *checker, const Part *part, const char *key, gboolean own,
              gboolean first_gives, gsize own_value, gsize first_value)
{
  const Part *first = part->window->first;

  if (own != first_gives)
    REPORT(
        checker, RULE_RMA_ASSERT, "give this info key on every rank, or on none",
        party_new(part->rank, part->created_at, "rank %d %s the info key %s, but rank %d %s",
                  part->rank, own ? "gives" : "does not give", key, first->rank,
                  own ? "does not" : "does"),
        party_new(first->rank, first->created_at, "rank %d creates the window here", first->rank));
  else if (own && own_value != first_value)
    REPORT(
        checker, RULE_RMA_ASSERT, "drop the info key, or make the windows alike",
        party_new(part->rank, part->created_at,
                  "rank %d promises %s, but gives %lu where rank %d gives %lu", part->rank, key,
                  own_value, first->rank, first_value),
        party_new(first->rank, first->created_at, "rank %d creates the window here", first->rank));
}

/* A window over a shared window's memory is open to the other ranks' loads and stores too. */
static Shadow *
shadow_of(Checker *checker, const Part *part, const WindowEvent *given)
{
  if (part->window->shadow != NULL)
    return part->window->shadow;
  const guintptr base = (guintptr) given->base;
  const Part *below =
      given->separate ? NULL : areas_find(checker, part->rank, (Range){base, base + given->size});
  return below != NULL ? below->shadow : checker->ranks[part->rank].shadow;
}

static void
on_created(Checker *checker, Part *part, const WindowEvent *given)
{
  CheckedWindow *window = part->window;
  CheckedRank *rank = &checker->ranks[part->rank];
  const gboolean has_memory = given->base != NULL || window->flavor == MPI_WIN_FLAVOR_DYNAMIC;

  if (window->shadow == NULL && rank->shadow == NULL)
    rank->shadow = shadow_new(checker, FALSE);
  rank->windows++;
  rank->special_windows += window->shadow != NULL || given->separate;
  part->shadow = shadow_ref(shadow_of(checker, part, given));
  part->base = has_memory ? (guintptr) given->base : invent_addresses(checker, given->size);
  part->size = given->size;
  part->unit = given->unit;
  part->hints = given->hints;
  part->created_at = rank->call;
  part->separate = given->separate;
  if (part->separate) {
    part->anywhere = invent_addresses(checker, 1);
    part->refreshed = moment_copy(&rank->present);
    part->unpublished = g_ptr_array_new_with_free_func(access_unref);
  }

  if (window->first == NULL)
    window->first = part;
  const Part *first = window->first;
  check_promise(checker, part, "same_size", part->hints.same_size, first->hints.same_size,
                part->size, first->size);
  check_promise(checker, part, "same_disp_unit", part->hints.same_disp_unit,
                first->hints.same_disp_unit, part->unit, first->unit);

  window->created++;
  if (window->shadow == NULL)
    areas_add(checker, part, (Range){part->base, part->base + part->size});
  else if (window->created == window_size(window))
    areas_add_shared(checker, window);
}

static void
on_freed(Checker *checker, Part *part)
{
  CheckedWindow *window = part->window;
  CheckedRank *rank = &checker->ranks[part->rank];

  fence_check_freed(checker, part);
  byte_polls_settle(checker, part);
  if (window->shadow != NULL && window->freed == 0)
    checker->holds_all_blocks |= areas_hold_buffers(checker, window);
  areas_remove_all(checker, part);
  rank->windows--;
  rank->special_windows -= window->shadow != NULL || part->separate;
  if (++window->freed == window_size(window))
    window_free(checker, window);
}

void
windows_on_change(Checker *checker, const Event *event)
{
  const WindowEvent *given = event->window;
  Part *part = windows_find_part(checker, given->id, event->rank);
  const guintptr base = (guintptr) given->base;

  if (part == NULL)
    part = window_part(window_new(checker, given), event->rank);
  part->window->restricts_locks |= given->hints.no_locks;
  if (given->change == WINDOW_ATTACHED ||
      (given->change == WINDOW_CREATED && given->flavor == MPI_WIN_FLAVOR_CREATE))
    bounds_check(checker, event->rank, checker->ranks[event->rank].call, PIN_WINDOW,
                 (TypedBuffer){given->base, (gint64) given->size, datatype_predefined(MPI_BYTE)});
  switch (given->change) {
  case WINDOW_CREATED:
    on_created(checker, part, given);
    break;
  case WINDOW_INFO_SET:
    part->hints = given->hints;
    break;
  case WINDOW_ATTACHED:
    areas_add(checker, part, (Range){base, base + given->size});
    break;
  case WINDOW_DETACHED:
    part->detached_at = checker->ranks[event->rank].call;
    areas_detach(checker, part, (Range){base, base + given->size});
    break;
  case WINDOW_NAMED:
    g_free(part->name);
    part->name = g_strdup(given->name);
    break;
  case WINDOW_FREED:
    on_freed(checker, part);
    break;
  }
}

void
windows_init(Checker *checker)
{
  checker->windows = g_hash_table_new(g_int64_hash, g_int64_equal);
  checker->shadows = g_ptr_array_new();
  checker->superseded = g_ptr_array_new();
  checker->next_invented_address = FIRST_INVENTED_ADDRESS;
}

void
windows_finish(Checker *checker)
{
  g_autoptr(GList) left = g_hash_table_get_values(checker->windows);

  for (GList *link = left; link != NULL; link = link->next)
    for (int i = 0; i < window_size(link->data); i++)
      byte_polls_settle(checker, &((CheckedWindow *) link->data)->parts[i]);
}

void
windows_clear(Checker *checker)
{
  g_autoptr(GList) left = g_hash_table_get_values(checker->windows);

  for (GList *link = left; link != NULL; link = link->next)
    window_free(checker, link->data);
  while (checker->shadows->len > 0)
    shadow_unref(checker, checker->shadows->pdata[0]);
  g_hash_table_unref(checker->windows);
  g_ptr_array_unref(checker->shadows);
  g_ptr_array_unref(checker->superseded);
  clock_unref(checker->swept_floor);
}
