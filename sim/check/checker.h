/* The checker: finds the misuse of MPI that only a view of all ranks can show.
 *
 * It takes the order of events from MPI's semantics (matches, epochs, the write that an atomic
 * read) and never from a protocol's packets. What one rank can see by itself, the library refuses
 * with an error class. */
#pragma once

#include "sim/check/deadlock.h"
#include "sim/check/memory_watch.h"
#include "sim/check/program_memory.h"
#include "sim/check/suppressions.h"

/* Observes the stream, and emits its findings there. No event may follow checker_free. The
 * suppressions may be NULL, and must outlast it. */
Checker *checker_new(EventStream *events, int ranks, const Suppressions *suppressions);
void checker_free(Checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)

/* Has it look at the program's own loads and stores too. */
void checker_watch_memory(Checker *checker);
/* What is to be given those; NULL if it does not look at them, or there is no checker. */
const MemoryWatch *checker_memory_watch(const Checker *checker);

/* A DeadlockReporter that names the cycle. */
void checker_report_deadlock(EventStream *events, Time now, const Standing *standings, int ranks,
                             gpointer checker);

/* After the run, however it ended: reports what was left undone. Returns how many findings and
 * warnings were suppressed. */
guint64 checker_finish(Checker *checker);
