#include "sim/hosts/noise.h"

#include "sim/base/error.h"

Time
random_time(GRand *random, Time limit)
{
  return limit == 0 ? 0 : (Time) (g_rand_double(random) * (double) limit);
}

gboolean
machine_check_noise(const Settings *settings, int ranks, GError **error)
{
  if (settings->noise_length > 0 && settings->noise_length >= settings->noise_period)
    return error_input(error, "noise.length must be shorter than noise.period");
  if (settings->noise_slow_rank >= ranks)
    return error_input(error, "noise.slow_rank is %ld, but there are only %d ranks",
                       settings->noise_slow_rank, ranks);
  return TRUE;
}

gboolean
noise_init(Machine *machine, GError **error)
{
  const Settings *settings = machine->config.settings;

  if (!machine_check_noise(settings, machine->config.ranks, error))
    return FALSE;
  machine->is_noisy = settings->noise_length > 0 || settings->noise_slow_rank >= 0;
  if (settings->noise_length == 0)
    return TRUE;
  machine->noise_phases = g_new(Time, machine->config.ranks);
  for (int rank = 0; rank < machine->config.ranks; rank++)
    machine->noise_phases[rank] = random_time(machine->noise, settings->noise_period);
  return TRUE;
}

Time
noise_end_of_work(const Node *node, Time start, Time duration)
{
  const Settings *settings = node->endpoint.settings;
  const Time period = settings->noise_period;
  const Time length = settings->noise_length;

  if (node->endpoint.rank == settings->noise_slow_rank)
    duration = time_from_picoseconds((double) duration * settings->noise_slowdown);
  if (length == 0)
    return time_add(start, duration);

  /* Each period opens with its interruption. */
  const Time into_period = (start + node->machine->noise_phases[node->endpoint.rank]) % period;
  const Time held_up = MAX(length - into_period, 0);
  const Time overrun = MAX(duration - (period - into_period - held_up), 0);
  const Time interruptions = (overrun + period - length - 1) / (period - length);
  const Time lost = interruptions > TIME_LIMIT / length ? TIME_LIMIT : interruptions * length;
  return time_add(time_add(start, held_up), time_add(duration, lost));
}

Time
noise_skew(Machine *machine)
{
  return random_time(machine->noise, machine->config.settings->noise_skew);
}
