/* The life of windows. */
#pragma once

#include "sim/check/state.h"

void windows_init(Checker *checker);
void windows_clear(Checker *checker);
void windows_on_change(Checker *checker, const Event *event);
