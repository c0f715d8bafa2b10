/* What the datatype and op files share. */
#pragma once

#include "sim/runtime/datatype.h"
#include "sim/runtime/integers.h"

/* The groups by which MPI says which op takes which type. */
typedef enum {
  FAMILY_NONE = 0,
  FAMILY_INTEGER = 1 << 0,
  FAMILY_FLOATING = 1 << 1,
  FAMILY_COMPLEX = 1 << 2,
  FAMILY_LOGICAL = 1 << 3,
  FAMILY_BYTE = 1 << 4,
  FAMILY_PAIR = 1 << 5,
} Family;

/* The C type that holds a value. */
typedef enum {
  AS_INT8,
  AS_INT16,
  AS_INT32,
  AS_INT64,
  AS_UINT8,
  AS_UINT16,
  AS_UINT32,
  AS_UINT64,
  AS_FLOAT,
  AS_DOUBLE,
  AS_LONG_DOUBLE,
  AS_FLOAT_COMPLEX,
  AS_DOUBLE_COMPLEX,
  AS_LONG_DOUBLE_COMPLEX,
  AS_SHORT_INT,
  AS_INT_INT,
  AS_LONG_INT,
  AS_FLOAT_INT,
  AS_DOUBLE_INT,
  AS_LONG_DOUBLE_INT,
  AS_FLOAT_FLOAT,
  AS_DOUBLE_DOUBLE,
  REPRESENTATION_COUNT,
} Representation;

typedef struct BasicType {
  Family family;
  Representation representation;
  int external_size; /* in external32; 0 for a pair */
} BasicType;

/* `repeat` blocks, `stride` bytes apart, each `length` of `type`. A datatype is a list of these, so
 * it takes the memory of its definition and not that of its data. None of them is empty. */
typedef struct DatatypeRun {
  gint64 offset;
  gint64 repeat, stride;
  gint64 length;
  Datatype *type;
} DatatypeRun;

static inline gint64
run_items(const DatatypeRun *run)
{
  return run->repeat * run->length;
}

/* A signature is a polynomial in this number, modulo a prime. */
#define SIGNATURE_BASE G_GUINT64_CONSTANT(1000000007)
#define SIGNATURE_EMPTY ((Signature){.scale = 1})

Signature signature_join(Signature first, Signature second);

/* Holds any product of a count and an extent, and sums of them. */
__extension__ typedef __int128 Wide;

/* A datatype in the making. */
typedef struct {
  GArray *runs;
  Datatype type;
  gboolean has_bounds;
  gboolean too_large;
} DatatypeDraft;

DatatypeDraft draft_new(void);
void draft_add(DatatypeDraft *draft, Wide offset, gint64 repeat, Wide stride, gint64 length,
               Datatype *type);
/* Replaces the bounds, as MPI_Type_create_resized does. */
void draft_resize(DatatypeDraft *draft, Wide lb, Wide extent);
/* Ends the draft, and takes over the recipe, which may be NULL. NULL if the type is too large. */
Datatype *draft_finish(DatatypeDraft *draft, struct DatatypeRecipe *recipe);

struct DatatypeRecipe *recipe_new(int combiner);
void recipe_add_integers(struct DatatypeRecipe *recipe, Integers values, gint64 count);
void recipe_add_addresses(struct DatatypeRecipe *recipe, const MPI_Aint *values, gint64 count);
void recipe_add_types(struct DatatypeRecipe *recipe, Datatype *const *types, gint64 count);
struct DatatypeRecipe *recipe_copy(const struct DatatypeRecipe *recipe);
void recipe_free(struct DatatypeRecipe *recipe);
