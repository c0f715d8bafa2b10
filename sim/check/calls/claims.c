#include "sim/check/calls/claims.h"

#include "sim/base/pool.h"
#include "sim/check/rma/areas.h"

/* Under --no-data a buffer has no address, but it may have an offset from none. */
#define LOWEST_ADDRESS 65536

struct Claim {
  ClaimEntry entry;
  Claim *next;
  Operation *operation;
  ClaimKind kind;
  ByteSet footprint;
};

typedef struct {
  Checker *checker;
  int rank;
  ByteSet *footprint;
  const Operation *by; /* NULL for a load or a store */
  ClaimKind kind;
  gboolean writes;
  CallEvent call;
  gboolean frees;
} Touch;

static const char *const roles[] = {
    [CLAIM_SEND] = "send buffer",
    [CLAIM_RECEIVE] = "receive buffer",
    [CLAIM_IN_PLACE] = "in-place buffer",
    [CLAIM_COMPARE] = "compare buffer",
    [CLAIM_ARRAY] = "array of counts, displacements or types",
    [CLAIM_ORIGIN] = "origin buffer",
    [CLAIM_RESULT] = "result buffer",
};

static gboolean
is_written(ClaimKind kind)
{
  return kind == CLAIM_RECEIVE || kind == CLAIM_RESULT;
}

static ClaimSet *
set_for(Checker *checker, int rank, ClaimKind kind)
{
  return is_written(kind) ? &checker->ranks[rank].write_claims : &checker->ranks[rank].read_claims;
}

static char *
describe_deed(const Touch *touch)
{
  if (touch->by != NULL)
    return g_strdup_printf("gives %s, as its %s,", touch->call.name, roles[touch->kind]);
  if (touch->frees)
    return g_strdup_printf("calls %s, which frees", touch->call.name);
  if (touch->call.name != NULL)
    return g_strdup_printf("gives %s", touch->call.name);
  return g_strdup(touch->writes ? "stores to" : "loads");
}

static void
report(const Touch *touch, const Claim *claim, Range shared)
{
  const Operation *owner = claim->operation;
  const Rule rule = claim->kind == CLAIM_RESULT ? RULE_RMA_RACE : RULE_BUFFER_IN_USE;
  const char *remedy = claim->kind >= CLAIM_ORIGIN
                           ? "complete the operation at the origin first: end the epoch, or call "
                             "MPI_Win_flush_local in a passive one"
                           : "complete the request with MPI_Wait first, or use another buffer";

  if (g_strcmp0(touch->call.name, RETURNING) == 0) {
    REPORT(
        touch->checker, rule, remedy,
        party_new(touch->rank, owner->call,
                  "rank %d returns from the function that owns the %s of this pending %s",
                  touch->rank, roles[claim->kind], owner->call.name),
        party_new(touch->rank, touch->call, "rank %d has returned from it by here", touch->rank));
    return;
  }
  g_autofree char *deed = describe_deed(touch);
  REPORT(touch->checker, rule, remedy,
         party_new(touch->rank, touch->call, "rank %d %s bytes %lu..%lu of the %s of a pending %s",
                   touch->rank, deed, shared.start - claim->footprint.span.start,
                   shared.end - 1 - claim->footprint.span.start, roles[claim->kind],
                   owner->call.name),
         party_new(touch->rank, owner->call, "rank %d starts that %s here", touch->rank,
                   owner->call.name));
}

/* Bandwidth benchmarks post many receives into one buffer that they never read. */
static gboolean
repeats_receive(const Touch *touch, const Claim *claim)
{
  return touch->by != NULL && touch->kind == CLAIM_RECEIVE && claim->kind == CLAIM_RECEIVE &&
         touch->call.site == claim->operation->call.site &&
         g_str_equal(touch->call.name, "MPI_Irecv") &&
         byte_set_equal(touch->footprint, &claim->footprint);
}

/* MPICH's own tests give these their displacements in elements, and not in bytes. */
static gboolean
excuses_blocks(const Touch *touch, const Claim *claim)
{
  return touch->kind == claim->kind && g_str_has_suffix(touch->call.name, "lltoallw");
}

/* Whether two buffers of one call must be apart. Those with holes are not compared: the blocks of a
 * transpose all interleave, so that would take quadratic time. */
static gboolean
must_be_apart(const Touch *touch, const Claim *claim)
{
  return touch->kind != CLAIM_IN_PLACE && claim->kind != CLAIM_COMPARE &&
         !byte_set_has_holes(touch->footprint) && !byte_set_has_holes(&claim->footprint) &&
         !excuses_blocks(touch, claim);
}

static void
report_aliasing(const Touch *touch, const Claim *claim)
{
  g_autofree char *what =
      touch->kind == claim->kind
          ? g_strdup_printf("the blocks of its %s", roles[claim->kind])
          : g_strdup_printf("its %s and its %s", roles[touch->kind], roles[claim->kind]);

  REPORT(touch->checker, RULE_ARGUMENT,
         "memory that a call writes may not overlap any other that it is given",
         party_new(touch->rank, touch->call, "rank %d calls %s: %s overlap", touch->rank,
                   touch->call.name, what));
}

/* One finding is enough for one touch. */
static gboolean
check_claim(Interval *interval, gpointer data)
{
  const Touch *touch = data;
  Claim *claim = (Claim *) interval;
  Range shared;

  if ((claim->operation == touch->by && !must_be_apart(touch, claim)) ||
      !byte_set_overlap(touch->footprint, &claim->footprint, &shared))
    return TRUE;
  if (claim->operation == touch->by)
    report_aliasing(touch, claim);
  else if (!repeats_receive(touch, claim))
    report(touch, claim, shared);
  return FALSE;
}

