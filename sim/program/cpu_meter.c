/* The wall clock is precise and cheap, but runs on while we are descheduled. The CPU clock does
 * not, but reading it is a system call that outlasts many a stretch. So the lesser of the two
 * counts. */
#include "sim/program/cpu_meter.h"

#include <time.h>

#define CALIBRATION_ROUNDS 200
/* Being descheduled takes longer than this. */
#define SHORT_STRETCH (2 * TIME_US)

/* Picoseconds since boot overflow, so this wraps; differences are still right. */
static Time
read_clock(clockid_t clock)
{
  struct timespec now;
  clock_gettime(clock, &now);
  return (Time) ((guint64) now.tv_sec * TIME_S + (guint64) now.tv_nsec * TIME_NS);
}

static Time
time_since(clockid_t clock, Time start)
{
  return (Time) ((guint64) read_clock(clock) - (guint64) start);
}

void
cpu_meter_start(CpuMeter *meter)
{
  meter->cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  meter->wall_start = read_clock(CLOCK_MONOTONIC);
}

Time
cpu_meter_read(const CpuMeter *meter)
{
  Time taken = time_since(CLOCK_MONOTONIC, meter->wall_start) - meter->overhead;
  if (taken > SHORT_STRETCH) {
    const Time cpu = time_since(CLOCK_PROCESS_CPUTIME_ID, meter->cpu_start);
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
