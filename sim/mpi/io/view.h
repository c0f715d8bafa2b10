/* The part of a file that a rank sees: a file type, repeated from a displacement. A position counts
 * the bytes that are seen, and an offset all of the file's. */
#pragma once

#include "sim/runtime/datatype.h"

typedef struct {
  gint64 displacement;
  Datatype *etype, *filetype;
  const char *datarep; /* static */
  GArray *blocks;      /* of one file type; NULL if the view has no holes */
  gint64 *starts;      /* the position of each */
} View;

View view_new(gint64 displacement, Datatype *etype, Datatype *filetype, const char *datarep);
void view_clear(View *view);

/* Whether no block lies before the file type's origin, or before an earlier block. */
gboolean view_is_ascending(const View *view, gboolean may_overlap);
/* Whether the offset of that position fits in 62 bits. */
gboolean view_reaches(const View *view, double position);
/* The offset of a position, and how many bytes follow it without a hole. */
Block view_locate(const View *view, gint64 position);
/* The first position that is not within a file of this size. */
gint64 view_end(const View *view, gint64 size);
