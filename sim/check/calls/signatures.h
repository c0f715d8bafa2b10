/* Whether a message is of the types that its receive expects. */
#pragma once

#include "sim/check/calls/operation.h"

/* As far as the shorter of the two goes. */
void signatures_check(Checker *checker, const Operation *send, TypedBuffer sent,
                      const Operation *receive, TypedBuffer expected);
