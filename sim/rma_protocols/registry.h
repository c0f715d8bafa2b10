/* The protocols that a run's settings name. Their rows are in sim/base/settings/rma.h. */
#pragma once

#include "sim/rma_protocols/operation.h"

const Protocol *registry_lock(const Settings *settings);
const Protocol *registry_fence(const Settings *settings);
const RmaRoute *registry_transfer(const Settings *settings);
const RmaRoute *registry_accumulate(const Settings *settings);

/* For the rest of the process, makes `choice` a value of rma.lock or rma.fence, and declares the
 * protocol's parameters as settings of `owner`. Refuses one that lacks a function. */
gboolean registry_add_lock(const Protocol *protocol, const char *choice, const char *owner,
                           GError **error);
gboolean registry_add_fence(const Protocol *protocol, const char *choice, const char *owner,
                            GError **error);
/* NULL if the protocol declares none of that name. */
const Setting *registry_parameter(const Protocol *protocol, const char *name);
