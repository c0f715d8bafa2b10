/* Stepping in when nothing more would happen. */
#pragma once

#include "sim/hosts/machine.h"

/* `resume` is called whenever no timer is left. It returns whether it has set one. */
void machine_on_quiet(Machine *machine, gboolean (*resume)(void));
