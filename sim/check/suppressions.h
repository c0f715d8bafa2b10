/* The findings and warnings that a user has chosen to leave out. */
#pragma once

#include "sim/base/finding.h"

typedef struct Suppressions Suppressions;

/* A line is a rule, a kind of warning or *, and then perhaps FILE, FILE:LINE or FUNCTION. */
Suppressions *suppressions_read(const char *path, GError **error);
void suppressions_free(Suppressions *suppressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suppressions, suppressions_free)

/* Whether a line names this kind, and any party's place or that of one of its callers. */
gboolean suppressions_match(const Suppressions *suppressions, const char *kind,
                            const Party *parties, int count);
/* A new line of such a file, which matches what has this first party. */
char *suppression_for(const char *kind, const Party *party);
