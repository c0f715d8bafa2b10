#include "sim/program/loans.h"

#include "sim/base/error.h"
#include "sim/base/pool.h"
#include "sim/check/source_lines.h"
#include "sim/program/frames.h"
#include "sim/rma_protocols/window.h"

#include <execinfo.h>

typedef struct {
  void *start;
  gsize size;
  GDestroyNotify release;
} KeptBlock;

typedef struct {
  Frame frame;
  GQueue loans;
} Lender;

/* Of all ranks, since they share the heap, and one may lend another's part of a shared window. */
static ClaimSet off_stack;
static guint64 last_label;

/* ---- The heap ---- */

typedef struct {
  ByteSet bytes;
  Loan *found;
} Search;

static gboolean
take_first(Interval *interval, gpointer data)
{
  Search *search = data;
  Loan *loan = (Loan *) interval;

  if (byte_set_overlap(&loan->bytes, &search->bytes, &(Range){0}))
    search->found = loan;
  return search->found == NULL;
}

Loan *
loans_find(const void *start, gsize size)
{
  Search search = {.bytes = byte_set_of_range((guintptr) start, (guintptr) start + size)};

  claim_set_visit(&off_stack, search.bytes.span.start, search.bytes.span.end, take_first, &search);
  return search.found;
}

static void
announce(Rank *rank, guintptr start, gsize size, CallEvent call)
{
  ENDPOINT_EMIT(rank->process->endpoint, EVENT_RELEASE,
                event.release = &(ReleaseEvent){call.name, call.site, start, size});
}

gboolean
loans_announce_release(Rank *rank, const void *start, gsize size, CallEvent call)
{
  if (loans_find(start, size) == NULL)
    return FALSE;
  /* An attribute's callback may free a window's memory before MPI_Win_free has synchronised. */
  if (rank->process->library_depth == (g_str_has_prefix(call.name, "MPI_") ? 1 : 0))
    announce(rank, (guintptr) start, size, call);
  return TRUE;
}

static void
release_or_keep(gpointer data)
{
  KeptBlock *block = data;
  Loan *loan = loans_find(block->start, block->size);

  if (loan != NULL) {
    loan->kept = g_slist_prepend(loan->kept, block);
    return;
  }
  block->release(block->start);
  g_free(block);
}

void
loans_release_block(Rank *rank, void *block, gsize size, CallEvent call, GDestroyNotify release)
{
  const KeptBlock kept = {block, size, release};

  if (loans_announce_release(rank, block, size, call))
    release_or_keep(g_memdup2(&kept, sizeof kept));
  else
    release(block);
}

/* ---- The stack ---- */

static void
lender_free(gpointer data)
{
  Lender *lender = data;

  for (GList *link = lender->loans.head; link != NULL; link = link->next)
    ((Loan *) link->data)->fellows = NULL;
  g_free(lender);
}

static void
lenders_clear(gpointer lenders)
{
  g_slist_free_full(*(GSList **) lenders, lender_free);
}

/* A rank's lenders are in order, from the innermost. */
static Lender *
lender_of(Rank *rank, const Frame *frame)
{
  GSList **place = rank_part(rank, PART_LOANS, sizeof(GSList *), lenders_clear);

  while (*place != NULL && ((Lender *) (*place)->data)->frame.top < frame->top)
    place = &(*place)->next;
  if (*place == NULL || ((Lender *) (*place)->data)->frame.top != frame->top)
    *place = g_slist_prepend(*place, g_new0(Lender, 1));

  /* It may be left from an earlier call, behind an inner one that passes for alive. */
  Lender *lender = (*place)->data;
  lender->frame = *frame;
  return lender;
}

static void
stop_run(Rank *rank, const Loan *loan)
{
  const SourceLine *line = source_line(loan->call.site);
  g_autofree char *place =
      line != NULL ? g_strdup_printf(" at %s:%d", line->file, line->line) : g_strdup("");
  char reason[512];

  g_snprintf(reason, sizeof reason,
             "its pending %s%s would write to a variable of a function that has returned",
             loan->call.name, place);
  g_clear_pointer(&place, g_free);
  rank->process->launch->abort(rank->process, ERROR_FAILED, reason);
}

static void
call_in_loans(Rank *rank, const Lender *lender, Site site)
{
  const Loan *written = NULL;

  for (const GList *link = lender->loans.head; link != NULL; link = link->next) {
    const Loan *loan = link->data;
    const guintptr start = loan->entry.interval.start;
    announce(rank, start, MIN(loan->entry.interval.end, lender->frame.top) - start,
             (CallEvent){.site = site});
    if (loan->kind == LOAN_WINDOW)
      window_forsake(rank->process, loan->window, (const void *) start);
    if (loan->kind == LOAN_WRITTEN && written == NULL)
      written = loan;
  }
  if (written == NULL)
    return;
  rank->process->site = site;
  stop_run(rank, written);
}

static Site
innermost_users_site(void)
{
  void *frames[16];
  const int depth = backtrace(frames, G_N_ELEMENTS(frames));

  for (int i = 0; i < depth; i++)
    if (source_is_users(frames[i]))
      return frames[i];
  return NULL;
}

void
loans_check_stack(Rank *rank, Site site)
{
  GSList **lenders = rank->parts[PART_LOANS];

  while (lenders != NULL && *lenders != NULL) {
    Lender *innermost = (*lenders)->data;
    if (!frame_has_returned(rank, &innermost->frame))
      return;
    call_in_loans(rank, innermost, site != NULL ? site : innermost_users_site());
    *lenders = g_slist_delete_link(*lenders, *lenders);
    lender_free(innermost);
  }
}

/* ---- Life ---- */

Loan *
loan_new(Rank *rank, LoanKind kind, ByteSet bytes)
{
  const Range span = bytes.span;
  const gboolean is_on_stack = frames_hold(rank, span.start);
  Frame frame;

  if (byte_set_is_empty(&bytes) || (is_on_stack && !frame_find(rank, span.start, &frame))) {
    byte_set_clear(&bytes);
    return NULL;
  }
  Loan *loan = pool_alloc(sizeof *loan);
  *loan = (Loan){.entry.interval = {.start = span.start, .end = span.end, .label = ++last_label},
                 .bytes = bytes,
                 .kind = kind,
                 .call = {.name = rank->process->call, .site = rank->process->site}};
  if (is_on_stack) {
    loan->link.data = loan;
    loan->fellows = &lender_of(rank, &frame)->loans;
    g_queue_push_tail_link(loan->fellows, &loan->link);
  } else {
    claim_set_add(&off_stack, &loan->entry);
  }
  return loan;
}

void
loan_end(Loan *loan)
{
  for (Loan *next; loan != NULL; loan = next) {
    next = loan->next;
    if (loan->link.data == NULL)
      claim_set_remove(&off_stack, &loan->entry);
    else if (loan->fellows != NULL)
      g_queue_unlink(loan->fellows, &loan->link);
    g_slist_free_full(loan->kept, release_or_keep);
    byte_set_clear(&loan->bytes);
    pool_free(loan, sizeof *loan);
  }
}
