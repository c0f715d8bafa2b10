/* Callbacks that wait for their time, or for their turn at a node. */
#pragma once

#include "sim/hosts/node.h"

/* As progress_post, with the operation and the cause that the callback starts with. */
void deferred_post(Node *node, Callback callback, OpId op, EventId cause);
/* The same from a timer of its own, for a caller that has more to do at this moment. */
void deferred_post_next(Node *node, Callback callback, OpId op, EventId cause);
/* As transport_timer and transport_after_work. */
void deferred_after_delay(Endpoint *endpoint, Time duration, Callback callback);
void deferred_after_work(Endpoint *endpoint, Callback publish);
/* As transport_defer, under pacing. */
void deferred_queue(Endpoint *endpoint, DeferKind kind, Callback work);
