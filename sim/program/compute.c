#include "sim/program/compute.h"

#include "sim/program/cpu_meter.h"
#include "sim/program/run_ahead.h"

/* One of each serves all ranks: a rank's code is never left but through a pause. */
WorkCounter compute_counter;
static gint64 slice, granted;
static CpuMeter meter;
static int model_in_use;

static Time
scaled(const Process *process, Time duration)
{
  const double speed = process->settings->host_speed;
  return speed == 1 ? duration : time_from_picoseconds((double) duration / speed);
}

static void
charge(Process *process, Time work)
{
  const Time duration = scaled(process, work) + run_ahead_end(rank_of(process));

  compute_counter.stack_size = 0;
  if (duration > 0)
    transport_compute(process->endpoint, duration);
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
  compute_counter.left = granted = slice;
  compute_counter.stack_size = process->settings->stack_size;
  compute_counter.stack_top = rank_of(process)->stack_top;
}

static void
charge_counted(Process *process)
{
  charge(process, compute_counted());
}

static void
charge_no_work(Process *process)
{
  charge(process, 0);
}

void
compute_begin(Job *job, int model)
{
  model_in_use = model;
  if (model == COMPUTE_MEASURED) {
    cpu_meter_init(&meter);
    job_around_calls(job, charge_measured, start_measuring);
  } else {
    job_around_calls(job, model == COMPUTE_COUNTED ? charge_counted : charge_no_work,
                     start_counting);
  }
}

Time
compute_uncharged(const Process *process)
{
  if (model_in_use == COMPUTE_COUNTED)
    return scaled(process, compute_counted());
  return model_in_use == COMPUTE_DECLARED ? 0 : TIME_LIMIT;
}

void
compute_slice(Time length, void (*over)(Site site))
{
  slice = length / TIME_PER_WORK;
  compute_counter.ran_out = over;
}

Time
compute_counted(void)
{
  return (granted - compute_counter.left) * TIME_PER_WORK;
}

void
compute_grant(Time length)
{
  granted += length / TIME_PER_WORK - compute_counter.left;
  compute_counter.left = length / TIME_PER_WORK;
}
