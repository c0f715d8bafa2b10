/* nic.bandwidth under the flow model: the messages that are leaving a host have equal shares. */
#pragma once

#include "sim/network_models/node.h"

/* Runs `injected`, from an alarm, once the host's NIC has let the bytes through. */
void injection_start(Machine *machine, int host, guint64 bytes, Callback injected);
void injection_share_free(InjectionShare *share);
