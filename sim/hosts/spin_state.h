/* What spin.c keeps in each node, and in the machine. A lull is a time in which nothing happens
 * that a spinning rank could be waiting for. */
#pragma once

#include "sim/base/units.h"

typedef struct {
  guint64 repeats_in; /* the machine's `changes` when its loop was seen to repeat, plus one */
  guint64 lull;       /* the machine's `activity` when the next three were last reset */
  guint64 polls;      /* those that count towards spin.limit */
  Time last_poll, longest_gap;
  guint64 idle_in;   /* the version of the machine in which its loop was seen to be idle */
  Time polled_until; /* just after its last poll ended */
  Time last_call;
  guint instant_calls;
  gboolean read_clock; /* in this lull */
} SpinState;

typedef struct {
  guint64 changes;  /* what ranks have done, other than look */
  guint64 activity; /* those, and all packets but retries */
  guint64 under_way, retries_under_way, delays;
  guint64 repeats_in; /* the latest of any node */
  guint64 retried_in; /* `activity` at the last retry, plus one */
  guint64 posts;
  guint64 stores; /* anything else by which one turn of a loop could differ from the next */
  guint64 lull;
  Time lull_start;
  guint64 horizon_in; /* the version that `horizon` is of */
  Time horizon;
  int verdict; /* a SpinVerdict */
} SpinWatch;
