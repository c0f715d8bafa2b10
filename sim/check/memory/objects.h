/* The variable or the block of memory that an address of a user's program lies in. */
#pragma once

#include "sim/check/source/variables.h"
#include "sim/check/state.h"

typedef struct {
  Range bytes;
  const char *name;  /* of a variable; NULL for a block */
  const CType *type; /* NULL unless it is sure */
} Object;

/* FALSE if none is known. Where variables share their bytes, it is the one that reaches furthest.
 */
gboolean objects_find(Checker *checker, int rank, guintptr address, Object *found);
/* A new string: "the variable 'x'". */
char *object_describe(const Object *object);
