/* The life of a user's program's memory, as far as MPI is using it.
 *
 * The heap and the ranks' stacks are the simulator's too, so MPI must never write to what the
 * program has given up. All of these run on the rank's stack. */
#pragma once

#include "sim/runtime/process.h"

typedef struct Checker Checker;

/* From the function that calls the program's main, with the address of its frame. */
void checker_follow_program(Checker *checker, Process *process, const void *frame);

/* Deals with the pinned variables of functions that have returned. A rank must call it before it
 * lets any other run. It ends the run if MPI may yet write to one. The site may be NULL. */
void checker_notice_returns(Checker *checker, int rank, Site site);

gboolean checker_is_pinned(Checker *checker, int rank, const void *start, gsize size);
/* The call that allocated a window with this memory, or NULL. */
const char *checker_window_allocator(Checker *checker, int rank, const void *memory);

/* The rank gives up these bytes by this call. If they are pinned, it is checked, and the result is
 * TRUE: the caller must then leave the memory as it is. */
gboolean checker_give_up(Checker *checker, int rank, const void *start, gsize size, CallEvent call);
/* That for a block of malloc's, and calls `release` on it once it is not pinned. */
void checker_free_block(Checker *checker, int rank, void *block, CallEvent call,
                        GDestroyNotify release);

typedef struct {
  int rank;
  CallEvent call;
} BufferOwner;

/* Who has pinned any byte from `start` to below `end`. Data moves after the call that named it, and
 * often on another rank's time, so only this tells whose bad pointer a crash comes from. */
gboolean checker_find_buffer(Checker *checker, guintptr start, guintptr end, BufferOwner *owner);

/* For the checker itself. */
void program_memory_on_release(Checker *checker, const Event *event);
void program_memory_clear(Checker *checker);
