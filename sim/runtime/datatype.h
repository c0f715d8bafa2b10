/* Datatypes: how typed data lies in memory, and moving it to and from its packed form.
 *
 * Packed data is a type's basic elements in order, with no padding. A datatype's layout never
 * changes and belongs to no rank, so any rank or observer may hold a reference. A buffer's address
 * may be MPI_BOTTOM (NULL), with addresses for displacements: use typed_address, never `+`.
 * The constructors are in datatype_build.h. */
#pragma once

#include "sim/base/event_mpi.h"
#include "sim/runtime/attributes.h"

#include <mpi.h>

/* The sequence of basic types, hashed. */
typedef struct {
  guint64 hash;
  guint64 scale; /* what appending this sequence multiplies another's hash by */
  gint64 elements;
} Signature;

/* Only the datatype files write to it. */
struct Datatype {
  gint64 size;
  gint64 lb, extent;
  gint64 true_lb, true_extent;
  /* The one predefined type that it is made of, or NULL if there are several, or none because it is
   * empty. A predefined type, a pair too, is its own. */
  Datatype *element;
  MPI_Datatype handle; /* what its owner calls it; it stays after MPI_Type_free */
  guint predefined : 1;
  guint committed : 1;
  guint dense : 1;      /* one of it is `size` bytes in order, from true_lb */
  guint has_packed : 1; /* it holds MPI_PACKED, which matches any signature */
  guint resized : 1;    /* its bounds were set, here or in a part, and not derived from its data */
  int alignment;
  Signature signature;
  Attributes attributes; /* of a derived type */
  char *name;
  int references;
  const struct BasicType *basic; /* of a predefined type */
  struct DatatypeRecipe *recipe; /* of a derived type */
  struct DatatypeRun *runs;
  gsize run_count;
  gint64 known_apart; /* so many of it name no byte twice */
};

/* NULL unless the handle is a predefined type. These are shared by all ranks. */
Datatype *datatype_predefined(MPI_Datatype handle);
/* Both accept NULL, and cost nothing for a predefined type. */
Datatype *datatype_ref(Datatype *type);
void datatype_unref(Datatype *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Datatype, datatype_unref)

/* For messages: "MPI_INT", the user's name for it, or else "a derived datatype". */
const char *datatype_name(const Datatype *type);

/* ---- Layout ---- */

/* Whether `count` of them are count * size bytes in order, from true_lb. */
static inline gboolean
datatype_is_contiguous(const Datatype *type, gint64 count)
{
  return count == 0 || type->size == 0 ||
         (type->dense && (count == 1 || type->extent == type->size));
}

/* Bytes, relative to a buffer's address. */
typedef struct {
  gint64 offset, length;
} Block;

/* The least range that holds all data of `count` of them; {0, 0} if there is none. */
Block datatype_span(const Datatype *type, gint64 count);

/* Returns FALSE to stop. */
typedef gboolean (*BlockVisitor)(Block block, gpointer data);

/* Visits the data in the order in which it is packed, with adjoining blocks merged and no empty
 * ones. Returns FALSE if the visitor stopped it. */
gboolean datatype_foreach_block(const Datatype *type, gint64 count, BlockVisitor visit,
                                gpointer data);
/* The same blocks, as an array of Block. */
GArray *datatype_blocks(const Datatype *type, gint64 count);
/* Whether any byte occurs twice, which is illegal in a buffer that is written. */
gboolean datatype_overlaps_itself(Datatype *type, gint64 count);

/* The basic elements in so many packed bytes, or -1 if they end inside one. */
gint64 datatype_elements_in(const Datatype *type, gint64 bytes);
/* The packed bytes of the first so many basic elements. */
gint64 datatype_bytes_of(const Datatype *type, gint64 elements);

/* ---- Signatures ---- */

Signature datatype_signature(const Datatype *type, gint64 count);
/* Of the first `bytes` of a series of `type`. FALSE if they end inside a basic element. */
gboolean datatype_prefix_signature(const Datatype *type, gint64 bytes, Signature *signature);

/* ---- Buffers. None of these charges time. ---- */

static inline void *
typed_address(const void *base, gint64 offset)
{
  return (void *) ((guintptr) base + (guintptr) offset);
}

static inline gsize
typed_size(TypedBuffer buffer)
{
  return buffer.count == 0 ? 0 : (gsize) (buffer.count * buffer.type->size);
}

static inline gboolean
typed_is_contiguous(TypedBuffer buffer)
{
  return buffer.count == 0 || datatype_is_contiguous(buffer.type, buffer.count);
}

/* Where the bytes of a contiguous buffer begin. */
static inline void *
typed_start(TypedBuffer buffer)
{
  return buffer.count == 0 ? buffer.address : typed_address(buffer.address, buffer.type->true_lb);
}

/* Writes typed_size(from) bytes. */
void typed_pack(TypedBuffer from, void *packed);
/* Fills the start of `to` with `length` bytes, or all of it if it is smaller. */
void typed_unpack(const void *packed, gsize length, TypedBuffer to);
/* As a message would; the smaller size counts. */
void typed_copy(TypedBuffer from, TypedBuffer to);
