/* The predefined datatypes: constant data, so they cost a rank nothing. */
#include "sim/runtime/datatypes/internal.h"

#include <stdbool.h>

#define FIRST_HANDLE 0x200
#define SLOTS 0x100

/* Declared ahead, since rows point at rows. A handle is a pointer, which C does not take as an
 * array's designator, so each row gives its slot too. */
static Datatype table[SLOTS];

#define WIDTH_INDEX(c_type) ((sizeof(c_type) > 1) + (sizeof(c_type) > 2) + (sizeof(c_type) > 4))
#define AS_INTEGER(c_type) ((((c_type) -1 < (c_type) 1) ? AS_INT8 : AS_UINT8) + WIDTH_INDEX(c_type))

#define BASIC(slot, label, c_type, family, representation, external_size)                          \
  [slot] = {.size = sizeof(c_type),                                                                \
            .extent = sizeof(c_type),                                                              \
            .true_extent = sizeof(c_type),                                                         \
            .element = &table[slot],                                                               \
            .handle = MPI_##label,                                                                 \
            .predefined = TRUE,                                                                    \
            .committed = TRUE,                                                                     \
            .dense = TRUE,                                                                         \
            .has_packed = (slot) == SLOT_PACKED,                                                   \
            .alignment = _Alignof(c_type),                                                         \
            .signature = {slot, SIGNATURE_BASE, 1},                                                \
            .name = "MPI_" #label,                                                                 \
            .basic = &(const BasicType){family, representation, external_size}}

#define INTEGER(slot, label, c_type, family, external_size)                                        \
  BASIC(slot, label, c_type, family, AS_INTEGER(c_type), external_size)

/* Where a C struct {first_type; second_type} has its second member, and how long it is. */
#define ROUND_UP(value, unit) (((value) + (unit) -1) / (unit) * (unit))
#define SECOND_AT(first_type, second_type) ROUND_UP(sizeof(first_type), _Alignof(second_type))
#define PAIR_END(first_type, second_type) (SECOND_AT(first_type, second_type) + sizeof(second_type))
#define PAIR_ALIGNMENT(first_type, second_type)                                                    \
  _Alignof(struct {                                                                                \
    first_type value;                                                                              \
    second_type index;                                                                             \
  })

#define PAIR(slot, label, first, first_type, second, second_type, representation)                  \
  [slot] = {                                                                                       \
      .size = sizeof(first_type) + sizeof(second_type),                                            \
      .extent =                                                                                    \
          ROUND_UP(PAIR_END(first_type, second_type), PAIR_ALIGNMENT(first_type, second_type)),    \
      .true_extent = PAIR_END(first_type, second_type),                                            \
      .element = &table[slot],                                                                     \
      .handle = MPI_##label,                                                                       \
      .predefined = TRUE,                                                                          \
      .committed = TRUE,                                                                           \
      .dense = SECOND_AT(first_type, second_type) == sizeof(first_type),                           \
      .alignment = PAIR_ALIGNMENT(first_type, second_type),                                        \
      .signature = {SIGNATURE_BASE * (first) + (second), SIGNATURE_BASE * SIGNATURE_BASE, 2},      \
      .name = "MPI_" #label,                                                                       \
      .basic = &(const BasicType){FAMILY_PAIR, representation, 0},                                 \
      .runs = (DatatypeRun[]){{0, 1, 0, 1, &table[first]},                                         \
                              {SECOND_AT(first_type, second_type), 1, 0, 1, &table[second]}},      \
      .run_count = 2}

/* The slots that other rows refer to. */
enum {
  SLOT_PACKED = 0x07,
  SLOT_SHORT = 0x08,
  SLOT_INT = 0x09,
  SLOT_LONG = 0x0a,
  SLOT_FLOAT = 0x10,
  SLOT_DOUBLE = 0x14,
  SLOT_INTEGER = 0x19,
  SLOT_REAL = 0x1a,
  SLOT_PRECISION = 0x1c,
  SLOT_LONG_DOUBLE = 0x20,
};

