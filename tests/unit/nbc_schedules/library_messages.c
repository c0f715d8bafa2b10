/* `auto` sends what the real libraries send. tests/fixtures/library-messages.csv has what Debian
 * 12's MPICH 4.0.2 and Open MPI 4.1.4 handed to UCX and to the PML in one call on 32-bit integers,
 * summed over the ranks and without messages to oneself. `forced` is the number of an algorithm of
 * Open MPI's, with its fan-out and segment size. */
#include "sim/nbc_schedules/analysis/profile.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/selection/openmpi_file.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/nbc_schedules/topology.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum {
  LIBRARY,
  FORCED,
  RANKS,
  PER_HOST,
  CALL,
  BYTES,
  ROOT,
  MESSAGES,
  PAYLOAD,
  COLUMNS
};

static int
number(char **row, int column)
{
  return (int) g_ascii_strtoll(row[column], NULL, 10);
}

static void
select_rules(char **row, CollForm call, Settings *settings)
{
  settings_init(settings);
  settings_set(settings, "coll.select", *row[FORCED] != '\0' ? "forced" : row[LIBRARY], NULL);
  if (*row[FORCED] == '\0')
    return;
  g_autofree char *file =
      g_strdup_printf("1 %d 1 1 1 0 %s", openmpi_collective_id(call.collective), row[FORCED]);
  selection_define("forced", selection_parse(file, "forced", NULL));
}

static CollectiveProfile
profile_of(char **row)
{
  const int ranks = number(row, RANKS), per_host = number(row, PER_HOST);
  g_autofree int *host_of_rank = g_new(int, ranks);
  CollectiveProfile profile = {0};
  Settings settings;
  CollForm call;

  for (int rank = 0; rank < ranks; rank++)
    host_of_rank[rank] = rank / per_host;
  CU_ASSERT_FATAL(call_find(row[CALL], &call));
  select_rules(row, call, &settings);
  const Layout layout = {(ranks + per_host - 1) / per_host, .host_of_rank = host_of_rank};
  CollArgs shape = coll_args_init(call.collective, 0, ranks, &settings);
  shape.blocking = call.blocking;
  shape.root = number(row, ROOT);
  shape.bytes = call.collective == COLL_BARRIER ? 0 : number(row, BYTES);
  shape.element = collective_info(call.collective)->reduces ? 4 : 1;
  shape.topology = topology_acquire(&layout, ranks, NULL);

  g_autoptr(SampleCall) sample = sample_call_new(&shape);
  const CallSource source = sample_call_source(sample);
  const CollArgs first = call_source_args(&source, 0);
  CU_ASSERT(collective_profile(algorithm_auto(&first, &settings), &source, &profile, NULL));
  topology_release(shape.topology);
  return profile;
}

static void
auto_sends_what_the_libraries_send(void)
{
  g_autofree char *text = NULL;
  CU_ASSERT_FATAL(
      g_file_get_contents(SOURCE_DIR "/tests/fixtures/library-messages.csv", &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
  int wrong = 0;

  for (char **line = lines + 1; *line != NULL; line++) {
    g_auto(GStrv) row = g_strsplit(*line, ",", COLUMNS);
    const CollectiveProfile profile = profile_of(row);
    if (profile.messages.total == (guint64) number(row, MESSAGES) &&
        profile.bytes_sent.total == (guint64) number(row, PAYLOAD))
      continue;
    printf("%s: we send %" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT "\n", *line,
           profile.messages.total, profile.bytes_sent.total);
    wrong++;
  }
  CU_ASSERT(g_strv_length(lines) > 100);
  ASSERT_INT(wrong, 0);
}

TEST_MAIN(TEST(auto_sends_what_the_libraries_send))
