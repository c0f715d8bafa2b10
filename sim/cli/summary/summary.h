/* A campaign as a person reads it: the table, and what --explain adds. */
#pragma once

#include <stdio.h>

#include "sim/study/run/campaign.h"

void summary_print_table(const Campaign *campaign, FILE *stream);
void summary_print_explanations(const Campaign *campaign, FILE *stream);
