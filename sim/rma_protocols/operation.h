/* A put, get or accumulate at its origin, from the call until it is complete at both ends. */
#pragma once

#include "sim/rma_protocols/active_message.h"
#include "sim/rma_protocols/footprint.h"
#include "sim/runtime/op.h"

typedef struct Target Target;
typedef struct RmaRoute RmaRoute;

/* How an accumulate uses its bytes, as accumulate_ordering sees it. A put or get has none. */
typedef enum {
  USE_READ = 1 << 0,
  USE_WRITE = 1 << 1,
} Use;

typedef struct {
  GList place;      /* in the queue in which it waits its turn */
  GList membership; /* of Targets.operations */
  Window *window;
  Target *target;
  int rank; /* of the target */
  const RmaRoute *route;
  OpId id;
  RmaKind kind;
  guint uses;
  Footprint footprint;
  TypedBuffer origin, result;
  const void *compare;
  Op *op;
  Datatype *element;
  Request *request;

  guint flags; /* AmFlags */
  int counter;
  /* Of a message. */
  guint64 number;
  const Closing *closing;
  AmHandler gate; /* if not NULL, the target gives it to this, to be served later */

  /* Each kind of completion comes when its parts are all done. A message has no remote part: its
   * target confirms it by number. */
  guint local_parts, remote_parts;
  guint8 *packed_origin, *packed_result;
  guint8 *scratch; /* the route's; freed with the operation */
} RmaOp;

typedef enum {
  /* The target's CPU applies it. So it is numbered, and can carry a lock request or an ending. */
  ROUTE_BY_MESSAGE = 1 << 0,
  ROUTE_WRITES_PASS_READS = 1 << 1,
} RouteCapabilities;

/* A way in which an operation can reach its target's memory. */
struct RmaRoute {
  guint capabilities;
  /* The operation may go now. It may be over, and gone, when this returns. */
  void (*issue)(RmaOp *op);
  /* May be NULL. This route if it can take the operation, or else the one that does. */
  const RmaRoute *(*route_for)(const RmaOp *op);
};

static inline gboolean
route_is_by_message(const RmaRoute *route)
{
  return (route->capabilities & ROUTE_BY_MESSAGE) != 0;
}

void rma_op_free(RmaOp *op);

/* The origin data, packed now if it must be. NULL if there is none. */
const guint8 *rma_op_source(RmaOp *op);
/* Where to write packed results before local completion. NULL if there are none. */
guint8 *rma_op_destination(RmaOp *op);

/* Starts one RDMA operation like `model` for each block of the footprint, moving `source` and
 * `result` along. Before each, adds one to `parts` and, unless it is NULL, to `more_parts`. */
void rma_op_each_block(const RmaOp *op, Rdma model, guint *parts, guint *more_parts);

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