static Datatype table[SLOTS] = {
    /* MPI allows no op on MPI_CHAR, but MPICH and Open MPI do, and benchmarks rely on it. */
    INTEGER(0x43, CHAR, char, FAMILY_INTEGER, 1),
    INTEGER(0x44, SIGNED_CHAR, signed char, FAMILY_INTEGER, 1),
    INTEGER(0x45, UNSIGNED_CHAR, unsigned char, FAMILY_INTEGER, 1),
    INTEGER(SLOT_SHORT, SHORT, short, FAMILY_INTEGER, 2),
    INTEGER(0x0c, UNSIGNED_SHORT, unsigned short, FAMILY_INTEGER, 2),
    INTEGER(SLOT_INT, INT, int, FAMILY_INTEGER, 4),
    INTEGER(0x0d, UNSIGNED, unsigned, FAMILY_INTEGER, 4),
    INTEGER(SLOT_LONG, LONG, long, FAMILY_INTEGER, 4),
    INTEGER(0x0e, UNSIGNED_LONG, unsigned long, FAMILY_INTEGER, 4),
    INTEGER(0x0b, LONG_LONG_INT, long long, FAMILY_INTEGER, 8),
    INTEGER(0x0f, UNSIGNED_LONG_LONG, unsigned long long, FAMILY_INTEGER, 8),
    INTEGER(0x40, INT8_T, int8_t, FAMILY_INTEGER, 1),
    INTEGER(0x41, UINT8_T, uint8_t, FAMILY_INTEGER, 1),
    INTEGER(0x48, INT16_T, int16_t, FAMILY_INTEGER, 2),
    INTEGER(0x49, UINT16_T, uint16_t, FAMILY_INTEGER, 2),
    INTEGER(0x50, INT32_T, int32_t, FAMILY_INTEGER, 4),
    INTEGER(0x51, UINT32_T, uint32_t, FAMILY_INTEGER, 4),
    INTEGER(0x58, INT64_T, int64_t, FAMILY_INTEGER, 8),
    INTEGER(0x59, UINT64_T, uint64_t, FAMILY_INTEGER, 8),
    INTEGER(0x01, AINT, MPI_Aint, FAMILY_INTEGER, 8),
    INTEGER(0x02, COUNT, MPI_Count, FAMILY_INTEGER, 8),
    INTEGER(0x03, OFFSET, MPI_Offset, FAMILY_INTEGER, 8),
    INTEGER(SLOT_INTEGER, INTEGER, MPI_Fint, FAMILY_INTEGER, 4),
    INTEGER(0xc1, INTEGER1, int8_t, FAMILY_INTEGER, 1),
    INTEGER(0xc9, INTEGER2, int16_t, FAMILY_INTEGER, 2),
    INTEGER(0xd1, INTEGER4, int32_t, FAMILY_INTEGER, 4),
    INTEGER(0xd9, INTEGER8, int64_t, FAMILY_INTEGER, 8),
    INTEGER(0x38, C_BOOL, bool, FAMILY_LOGICAL, 1),
    INTEGER(0x39, CXX_BOOL, bool, FAMILY_LOGICAL, 1),
    INTEGER(0x18, LOGICAL, MPI_Fint, FAMILY_LOGICAL, 4),
    INTEGER(0x47, BYTE, uint8_t, FAMILY_BYTE, 1),
    INTEGER(SLOT_PACKED, PACKED, uint8_t, FAMILY_NONE, 1),
    INTEGER(0x1e, CHARACTER, char, FAMILY_NONE, 1),
    BASIC(0x3c, WCHAR, wchar_t, FAMILY_NONE, AS_UINT8 + WIDTH_INDEX(wchar_t), 2),
    BASIC(SLOT_FLOAT, FLOAT, float, FAMILY_FLOATING, AS_FLOAT, 4),
    BASIC(SLOT_REAL, REAL, float, FAMILY_FLOATING, AS_FLOAT, 4),
    BASIC(0xd2, REAL4, float, FAMILY_FLOATING, AS_FLOAT, 4),
    BASIC(SLOT_DOUBLE, DOUBLE, double, FAMILY_FLOATING, AS_DOUBLE, 8),
    BASIC(SLOT_PRECISION, DOUBLE_PRECISION, double, FAMILY_FLOATING, AS_DOUBLE, 8),
    BASIC(0xda, REAL8, double, FAMILY_FLOATING, AS_DOUBLE, 8),
    BASIC(SLOT_LONG_DOUBLE, LONG_DOUBLE, long double, FAMILY_FLOATING, AS_LONG_DOUBLE, 16),
    BASIC(0x12, C_COMPLEX, float _Complex, FAMILY_COMPLEX, AS_FLOAT_COMPLEX, 8),
    BASIC(0x13, CXX_FLOAT_COMPLEX, float _Complex, FAMILY_COMPLEX, AS_FLOAT_COMPLEX, 8),
    BASIC(0x1b, COMPLEX, float _Complex, FAMILY_COMPLEX, AS_FLOAT_COMPLEX, 8),
    BASIC(0xdb, COMPLEX8, float _Complex, FAMILY_COMPLEX, AS_FLOAT_COMPLEX, 8),
    BASIC(0x16, C_DOUBLE_COMPLEX, double _Complex, FAMILY_COMPLEX, AS_DOUBLE_COMPLEX, 16),
    BASIC(0x17, CXX_DOUBLE_COMPLEX, double _Complex, FAMILY_COMPLEX, AS_DOUBLE_COMPLEX, 16),
    BASIC(0x1d, DOUBLE_COMPLEX, double _Complex, FAMILY_COMPLEX, AS_DOUBLE_COMPLEX, 16),
    BASIC(0xe3, COMPLEX16, double _Complex, FAMILY_COMPLEX, AS_DOUBLE_COMPLEX, 16),
    BASIC(0x24, C_LONG_DOUBLE_COMPLEX, long double _Complex, FAMILY_COMPLEX, AS_LONG_DOUBLE_COMPLEX,
          32),
    BASIC(0x25, CXX_LONG_DOUBLE_COMPLEX, long double _Complex, FAMILY_COMPLEX,
          AS_LONG_DOUBLE_COMPLEX, 32),
    PAIR(0x2c, SHORT_INT, SLOT_SHORT, short, SLOT_INT, int, AS_SHORT_INT),
    PAIR(0x2a, LONG_INT, SLOT_LONG, long, SLOT_INT, int, AS_LONG_INT),
    PAIR(0x28, FLOAT_INT, SLOT_FLOAT, float, SLOT_INT, int, AS_FLOAT_INT),
    PAIR(0x29, DOUBLE_INT, SLOT_DOUBLE, double, SLOT_INT, int, AS_DOUBLE_INT),
    PAIR(0x2d, LONG_DOUBLE_INT, SLOT_LONG_DOUBLE, long double, SLOT_INT, int, AS_LONG_DOUBLE_INT),
    PAIR(0x2b, 2INT, SLOT_INT, int, SLOT_INT, int, AS_INT_INT),
    PAIR(0x32, 2INTEGER, SLOT_INTEGER, int, SLOT_INTEGER, int, AS_INT_INT),
    PAIR(0x30, 2REAL, SLOT_REAL, float, SLOT_REAL, float, AS_FLOAT_FLOAT),
    PAIR(0x31, 2DOUBLE_PRECISION, SLOT_PRECISION, double, SLOT_PRECISION, double, AS_DOUBLE_DOUBLE),
};

Datatype *
datatype_predefined(MPI_Datatype handle)
{
  const guintptr slot = (guintptr) handle - FIRST_HANDLE;
  return slot < SLOTS && table[slot].predefined ? &table[slot] : NULL;
}
