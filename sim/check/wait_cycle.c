/* Explaining a deadlock: who waits for whom. */
#include "sim/check/calls/operations.h"
#include "sim/check/checker.h"
#include "sim/check/rma/synchronisation.h"
#include "sim/check/source_lines.h"

/* A longer chain is shown only so far. */
#define LINKS_SHOWN 8

static gboolean
is_stuck(const Standing *standing)
{
  return standing->kind == STANDING_BLOCKED || standing->kind == STANDING_SPINNING;
}

static Awaited
awaited_by(Checker *checker, int rank, const Standing *standing)
{
  Awaited awaited = {-1, NULL};

  if (is_stuck(standing))
    awaited = synchronisation_awaited(checker, rank);
  if (is_stuck(standing) && awaited.what == NULL)
    awaited = operations_awaited(checker, rank);
  return awaited;
}

/* Each rank names one other, so a walk ends in a cycle or at a rank that names nobody. Returns a
 * rank on a cycle; failing that, the last rank of a chain that has something to say; else -1. */
static int
find_start(const Awaited *awaited, int ranks, gboolean *is_cycle)
{
  g_autofree int *visited_from = g_new0(int, ranks);
  int fallback = -1;

  for (int first = 0; first < ranks; first++) {
    int rank = first, last_known = -1;
    for (; rank >= 0 && visited_from[rank] == 0; rank = awaited[rank].rank) {
      visited_from[rank] = first + 1;
      last_known = awaited[rank].what != NULL ? rank : last_known;
    }
    *is_cycle = rank >= 0 && visited_from[rank] == first + 1;
    if (*is_cycle)
      return rank;
    fallback = fallback < 0 ? last_known : fallback;
  }
  return fallback;
}

static char *
describe_cycle(const Awaited *awaited, int start)
{
  GString *text = g_string_new("ranks wait in a cycle, ");
  int length = 0, rank = start;

  do {
    if (length++ < LINKS_SHOWN)
      g_string_append_printf(text, "%d -> ", rank);
    rank = awaited[rank].rank;
  } while (rank != start);
  if (length > LINKS_SHOWN)
    g_string_append_printf(text, "%d more -> ", length - LINKS_SHOWN);
  g_string_append_printf(text, "%d: ", start);
  return g_string_free(text, FALSE);
}

static Party
describe_wait(const char *headline, int rank, const Awaited *awaited, const Standing *standings)
{
  const Standing *standing = &standings[rank];
  const int other = awaited[rank].rank;
  g_autofree char *whom = other < 0 ? g_strdup("any rank") : g_strdup_printf("rank %d", other);

  return party_new(
      rank, standing->call, "%srank %d %s %s, waiting for %s%s %s", headline, rank,
      standing->kind == STANDING_SPINNING ? "spins on" : "is blocked in", standing->call.name, whom,
      other >= 0 && standings[other].kind == STANDING_ENDED ? ", which has ended," : "",
      awaited[rank].what);
}

static void
report_chain(Checker *checker, const Awaited *awaited, const Standing *standings, int start,
             gboolean is_cycle)
{
  g_autoptr(GArray) parties = g_array_new(FALSE, FALSE, sizeof(Party));
  g_autofree char *headline =
      is_cycle ? describe_cycle(awaited, start) : g_strdup("no rank can go on: ");
  int rank = start;

  do {
    const Party party = describe_wait(rank == start ? headline : "", rank, awaited, standings);
    g_array_append_val(parties, party);
    rank = awaited[rank].rank;
  } while (is_cycle && rank != start && parties->len < LINKS_SHOWN);

  if ((int) parties->len < checker->rank_count) {
    g_autoptr(GArray) everyone = standings_describe(standings, checker->rank_count);
    for (guint i = 0; i < everyone->len; i++) {
      Party party = g_array_index(everyone, Party, i);
      party.text = g_strdup(party.text);
      g_array_append_val(parties, party);
    }
  }
  checker_report(checker, RULE_DEADLOCK, NULL, (Party *) parties->data, (int) parties->len);
}

void
checker_report_deadlock(EventStream *events, Time now, const Standing *given, int ranks,
                        gpointer data)
{
  Checker *checker = data;
  g_autofree Awaited *awaited = g_new(Awaited, ranks);
  g_autofree Standing *standings = g_memdup2(given, ranks * sizeof *given);
  gboolean is_cycle = FALSE;

  checker->now = now;
  for (int rank = 0; rank < ranks; rank++) {
    const Site with_callers = checker->ranks[rank].call.site;
    if (source_line(with_callers) == source_line(standings[rank].call.site))
      standings[rank].call.site = with_callers;
    awaited[rank] = awaited_by(checker, rank, &standings[rank]);
  }
  const int start = find_start(awaited, ranks, &is_cycle);
  if (start >= 0)
    report_chain(checker, awaited, standings, start, is_cycle);
  else
    deadlock_report(events, now, standings, ranks, NULL);
  for (int rank = 0; rank < ranks; rank++)
    g_free(awaited[rank].what);
}
