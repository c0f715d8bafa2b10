/* The schedules of all the ranks of one call, with every send paired with its receive. */
#pragma once

#include "sim/nbc_schedules/analysis/step_ref.h"

/* Fails as schedule_build does, or with ERROR_FAILED if messages do not pair up. */
ScheduleSet *schedule_set_new(const CollAlgorithm *algorithm, const CallSource *call,
                              GError **error);
void schedule_set_free(ScheduleSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScheduleSet, schedule_set_free)

/* By rank, an array with `size` zeroed bytes for each step. */
GPtrArray *schedule_set_new_table(const ScheduleSet *set, gsize size);

typedef enum {
  SENDS_BUFFERED,
  SENDS_SYNCHRONOUS,
} SendMode;

/* Whether it is the switch step of its group's first member. */
gboolean schedule_set_leads_switch(const ScheduleSet *set, StepRef ref);

typedef void (*StepVisitor)(StepRef ref, gpointer data);

/* Visits every step after those that it waits for, and a receive after its send: directly after, if
 * sends are synchronous. A wait comes after its signal. The members of a switch step come together,
 * the leading one first. A deadlock is an ERROR_FAILED. */
gboolean schedule_set_walk(const ScheduleSet *set, SendMode mode, StepVisitor visit, gpointer data,
                           GError **error);
