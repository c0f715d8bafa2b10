/* nic.bandwidth and nic.ejection under the flow model: the messages that are leaving a host have
 * equal shares, and so have those that are entering one. */
#pragma once

#include "sim/network_models/network.h"

typedef struct InjectionShare InjectionShare;

/* Runs `injected`, from a timer, once the NIC has let the bytes through. The share is
 * made when it is first needed. */
void injection_start(Engine *engine, InjectionShare **share, double rate, guint64 bytes,
                     Callback injected);
void injection_share_free(InjectionShare *share);
