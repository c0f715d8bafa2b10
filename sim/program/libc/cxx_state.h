/* What the C++ library keeps for a process or a thread, swapped so that each rank has its own: the
 * exceptions being handled, and the format, state and buffer of cout, cerr and clog. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Of the memory that holds one rank's state, which starts zeroed. */
extern const gsize cxx_state_size;

/* Each rank starts with the state that there is now, and cxx_state_end puts it back. */
void cxx_state_begin(void);
void cxx_state_switch_to(void *state);
void cxx_state_end(void);

G_END_DECLS
