/* The datatype constructors. They take arguments that are legal in the MPI call of the same name,
 * and return an uncommitted type, or NULL if its size or bounds would not fit in 62 bits. */
#pragma once

#include "sim/runtime/datatype.h"
#include "sim/runtime/integers.h"

/* How a type was made, as MPI_Type_get_contents tells it. */
typedef struct DatatypeRecipe {
  int combiner;
  gboolean large;    /* by a large-count call; its maker sets this */
  GArray *integers;  /* of gint64 */
  GArray *addresses; /* of MPI_Aint */
  GPtrArray *types;
} DatatypeRecipe;

Datatype *datatype_contiguous(gint64 count, Datatype *old);
Datatype *datatype_vector(gint64 count, gint64 length, gint64 stride, Datatype *old);
Datatype *datatype_hvector(gint64 count, gint64 length, MPI_Aint stride, Datatype *old);
Datatype *datatype_indexed(gint64 count, Integers lengths, Integers displacements, Datatype *old);
Datatype *datatype_hindexed(gint64 count, Integers lengths, const MPI_Aint *displacements,
                            Datatype *old);
Datatype *datatype_indexed_block(gint64 count, gint64 length, Integers displacements,
                                 Datatype *old);
Datatype *datatype_hindexed_block(gint64 count, gint64 length, const MPI_Aint *displacements,
                                  Datatype *old);
Datatype *datatype_struct(gint64 count, Integers lengths, const MPI_Aint *displacements,
                          Datatype *const *types);
Datatype *datatype_resized(Datatype *old, MPI_Aint lb, MPI_Aint extent);
/* Committed if `old` is. */
Datatype *datatype_dup(Datatype *old);
/* A derived type again, with the same recipe and name but with no handle or attributes. */
Datatype *datatype_clone(const Datatype *type);

typedef struct {
  int dimensions;
  Integers sizes, subsizes, starts;
  int order;
} Subarray;

typedef struct {
  int size, rank;
  int dimensions;
  Integers sizes;
  const int *distributions, *arguments, *grid;
  int order;
} Darray;

Datatype *datatype_subarray(const Subarray *array, Datatype *old);
Datatype *datatype_darray(const Darray *array, Datatype *old);

void datatype_commit(Datatype *type);
void datatype_set_handle(Datatype *type, MPI_Datatype handle);
