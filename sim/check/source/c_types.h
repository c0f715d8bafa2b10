/* The C types of a program's variables, as far as they say what numbers lie where. */
#pragma once

#include "sim/runtime/datatype_inspect.h"

#include <elfutils/libdw.h>

/* It lasts for the process. */
typedef struct CType CType;
struct CType {
  const char *name; /* of a number */
  gint64 size;      /* 0 if it is not known */
  /* NUMBER_NONE for all but a number. A pointer, an enum and a bool are NUMBER_LOGICAL: an integer
   * of either sign. A complex number is an array of two reals. */
  NumberKind kind;
  const CType *element; /* of an array */
  GArray *members;      /* of a struct */
  /* Private. */
  gboolean is_pointer;
  Dwarf_Die die;
};

/* The type of a variable or a member. */
const CType *c_type_of(Dwarf_Die *holder);
/* NULL unless it is a pointer. */
const CType *c_type_pointee(const CType *type);

typedef struct {
  const CType
      *number; /* NULL in padding, a union or an array of characters: anything may be there */
  gboolean is_inside; /* the offset is not where that number begins */
  gint64 extent;      /* the bytes from the offset on that are alike; at least 1 */
} CField;

CField c_type_field_at(const CType *type, gint64 offset);
