/* Following operations from their start until the program knows that they are complete. */
#pragma once

#include "sim/check/calls/operation.h"

/* With one hold, which is the program's if `must_complete` and else the caller's. */
Operation *operation_track(Checker *checker, const OperationClass *class, const Event *event,
                           gboolean must_complete);
Operation *operation_find(Checker *checker, OpId id, const OperationClass *class);
void operation_drop(Checker *checker, Operation *operation);
/* Lets go of its buffers, and has its rank learn what it brought. It may be called again. */
void operation_settle(Checker *checker, Operation *operation);
/* Whether the call that completes it could not have returned without it, as a test could. */
gboolean operation_is_waited_for(const Checker *checker, const Operation *operation);

void operations_on_await(Checker *checker, const Event *event);
void operations_on_completion(Checker *checker, const Event *event);
void operations_on_request_free(Checker *checker, const Event *event);
void operations_on_orphan_end(Checker *checker, const Event *event);
void operations_on_file_access(Checker *checker, const Event *event);
void operations_on_finalize(Checker *checker, const Event *event);

/* What the rank's latest call is held up by, among its operations. */
Awaited operations_awaited(Checker *checker, int rank);
void operations_clear(Checker *checker);
