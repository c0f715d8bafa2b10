/* The protocols that a run's settings name. Their rows are in sim/base/settings/rma.h. */
#pragma once

#include "sim/rma_protocols/operation.h"

const Protocol *registry_lock(const Settings *settings);
const Protocol *registry_fence(const Settings *settings);
const RmaRoute *registry_transfer(const Settings *settings);
const RmaRoute *registry_accumulate(const Settings *settings);
