/* Whether the members of one collective call agree on it. */
#pragma once

#include "sim/check/state.h"

typedef struct Agreement Agreement;

Agreement *agreement_new(void);
void agreement_free(Agreement *agreement);

/* Compares a member's call with those before it. FALSE once it has reported a mismatch. */
gboolean agreement_join(Checker *checker, Agreement *agreement, int rank,
                        const CollectiveEvent *call);
