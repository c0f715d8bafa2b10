/* The program's side of the transport: entering and leaving MPI, polling, waiting, computing. */
#pragma once

#include "sim/hosts/node.h"

extern const FabricOps simulated_fabric;
extern const ProgressOps simulated_progress;
extern const CostOps simulated_cost;
