/* nic.bandwidth and nic.ejection under the flow model: the messages that are leaving a host have
 * equal shares, and so have those that are entering one. */
#pragma once

#include "sim/hosts/node.h"

/* Runs `injected`, from an alarm, once the NIC has let the bytes through. The share is one of a
 * HostNic's, and is made when it is first needed. */
void injection_start(Machine *machine, InjectionShare **share, double rate, guint64 bytes,
                     Callback injected);
void injection_share_free(InjectionShare *share);
