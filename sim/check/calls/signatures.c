#include "sim/check/calls/signatures.h"

static gboolean
prefixes_agree(const Datatype *sent, const Datatype *expected, gint64 elements)
{
  const gint64 bytes = datatype_bytes_of(sent, elements);
  Signature own = {.scale = 1}, other = {.scale = 1};

  return datatype_prefix_signature(sent, bytes, &own) &&
         datatype_prefix_signature(expected, bytes, &other) && own.hash == other.hash;
}

/* The first of these many elements that differs, or -1. */
static gint64
first_difference(const Datatype *sent, const Datatype *expected, gint64 elements)
{
  gint64 agreeing = 0;

  if (prefixes_agree(sent, expected, elements))
    return -1;
  while (elements - agreeing > 1) {
    const gint64 middle = agreeing + (elements - agreeing) / 2;
    if (prefixes_agree(sent, expected, middle))
      agreeing = middle;
    else
      elements = middle;
  }
  return agreeing;
}

static gint64
elements_of(TypedBuffer buffer)
{
  return buffer.count == 0 ? 0 : buffer.count * buffer.type->signature.elements;
}

void
signatures_check(Checker *checker, const Operation *send, TypedBuffer sent,
                 const Operation *receive, TypedBuffer expected)
{
  const gint64 elements = MIN(elements_of(sent), elements_of(expected));

  if (elements == 0 || sent.type->has_packed || expected.type->has_packed ||
      (sent.type->element != NULL && sent.type->element == expected.type->element))
    return;
  const gint64 index = first_difference(sent.type, expected.type, elements);
  if (index < 0)
    return;

  const Datatype *given = datatype_element_at(sent.type, index);
  const Datatype *taken = datatype_element_at(expected.type, index);
  Party parties[] = {
      party_new(receive->rank, receive->call,
                "rank %d's %s takes element %ld of the message as %s, but rank %d sends it as %s",
                receive->rank, receive->call.name, index, datatype_name(taken), send->rank,
                datatype_name(given)),
      party_new(send->rank, send->call, "rank %d calls %s here", send->rank, send->call.name)};
  /* MPI lets nothing match MPI_BYTE but itself, yet among like machines that does no harm. */
  if (given->handle == MPI_BYTE || taken->handle == MPI_BYTE)
    checker_warn(checker, rule_info(RULE_TYPE_MISMATCH)->name,
                 "use MPI_BYTE on both sides, or on neither", parties, G_N_ELEMENTS(parties));
  else
    checker_report(checker, RULE_TYPE_MISMATCH, "send and receive with the same types", parties,
                   G_N_ELEMENTS(parties));
}
