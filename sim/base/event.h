/* The one stream that timelines, the critical path and the checker read. Observers change nothing:
 * a run's times are the same with and without them. Ranks are those of MPI_COMM_WORLD.
 *
 * Events come in the order in which they were simulated, which respects cause and effect but is
 * not sorted by time: work is reported when it is charged, before the clock reaches its end. */
#pragma once

#include "sim/base/event_mpi.h"
#include "sim/base/event_rma.h"
#include "sim/base/finding.h"
#include "sim/base/units.h"

typedef guint64 EventId; /* counts from 1; 0 is none */

typedef enum {
  /* From the transport. */
  EVENT_CALL_BEGIN, /* .call */
  EVENT_CALL_END,   /* .call; start is when the call began */
  EVENT_WORK,       /* .work: an agent was busy from start to time */
  EVENT_PACKET,     /* .packet: handed to rank's NIC at start, wholly at its target at time */
  EVENT_DEPARTURE,  /* .packet: its last byte has left, and the sender was waiting for that */
  EVENT_REGION,     /* .region: a built-in scenario's measurement begins or ends; rank is -1 */
  EVENT_RANK_END,   /* the rank's program is over */
  /* From the MPI library: event_mpi.h. */
  EVENT_SEND,         /* .message: the program starts a send */
  EVENT_RECEIVE,      /* .message: the program starts a receive */
  EVENT_MATCH,        /* .match: the receive or probe `op` meets a send */
  EVENT_COLLECTIVE,   /* .collective: the program starts a collective call */
  EVENT_SCHEDULE,     /* .schedule: a schedule starts, also one inside a fence or a set-up */
  EVENT_STEP_BEGIN,   /* .step: a send or a receive of it begins */
  EVENT_STEP_MATCH,   /* .match: such a receive meets its send */
  EVENT_STEP,         /* .step: a step of it ran from start to time */
  EVENT_SCHEDULE_END, /* its last step is done */
  EVENT_AWAIT,        /* the call under way waits for or tests `op`, which is not complete */
  EVENT_COMPLETION,   /* the program learns that `op` is (locally) complete */
  EVENT_REQUEST_FREE, /* the program frees the request of `op` before it learns that */
  EVENT_ORPHAN_END,   /* such an operation, or a buffered send, has finished */
  EVENT_RELEASE,      /* .release: the program gives up memory that a window or an operation has */
  EVENT_TOUCH,        /* .touch: a local call, such as MPI_Pack, uses the program's memory */
  EVENT_FILE_ACCESS,  /* .file: the program starts to read or write a file */
  EVENT_HANDLE,       /* .handle */
  EVENT_CANCEL,       /* the program calls MPI_Cancel on `op` */
  EVENT_FINALIZE,     /* the rank calls MPI_Finalize */
  /* From one-sided communication: event_rma.h. */
  EVENT_WINDOW,      /* .window */
  EVENT_RMA,         /* .rma: the program issues an operation, and it is legal */
  EVENT_RMA_APPLIED, /* .applied: `op` touches the memory of `rank`, its target, now */
  EVENT_SYNC_BEGIN,  /* .sync: a legal synchronisation call, before it sends anything */
  EVENT_SYNC_END,    /* .sync: that call is about to return */
  EVENT_EPOCH,       /* .epoch: the rank's epoch state has changed */
  EVENT_LOCK,        /* .lock: what the protocol did about a lock of `rank`, the origin */
  EVENT_BACKOFF,     /* an attempt at a lock has failed, and the rank pauses before the next */
  EVENT_NOTIFY,      /* .notify: a notification counter of `rank` */
  /* From anywhere. */
  EVENT_FINDING, /* .finding */
  EVENT_WARNING, /* .warning */
  EVENT_KIND_COUNT,
} EventKind;

typedef enum {
  AGENT_CPU,
  AGENT_THREAD,
  AGENT_NIC,
} AgentKind;

typedef enum {
  WORK_COMPUTE, /* the program's own, sleeps too */
  WORK_SEND,
  WORK_RECEIVE, /* taking a packet, or with no duration a completion or a timer */
  WORK_BOUNCE,  /* copying into or out of an eager buffer */
  WORK_COPY,
  WORK_REDUCE,
  WORK_POLL,
  WORK_LOCK, /* thread.lock */
  WORK_ATOMIC,
} WorkKind;

typedef struct {
  const char *name; /* static: "MPI_Win_fence" */
  Site site;
  Time began;
} CallEvent;

typedef struct {
  WorkKind kind;
  AgentKind agent;
  EventId previous; /* what this rank did before; differs from the cause when a packet is that */
  EventId arrival;  /* WORK_RECEIVE: the event that brought what it takes */
  Time ready;       /* WORK_RECEIVE: since when it could have run; it lay waiting until start */
  Time transfer;    /* WORK_RECEIVE under LogGOPS: how much of it is waiting for the bytes */
} WorkEvent;

typedef struct {
  int target;
  const char *label; /* static: "eager", "lock request" */
  gboolean is_control;
  gboolean within_host;
  gboolean needs_progress; /* a WORK_RECEIVE has to take it; RDMA needs none */
  guint64 bytes;           /* with the header */
  Time latency, transfer;  /* the rest, from start to time, is queueing */
} PacketEvent;

typedef enum {
  REGION_PURE_BEGIN,
  REGION_PURE_END,
  REGION_OVERLAP_BEGIN,
  REGION_OVERLAP_END,
} RegionMark;

typedef struct {
  EventId id;
  /* The call, work, packet, departure or region event that enabled this one. Causes form a chain
   * back to the start. An end of a region or of a rank has the event that made it so late. */
  EventId cause;
  EventKind kind;
  int rank;
  OpId op;
  Time start, time; /* equal for an instant */
  /* Pointers in here last only for the observer's call, unless they say static. */
  union {
    CallEvent call;
    WorkEvent work;
    PacketEvent packet;
    RegionMark region;
    const MessageEvent *message;
    MatchEvent match;
    const TouchEvent *touch;
    const FileEvent *file;
    const HandleEvent *handle;
    const ReleaseEvent *release;
    const CollectiveEvent *collective;
    ScheduleEvent schedule;
    StepEvent step;
    const WindowEvent *window;
    const RmaEvent *rma;
    AppliedEvent applied;
    const SyncEvent *sync;
    EpochEvent epoch;
    LockEvent lock;
    NotifyEvent notify;
    const Finding *finding;
    const Warning *warning;
  };
} Event;

typedef void (*Observer)(const Event *event, gpointer data);

#define EVENT_BIT(kind) ((guint64) 1 << (kind))
#define EVENT_MAX_OBSERVERS 12

/* Starts zeroed. Open, so that asking whether anyone listens costs one load. */
typedef struct {
  guint64 wanted;
  EventId last_id;
  OpId last_op;
  int observer_count;
  struct {
    guint64 kinds;
    Observer notify;
    gpointer data;
  } observers[EVENT_MAX_OBSERVERS];
} EventStream;

/* `kinds` is a union of EVENT_BITs. An observer may itself emit a finding. */
void events_observe(EventStream *stream, guint64 kinds, Observer notify, gpointer data);
/* Numbers the event and shows it to those who want its kind. */
EventId events_emit(EventStream *stream, Event *event);

static inline gboolean
events_wanted(const EventStream *stream, EventKind kind)
{
  return (stream->wanted & EVENT_BIT(kind)) != 0;
}
