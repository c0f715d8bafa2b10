/* Callbacks that wait for their time, or for their turn at a node. */
#pragma once

#include "sim/hosts/node.h"

/* As progress_post, with the operation and the cause that the callback starts with. */
void deferred_post(Node *node, Callback callback, OpId op, EventId cause);
void deferred_post_to_nic(Node *node, Callback callback, OpId op, EventId cause);
/* The same from a timer of its own. */
void deferred_post_at(Node *node, Callback callback, OpId op, EventId cause, Time time);
/* As transport_timer and transport_after_work. */
void deferred_after_delay(Endpoint *endpoint, Time duration, Callback callback);
void deferred_after_work(Endpoint *endpoint, Callback publish);
/* As transport_defer, under pacing or with streams. */
void deferred_queue(Endpoint *endpoint, DeferKind kind, Callback work);
