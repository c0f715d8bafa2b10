/* Messages and collectives: which sender a wildcard meets, and which calls may wait. */
#pragma once

#include "sim/study/exploration/execution.h"

void matching_observe(EventStream *events);
/* Takes note of the messages that have arrived. */
void matching_look(void);

gboolean matching_take_receive(Process *process, Receive *receive);
gboolean matching_withdraw_receive(Process *process, Receive *receive);
gboolean matching_probe(Process *process, Envelope *pattern, gboolean blocks);
