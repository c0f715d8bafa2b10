/* Writing a campaign to its --output without losing what an earlier command wrote there. */
#pragma once

#include "sim/study/run/campaign.h"

/* Before the runs: refuses to let one shard of a sweep replace another. */
gboolean saving_check(const Sweep *sweep, GError **error);

/* Adds the finished runs to the results from provenance_begin, and writes them if --output asks.
 * Where that file is fuller than an interrupted campaign, they go to another, and `is_set_aside`
 * says so. */
gboolean saving_write(const Campaign *campaign, Journal *journal, JsonObject *results,
                      gboolean *is_set_aside, GError **error);
