/* Notified access. A rank that sees a counter at n learns of the first n operations that raised it:
 * they are complete at that rank, and come after all that their origins did before issuing them. */
#pragma once

#include "sim/check/rma/access.h"
#include "sim/check/rma/part.h"

/* For each EVENT_RMA. `access` is NULL if the operation moves nothing. */
void notifications_on_issue(Checker *checker, const Event *event, Access *access);
void notifications_on_counter(Checker *checker, const Event *event);
