/* Reduction operations. All compute inout = in (op) inout, and none charges time. */
#pragma once

#include "sim/runtime/datatype.h"

/* Only op.c writes to it. */
struct Op {
  const char *name; /* static: "MPI_SUM", "a user-defined op" */
  MPI_Op handle;    /* of a predefined op; MPI_OP_NULL for a user's */
  gboolean commutative;
  void (*function)(void); /* NULL for a predefined op */
  gboolean large_count;   /* it is an MPI_User_function_c, not an MPI_User_function */
  Process *owner;
  int references;
};

/* NULL unless the handle is a predefined op. These are shared by all ranks. */
Op *op_predefined(MPI_Op handle);
/* The function always runs as `owner`, with the checker's memory hooks off. */
Op *op_new(Process *owner, MPI_User_function *function, gboolean commutative);
Op *op_new_large(Process *owner, MPI_User_function_c *function, gboolean commutative);
/* Both accept NULL, and cost nothing for a predefined op. */
Op *op_ref(Op *op);
void op_unref(Op *op);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Op, op_unref)

typedef enum {
  OP_FOR_REDUCE,     /* all but MPI_REPLACE and MPI_NO_OP */
  OP_FOR_ACCUMULATE, /* predefined, but not MPI_NO_OP */
  OP_FOR_FETCH,      /* any predefined op */
} OpUse;

/* MPI_SUCCESS, or a recorded misuse. A predefined op takes a derived type that is made of one
 * predefined type that it allows. The functions below assume that this check has passed. */
int op_check(Process *process, const Op *op, const Datatype *type, OpUse use);
/* Whether any order of the operands gives the same bits: a predefined op with no floating point. */
gboolean op_is_exact(const Op *op, const Datatype *type);
/* Whether MPI_Compare_and_swap takes it: a predefined integer, logical or byte type. */
gboolean op_can_compare_and_swap(const Datatype *type);

/* `in` is laid out like `inout`. */
void op_apply(const Op *op, const void *in, TypedBuffer inout);
/* Both are `length` packed bytes, of any alignment: whole `type`s for a user's op, and whole
 * elements for a predefined one. */
void op_apply_packed(const Op *op, const Datatype *type, const void *in, void *inout, gsize length);
/* `in` is `length` packed bytes, for the start of `inout`. For predefined ops. */
void op_accumulate(const Op *op, const void *in, gsize length, TypedBuffer inout);

/* A predefined op over packed elements of a predefined type; it ignores `how`. NULL if the op does
 * not allow the type. */
AtomicFunction op_kernel(const Op *op, const Datatype *element);

/* While one of this rank's own ops runs, the type that it was called with, whose handle the program
 * may have freed. Otherwise NULL. */
Datatype *op_datatype_in_use(const Process *process);
