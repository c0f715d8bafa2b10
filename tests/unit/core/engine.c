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
alarms_ring_by_time_and_then_in_the_order_set(void)
{
  static Probe probes[ALARMS];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < ALARMS; i++) {
    probes[i] = (Probe){{check_order}, engine.now + g_rand_int_range(random, 0, 50)};
    engine_set(&engine, &probes[i].alarm, probes[i].time);
    if (g_rand_int_range(random, 0, 3) == 0)
      engine_step(&engine);
  }
  while (engine_step(&engine))
    continue;
  ASSERT_INT(rung, ALARMS);
  engine_clear(&engine);
}

TEST_MAIN(TEST(alarms_ring_by_time_and_then_in_the_order_set))
