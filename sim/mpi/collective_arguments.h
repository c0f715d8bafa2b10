/* Checks a collective's arguments, and resolves those that matter at this rank. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/nbc_schedules/execution/collective_call.h"
#include "sim/runtime/integers.h"

/* How a call says where a buffer's blocks are. */
typedef enum {
  BLOCKS_EQUAL,     /* one count: end to end */
  BLOCKS_VARIED,    /* a v form: counts, and displacements in extents of the type */
  BLOCKS_TYPED,     /* a w form: counts, types, and displacements in bytes */
  BLOCKS_ADJOINING, /* counts: end to end */
  BLOCKS_OWN,       /* one block, whose count is this rank's among the counts */
} BlockForm;

typedef struct {
  BlockForm form;
  const void *address;
  gint64 count;
  MPI_Datatype type;
  Integers counts, displacements;
  const MPI_Datatype *types;
} BufferArguments;

/* As the program gave them. */
typedef struct {
  Collective collective;
  const char *name; /* static, of the blocking call */
  BufferArguments send, receive;
  int root;
  MPI_Op op;
  MPI_Comm comm;
} CollectiveArguments;

/* Storage for the blocks of one side. */
typedef struct {
  TypedBuffer one;
  TypedBuffer *list;
} BlockStore;

/* Starts zeroed, and stays in place: `call` points into it. */
typedef struct {
  CollectiveCall call;
  TypedBuffer arrays[6]; /* the counts, displacements and types that were read */
  int array_count;
  BlockStore send, receive;
} CheckedCollective;

int arg_collective(Call *call, const CollectiveArguments *arguments, CheckedCollective *checked);

void checked_collective_clear(CheckedCollective *checked);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckedCollective, checked_collective_clear)
