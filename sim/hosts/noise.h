/* What disturbs a rank's CPU: periodic interruptions, a slow rank, and uneven starts. */
#pragma once

#include "sim/hosts/node.h"

/* Checks the noise.* settings, and gives each node its phase. */
gboolean noise_init(Machine *machine, GError **error);
/* When CPU work that begins at `start` ends. */
Time noise_end_of_work(const Node *node, Time start, Time duration);
/* Draws how late a rank starts. */
Time noise_skew(Machine *machine);
/* Uniform from 0 up to `limit`. */
Time random_time(GRand *random, Time limit);
