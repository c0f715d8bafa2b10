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
assert_timers_fire_in_order(int moments, Time apart)
{
  static Probe probes[TIMERS];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  previous = NULL;
  fired = 0;
  for (int i = 0; i < TIMERS; i++) {
    probes[i] = (Probe){{check_order}, engine.now + g_rand_int_range(random, 0, moments) * apart};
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
  for (int moments = 2; moments < 10000; moments *= 8)
    for (Time apart = 1; apart < TIME_S; apart *= 23)
      assert_timers_fire_in_order(moments, apart);
}

static gboolean
is_before(const Timer *timer, gpointer time)
{
  return TIMER_OWNER(timer, Probe, timer)->time < *(Time *) time;
}

static void
the_earliest_timer_is_found_among_those_not_ignored(void)
{
  static const Time times[] = {7, 900, TIME_US, TIME_US + 1, TIME_MS, 3 * TIME_S};
  Probe probes[G_N_ELEMENTS(times)];

  for (gsize i = G_N_ELEMENTS(times); i-- > 0;) {
    probes[i] = (Probe){{check_order}, times[i]};
    engine_set(&engine, &probes[i].timer, times[i]);
    ASSERT_INT(engine_next_time(&engine), times[i]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
    ASSERT_INT(engine_earliest(&engine, is_before, &probes[i].time), times[i]);
  ASSERT_INT(engine_earliest(&engine, is_before, &(Time){TIME_LIMIT}), G_MAXINT64);
  engine_clear(&engine);
}

TEST_MAIN(TEST(timers_fire_by_time_and_then_in_the_order_set),
          TEST(the_earliest_timer_is_found_among_those_not_ignored))
