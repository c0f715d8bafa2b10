/* What is known of an array of requests that the program passes again and again.
 *
 * The program may change the array between calls, so a call must compare it with a copy. But only
 * the handles that differ are looked up, and a request marks its own place when it completes. */
#pragma once

#include "sim/mpi/requests/request_handle.h"

typedef enum {
  CACHED_PENDING,
  CACHED_COMPLETE,
  CACHED_STATES, /* a null or inactive request has neither */
} CachedState;

/* Checks the array as arg_requests does. The cache lasts until the program's code next runs. */
int arg_cached_requests(Call *call, int count, const MPI_Request *handles, RequestCache **cache);
/* The array's cache if a request that it has as pending is still in its place; else NULL. It may
 * be out of date in the other places. */
RequestCache *request_cache_still_pending(Process *process, int count, const MPI_Request *handles);

int request_cache_count(const RequestCache *cache, CachedState state);
/* The first index in that state, from `start` on; -1 if there is none. */
int request_cache_next(const RequestCache *cache, CachedState state, int start);
/* The index that has `skipped` others of that state before it. */
int request_cache_nth(const RequestCache *cache, CachedState state, int skipped);
/* Emits EVENT_AWAIT for the first few pending requests. */
void request_cache_announce(const RequestCache *cache);

/* Must come before any change to the entry, or to which request it has. */
void request_cache_forget(RequestHandle *entry);
