#include "sim/check/findings.h"
#include "sim/base/warning.h"
#include "sim/check/deadlock.h"
#include "sim/check/memory_watch.h"
#include "sim/check/source_lines.h"
#include "tests/support/suite.h"

static void
report(EventStream *events, Rule rule, const char *remedy)
{
  const Party parties[] = {{2, NULL, 0, "rank 2 puts"}, {1, NULL, 0, "rank 1 loads"}};
  const Finding finding = {rule, parties, G_N_ELEMENTS(parties), remedy, NULL};
  events_emit(events, &(Event){.kind = EVENT_FINDING, .finding = &finding});
}

static void
repeats_are_counted_and_printed_once(void)
{
  EventStream events = {0};
  g_autoptr(Findings) findings = findings_new(&events);
  for (int i = 0; i < 1000; i++)
    report(&events, RULE_RMA_RACE, "add a fence");
  report(&events, RULE_RMA_SYNC, NULL);

  ASSERT_INT(findings_count(findings), 2);
  ASSERT_INT(findings_get(findings, 0)->count, 1000);
  g_autofree char *text = findings_format(findings);
  ASSERT_CONTAINS(text, "simulate: error: rank 2 puts [rma-race]\n"
                        "simulate: note: rank 1 loads\n"
                        "simulate: note: found 1000 times; this was the first\n"
                        "simulate: note: to mend it: add a fence\n"
                        "simulate: error: rank 2 puts [rma-sync]\n");
}

static void
warnings_are_kept_once_and_apart_from_findings(void)
{
  EventStream events = {0};
  g_autoptr(Findings) findings = findings_new(&events);
  for (int i = 0; i < 4; i++) {
    events_warn(&events, "model", "link %d is coarse", i % 2);
    events_warn_at(&events, "leak", i, source_site_of("a.c", 7), "rank %d leaks", i);
  }

  ASSERT_INT(findings_count(findings), 0);
  ASSERT_INT(findings_warning_count(findings), 3);
  ASSERT_INT(findings_warning(findings, 0)->site_count, 0);
  g_autofree char *text = findings_format(findings);
  CU_ASSERT_STRING_EQUAL(text, "simulate: warning: link 0 is coarse [model]\n"
                               "a.c:7: warning: rank 0 leaks [leak]\n"
                               "a.c:7: note: found 4 times; this was the first\n"
                               "simulate: warning: link 1 is coarse [model]\n");
}

static void
ranks_that_stand_alike_share_a_line(void)
{
  Standing standings[100];
  for (int rank = 0; rank < 100; rank++)
    standings[rank] = (Standing){STANDING_BLOCKED, {rank % 2 ? "MPI_Send" : "MPI_Recv", NULL, 0}};
  standings[0].kind = standings[1].kind = STANDING_ENDED;

  g_autoptr(GArray) parties = standings_describe(standings, 100);
  ASSERT_INT(parties->len, 3);
  CU_ASSERT_STRING_EQUAL(g_array_index(parties, Party, 0).text,
                         "ranks 2, 4, 6, 8, 10, 12 and 43 more are blocked in MPI_Recv");
  CU_ASSERT_STRING_EQUAL(g_array_index(parties, Party, 2).text, "ranks 0, 1 have ended");
}

static void
a_full_address_set_loses_nothing(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guintptr starts[50];
  AddressSet set = {0};

  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
    starts[i] = g_rand_int_range(random, 1000, 100000);
    address_set_add(&set, (void *) starts[i], 16);
    for (gsize added = 0; added <= i; added++)
      CU_ASSERT(address_set_overlaps(&set, starts[added], 1) &&
                address_set_overlaps(&set, starts[added] + 15, 1));
  }
  CU_ASSERT_FALSE(address_set_overlaps(&set, 992, 8));
}

TEST_MAIN(TEST(repeats_are_counted_and_printed_once),
          TEST(warnings_are_kept_once_and_apart_from_findings),
          TEST(ranks_that_stand_alike_share_a_line), TEST(a_full_address_set_loses_nothing))
