/* The simulated machine: an endpoint per rank, over one network model. */
#pragma once

#include "sim/base/transport.h"
#include "sim/core/chooser.h"
#include "sim/network_models/models.h"

typedef struct Machine Machine;

typedef enum {
  PROGRESS_POLLING,
  PROGRESS_THREAD,
  PROGRESS_OFFLOAD,
} Progress;

/* NULL-ended, in the order of Progress. */
extern const char *const progress_names[];

/* All that it points to must outlast the machine. */
typedef struct {
  const Settings *settings;
  EventStream *events;
  Platform *platform; /* may be NULL if the network needs none */
  const char *network;
  Progress progress;
  int ranks;
  const int *host_of_rank; /* NULL: rank i is on host i */
  gboolean seeded;
  guint32 seed;
  Chooser *chooser; /* NULL: the seed answers the choices, if there is one */
  /* A seed then makes no send block, so that message counts can be compared. */
  gboolean keeps_protocols;
  const struct Script *background_script; /* as in NetworkConfig */
} MachineConfig;

/* What machine_new would find wrong with the noise.* settings. */
gboolean machine_check_noise(const Settings *settings, int ranks, GError **error);

/* Under `flow`, a process can have only one machine in its life; otherwise any number. */
Machine *machine_new(const MachineConfig *config, GError **error);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

/* Gives each rank several CPUs and NICs, which Endpoint.stream names. Before any has started. */
void machine_add_streams(Machine *machine, int cpus, int nics);

Endpoint *machine_endpoint(Machine *machine, int rank);
Time machine_now(const Machine *machine);
/* What a schedule's WORK_COPY or WORK_REDUCE costs the agent that runs it. */
Time machine_step_time(const Machine *machine, WorkKind kind, guint64 bytes);

/* ---- Ranks with a stack, which may use the blocking calls of transport.h ---- */

typedef struct {
  gsize stack_size;
  Callback main;      /* the rank ends when it returns */
  Callback resumed;   /* each time that the rank's stack is switched to; errno is kept for it */
  Callback suspended; /* each time that it is left */
} RankProgram;

gboolean machine_spawn(Machine *machine, int rank, const RankProgram *program, GError **error);
/* The rank whose stack is running, or -1. Safe in a signal handler, like the next. */
int machine_running_rank(const Machine *machine);
gboolean machine_is_stack_guard(const Machine *machine, int rank, const void *address);

/* ---- Ranks with none: each call returns at once, and `then` follows in simulated time ---- */

void machine_start(Endpoint *endpoint, Callback then);
void machine_poll_then(Endpoint *endpoint, PollKind kind, Callback then);
void machine_wait_then(Endpoint *endpoint, Condition condition, gconstpointer data, Callback then);
void machine_leave_then(Endpoint *endpoint, Callback then);
void machine_compute_then(Endpoint *endpoint, Time duration, Callback then);

/* ---- Both ---- */

/* A barrier that sends nothing, outside any MPI call. Ranks in it make progress. When all are in it
 * and the network is empty, `aligned` runs once and all go on at the same moment, but for
 * noise.skew. On a rank's stack, `then` is empty and the call blocks. */
void machine_align(Endpoint *endpoint, Callback aligned, Callback then);
/* Ends the rank. On its stack, this does not return. */
void machine_end_rank(Endpoint *endpoint);
/* Makes machine_run return. On a rank's stack, this does not return. */
void machine_stop(Machine *machine);
/* Makes machine_run return at the next event. Safe in a signal handler. */
void machine_interrupt(Machine *machine);

typedef enum {
  MACHINE_FINISHED, /* every rank ended */
  MACHINE_STUCK,    /* the others are blocked, or spin on something that cannot come */
  MACHINE_STOPPED,
  MACHINE_INTERRUPTED,
  MACHINE_OUT_OF_TIME, /* the clock passed TIME_LIMIT */
  MACHINE_NO_ROUTE,    /* a packet needed a route that the platform lacks */
} MachineOutcome;

MachineOutcome machine_run(Machine *machine);
/* A new error, after MACHINE_NO_ROUTE. */
GError *machine_missing_route(const Machine *machine);

typedef enum {
  RANK_RUNNING, /* or computing */
  RANK_BLOCKED,
  RANK_SPINNING,
  RANK_ENDED,
} RankActivity;

typedef struct {
  RankActivity activity;
  CallEvent call; /* the call that it is in, or its last */
  Time time;      /* when it began that call, or ended */
} RankState;

RankState machine_rank_state(const Machine *machine, int rank);

Traffic machine_traffic(const Machine *machine);
/* A new array of LinkLoad in the order of platform_links; empty if the network has no links. */
GArray *machine_link_loads(const Machine *machine);
void machine_reset_traffic(Machine *machine);
