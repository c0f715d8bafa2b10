#include "sim/study/observers/measured_call.h"

#include "scenarios/collectives/collectives.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/study/sweep/admission.h"

MeasuredCall
measured_call_of(const RunContext *context)
{
  const Run *run = context->run;
  const Layout *layout = machine_endpoint(job_machine(context->job), 0)->layout;
  MeasuredCall call = {.topology = topology_acquire(layout, run->ranks, NULL)};
  CollArgs shape = run_call_shape(run, context->sweep->collective, call.topology);
  CollArgs args;

  shape.blocking = collective_scenario_call(context->sweep->scenario).blocking;
  call.sample = sample_call_new(&shape);
  call.source = sample_call_source(call.sample);
  sample_call_args(call.sample, 0, &args);
  call.algorithm = algorithm_choose(&run->algorithm->choice, &args, &run->setup->settings, NULL);
  return call;
}

void
measured_call_clear(MeasuredCall *call)
{
  sample_call_free(call->sample);
  topology_release(call->topology);
}
