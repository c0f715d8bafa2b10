/* The data goes at once, as if eagerly, but the send ends only when it is matched. Portals sends
 * long messages so, and LogGOPS assumes it.
 *
 *   EAGER ->   <- MATCHED */
#include "sim/runtime/rendezvous/rendezvous.h"

static void
offer(G_GNUC_UNUSED Process *process, Send *send, Packet *packet)
{
  p2p_make_eager(send, packet);
}

const Rendezvous rendezvous_push = {.offer = offer};
