/* Which of a rank's function calls owns an address on its stack, and whether that has returned. */
#pragma once

#include "sim/program/rank.h"

#define FRAME_LINKS 8

/* Where a call keeps its return address, and what that is. */
typedef struct {
  guintptr slot, value;
} FrameLink;

/* The next call at the same depth overwrites a link, so a frame is known by its own and by those of
 * its nearest callers. */
typedef struct {
  guintptr top; /* its variables lie below */
  int link_count;
  FrameLink links[FRAME_LINKS];
} Frame;

/* These run on the rank's stack. FALSE if the owner cannot be told. */
gboolean frame_find(Rank *rank, guintptr address, Frame *owner);
/* A function that has returned and was called again from the same place passes for alive. */
gboolean frame_has_returned(const Rank *rank, const Frame *frame);

static inline gboolean
frames_hold(const Rank *rank, guintptr address)
{
  return rank->stack_top - address < rank->process->settings->stack_size;
}
