/* Ranks that spin: making their time pass, and noticing when they wait for nothing. */
#pragma once

#include "sim/hosts/node.h"

/* Notes a poll and returns its cost. It may find the machine stuck, and halt it. */
Time spin_cost_of_poll(Node *node, PollKind kind);
/* Notes the end of a call, and returns what it must cost so that a loop of such calls ends. */
Time spin_cost_of_call(Node *node);
/* Notes a PACKET_RETRY. */
void spin_note_retry(Node *node);

gboolean spin_is_spinning(const Node *node);
