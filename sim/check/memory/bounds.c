#include "sim/check/memory/bounds.h"

#include "sim/check/memory/declared_types.h"

/* A datatype that joins variables has few parts; one with more is checked only so far. */
#define PARTS_CHECKED 256

typedef struct {
  Checker *checker;
  int rank;
  guintptr base;
  int parts;
  Range bytes; /* that run past the object */
  Object object;
} Overrun;

static Range
span_of(TypedBuffer buffer, gint64 count)
{
  const Block span = datatype_span(buffer.type, count);
  const guintptr start = (guintptr) typed_address(buffer.address, span.offset);

  return (Range){start, start + (guintptr) span.length};
}

static gboolean
part_fits(gint64 offset, const Datatype *basic, gint64 count, gpointer data)
{
  Overrun *overrun = data;
  const Range bytes = {overrun->base + offset, overrun->base + offset + count * basic->size};

  if (!objects_find(overrun->checker, overrun->rank, bytes.start, &overrun->object) ||
      bytes.end <= overrun->object.bytes.end)
    return ++overrun->parts < PARTS_CHECKED;
  overrun->bytes = bytes;
  return FALSE;
}

/* For a buffer whose span leaves its first object. With addresses for displacements, that is legal
 * as long as each part lies in an object of its own. */
static gboolean
confirm(Overrun *overrun, TypedBuffer buffer)
{
  if (!datatype_uses_addresses(buffer.type) || span_of(buffer, 1).end <= overrun->object.bytes.end)
    return TRUE;
  overrun->bytes = (Range){0, 0};
  datatype_foreach_element(buffer.type, 1, part_fits, overrun);
  return overrun->bytes.end != 0;
}

static gboolean
report(const Overrun *overrun, CallEvent call, PinRole role)
{
  const Range whole = overrun->object.bytes;
  g_autofree char *object = object_describe(&overrun->object);
  Party party = party_new(
      overrun->rank, call, "rank %d gives %s, as its %s, bytes %lu..%lu of %s, which has only %lu",
      overrun->rank, call.name, pin_role_name(role), overrun->bytes.start - whole.start,
      overrun->bytes.end - 1 - whole.start, object, whole.end - whole.start);

  return checker_report(overrun->checker, RULE_BUFFER_SIZE,
                        role == PIN_WINDOW ? "allocate all that the window exposes; its size is in "
                                             "bytes"
                                           : NULL,
                        &party, 1);
}

gboolean
bounds_check(Checker *checker, int rank, CallEvent call, PinRole role, TypedBuffer buffer)
{
  /* Once it is to stop, what else it finds would be echoes. */
  if (checker->ranks[rank].process == NULL || checker->stopped != NULL || typed_size(buffer) == 0)
    return checker->stopped == NULL;

  Overrun overrun = {.checker = checker,
                     .rank = rank,
                     .base = (guintptr) buffer.address,
                     .bytes = span_of(buffer, buffer.count)};
  /* Its blocks are placed by bytes, so neighbours may be different variables. */
  if (!objects_find(checker, rank, overrun.bytes.start, &overrun.object) ||
      strstr(call.name, "lltoallw") != NULL)
    return TRUE;
  if (overrun.bytes.end <= overrun.object.bytes.end) {
    if (role != PIN_ARRAY)
      declared_types_check(checker, rank, call, role, buffer, &overrun.object);
  } else if (confirm(&overrun, buffer) && report(&overrun, call, role)) {
    checker->stopped = checker->ranks[rank].process;
  }
  return checker->stopped == NULL;
}
