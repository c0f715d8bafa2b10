/* The end of a race's table: who wins at each size, and what to try next. */
#pragma once

#include <stdio.h>

#include "sim/cli/summary/rows.h"

void verdict_print(const Summary *summary, FILE *stream);
