#include "sim/runtime/op_kernels.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): types and names cannot stand in parentheses. */

/* target[i] = expression of a = operand[i] and b = target[i], at any alignment. */
#define KERNEL(name, c_type, expression)                                                           \
  static void name(const void *operand, void *target, gsize length,                                \
                   G_GNUC_UNUSED gconstpointer how)                                                \
  {                                                                                                \
    typedef c_type __attribute__((aligned(1))) Item;                                               \
    const Item *in = operand;                                                                      \
    Item *inout = target;                                                                          \
    for (gsize i = 0; i < length / sizeof(Item); i++) {                                            \
      const Item a = in[i], b = inout[i];                                                          \
      inout[i] = (expression);                                                                     \
    }                                                                                              \
  }

#define ORDER_KERNELS(suffix, c_type)                                                              \
  KERNEL(min_##suffix, c_type, a < b ? a : b)                                                      \
  KERNEL(max_##suffix, c_type, a > b ? a : b)

#define ARITHMETIC_KERNELS(suffix, c_type)                                                         \
  KERNEL(sum_##suffix, c_type, a + b)                                                              \
  KERNEL(prod_##suffix, c_type, (a * b))

/* Signed integers share the unsigned loops, which give the same bits and cannot overflow. */
#define INTEGER_KERNELS(bits)                                                                      \
  ORDER_KERNELS(int##bits, int##bits##_t)                                                          \
  ORDER_KERNELS(uint##bits, uint##bits##_t)                                                        \
  KERNEL(sum_##bits, uint##bits##_t, a + b)                                                        \
  KERNEL(prod_##bits, uint##bits##_t, 1U * a * b)                                                  \
  KERNEL(band_##bits, uint##bits##_t, (a & b))                                                     \
  KERNEL(bor_##bits, uint##bits##_t, a | b)                                                        \
  KERNEL(bxor_##bits, uint##bits##_t, a ^ b)                                                       \
  KERNEL(land_##bits, uint##bits##_t, (a && b))                                                    \
  KERNEL(lor_##bits, uint##bits##_t, a || b)                                                       \
  KERNEL(lxor_##bits, uint##bits##_t, !a != !b)

#define FLOATING_KERNELS(suffix, c_type)                                                           \
  ORDER_KERNELS(suffix, c_type)                                                                    \
  ARITHMETIC_KERNELS(suffix, c_type)                                                               \
  ARITHMETIC_KERNELS(suffix##_complex, c_type _Complex)

#define WINS_TIE (a.value == b.value && a.index < b.index)
#define PAIR_KERNELS(suffix, value_type, index_type)                                               \
  struct __attribute__((packed)) suffix {                                                          \
    value_type value;                                                                              \
    index_type index;                                                                              \
  };                                                                                               \
  KERNEL(minloc_##suffix, struct suffix, a.value < b.value || WINS_TIE ? a : b)                    \
  KERNEL(maxloc_##suffix, struct suffix, a.value > b.value || WINS_TIE ? a : b)

/* NOLINTEND(bugprone-macro-parentheses) */

INTEGER_KERNELS(8)
INTEGER_KERNELS(16)
INTEGER_KERNELS(32)
INTEGER_KERNELS(64)
FLOATING_KERNELS(float, float)
FLOATING_KERNELS(double, double)
FLOATING_KERNELS(long_double, long double)
PAIR_KERNELS(short_int, short, int)
PAIR_KERNELS(int_int, int, int)
PAIR_KERNELS(long_int, long, int)
PAIR_KERNELS(float_int, float, int)
PAIR_KERNELS(double_int, double, int)
PAIR_KERNELS(long_double_int, long double, int)
PAIR_KERNELS(float_float, float, float)
PAIR_KERNELS(double_double, double, double)

#define ORDER(suffix) [KERNEL_MIN] = min_##suffix, [KERNEL_MAX] = max_##suffix
#define ARITHMETIC(suffix) [KERNEL_SUM] = sum_##suffix, [KERNEL_PROD] = prod_##suffix
#define BITS(bits)                                                                                 \
  [KERNEL_BAND] = band_##bits, [KERNEL_BOR] = bor_##bits, [KERNEL_BXOR] = bxor_##bits,             \
  [KERNEL_LAND] = land_##bits, [KERNEL_LOR] = lor_##bits, [KERNEL_LXOR] = lxor_##bits
#define LOCATION(suffix) [KERNEL_MINLOC] = minloc_##suffix, [KERNEL_MAXLOC] = maxloc_##suffix

static const AtomicFunction kernels[REPRESENTATION_COUNT][KERNEL_COUNT] = {
    [AS_INT8] = {ORDER(int8), ARITHMETIC(8), BITS(8)},
    [AS_INT16] = {ORDER(int16), ARITHMETIC(16), BITS(16)},
    [AS_INT32] = {ORDER(int32), ARITHMETIC(32), BITS(32)},
    [AS_INT64] = {ORDER(int64), ARITHMETIC(64), BITS(64)},
    [AS_UINT8] = {ORDER(uint8), ARITHMETIC(8), BITS(8)},
    [AS_UINT16] = {ORDER(uint16), ARITHMETIC(16), BITS(16)},
    [AS_UINT32] = {ORDER(uint32), ARITHMETIC(32), BITS(32)},
    [AS_UINT64] = {ORDER(uint64), ARITHMETIC(64), BITS(64)},
    [AS_FLOAT] = {ORDER(float), ARITHMETIC(float)},
    [AS_DOUBLE] = {ORDER(double), ARITHMETIC(double)},
    [AS_LONG_DOUBLE] = {ORDER(long_double), ARITHMETIC(long_double)},
    [AS_FLOAT_COMPLEX] = {ARITHMETIC(float_complex)},
    [AS_DOUBLE_COMPLEX] = {ARITHMETIC(double_complex)},
    [AS_LONG_DOUBLE_COMPLEX] = {ARITHMETIC(long_double_complex)},
    [AS_SHORT_INT] = {LOCATION(short_int)},
    [AS_INT_INT] = {LOCATION(int_int)},
    [AS_LONG_INT] = {LOCATION(long_int)},
    [AS_FLOAT_INT] = {LOCATION(float_int)},
    [AS_DOUBLE_INT] = {LOCATION(double_int)},
    [AS_LONG_DOUBLE_INT] = {LOCATION(long_double_int)},
    [AS_FLOAT_FLOAT] = {LOCATION(float_float)},
    [AS_DOUBLE_DOUBLE] = {LOCATION(double_double)},
};

static void
replace(const void *operand, void *target, gsize length, G_GNUC_UNUSED gconstpointer how)
{
  if (length > 0)
    memmove(target, operand, length);
}

static void
leave_alone(G_GNUC_UNUSED const void *operand, G_GNUC_UNUSED void *target,
            G_GNUC_UNUSED gsize length, G_GNUC_UNUSED gconstpointer how)
{
}

AtomicFunction
kernel_find(KernelKind kind, Representation representation)
{
  if (kind == KERNEL_REPLACE)
    return replace;
  return kind == KERNEL_NO_OP ? leave_alone : kernels[representation][kind];
}
