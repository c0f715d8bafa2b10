/* The result file of a campaign, with what it takes to repeat its runs and to merge its parts. */
#pragma once

#include "sim/study/run/campaign.h"

/* Results with no runs yet. Make them before the runs, while the input files are as they were read.
 */
JsonObject *provenance_begin(const Sweep *sweep);
/* Adds the finished runs and, unless they are all, which part of the sweep they are. */
void provenance_complete(JsonObject *results, const Campaign *campaign);
