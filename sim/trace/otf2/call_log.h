/* The MPI calls of a run and what each did, in the terms of OTF2's records. */
#pragma once

#include "sim/base/event.h"
#include "sim/check/source_lines.h"

typedef enum {
  RECORD_ENTER, /* .subject is a function, as also of the next */
  RECORD_LEAVE,
  RECORD_SEND, /* .subject is a communicator, as also of those up to the next comment */
  RECORD_ISEND,
  RECORD_ISEND_COMPLETE,
  RECORD_RECEIVE,
  RECORD_IRECV_REQUEST,
  RECORD_IRECV,
  RECORD_CANCELLED,
  RECORD_COLLECTIVE_BEGIN,
  RECORD_COLLECTIVE_END,
  RECORD_COLLECTIVE_REQUEST,
  RECORD_COLLECTIVE_COMPLETE,
  RECORD_WINDOW_CREATE, /* .subject is a window, as of all the rest */
  RECORD_WINDOW_DESTROY,
  RECORD_RMA, /* .detail is its RmaKind */
  RECORD_RMA_COMPLETE,
  RECORD_FENCE_BEGIN,
  RECORD_FENCE_END,
  RECORD_GROUP_SYNC, /* .detail is the index of its group */
  RECORD_LOCK,       /* .detail is whether it is exclusive */
  RECORD_UNLOCK,
  RECORD_MEMORY_SYNC,
} RecordKind;

#define RECORD_NO_PEER (-1)

typedef struct {
  Time time;
  RecordKind kind;
  guint subject;          /* an index into one of the log's tables */
  int peer;               /* or root, in the communicator or window */
  int detail;             /* a message's tag */
  const char *collective; /* static: "MPI_Bcast" */
  guint64 sent, received;
  OpId request;
} Record;

typedef struct {
  const char *name;
  const SourceLine *line; /* or NULL */
} LoggedFunction;

/* Indices of groups; they differ only for an intercommunicator. */
typedef struct {
  guint group, remote_group;
} LoggedComm;

typedef struct {
  int ranks;
  GArray **records; /* for each rank, in the order of time */
  GArray *functions, *comms;
  GPtrArray *groups;
  GArray *windows;  /* the index of each one's communicator */
  Time origin, end; /* of a built-in scenario's measured region; else 0 and TIME_LIMIT */
} CallLog;

typedef struct CallLogger CallLogger;

typedef struct {
  int ranks;
  gboolean overlap_run; /* as for a Recorder */
  int root;             /* of a built-in collective scenario, or RECORD_NO_PEER */
} LoggerConfig;

/* Observes the stream, which must emit nothing once this is freed. */
CallLogger *call_logger_new(EventStream *events, const LoggerConfig *config);
void call_logger_free(CallLogger *logger);

/* Once, when the run has ended. Calls that never returned end at `now`. */
const CallLog *call_logger_stop(CallLogger *logger, Time now);
