#include "sim/check/deadlock.h"

#include "sim/check/source_lines.h"

#define BUCKET_LIMIT 24
#define RUNS_LISTED 6

/* The ranks that stand alike. */
typedef struct {
  const Standing *standing;
  const SourceLine *line;
  int count;
  int run_count;
  struct {
    int first, last;
  } runs[RUNS_LISTED];
} Bucket;

static gboolean
stands_with(const Bucket *bucket, const Standing *standing, const SourceLine *line)
{
  if (bucket->standing->kind != standing->kind)
    return FALSE;
  return standing->kind == STANDING_ENDED ||
         (bucket->line == line && g_strcmp0(bucket->standing->call.name, standing->call.name) == 0);
}

static void
bucket_add(Bucket *bucket, int rank)
{
  bucket->count++;
  if (bucket->run_count > 0 && bucket->runs[bucket->run_count - 1].last == rank - 1) {
    bucket->runs[bucket->run_count - 1].last = rank;
  } else if (bucket->run_count < RUNS_LISTED) {
    bucket->runs[bucket->run_count].first = rank;
    bucket->runs[bucket->run_count++].last = rank;
  }
}

static void
append_ranks(GString *text, const Bucket *bucket)
{
  int unlisted = bucket->count;
  g_string_append(text, bucket->count == 1 ? "rank " : "ranks ");
  for (int i = 0; i < bucket->run_count; i++) {
    const int first = bucket->runs[i].first, last = bucket->runs[i].last;
    g_string_append_printf(text, "%s%d", i > 0 ? ", " : "", first);
    if (last > first)
      g_string_append_printf(text, "%s%d", last == first + 1 ? ", " : "-", last);
    unlisted -= last - first + 1;
  }
  if (unlisted > 0)
    g_string_append_printf(text, " and %d more", unlisted);
}

static Party
describe_bucket(const Bucket *bucket)
{
  static const char *const verbs[] = {[STANDING_RUNNING] = "running, last seen in",
                                      [STANDING_BLOCKED] = "blocked in",
                                      [STANDING_SPINNING] = "spinning on"};
  const Standing *standing = bucket->standing;
  const char *is = bucket->count == 1 ? "is" : "are";
  GString *text = g_string_new(NULL);

  append_ranks(text, bucket);
  if (standing->kind == STANDING_ENDED)
    g_string_append_printf(text, " %s ended", bucket->count == 1 ? "has" : "have");
  else if (standing->call.name == NULL)
    g_string_append_printf(text, " %s yet to communicate", is);
  else
    g_string_append_printf(text, " %s %s %s", is, verbs[standing->kind], standing->call.name);
  return (Party){bucket->runs[0].first, standing->call.site, standing->call.began,
                 g_string_free(text, FALSE)};
}

/* Sorts the ranks into buckets, and returns how many fitted in none. */
static int
gather(const Standing *standings, int ranks, Bucket *buckets, int *count)
{
  int others = 0;
  for (int rank = 0; rank < ranks; rank++) {
    const Standing *standing = &standings[rank];
    const SourceLine *line = source_line(standing->call.site);
    int i = 0;
    while (i < *count && !stands_with(&buckets[i], standing, line))
      i++;
    if (i == BUCKET_LIMIT) {
      others++;
      continue;
    }
    if (i == *count)
      buckets[(*count)++] = (Bucket){.standing = standing, .line = line};
    bucket_add(&buckets[i], rank);
  }
  return others;
}

static void
party_clear(gpointer party)
{
  g_free((char *) ((Party *) party)->text);
}

GArray *
standings_describe(const Standing *standings, int ranks)
{
  Bucket buckets[BUCKET_LIMIT];
  int count = 0;
  const int others = gather(standings, ranks, buckets, &count);
  GArray *parties = g_array_new(FALSE, FALSE, sizeof(Party));
  g_array_set_clear_func(parties, party_clear);

  /* Those that have ended come last, so that the first party is one that waits. */
  for (gboolean ended = FALSE; ended <= TRUE; ended++)
    for (int i = 0; i < count; i++)
      if ((buckets[i].standing->kind == STANDING_ENDED) == ended) {
        const Party party = describe_bucket(&buckets[i]);
        g_array_append_val(parties, party);
      }
  if (others > 0) {
    const Party rest = {.rank = -1,
                        .text = g_strdup_printf("%d more of the ranks stand elsewhere", others)};
    g_array_append_val(parties, rest);
  }
  return parties;
}

void
deadlock_report(EventStream *events, Time now, const Standing *standings, int ranks,
                G_GNUC_UNUSED gpointer unused)
{
  g_autoptr(GArray) parties = standings_describe(standings, ranks);
  Party *first = &g_array_index(parties, Party, 0);
  char *headline = g_strconcat("no rank can go on: ", first->text, NULL);
  party_clear(first);
  first->text = headline;

  const Finding finding = {
      .rule = RULE_DEADLOCK, .parties = first, .party_count = (int) parties->len};
  Event event = {
      .kind = EVENT_FINDING, .rank = first->rank, .start = now, .time = now, .finding = &finding};
  events_emit(events, &event);
}
