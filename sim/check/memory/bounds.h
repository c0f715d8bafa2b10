/* The rule buffer-size: whether what a user's program gives MPI lies within one object. */
#pragma once

#include "sim/check/state.h"

/* Checks the buffer's C type too. FALSE if the run must stop before any of its bytes move. */
gboolean bounds_check(Checker *checker, int rank, CallEvent call, PinRole role, TypedBuffer buffer);
