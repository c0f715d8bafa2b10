/* Callbacks that wait for their time, or for their turn at a node. */
#pragma once

#include "sim/hosts/node.h"

/* As progress_post, with the operation and the cause that the callback starts with. */
void errand_post(Node *node, Callback callback, OpId op, EventId cause);
/* The same from a timer of its own, for a caller that has more to do at this moment. */
void errand_post_next(Node *node, Callback callback, OpId op, EventId cause);
/* As transport_timer and transport_after_work. */
void errand_after_delay(Endpoint *endpoint, Time delay, Callback callback);
void errand_after_work(Endpoint *endpoint, Callback publish);
void errand_in_turn(Endpoint *endpoint, TurnKind turn, Callback work);
