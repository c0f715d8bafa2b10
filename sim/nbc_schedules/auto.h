/* The rules behind `auto`. They look only at what is the same on every rank. */
#pragma once

#include "fencepost/schedule.h"

const CollAlgorithm *auto_as_mpich(const CollArgs *args);
/* MPICH's choice for ranks that share no hosts, as inside a hierarchical algorithm. */
const CollAlgorithm *auto_as_mpich_flat(const CollArgs *args);
