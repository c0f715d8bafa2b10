/* The accesses that some memory has had and that a later one could still race with.
 *
 * Whichever of two accesses is recorded second finds the first, so it does not matter whether they
 * collided in this run. */
#pragma once

#include "sim/check/rma/access.h"

/* `shared`: several ranks can load and store this memory. The checker keeps it. */
Shadow *shadow_new(Checker *checker, gboolean shared);
Shadow *shadow_ref(Shadow *shadow);
void shadow_unref(Checker *checker, Shadow *shadow);

/* Reports what the access races with, in the terms of the part's window, and remembers it. */
void shadow_record(Checker *checker, const Part *part, Access *access);
/* For memory that is in no window any more. */
void shadow_forget(Checker *checker, Shadow *shadow, Range range);

/* An atomic write: whoever reads its bytes afterwards comes after what preceded it, and unless the
 * write `replaces` the value, after the writes before it too. */
void shadow_publish(Checker *checker, Shadow *shadow, const Access *write, gboolean replaces);
/* An atomic read: adds to the clock what the atomic writes published, and with `any_write` also
 * what came before the puts and stores there. */
void shadow_acquire(Shadow *shadow, Range range, gboolean any_write, Clock **clock);
