/* Which of the things that a study varied goes where in its chart. */
#pragma once

#include "tools/plot/study/factors.h"

/* Each may be NULL. They point into the array of factors. */
typedef struct {
  const Factor *x; /* with none, the chart has bars */
  const Factor *y; /* only a map has one */
  const Factor *series;
  const Factor *column;
  GPtrArray *rows; /* all that are left */
} Roles;

/* Whether the study is one of overlap. */
gboolean roles_vary_overlap(GArray *factors);
Roles roles_assign(GArray *factors, gboolean shows_overlap, gboolean may_be_map);

static inline void
roles_clear(Roles *roles)
{
  g_ptr_array_unref(roles->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roles, roles_clear)
