#include "sim/check/memory/buffers.h"

#include "sim/base/pool.h"
#include "sim/check/memory/bounds.h"
#include "sim/check/rma/areas.h"
#include "sim/check/source_lines.h"

/* Under --no-data a buffer has no address, but it may have an offset from none. */
#define LOWEST_ADDRESS 65536

typedef struct {
  Checker *checker;
  int rank;
  ByteSet *footprint;
  const Operation *by; /* NULL for a load or a store */
  PinRole role;
  gboolean writes;
  CallEvent call;
  gboolean frees;
} Touch;

static char *
describe_deed(const Touch *touch)
{
  if (touch->by != NULL)
    return g_strdup_printf("gives %s, as its %s,", touch->call.name, pin_role_name(touch->role));
  if (touch->frees)
    return g_strdup_printf("calls %s, which frees", touch->call.name);
  if (touch->call.name != NULL)
    return g_strdup_printf("gives %s", touch->call.name);
  return g_strdup(touch->writes ? "stores to" : "loads");
}

static void
report(const Touch *touch, const Pin *pin, Range shared)
{
  const Operation *owner = pin->operation;
  const Rule rule = pin->role == PIN_RESULT ? RULE_RMA_RACE : RULE_BUFFER_IN_USE;
  const char *remedy = pin->role >= PIN_ORIGIN
                           ? "complete the operation at the origin first: end the epoch, or call "
                             "MPI_Win_flush_local in a passive one"
                           : "complete the request with MPI_Wait first, or use another buffer";

  if (g_strcmp0(touch->call.name, RETURNING) == 0) {
    REPORT(
        touch->checker, rule, remedy,
        party_new(touch->rank, owner->call,
                  "rank %d returns from the function that owns the %s of this pending %s",
                  touch->rank, pin_role_name(pin->role), owner->call.name),
        party_new(touch->rank, touch->call, "rank %d has returned from it by here", touch->rank));
    return;
  }
  g_autofree char *deed = describe_deed(touch);
  REPORT(touch->checker, rule, remedy,
         party_new(touch->rank, touch->call, "rank %d %s bytes %lu..%lu of the %s of a pending %s",
                   touch->rank, deed, shared.start - pin->bytes.span.start,
                   shared.end - 1 - pin->bytes.span.start, pin_role_name(pin->role),
                   owner->call.name),
         party_new(touch->rank, owner->call, "rank %d starts that %s here", touch->rank,
                   owner->call.name));
}

/* Bandwidth benchmarks post many receives into one buffer that they never read. */
static gboolean
repeats_receive(const Touch *touch, const Pin *pin)
{
  return touch->by != NULL && touch->role == PIN_RECEIVE && pin->role == PIN_RECEIVE &&
         source_line(touch->call.site) == source_line(pin->call->site) &&
         touch->by->class->is_message && pin->operation->class->is_message &&
         !touch->by->blocking && byte_set_equal(touch->footprint, &pin->bytes);
}

/* MPICH's own tests give these their displacements in elements, and not in bytes. */
static gboolean
excuses_blocks(const Touch *touch, const Pin *pin)
{
  return touch->role == pin->role && strstr(touch->call.name, "lltoallw") != NULL;
}

/* Whether two buffers of one call must be apart. Those with holes are not compared: the blocks of a
 * transpose all interleave, so that would take quadratic time. */
static gboolean
must_be_apart(const Touch *touch, const Pin *pin)
{
  return touch->role != PIN_IN_PLACE && pin->role != PIN_COMPARE &&
         !byte_set_has_holes(touch->footprint) && !byte_set_has_holes(&pin->bytes) &&
         !excuses_blocks(touch, pin);
}

static void
report_aliasing(const Touch *touch, const Pin *pin)
{
  g_autofree char *what = touch->role == pin->role
                              ? g_strdup_printf("the blocks of its %s", pin_role_name(pin->role))
                              : g_strdup_printf("its %s and its %s", pin_role_name(touch->role),
                                                pin_role_name(pin->role));

  REPORT(touch->checker, RULE_ARGUMENT,
         "memory that a call writes may not overlap any other that it is given",
         party_new(touch->rank, touch->call, "rank %d calls %s: %s overlap", touch->rank,
                   touch->call.name, what));
}

