/* A put, get or accumulate at its origin, from the call until it is complete at both ends. */
#pragma once

#include "sim/rma_protocols/footprint.h"
#include "sim/rma_protocols/window.h"
#include "sim/runtime/op.h"

typedef struct Target Target;
typedef struct Route Route;

/* How an accumulate uses its bytes, as accumulate_ordering sees it. A put or get has none. */
typedef enum {
  USE_READ = 1 << 0,
  USE_WRITE = 1 << 1,
} Use;

typedef struct {
  GList place;      /* in the queue in which it waits its turn */
  GList membership; /* of Targets.operations */
  Target *target;
  const Route *route;
  OpId id;
  RmaKind kind;
  guint uses;
  Footprint footprint;
  TypedBuffer origin, result;
  const void *compare;
  Op *op;
  Datatype *element;
  Request *request;

  guint64 number; /* of a message */
  guint flags;    /* WireFlags, of a message */
  /* Each kind of completion comes when its parts are all done. A message has no remote part: its
   * target confirms it by number. */
  guint local_parts, remote_parts;
  guint8 *packed_origin, *packed_result;
} RmaOp;

/* Keeps the buffers' types. It starts with one local part. */
RmaOp *rma_op_new(Target *target, RmaKind kind, TypedBuffer origin, TypedBuffer result);
void rma_op_free(RmaOp *op);

/* These are Callback functions. The operation may be gone when they return. */
void rma_op_local_part_done(gpointer op);
void rma_op_remote_part_done(gpointer op);
void rma_op_both_parts_done(gpointer op);

/* The origin data, packed now if it must be. NULL if there is none. */
const guint8 *rma_op_source(RmaOp *op);
/* Where to write packed results before local completion. NULL if there are none. */
guint8 *rma_op_destination(RmaOp *op);

/* The request of an operation that starts now. */
Request *rma_op_request_new(Process *process);

static inline gboolean
rma_kind_fetches(RmaKind kind)
{
  return kind != RMA_PUT && kind != RMA_ACCUMULATE;
}

/* For timelines. */
const char *rma_kind_label(RmaKind kind);

/* What an accumulate does to packed bytes. Returns whether it wrote them. */
gboolean accumulate_apply(RmaKind kind, const Op *op, const Datatype *element, const void *operand,
                          const void *compare, void *bytes, gsize length);
