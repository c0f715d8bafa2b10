/* The wall clock is precise and cheap, but runs on while we are descheduled. The CPU clock does
 * not, but reading it is a system call that outlasts many a stretch. So the lesser of the two
 * counts. */
#include "sim/program/cpu_meter.h"

#include <time.h>

#define CALIBRATION_ROUNDS 200
/* Being descheduled takes longer than this. */
#define SHORT_STRETCH (2 * TIME_US)
/* One reading of the CPU clock serves the stretches that start this soon after it. */
#define SAMPLE_LIFE ((guint64) 2 * TIME_US)

/* Picoseconds since boot overflow, so this wraps; differences are still right. */
static Time
read_clock(clockid_t clock)
{
  struct timespec now;
  clock_gettime(clock, &now);
  return (Time) ((guint64) now.tv_sec * TIME_S + (guint64) now.tv_nsec * TIME_NS);
}

static guint64
between(Time start, Time end)
{
  return (guint64) end - (guint64) start;
}

static Time
time_since(clockid_t clock, Time start)
{
  return (Time) between(start, read_clock(clock));
}

void
cpu_meter_start(CpuMeter *meter)
{
  meter->wall_start = read_clock(CLOCK_MONOTONIC);
  if (between(meter->sampled_at, meter->wall_start) < SAMPLE_LIFE)
    return;
  meter->cpu_sample = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  meter->sampled_at = meter->wall_start = read_clock(CLOCK_MONOTONIC);
}

Time
cpu_meter_read(const CpuMeter *meter)
{
  Time taken = time_since(CLOCK_MONOTONIC, meter->wall_start) - meter->overhead;
  if (taken > SHORT_STRETCH) {
    const Time cpu = time_since(CLOCK_PROCESS_CPUTIME_ID, meter->cpu_sample);
    taken = MIN(taken, cpu);
  }
  return MAX(taken, 0);
}

void
cpu_meter_init(CpuMeter *meter)
{
  Time least = TIME_LIMIT;
  meter->overhead = 0;
  for (int round = 0; round < CALIBRATION_ROUNDS; round++) {
    cpu_meter_start(meter);
    const Time empty = cpu_meter_read(meter);
    least = MIN(least, empty);
  }
  meter->overhead = least;
}
