/* Type signatures as polynomial hashes, which join and repeat without visiting the elements. */
#include "sim/runtime/datatypes/internal.h"

#define MODULUS ((G_GUINT64_CONSTANT(1) << 61) - 1)

static guint64
multiply_add(guint64 a, guint64 b, guint64 addend)
{
  const Wide value = (Wide) a * b + addend;
  return ((guint64) (value & MODULUS) + (guint64) (value >> 61)) % MODULUS;
}

Signature
signature_join(Signature first, Signature second)
{
  return (Signature){multiply_add(first.hash, second.scale, second.hash),
                     multiply_add(first.scale, second.scale, 0), first.elements + second.elements};
}

Signature
datatype_signature(const Datatype *type, gint64 count)
{
  Signature whole = SIGNATURE_EMPTY;
  for (Signature power = type->signature; count > 0; count /= 2) {
    if (count % 2 == 1)
      whole = signature_join(whole, power);
    if (count > 1)
      power = signature_join(power, power);
  }
  return whole;
}

/* Appends the signature of the first `bytes` of a series of `type`. FALSE if they end inside a
 * basic element. */
static gboolean
append_prefix(Signature *signature, const Datatype *type, gint64 bytes)
{
  if (type->size == 0)
    return TRUE;
  *signature = signature_join(*signature, datatype_signature(type, bytes / type->size));
  bytes %= type->size;
  for (gsize i = 0; i < type->run_count && bytes > 0; i++) {
    const DatatypeRun *run = &type->runs[i];
    const gint64 taken = MIN(bytes, run_items(run) * run->type->size);
    if (!append_prefix(signature, run->type, taken))
      return FALSE;
    bytes -= taken;
  }
  return bytes == 0;
}

gboolean
datatype_prefix_signature(const Datatype *type, gint64 bytes, Signature *signature)
{
  *signature = SIGNATURE_EMPTY;
  return append_prefix(signature, type, bytes);
}

gint64
datatype_elements_in(const Datatype *type, gint64 bytes)
{
  Signature signature;
  return datatype_prefix_signature(type, bytes, &signature) ? signature.elements : -1;
}

gint64
datatype_bytes_of(const Datatype *type, gint64 elements)
{
  if (type->size == 0)
    return 0;
  gint64 bytes = elements / type->signature.elements * type->size;
  elements %= type->signature.elements;
  for (const DatatypeRun *run = type->runs; elements > 0; run++) {
    const gint64 taken = MIN(elements, run_items(run) * run->type->signature.elements);
    bytes += datatype_bytes_of(run->type, taken);
    elements -= taken;
  }
  return bytes;
}
