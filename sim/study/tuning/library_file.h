/* A tuning as the file that its library loads. */
#pragma once

#include "sim/study/tuning/tuning.h"

char *library_file_text(const Tuning *tuning);

/* The rules of the file that some results would make: with none, the library's defaults. */
CollRules *library_file_rules(const Tuning *tuning, const GPtrArray *results);
/* The defaults, with one algorithm for the call among the hosts' leaders. */
CollRules *library_rules_for_leaders(const Tuning *tuning, CollForm call,
                                     const CollAlgorithm *algorithm);
