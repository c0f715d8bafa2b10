/* A campaign's runs as the rows of its table: seeds folded together, and the winners found. */
#pragma once

#include "sim/study/run/campaign.h"

#define NO_TWIN (-1)

/* One run, or neighbours that differ only in their seeds. */
typedef struct {
  const Run *run;
  const FinishedRun *first;
  guint count;
  const FinishedRun *failed; /* the first that did, or NULL */
  guint failures;
  gboolean is_fastest;
  int twin;             /* the earlier row whose algorithm has the very same schedule, or NO_TWIN */
  gboolean follows_gap; /* it begins a group */
} Row;

typedef struct {
  const Campaign *campaign;
  GPtrArray *varying; /* of Parameter; the seed is never among them */
  gboolean seeds_vary;
  gboolean algorithms_compete;
  gboolean is_complete; /* it has every run of the sweep */
  gboolean has_winners;
  GArray *rows;
  GList *metrics; /* their names */
} Summary;

Summary summary_of(const Campaign *campaign);
void summary_clear(Summary *summary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Summary, summary_clear)

static inline Row *
row_at(const Summary *summary, guint index)
{
  return &g_array_index(summary->rows, Row, index);
}

/* What `auto` chose, or NULL. */
const char *row_chosen_algorithm(const Row *row);

typedef struct {
  double median, least, most; /* NAN if no run has the figure */
} Spread;

/* Of a record's member, or of a member of its object `within`. Runs that failed count only when
 * all did. */
Spread spread_of(const Row *row, const char *within, const char *name);