/* One finding is enough for one touch. */
static gboolean
check_pin(Interval *interval, gpointer data)
{
  const Touch *touch = data;
  Pin *pin = (Pin *) interval;
  Range shared;

  if (pin->operation->is_orphan || (pin->operation == touch->by && !must_be_apart(touch, pin)) ||
      !byte_set_overlap(touch->footprint, &pin->bytes, &shared))
    return TRUE;
  if (pin->operation == touch->by)
    report_aliasing(touch, pin);
  else if (!repeats_receive(touch, pin))
    report(touch, pin, shared);
  return FALSE;
}

static void
check_touch(Touch *touch)
{
  Pins *pins = &touch->checker->ranks[touch->rank].pins;

  if (intervals_visit_bytes(&pins->sets[PINS_WRITTEN], touch->footprint, check_pin, touch) &&
      touch->writes)
    intervals_visit_bytes(&pins->sets[PINS_READ], touch->footprint, check_pin, touch);
}

void
buffers_check_access(Checker *checker, int rank, ByteSet *footprint, gboolean stores,
                     CallEvent call)
{
  check_touch(&(Touch){
      .checker = checker, .rank = rank, .footprint = footprint, .writes = stores, .call = call});
}

void
buffers_check_release(Checker *checker, int rank, Range range, CallEvent call)
{
  ByteSet footprint = byte_set_of_range(range.start, range.end);

  check_touch(&(Touch){.checker = checker,
                       .rank = rank,
                       .footprint = &footprint,
                       .writes = TRUE,
                       .call = call,
                       .frees = TRUE});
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
buffers_pin(Checker *checker, Operation *operation, PinRole role, TypedBuffer buffer)
{
  CheckedRank *rank = &checker->ranks[operation->rank];
  const gboolean writes = pin_role_is_written(role);
  ByteSet bytes = byte_set_of((guintptr) buffer.address, buffer.count, buffer.type);

  if (byte_set_is_empty(&bytes) || (rank->process == NULL && bytes.span.start < LOWEST_ADDRESS) ||
      !bounds_check(checker, operation->rank, operation->call, role, buffer)) {
    byte_set_clear(&bytes);
    return;
  }
  if (role == PIN_RECEIVE)
    check_layout(checker, operation, buffer);
  check_touch(
      &(Touch){checker, operation->rank, &bytes, operation, role, writes, operation->call, FALSE});
  if (writes)
    areas_note_update(checker, operation->rank, &bytes, operation->call);

  Pin *pin = pool_alloc(sizeof *pin);
  pin->bytes = bytes;
  pin->role = role;
  pin->is_brief = operation->blocking;
  pin->call = &operation->call;
  pin->operation = operation;
  pin->next = operation->pins;
  operation->pins = pin;
  pins_add(&rank->pins, pin, checker_stack(checker, operation->rank));
}

void
buffers_forget(Checker *checker, Operation *operation)
{
  while (operation->pins != NULL) {
    Pin *pin = operation->pins;
    operation->pins = pin->next;
    pins_remove(&checker->ranks[operation->rank].pins, pin);
    pool_free(pin, sizeof *pin);
  }
}

void
buffers_release(Checker *checker, Operation *operation)
{
  for (Pin *pin = operation->pins;
       pin != NULL && operation->start.stamp.tick != 0 && !operation->is_orphan; pin = pin->next) {
    if (!areas_overlap(checker, operation->rank, pin->bytes.span))
      continue;
    LocalAccess access = {&pin->bytes,
                          pin_role_is_written(pin->role) ? ACCESS_STORE : ACCESS_LOAD,
                          operation->call,
                          operation->id,
                          moment_copy(&operation->start),
                          FALSE,
                          FALSE};
    /* Data is written only after it has been sent. */
    if (pin_role_is_written(pin->role)) {
      clock_join(&access.start.clock, operation->learns);
      clock_learn(&access.start.clock, &operation->heard);
    }
    areas_record(checker, operation->rank, &access);
    moment_clear(&access.start);
  }
  buffers_forget(checker, operation);
}
