/* The window memory that a rank can reach with its own loads, stores and buffers. */
#pragma once

#include "sim/check/rma/access.h"
#include "sim/check/rma/part.h"

void areas_add(Checker *checker, Part *part, Range range);
/* Gives each rank of a shared window all of its memory. */
void areas_add_shared(Checker *checker, CheckedWindow *window);
/* Whether any rank has a pending operation's buffer in this shared window. */
gboolean areas_hold_buffers(Checker *checker, const CheckedWindow *window);
/* Of a pin whose role is PIN_WINDOW. */
Part *area_part(const Pin *pin);
/* These two conflict with any access to the memory that is not over. */
void areas_detach(Checker *checker, Part *part, Range range);
void areas_release(Checker *checker, int rank, Range range, CallEvent call);
/* Reports an operation that reaches memory which its target has freed or detached, or may not have
 * attached yet; FALSE then. */
gboolean areas_admit(Checker *checker, Part *target, Access *access);
void areas_remove_all(Checker *checker, Part *part);
/* A part that has some of these bytes, or NULL. */
const Part *areas_find(Checker *checker, int rank, Range range);
gboolean areas_overlap(Checker *checker, int rank, Range range);

/* A rank's own access, which is over now. */
typedef struct {
  ByteSet *footprint;
  AccessKind kind; /* ACCESS_LOAD, ACCESS_STORE or ACCESS_WATCH */
  CallEvent call;
  OpId op;
  Moment start;
  gboolean publishes; /* an atomic write, given as ACCESS_WATCH */
  gboolean may_poll;  /* a plain load of single bytes, given as ACCESS_WATCH */
} LocalAccess;

/* Records it in the windows that it touches, if any. */
void areas_record(Checker *checker, int rank, const LocalAccess *access);
/* These two keep the part's written areas, for MPI_MODE_NOSTORE. */
void areas_note_update(Checker *checker, int rank, ByteSet *footprint, CallEvent call);
void areas_note_synchronised(Checker *checker, Part *part);

/* Under the separate model, records that a write conflicts with those of the other copy anywhere
 * in the part. */
void part_record_anywhere(Checker *checker, const Part *part, Access *access, AccessKind kind);
