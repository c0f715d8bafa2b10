/* The memory behind one rank's part of a window, in either of MPI's memory models. */
#pragma once

#include "sim/runtime/process.h"

/* In the unified model the two copies are one. */
typedef struct {
  guint8 *private_copy; /* what the program loads and stores */
  guint8 *public_copy;  /* what operations reach */
  guint8 *agreed;       /* each byte as it was when the copies last agreed; NULL if unified */
  gsize size;
} Piece;

typedef struct {
  gboolean separate;
  void *allocation; /* freed with the window */
  Piece whole;
  /* Of a dynamic window; otherwise NULL. */
  GTree *attached; /* by address */
  GPtrArray *attached_empty;
} WindowMemory;

/* One of these two sets it up. FALSE if there is no room for a public copy. */
gboolean memory_adopt(WindowMemory *memory, void *base, gsize size);
void memory_make_dynamic(WindowMemory *memory);
void window_memory_clear(WindowMemory *memory);

/* Makes `allocation`, and returns so many zeroed bytes of it. NULL if there is no room, or no need.
 * The alignment is a power of two, or 0. */
void *memory_allocate(WindowMemory *memory, gsize size, gsize alignment);
void *memory_align(void *address, gsize alignment);

/* Records MPI_ERR_NO_MEM, and returns it. */
int memory_refuse(Process *process, gsize size);

/* Whether any of these bytes is. */
gboolean memory_is_attached(const WindowMemory *memory, const void *base, gsize size);
/* NULL if there is no room for a public copy. */
const Piece *memory_attach(WindowMemory *memory, void *base, gsize size);
/* The attached piece that starts there, or NULL. */
Piece *memory_piece_at(const WindowMemory *memory, const void *base);
void memory_detach(WindowMemory *memory, Piece *piece);

/* Leaves the private copy alone from now on: operations reach a public copy of its own. */
void memory_forsake(Piece *piece);

/* FALSE under --no-data. */
gboolean memory_has_data(const WindowMemory *memory);

/* These reach the public copy. An offset is an address in a dynamic window, where a range may run
 * on into an adjoining piece. They stop at bytes that are not attached any more. */
void window_memory_read(const WindowMemory *memory, gint64 offset, guint8 *to, gsize length);
void window_memory_write(const WindowMemory *memory, gint64 offset, const guint8 *from,
                         gsize length);
/* NULL unless the range is all in one piece. */
guint8 *memory_at(const WindowMemory *memory, gint64 offset, gsize length);

/* The program's stores reach the public copy. */
void memory_publish(WindowMemory *memory);
/* Updates by operations reach the private copy. */
void memory_refresh(WindowMemory *memory);
