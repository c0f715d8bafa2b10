/* What the one-sided scenarios share. */
#pragma once

#include "scenarios/collectives/pattern.h"
#include "scenarios/harness.h"

#include <mpi.h>

extern const Scenario scenario_fence, scenario_pscw, scenario_lock, scenario_notify,
    scenario_lock_contention, scenario_accumulate_ordering, scenario_hashtable,
    scenario_rma_latency;

/* The values of the workload.* choices, in the order in which their rows name them. */
enum {
  WORKLOAD_ASSERTIONS_ON,
  WORKLOAD_ASSERTIONS_OFF
};
enum {
  WORKLOAD_PUT,
  WORKLOAD_GET,
  WORKLOAD_ACCUMULATE,
  WORKLOAD_GET_ACCUMULATE,
  WORKLOAD_ATOMIC_READ
};
enum {
  WORKLOAD_LOCK,
  WORKLOAD_SHARED_LOCK,
  WORKLOAD_FLUSH,
  WORKLOAD_FENCE,
  WORKLOAD_PSCW
};
enum {
  WORKLOAD_SAME_OP_NO_OP,
  WORKLOAD_SAME_OP
};

/* The running rank, between MPI_Init and MPI_Finalize. */
typedef struct {
  Harness *harness;
  const Settings *settings;
  int rank, size;
  int bytes; /* --size */
  gboolean has_data;
} Member;

Member member_init(Harness *harness);
/* Zeroed, for g_free; NULL under --no-data. */
void *member_buffer(const Member *member, gsize size);
/* Spends the measured region as a passive target that is busy for workload.busy at a time. */
void member_serve(const Member *member);

/* A call that lets the library make progress, as a Callback. */
#define PROBE ((Callback){probe_for_progress, NULL})
void probe_for_progress(gpointer unused);

/* A window of bytes on MPI_COMM_WORLD, with one info key. */
MPI_Win window_with_hint(void *base, gsize size, const char *key, const char *value);

/* Brackets loads from the own window, which no other rank has locked exclusively, so that they see
 * all completed updates in either memory model. */
void own_window_enter(const Member *member, MPI_Win window);
void own_window_leave(const Member *member, MPI_Win window);

/* With the pattern of a pattern_key. Both do nothing under --no-data. */
void member_fill(const Member *member, guint8 *bytes, gsize length, guint32 key);
void member_verify(const Member *member, const guint8 *bytes, gsize length, Pattern expected,
                   const char *what);

void measurement_add(Measurement *measurement, const char *name, MetricUnit unit, double value);
/* Adds `throughput`: so many things in the measured time. */
void measurement_add_throughput(Measurement *measurement, double count);

/* The library's state, at both ends, for one target that a rank uses. */
#define BYTES_PER_TARGET 512
/* How many times over a window's bytes are held. */
int window_copies(const Settings *settings);
/* For Scenario.admit. Refuses fewer ranks than `least_ranks` and a size beyond an MPI count.
 * `buffers` and `windows` are the bytes of payload of all ranks together. */
gboolean rma_admit(const Scenario *scenario, const RunOutline *run, int least_ranks, double buffers,
                   double windows, guint64 *memory, GError **error);
