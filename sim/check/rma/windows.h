/* The life of windows. */
#pragma once

#include "sim/check/state.h"

void windows_init(Checker *checker);
/* Reports what had to wait for the end of the windows that were never freed. */
void windows_finish(Checker *checker);
void windows_clear(Checker *checker);
void windows_on_change(Checker *checker, const Event *event);
