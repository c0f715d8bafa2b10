/* The handles and the memory that a user's program has yet to free. */
#pragma once

#include "sim/check/state.h"

void handles_on_change(Checker *checker, const Event *event);
void handles_warn_of_leaks(Checker *checker);
void handles_clear(Checker *checker);
