/* The datatype constructors. They take arguments that are legal in the MPI call of the same name,
 * and return an uncommitted type, or NULL if its size or bounds would not fit in 62 bits. */
#pragma once

#include "sim/runtime/datatype.h"

/* How a type was made, as MPI_Type_get_contents tells it. */
typedef struct DatatypeRecipe {
  int combiner;
  GArray *integers;  /* of int */
  GArray *addresses; /* of MPI_Aint */
  GPtrArray *types;
} DatatypeRecipe;

Datatype *datatype_contiguous(int count, Datatype *old);
Datatype *datatype_vector(int count, int length, int stride, Datatype *old);
Datatype *datatype_hvector(int count, int length, MPI_Aint stride, Datatype *old);
Datatype *datatype_indexed(int count, const int *lengths, const int *displacements, Datatype *old);
Datatype *datatype_hindexed(int count, const int *lengths, const MPI_Aint *displacements,
                            Datatype *old);
Datatype *datatype_indexed_block(int count, int length, const int *displacements, Datatype *old);
Datatype *datatype_hindexed_block(int count, int length, const MPI_Aint *displacements,
                                  Datatype *old);
Datatype *datatype_struct(int count, const int *lengths, const MPI_Aint *displacements,
                          Datatype *const *types);
Datatype *datatype_resized(Datatype *old, MPI_Aint lb, MPI_Aint extent);
/* Committed if `old` is. */
Datatype *datatype_dup(Datatype *old);
/* A derived type again, with the same recipe and name but with no handle or attributes. */
Datatype *datatype_clone(const Datatype *type);

typedef struct {
  int dimensions;
  const int *sizes, *subsizes, *starts;
  int order;
} Subarray;

typedef struct {
  int size, rank;
  int dimensions;
  const int *sizes, *distributions, *arguments, *grid;
  int order;
} Darray;

Datatype *datatype_subarray(const Subarray *array, Datatype *old);
Datatype *datatype_darray(const Darray *array, Datatype *old);

void datatype_commit(Datatype *type);
void datatype_set_handle(Datatype *type, MPI_Datatype handle);
