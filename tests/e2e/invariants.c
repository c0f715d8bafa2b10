/* What must hold between two runs of any scenario, whatever its time is. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static const char *const scenarios[] = {
    "ibcast", "ialltoallv", "iallreduce",  "fence",
    "pscw",   "lock",       "rma-latency", "accumulate-ordering"};

/* Rates at which a byte takes whole picoseconds, so that nothing is rounded. */
static Command *
run_slowed(const char *scenario, int factor, const char *options)
{
  static const char *const times[] = {"host.overhead", "host.poll",       "nic.gap",
                                      "nic.atomic",    "nic.step",        "node.latency",
                                      "link.latency",  "thread.wakeup",   "thread.lock",
                                      "nic.dma",       "host.collective", "switch.step"};
  static const char *const rates[] = {"host.copy", "host.reduce", "nic.reduce", "node.bandwidth",
                                      "link.bandwidth"};
  g_autoptr(GString) costs = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
    g_string_append_printf(costs, " --set %s=%dns", times[i], factor * 50 * (int) (i + 1));
  for (gsize i = 0; i < G_N_ELEMENTS(rates); i++)
    g_string_append_printf(costs, " --set %s=%dMB/s", rates[i], 20000 / factor >> i);
  return command_run("simulate --platform fattree:2x3 --ranks-per-node 2 -n 10 --scenario %s "
                     "--size 24,24000 --compute 0 --output -%s %s",
                     scenario, costs->str, options);
}

static void
assert_all_scale(int factor, const char *options)
{
  for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++) {
    g_autoptr(Command) plain = run_slowed(scenarios[i], 1, "");
    g_autoptr(Command) other = run_slowed(scenarios[i], factor, options);

    for (guint run = 0; run < json_array_get_length(command_runs(plain)); run++) {
      JsonObject *expected = command_result(plain, run), *result = command_result(other, run);
      const double time = factor * json_object_get_double_member(expected, "time");
      ASSERT_NEAR(json_object_get_double_member(result, "time"), time, 1e-4 * time);
      ASSERT_INT(json_object_get_int_member(result, "messages"),
                 json_object_get_int_member(expected, "messages"));
    }
  }
}

/* So no cost is hidden from the settings. */
static void
doubling_every_cost_doubles_the_time(void)
{
  assert_all_scale(2, "");
}

static void
effects_of_no_size_change_nothing(void)
{
  assert_all_scale(1, "--seed 2 --set seed.jitter=0 --set noise.slow_rank=1 "
                      "--set noise.slowdown=1");
}

TEST_MAIN(TEST(doubling_every_cost_doubles_the_time), TEST(effects_of_no_size_change_nothing))
