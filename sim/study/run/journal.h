/* The record of a sweep's runs as they finish, in OUTPUT.journal, from which --resume goes on.
 *
 * Its first line says which sweep it is of, and each other line is one run's report. A line that
 * was cut short counts for nothing. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/sweep/sweep.h"

typedef struct Journal Journal;

/* Takes the results from provenance_begin, and changes no file. With --resume it reads what an
 * earlier command left, and refuses that of another sweep. Without an --output file it records
 * nothing. */
Journal *journal_open(const Sweep *sweep, JsonObject *provenance, GError **error);
/* The same for other work than the sweep's own runs, which `id` stands for. */
Journal *journal_open_as(const char *id, const Sweep *sweep, JsonObject *provenance,
                         GError **error);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

/* The report of the run at this index, if --resume keeps one; else NULL. */
JsonObject *journal_kept(const Journal *journal, guint index);
void journal_add(Journal *journal, guint index, JsonObject *report);

/* Removes the file, once the result file says all that it does. */
void journal_discard(Journal *journal);
