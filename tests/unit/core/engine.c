#include "sim/core/engine.h"
#include "tests/support/suite.h"

#define TIMERS 5000

typedef struct {
  Timer timer;
  Time time;
} Probe;

static Engine engine;
static const Probe *previous;
static int fired;

static void
check_order(Timer *timer)
{
  const Probe *probe = TIMER_OWNER(timer, Probe, timer);

  ASSERT_INT(engine.now, probe->time);
  CU_ASSERT(previous == NULL || previous->time < probe->time ||
            (previous->time == probe->time && previous < probe));
  previous = probe;
  fired++;
}

static void
assert_timers_fire_in_order(int moments)
{
  static Probe probes[TIMERS];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  previous = NULL;
  fired = 0;
  for (int i = 0; i < TIMERS; i++) {
    probes[i] = (Probe){{check_order}, engine.now + g_rand_int_range(random, 0, moments)};
    engine_set(&engine, &probes[i].timer, probes[i].time);
    if (g_rand_int_range(random, 0, 3) == 0)
      engine_step(&engine);
  }
  while (engine_step(&engine))
    continue;
  ASSERT_INT(fired, TIMERS);
  engine_clear(&engine);
}

static void
timers_fire_by_time_and_then_in_the_order_set(void)
{
  for (int moments = 2; moments < 10000; moments *= 4)
    assert_timers_fire_in_order(moments);
}

TEST_MAIN(TEST(timers_fire_by_time_and_then_in_the_order_set))
