/* Names for switch steps: a group of peers, and how many such steps it has had in the schedule.
 * All ranks share one table of them, as they do a topology. */
#pragma once

#include <glib.h>

/* The same number for the same peers in the same order. NULL stands for 0 to count - 1. */
int meeting_group(const int *peers, int count);
int meeting_of(int group, int ordinal);

int meeting_size(int meeting);
int meeting_member(int meeting, int index);
