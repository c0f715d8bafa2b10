/* Collective calls: lining up the members' calls, and the order that they make. */
#pragma once

#include "sim/check/state.h"

void collectives_init(Checker *checker);
void collectives_on_start(Checker *checker, const Event *event);
/* Reports the calls that some member finalized without making. */
void collectives_report_unjoined(Checker *checker);
