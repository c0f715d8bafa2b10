/* The ranks' lives: starting, aligning and ending them, and the loop that runs them all. */
#include "sim/base/error.h"
#include "sim/hosts/noise.h"
#include "sim/hosts/prefetch.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/quiet.h"
#include "sim/hosts/spin.h"

/* Under --seed a program's ranks start up to this many times seed.jitter apart. */
#define START_JITTERS 10

static void
run_on_stack(gpointer data)
{
  Node *node = data;
  Machine *machine = node->machine;
  Time delay = noise_skew(machine);

  if (machine->jitter != NULL)
    delay = time_add(
        delay, time_from_picoseconds(
                   START_JITTERS *
                   (double) random_time(machine->jitter, machine->config.settings->seed_jitter)));
  if (delay > 0)
    transport_compute(&node->endpoint, delay);
  callback_run(node->stack->program.main);
  machine_end_rank(&node->endpoint);
}

gboolean
machine_spawn(Machine *machine, int rank, const RankProgram *program, GError **error)
{
  Node *node = &machine->nodes[rank];
  Fiber *fiber = fiber_new(program->stack_size, run_on_stack, node);

  if (fiber == NULL)
    return error_input(error,
                       "no room for the stack of rank %d; use fewer ranks or a smaller stack.size, "
                       "or raise `ulimit -v` or the system's vm.max_map_count",
                       rank);
  node->stack = g_memdup2(&(RankStack){fiber, *program}, sizeof(RankStack));
  progress_suspend(node, PHASE_STARTING, (Callback){0});
  return TRUE;
}

void
machine_start(Endpoint *endpoint, Callback then)
{
  progress_suspend(node_of(endpoint), PHASE_STARTING, then);
}

int
machine_running_rank(const Machine *machine)
{
  return machine->on_stack == NULL ? -1 : machine->on_stack->endpoint.rank;
}

gboolean
machine_is_stack_guard(const Machine *machine, int rank, const void *address)
{
  const RankStack *stack = machine->nodes[rank].stack;
  return stack != NULL && fiber_guards(stack->fiber, address);
}

/* Aligning and ending are as good as being inside MPI, so they wait for a progress thread too. */
static void
stay_inside(Node *node, Phase phase, Callback then)
{
  if (node->machine->config.progress == PROGRESS_THREAD)
    node->cpu.free_at = MAX(node->cpu.free_at, node->helper.free_at);
  spin_note_activity(node->machine);
  progress_suspend(node, phase, then);
}

void
machine_align(Endpoint *endpoint, Callback aligned, Callback then)
{
  Node *node = node_of(endpoint);

  node->machine->aligning++;
  node->machine->aligned = aligned;
  node->since = node_now(node);
  stay_inside(node, PHASE_ALIGNING, then);
}

static void
release_aligned_ranks(Machine *machine)
{
  const Time now = machine->engine.now =
      MAX(machine->engine.now, MAX(machine->quiet_at, machine->network->quiet_at));
  const EventId last_event = machine->config.events->last_id;

  machine->aligning = 0;
  callback_run(machine->aligned);
  for (int rank = 0; rank < machine->config.ranks; rank++) {
    Node *node = &machine->nodes[rank];
    /* What `aligned` reported, such as the start of a region, is the cause of all that follows. */
    if (machine->config.events->last_id != last_event)
      node->cpu.last_event = machine->config.events->last_id;
    node->phase = PHASE_COMPUTING;
    node->since = now;
    node->cpu.free_at = time_add(now, noise_skew(machine));
    spin_note_aligned(node);
    progress_wake_rank(node);
  }
}

void
machine_end_rank(Endpoint *endpoint)
{
  Node *node = node_of(endpoint);
  Machine *machine = node->machine;

  node->since = node_now(node);
  machine->last_end = MAX(machine->last_end, node->since);
  machine->ended++;
  ENDPOINT_EMIT(endpoint, EVENT_RANK_END, event.op = 0);
  stay_inside(node, PHASE_ENDED, (Callback){0});
}

void
machine_stop(Machine *machine)
{
  machine_halt(machine, MACHINE_STOPPED);
  if (machine->on_stack != NULL)
    fiber_suspend(machine->on_stack->stack->fiber);
}

void
machine_interrupt(Machine *machine)
{
  machine_halt(machine, MACHINE_INTERRUPTED);
}

void
machine_on_quiet(Machine *machine, gboolean (*resume)(void))
{
  machine->resume = resume;
}

MachineOutcome
machine_run(Machine *machine)
{
  const gboolean prefetches = machine->config.ranks >= RANKS_WORTH_PREFETCHING;

  while (!machine->engine.halted) {
    if (prefetches)
      prefetch_coming(machine);
    if (engine_step(&machine->engine) || (machine->resume != NULL && machine->resume()))
      continue;
    if (machine->aligning == machine->config.ranks)
      release_aligned_ranks(machine);
    else
      machine_halt(machine, MACHINE_STUCK);
  }
  if (machine->engine.out_of_time || machine->network->lacks_route)
    machine->outcome = machine->engine.out_of_time ? MACHINE_OUT_OF_TIME : MACHINE_NO_ROUTE;
  if (machine->outcome == MACHINE_STUCK && machine->ended == machine->config.ranks)
    machine->outcome = MACHINE_FINISHED;
  return machine->outcome;
}

Time
machine_now(const Machine *machine)
{
  /* Acknowledgements may still have been on their way when the last rank ended. */
  return machine->ended == machine->config.ranks ? machine->last_end : machine->engine.now;
}

RankState
machine_rank_state(const Machine *machine, int rank)
{
  const Node *node = &machine->nodes[rank];
  RankState state = {RANK_RUNNING, node->call, node->since};

  if (node->phase == PHASE_ENDED)
    state.activity = RANK_ENDED;
  else if (node->phase == PHASE_WAITING || node->phase == PHASE_ALIGNING)
    state.activity = RANK_BLOCKED;
  else if (spin_is_spinning(node))
    state.activity = RANK_SPINNING;
  return state;
}
