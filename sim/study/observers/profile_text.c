#include "sim/study/observers/profile_text.h"

#include <stdlib.h>

#include "sim/base/sorting.h"
#include "sim/study/text_table.h"

#define WAITS_EXPLAINED 3
#define SITES_SHOWN 20
/* Of more, the half that waited least and the half that waited most. */
#define RANKS_SHOWN 16

static char *
time_text(TimeSum time)
{
  return time > 0 ? units_format_time(time_from_picoseconds(time)) : NULL;
}

static char *
place_text(const CallSite *site)
{
  if (site == NULL || site->line == NULL)
    return g_strdup("an unknown line");

  g_autofree char *file = g_path_get_basename(site->line->file);
  return g_strdup_printf("%s:%d", file, site->line->line);
}

void
profile_explain(GString *text, const Profile *profile, int ranks, Time time)
{
  g_autoptr(GArray) waits = profile_waits(profile);

  g_string_append(text, waits->len > 0 ? "Costliest waits, summed over the ranks\n"
                                       : "No call waited for another rank.\n");
  for (guint i = 0; i < MIN(waits->len, WAITS_EXPLAINED); i++) {
    const Wait *wait = &g_array_index(waits, Wait, i);
    const WaitCauseInfo *cause = &wait_causes[wait->culprit.cause];
    g_autofree char *length = time_text(wait->time);
    g_autofree char *place = place_text(wait->site);
    g_autofree char *other = place_text(wait->culprit.site);
    g_string_append_printf(text, "  %u. %s at %s: %s, %.1f%% of all time (%s)\n", i + 1,
                           wait->site->call, place, length,
                           100 * wait->time / ((double) time * ranks), cause->words);
    g_string_append_printf(text, "     mostly because rank %d %s %s at %s\n     to remove it, %s\n",
                           wait->culprit.rank, cause->deed,
                           wait->culprit.site != NULL ? wait->culprit.site->call : "a call", other,
                           cause->remedy);
  }
  g_string_append_c(text, '\n');
}

static void
add_total_columns(TextTable *table)
{
  static const char *const titles[] = {"calls", "bytes", "time", "share"};

  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    text_table_add_column(table, titles[i], ALIGN_RIGHT);
  for (WaitCause cause = 0; cause < WAIT_CAUSE_COUNT; cause++)
    text_table_add_column(table, wait_causes[cause].words, ALIGN_RIGHT);
}

static void
add_totals(TextTable *table, const Totals *totals, TimeSum whole)
{
  text_table_take(table, g_strdup_printf("%" G_GUINT64_FORMAT, totals->calls));
  text_table_take(table, totals->bytes > 0 ? units_format_bytes(totals->bytes) : NULL);
  text_table_take(table, units_format_time(time_from_picoseconds(totals->time)));
  text_table_take(table, g_strdup_printf("%.1f%%", whole > 0 ? 100 * totals->time / whole : 0));
  for (WaitCause cause = 0; cause < WAIT_CAUSE_COUNT; cause++)
    text_table_take(table, time_text(totals->waits[cause]));
}

static void
append_table(GString *text, const TextTable *table)
{
  char *printed = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&printed, &length);

  text_table_print(table, stream);
  fclose(stream);
  g_string_append(text, printed);
  free(printed);
}

static char *
culprit_cell(const Culprit *culprit)
{
  g_autofree char *place = culprit != NULL ? place_text(culprit->site) : NULL;
  return culprit != NULL ? g_strdup_printf("rank %d at %s", culprit->rank, place) : NULL;
}

static void
tabulate_sites(GString *text, const Profile *profile, TimeSum whole)
{
  g_autoptr(GPtrArray) sites = profile_sites(profile);
  g_autoptr(GHashTable) culprits = profile_culprits(profile);
  g_autoptr(TextTable) table = text_table_new();

  text_table_add_column(table, "call", ALIGN_LEFT);
  text_table_add_column(table, "at", ALIGN_LEFT);
  add_total_columns(table);
  text_table_add_column(table, "overlap", ALIGN_RIGHT);
  text_table_add_column(table, "waited most for", ALIGN_LEFT);
  for (guint i = 0; i < MIN(sites->len, SITES_SHOWN); i++) {
    const CallSite *site = sites->pdata[i];
    const TimeSum lasted = site->hidden + site->exposed;
    text_table_add(table, site->call);
    text_table_take(table, place_text(site));
    add_totals(table, &site->totals, whole);
    text_table_take(table,
                    lasted > 0 ? g_strdup_printf("%.1f%%", 100 * site->hidden / lasted) : NULL);
    text_table_take(table, culprit_cell(g_hash_table_lookup(culprits, site)));
  }
  g_string_append(text, "Time in MPI by call site, summed over the ranks\n");
  append_table(text, table);
  if (sites->len > SITES_SHOWN)
    g_string_append_printf(text, "and %u cheaper sites, which --output has\n",
                           sites->len - SITES_SHOWN);
}

static int
compare_waiting(gconstpointer a, gconstpointer b, gpointer profile)
{
  return COMPARE(totals_wait(profile_rank(profile, *(const int *) a)),
                 totals_wait(profile_rank(profile, *(const int *) b)));
}

static void
tabulate_ranks(GString *text, const Profile *profile, int ranks, Time time)
{
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(TextTable) table = text_table_new();
  const gboolean is_cut = ranks > RANKS_SHOWN;

  for (int rank = 0; rank < ranks; rank++)
    g_array_append_val(order, rank);
  if (is_cut) {
    g_array_sort_with_data(order, compare_waiting, (gpointer) profile);
    g_array_remove_range(order, RANKS_SHOWN / 2, ranks - RANKS_SHOWN);
  }
  text_table_add_column(table, "rank", ALIGN_RIGHT);
  add_total_columns(table);
  for (guint i = 0; i < order->len; i++) {
    const int rank = g_array_index(order, int, i);
    if (is_cut && i == RANKS_SHOWN / 2)
      text_table_add_gap(table);
    text_table_take(table, g_strdup_printf("%d", rank));
    add_totals(table, profile_rank(profile, rank), (TimeSum) time);
  }
  g_string_append(text, is_cut ? "\nTime in MPI of the ranks that waited least, and most\n"
                               : "\nTime in MPI by rank\n");
  append_table(text, table);
}

void
profile_tabulate(GString *text, const Profile *profile, int ranks, Time time)
{
  tabulate_sites(text, profile, (TimeSum) time * ranks);
  tabulate_ranks(text, profile, ranks, time);
  g_string_append_c(text, '\n');
}
