/* Point-to-point messages, requests, communicators and topologies, in users' programs. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/messages/"
#define ALL_PROGRESS " --progress polling,thread,offload"

/* The program checks itself, and every run must print "ok". */
static void
assert_passes(const char *program, const char *options)
{
  g_autoptr(Command) run = command_run("simulate --scenario " PROGRAMS "%s %s", program, options);

  ASSERT_INT(run->status, 0);
  ASSERT_CONTAINS(run->status == 0 ? run->out : run->err, "ok\n");
}

static void
assert_passes_anyhow(const char *program, int ranks)
{
  g_autofree char *plain = g_strdup_printf("--platform star:%d" ALL_PROGRESS, ranks);
  g_autofree char *unbuffered =
      g_strdup_printf("--platform star:%d --set p2p.eager=0 --seed 1", ranks);

  assert_passes(program, plain);
  assert_passes(program, unbuffered);
}

static void
every_send_mode_delivers(void)
{
  assert_passes_anyhow("send_modes.c", 2);
}

static void
requests_complete_as_the_standard_says(void)
{
  assert_passes_anyhow("requests.c", 2);
  assert_passes_anyhow("changing_arrays.c", 2);
}

static void
communicators_have_the_right_members(void)
{
  assert_passes_anyhow("communicators.c", 6);
}

static void
topologies_have_the_right_neighbours(void)
{
  assert_passes_anyhow("topologies.c", 7);
}

static void
an_unmatched_send_can_be_cancelled(void)
{
  assert_passes_anyhow("cancel_send.c", 2);
}

static void
bad_arguments_return_their_classes(void)
{
  assert_passes("error_classes.c", "--platform star:2");
}

static void
a_shared_split_follows_the_placement(void)
{
  assert_passes("shared_split.c", "--platform star:2 --ranks-per-node 3 --placement cyclic");
}

static void
assert_message_costs(const char *way, const char *options, double microseconds, int packets)
{
  g_autoptr(Command) run = command_run("simulate --platform star:2 --scenario " PROGRAMS
                                       "one_message.c" IDEAL_COSTS "%s --output - -- %s",
                                       options, way);
  JsonObject *result = command_result(run, 0);

  ASSERT_NEAR(json_object_get_double_member(result, "time"), microseconds * 1e-6, 1e-12);
  ASSERT_INT(json_object_get_int_member(result, "messages"), packets);
}

/* Two links of 1 us, and 1 us for the 1,000 bytes on the wire or in a copy. */
static void
a_message_takes_its_closed_form_time(void)
{
  assert_message_costs("standard", "", 2 + 1, 1);
  assert_message_costs("synchronous", "", 2 + 1 + 2, 2);
  assert_message_costs("standard", "--set p2p.eager=0", 2 + 2 + 2 + 1, 3);
  assert_message_costs("strided", "--set p2p.eager=0 --set host.copy=1GB/s", 1 + 2 + 2 + 2 + 1, 3);
}

static void
truncation_names_both_sizes(void)
{
  g_autoptr(Command) run =
      command_run("simulate --platform star:2 --scenario " PROGRAMS "one_message.c -- truncated");

  ASSERT_INT(run->status, 3);
  ASSERT_CONTAINS(run->err, "has 1000 bytes, but the receive has room for only 10");
}

static void
a_collectives_request_may_only_be_completed(void)
{
  static const char *const cases[] = {"collective_request_freed", "ibarrier_cancelled",
                                      "ibcast_started"};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) run = command_run(
        "simulate --platform star:2 --scenario \"$SOURCE/tests/cases/erroneous/%s.c\"", cases[i]);
    ASSERT_INT(run->status, 3);
    ASSERT_CONTAINS(run->err, "[request-misuse]");
  }
}

TEST_MAIN(TEST(every_send_mode_delivers), TEST(requests_complete_as_the_standard_says),
          TEST(communicators_have_the_right_members), TEST(topologies_have_the_right_neighbours),
          TEST(an_unmatched_send_can_be_cancelled), TEST(bad_arguments_return_their_classes),
          TEST(a_shared_split_follows_the_placement), TEST(a_message_takes_its_closed_form_time),
          TEST(truncation_names_both_sizes), TEST(a_collectives_request_may_only_be_completed))
