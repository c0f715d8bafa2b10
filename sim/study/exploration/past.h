/* What must have happened, in any MPI library, before some point of an execution. */
#pragma once

#include <glib.h>

typedef struct {
  guint ranks, length;
  /* First how far each rank has come, as a serial number; then a bit for each step. */
  guint64 *words;
} Past;

Past past_new(int ranks);
Past past_copy(const Past *past);
void past_clear(Past *past);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Past, past_clear)

/* `other` may be zeroed. */
void past_join(Past *past, const Past *other);
void past_add_step(Past *past, guint step);
gboolean past_has_step(const Past *past, guint step);
