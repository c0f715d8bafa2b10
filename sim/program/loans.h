/* The memory that a program has lent to MPI: that of its windows and of its pending operations.
 *
 * The heap and the ranks' stacks are the simulator's too, so MPI must never write to what the
 * program has given up. This holds whatever is being checked. */
#pragma once

#include "sim/check/calls/claim_set.h"
#include "sim/check/order/byte_set.h"
#include "sim/program/rank.h"

typedef enum {
  LOAN_READ,
  LOAN_WRITTEN,
  LOAN_WINDOW,
  LOAN_ALLOCATED_WINDOW, /* whose memory MPI_Win_free will free */
} LoanKind;

typedef struct Loan Loan;
struct Loan {
  ClaimEntry entry; /* off the stack: among all such loans */
  Loan *next;       /* of the same operation */
  ByteSet bytes;    /* other allocations may lie in its holes */
  LoanKind kind;
  CallEvent call;
  WindowId window;
  GSList *kept;    /* the freed blocks that wait for its end */
  GQueue *fellows; /* on the stack: the loans of its frame, until that returns */
  GList link;      /* in those */
};

/* The rank's call under way lends these bytes, and this takes the set. NULL if nothing can happen
 * to them. */
Loan *loan_new(Rank *rank, LoanKind kind, ByteSet bytes);
/* Ends the loan and those that follow it. */
void loan_end(Loan *loan);

/* A loan of any of these bytes, which are not on a stack; or NULL. */
Loan *loans_find(const void *start, gsize size);
/* The rank gives up these bytes by this call. If they are on loan, the observers hear of it, and
 * the result is TRUE: the caller must then leave the memory as it is. */
gboolean loans_announce_release(Rank *rank, const void *start, gsize size, CallEvent call);
/* That, and calls `release` on the block as soon as it is not on loan. */
void loans_release_block(Rank *rank, void *block, gsize size, CallEvent call,
                         GDestroyNotify release);

/* Deals with the loans of functions that have returned. The rank must call it before it lets any
 * other run. It stops the run if MPI may yet write to such memory. The site may be NULL. */
void loans_check_stack(Rank *rank, Site site);
