#include "sim/runtime/external32.h"

#include "sim/runtime/datatypes/internal.h"

#include <float.h>
#include <string.h>

#if LDBL_MANT_DIG == 113
typedef long double Quadruple;
#else
typedef __float128 Quadruple;
#endif

/* The widest scalar of either form. */
#define SCALAR_LIMIT sizeof(Quadruple)

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* A number, or one half of a complex one. */
typedef struct {
  int native_size, external_size;
  gboolean is_signed, is_long_double;
} Scalar;

typedef struct {
  guint8 *native, *external;
  void (*convert)(Scalar scalar, guint8 *native, guint8 *external);
} Conversion;

static void
copy_reversed(guint8 *to, const guint8 *from, int size)
{
  for (int i = 0; i < size; i++)
    to[i] = from[size - 1 - i];
}

static void
export_scalar(Scalar scalar, guint8 *native, guint8 *external)
{
  guint8 value[SCALAR_LIMIT] = {0};
  memcpy(value, native, scalar.native_size);
  if (scalar.is_long_double) {
    long double number;
    memcpy(&number, native, sizeof number);
    memcpy(value, &(Quadruple){number}, sizeof(Quadruple));
  }
  copy_reversed(external, value, scalar.external_size);
}

static void
import_scalar(Scalar scalar, guint8 *native, guint8 *external)
{
  guint8 value[SCALAR_LIMIT];
  memset(value, scalar.is_signed && external[0] >= 0x80 ? 0xff : 0, sizeof value);
  copy_reversed(value, external, scalar.external_size);
  if (scalar.is_long_double) {
    Quadruple number;
    memcpy(&number, value, sizeof number);
    memcpy(value, &(long double){(long double) number}, sizeof(long double));
  }
  memcpy(native, value, scalar.native_size);
}

static void
convert_basic(Conversion *conversion, const Datatype *type, gint64 count)
{
  const Representation representation = type->basic->representation;
  const int parts = type->basic->family == FAMILY_COMPLEX ? 2 : 1;
  const Scalar scalar = {
      .native_size = type->size / parts,
      .external_size = type->basic->external_size / parts,
      .is_signed = representation <= AS_INT64,
      .is_long_double =
          representation == AS_LONG_DOUBLE || representation == AS_LONG_DOUBLE_COMPLEX,
  };
  for (gint64 i = 0; i < count * parts; i++) {
    conversion->convert(scalar, conversion->native, conversion->external);
    conversion->native += scalar.native_size;
    conversion->external += scalar.external_size;
  }
}

static void
convert(Conversion *conversion, const Datatype *type, gint64 count)
{
  if (type->size > 0 && type->run_count == 0) {
    convert_basic(conversion, type, count);
    return;
  }
  for (gint64 item = 0; item < count && type->size > 0; item++)
    for (gsize i = 0; i < type->run_count; i++)
      convert(conversion, type->runs[i].type, run_items(&type->runs[i]));
}

gint64
external32_size(const Datatype *type, gint64 count)
{
  gint64 size = type->predefined ? type->basic->external_size : 0;
  for (gsize i = 0; i < type->run_count; i++)
    size += external32_size(type->runs[i].type, run_items(&type->runs[i]));
  return size * count;
}

void
external32_pack(TypedBuffer from, void *external)
{
  g_autofree guint8 *packed = g_malloc(typed_size(from));
  typed_pack(from, packed);
  convert(&(Conversion){packed, external, export_scalar}, from.type, from.count);
}

void
external32_unpack(const void *external, TypedBuffer to)
{
  g_autofree guint8 *packed = g_malloc(typed_size(to));
  convert(&(Conversion){packed, (guint8 *) external, import_scalar}, to.type, to.count);
  typed_unpack(packed, typed_size(to), to);
}
