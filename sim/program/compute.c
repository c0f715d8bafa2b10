#include "sim/program/compute.h"

#include "sim/program/cpu_meter.h"

#define UNLIMITED (G_MAXINT64 / 2)

/* One of each serves all ranks: a rank's code is never left but through a pause. */
WorkCounter compute_counter;
static CpuMeter meter;

static void
charge(Process *process, Time duration)
{
  const double speed = process->settings->host_speed;
  const Time scaled = speed == 1 ? duration : time_from_picoseconds((double) duration / speed);

  if (scaled > 0)
    transport_compute(process->endpoint, scaled);
}

static void
start_measuring(G_GNUC_UNUSED Process *process)
{
  cpu_meter_start(&meter);
}

static void
charge_measured(Process *process)
{
  charge(process, cpu_meter_read(&meter));
}

static void
start_counting(Process *process)
{
  compute_counter.left = UNLIMITED;
  compute_counter.stack_size = process->settings->stack_size;
  compute_counter.stack_top = rank_of(process)->stack_top;
}

static void
charge_counted(Process *process)
{
  compute_counter.stack_size = 0;
  charge(process, (UNLIMITED - compute_counter.left) * TIME_PER_WORK);
}

void
compute_begin(Job *job, int model)
{
  if (model == COMPUTE_MEASURED) {
    cpu_meter_init(&meter);
    job_around_calls(job, charge_measured, start_measuring);
  } else if (model == COMPUTE_COUNTED) {
    job_around_calls(job, charge_counted, start_counting);
  }
}