static void
check_touch(Touch *touch)
{
  CheckedRank *rank = &touch->checker->ranks[touch->rank];
  const Range span = touch->footprint->span;

  if (claim_set_visit(&rank->write_claims, span.start, span.end, check_claim, touch) &&
      touch->writes)
    claim_set_visit(&rank->read_claims, span.start, span.end, check_claim, touch);
}

void
claims_check_access(Checker *checker, int rank, ByteSet *footprint, gboolean stores, CallEvent call)
{
  check_touch(&(Touch){
      .checker = checker, .rank = rank, .footprint = footprint, .writes = stores, .call = call});
}

void
claims_check_release(Checker *checker, int rank, Range range, CallEvent call)
{
  ByteSet footprint = byte_set_of_range(range.start, range.end);

  check_touch(&(Touch){.checker = checker,
                       .rank = rank,
                       .footprint = &footprint,
                       .writes = TRUE,
                       .call = call,
                       .frees = TRUE});
}

static gboolean
add_to_filter(Interval *interval, gpointer data)
{
  MemoryFilter *filter = data;
  const gsize size = interval->end - interval->start;

  address_set_add(&filter->stores, (const void *) interval->start, size);
  if (is_written(((Claim *) interval)->kind))
    address_set_add(&filter->loads, (const void *) interval->start, size);
  return TRUE;
}

void
claims_refilter(Checker *checker, int rank)
{
  CheckedRank *state = &checker->ranks[rank];

  if (checker->watch.filters == NULL)
    return;
  MemoryFilter *filter = &checker->watch.filters[rank];
  *filter = state->area_filter;
  claim_set_visit(&state->read_claims, 0, UINTPTR_MAX, add_to_filter, filter);
  claim_set_visit(&state->write_claims, 0, UINTPTR_MAX, add_to_filter, filter);
}

/* While a call blocks, only its own other buffers can touch this one. */
static gboolean
can_be_touched(const Claim *claim)
{
  return !claim->operation->blocking || !byte_set_has_holes(&claim->footprint);
}

/* The library checks the result buffer of an RMA operation. */
static void
check_layout(Checker *checker, const Operation *operation, TypedBuffer received)
{
  if (!typed_is_contiguous(received) && datatype_overlaps_itself(received.type, received.count))
    REPORT(checker, RULE_ARGUMENT, "receive with a datatype whose entries do not overlap",
           party_new(operation->rank, operation->call,
                     "rank %d calls %s: the receive datatype names some bytes twice",
                     operation->rank, operation->call.name));
}

void
claims_add(Checker *checker, Operation *operation, ClaimKind kind, TypedBuffer buffer)
{
  if (buffer.count == 0)
    return;

  ByteSet footprint = byte_set_of((guintptr) buffer.address, buffer.count, buffer.type);
  if (byte_set_is_empty(&footprint) || footprint.span.start < LOWEST_ADDRESS) {
    byte_set_clear(&footprint);
    return;
  }
  if (kind == CLAIM_RECEIVE)
    check_layout(checker, operation, buffer);
  check_touch(&(Touch){checker, operation->rank, &footprint, operation, kind, is_written(kind),
                       operation->call, FALSE});
  if (is_written(kind))
    areas_note_update(checker, operation->rank, &footprint, operation->call);

  Claim *claim = pool_alloc(sizeof *claim);
  *claim = (Claim){.entry.interval = {.start = footprint.span.start,
                                      .end = footprint.span.end,
                                      .label = ++checker->serial},
                   .next = operation->claims,
                   .operation = operation,
                   .kind = kind,
                   .footprint = footprint};
  operation->claims = claim;
  if (can_be_touched(claim))
    claim_set_add(set_for(checker, operation->rank, kind), &claim->entry);
  if (!operation->blocking && checker->watch.filters != NULL)
    add_to_filter(&claim->entry.interval, &checker->watch.filters[operation->rank]);
}

void
claims_forget(Checker *checker, Operation *operation)
{
  const CheckedRank *rank = &checker->ranks[operation->rank];

  if (operation->claims == NULL)
    return;
  while (operation->claims != NULL) {
    Claim *claim = operation->claims;
    operation->claims = claim->next;
    if (can_be_touched(claim))
      claim_set_remove(set_for(checker, operation->rank, claim->kind), &claim->entry);
    byte_set_clear(&claim->footprint);
    pool_free(claim, sizeof *claim);
  }
  /* Until then the filter merely lets too much through. */
  if (!operation->blocking && claim_set_is_empty(&rank->read_claims) &&
      claim_set_is_empty(&rank->write_claims))
    claims_refilter(checker, operation->rank);
}

void
claims_release(Checker *checker, Operation *operation)
{
  for (Claim *claim = operation->claims; claim != NULL && operation->start.stamp.tick != 0;
       claim = claim->next) {
    if (!areas_overlap(checker, operation->rank, claim->footprint.span))
      continue;
    LocalAccess access = {&claim->footprint,
                          is_written(claim->kind) ? ACCESS_STORE : ACCESS_LOAD,
                          operation->call,
                          operation->id,
                          moment_copy(&operation->start),
                          FALSE};
    /* Data is written only after it has been sent. */
    if (is_written(claim->kind)) {
      clock_join(&access.start.clock, operation->learns);
      clock_learn(&access.start.clock, &operation->heard);
    }
    areas_record(checker, operation->rank, &access);
    moment_clear(&access.start);
  }
  claims_forget(checker, operation);
}
