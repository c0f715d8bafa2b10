#include "sim/core/engine.h"
#include "tests/support/suite.h"

#define ALARMS 5000

typedef struct {
  Alarm alarm;
  Time time;
} Probe;

static Engine engine;
static const Probe *previous;
static int rung;

static void
check_order(Alarm *alarm)
{
  const Probe *probe = ALARM_OWNER(alarm, Probe, alarm);

  ASSERT_INT(engine.now, probe->time);
  CU_ASSERT(previous == NULL || previous->time < probe->time ||
            (previous->time == probe->time && previous < probe));
  previous = probe;
  rung++;
}

static void
assert_alarms_ring_in_order(int moments)
{
  static Probe probes[ALARMS];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  previous = NULL;
  rung = 0;
  for (int i = 0; i < ALARMS; i++) {
    probes[i] = (Probe){{check_order}, engine.now + g_rand_int_range(random, 0, moments)};
    engine_set(&engine, &probes[i].alarm, probes[i].time);
    if (g_rand_int_range(random, 0, 3) == 0)
      engine_step(&engine);
  }
  while (engine_step(&engine))
    continue;
  ASSERT_INT(rung, ALARMS);
  engine_clear(&engine);
}

static void
alarms_ring_by_time_and_then_in_the_order_set(void)
{
  assert_alarms_ring_in_order(50);
}

static void
check_not_rung(G_GNUC_UNUSED gconstpointer warmer, const Alarm *alarm, G_GNUC_UNUSED int stage)
{
  const Probe *probe = ALARM_OWNER(alarm, Probe, alarm);

  CU_ASSERT(previous == NULL || previous->time < probe->time || previous < probe);
}

static void
looking_ahead_keeps_that_order(void)
{
  for (int moments = 2; moments < 10000; moments *= 4) {
    engine.warm = check_not_rung;
    assert_alarms_ring_in_order(moments);
  }
}

TEST_MAIN(TEST(alarms_ring_by_time_and_then_in_the_order_set), TEST(looking_ahead_keeps_that_order))
