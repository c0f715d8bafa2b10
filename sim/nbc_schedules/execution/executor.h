/* Runs one rank's schedule over matched messages. It never blocks: each completion starts the steps
 * that were waiting for it, lowest id first. */
#pragma once

#include "sim/nbc_schedules/execution/sparse_counts.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/request.h"

typedef struct {
  /* The schedule's peers are its ranks; those from comm->size on are the remote group's. */
  Comm *comm;
  Schedule *schedule; /* the executor frees it */
  ScheduleEvent names;
  gboolean prepared; /* host.collective has been charged */
  /* Without data no memory is touched and no scratch is made. The times are the same. */
  gboolean has_data;
  SparseCounts *counts; /* may be NULL; stands in for the slots when there is no data */
  const void *send;     /* SLOT_SEND */
  void *receive;        /* SLOT_RECV */
  Op *op;               /* for reductions, over packed data of this type */
  Datatype *type;
  gboolean operands_swap; /* a (op) b has the same bits as b (op) a */
  /* Run before the first step and after the last, by the agent that runs the steps. */
  Callback before, after;
} ExecutionPlan;

/* Starts the communicator's next collective, as part of the endpoint's current operation. A message
 * that is longer than its receive is cut, and the status says MPI_ERR_TRUNCATE.
 *
 * Fails, as ERROR_INPUT and with neither callback run, if there is no memory for the scratch. */
Request *executor_start(const ExecutionPlan *plan, GError **error);

/* Of a request that executor_start has returned. */
const char *executor_algorithm(const Request *request);
