#include "sim/cli/summary/tuning_report.h"

#include "sim/study/sweep/run_command.h"
#include "sim/study/text_table.h"
#include "sim/study/tuning/contenders.h"
#include "tools/plot/chart/chart.h"

#include <math.h>

/* Default over tuned time, of one call. */
typedef struct {
  guint points, changed;
  double logs, least, most;
  const TunedPoint *best;
} Gains;

static double
gain_at(const TunedPoint *point)
{
  return point->tuned > 0 ? point->by_default / point->tuned : 1;
}

/* Of TunedPoint. */
static GPtrArray *
points_of(const Tuning *tuning, CollForm call)
{
  GPtrArray *points = g_ptr_array_new();

  for (guint i = 0; i < tuning->results->len; i++) {
    const RaceResult *result = tuning->results->pdata[i];
    for (guint j = 0; call_equal(result->key.call, call) && j < result->points->len; j++)
      g_ptr_array_add(points, &g_array_index(result->points, TunedPoint, j));
  }
  return points;
}

static Gains
gains_of(const Tuning *tuning, CollForm call)
{
  g_autoptr(GPtrArray) points = points_of(tuning, call);
  Gains gains = {.points = points->len, .least = INFINITY};

  for (guint i = 0; i < points->len; i++) {
    const TunedPoint *point = points->pdata[i];
    gains.changed += point->pick.algorithm != NULL;
    gains.logs += log(gain_at(point));
    gains.least = MIN(gains.least, gain_at(point));
    if (gain_at(point) > gains.most) {
      gains.most = gain_at(point);
      gains.best = point;
    }
  }
  return gains;
}

/* Blocking calls first. */
static CollForm
call_at(int index)
{
  return (CollForm){index % COLL_COUNT, index < COLL_COUNT};
}

/* ---- Text ---- */

static char *
describe_best(CollForm call, const TunedPoint *point)
{
  g_autofree char *pick = pick_describe(&point->pick);
  g_autofree char *size = units_format_bytes(point->bytes);
  GString *text = g_string_new(NULL);

  if (call.collective != COLL_BARRIER)
    g_string_append_printf(text, "%s on ", size);
  g_string_append_printf(text, "%d ranks", point->ranks);
  if (point->per_host > 1)
    g_string_append_printf(text, ", %d a node", point->per_host);
  g_string_append_printf(text, ": %s", pick);
  return g_string_free(text, FALSE);
}

static void
print_gains(const Tuning *tuning)
{
  static const char *const titles[] = {"changed", "mean gain", "least", "most"};
  g_autoptr(TextTable) table = text_table_new();

  text_table_add_column(table, "collective", ALIGN_LEFT);
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    text_table_add_column(table, titles[i], ALIGN_RIGHT);
  text_table_add_column(table, "the most is at", ALIGN_LEFT);
  for (int i = 0; i < 2 * COLL_COUNT; i++) {
    const Gains gains = gains_of(tuning, call_at(i));
    if (gains.points == 0)
      continue;
    text_table_add(table, call_name(call_at(i)));
    text_table_take(table, g_strdup_printf("%u of %u", gains.changed, gains.points));
    text_table_take(table, g_strdup_printf("%.2fx", exp(gains.logs / gains.points)));
    text_table_take(table, g_strdup_printf("%.2fx", gains.least));
    text_table_take(table, g_strdup_printf("%.2fx", gains.most));
    text_table_take(table, gains.most > 1 ? describe_best(call_at(i), gains.best) : NULL);
  }
  text_table_print(table, stdout);
}

static void
print_libnbc_settings(const Tuning *tuning)
{
  const char *heading =
      "\nNo file reaches the nonblocking calls, which take one choice for all sizes "
      "(0 is the default):\n";

  for (guint i = 0; i < tuning->results->len; i++) {
    const RaceResult *result = tuning->results->pdata[i];
    const Pick *pick = &g_array_index(result->ladders[OPS_USUAL], Rung, 0).pick;
    const char *name = call_name(result->key.call);
    if (result->key.call.blocking)
      continue;
    printf("%s  --mca coll_libnbc_%s_algorithm %d", heading, name,
           pick->algorithm != NULL ? pick->algorithm->number : 0);
    if (pick->radix > 0)
      printf(" --mca coll_libnbc_%s_knomial_radix %d", name, pick->radix);
    putchar('\n');
    heading = "";
  }
}

static gboolean
has_left_out_any(const Tuning *tuning)
{
  for (guint i = 0; !tuning->commutative && i < tuning->results->len; i++) {
    const CollForm call = ((const RaceResult *) tuning->results->pdata[i])->key.call;
    for (const LibraryAlgorithm *each = NULL; (each = library_next(tuning->library, call, each));)
      if (breaks_rank_order(tuning, call, each))
        return TRUE;
  }
  return FALSE;
}

void
tuning_report_print(const Tuning *tuning, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(GString) quoted = g_string_new(NULL);

  command_line_append(quoted, absolute);
  printf("Gain over the defaults of %s on %s, with a margin of %g%%\n\n",
         tuning->base != NULL ? "the base file" : tuning->library->title, tuning->platform,
         100 * tuning->margin);
  print_gains(tuning);
  printf("\nTo load the file:\n");
  if (tuning_is_for_mpich(tuning)) {
    printf("  MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE=%s mpiexec ...\n", g_strchug(quoted->str));
    return;
  }
  printf(
      "  mpiexec --mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename %s "
      "...\n",
      g_strchug(quoted->str));
  print_libnbc_settings(tuning);
  if (has_left_out_any(tuning))
    printf("\nOpen MPI would run some reductions, such as the ring, even with an op that is not "
           "commutative,\nand give a wrong result. They were left out; --commutative races them "
           "too.\n");
}

/* ---- The map ---- */

static void
add_cells(Chart *chart, const Tuning *tuning, CollForm call, gboolean names_hosts)
{
  g_autoptr(GPtrArray) points = points_of(tuning, call);

  for (guint i = 0; i < points->len; i++) {
    const TunedPoint *point = points->pdata[i];
    const gboolean is_default = point->pick.algorithm == NULL;
    g_autofree char *hosts = g_strdup_printf("%d a node", point->per_host);
    g_autofree char *gain = g_strdup_printf("%.1f×", gain_at(point));
    chart_add(chart,
              &(ChartPoint){call_name(call), names_hosts ? hosts : NULL,
                            is_default ? "default" : point->pick.algorithm->name,
                            (double) point->bytes, point->ranks, .note = is_default ? NULL : gain});
  }
}

gboolean
tuning_report_draw(const Tuning *tuning, const char *path, GError **error)
{
  g_autofree char *title = g_strdup_printf("The winners for %s", tuning->library->title);
  g_autofree char *subtitle =
      g_strdup_printf("%s; a cell gives the gain over the default", tuning->platform);
  g_autoptr(Chart) chart =
      chart_new(CHART_MAP, title, subtitle, (ChartAxis){"size", UNIT_BYTES, TRUE},
                (ChartAxis){"ranks", UNIT_COUNT, TRUE});
  gboolean shares_hosts = FALSE;

  for (guint i = 0; i < tuning->results->len; i++) {
    const GArray *points = ((const RaceResult *) tuning->results->pdata[i])->points;
    for (guint j = 0; j < points->len; j++)
      shares_hosts |= g_array_index(points, TunedPoint, j).per_host > 1;
  }
  for (int i = 0; i < 2 * COLL_COUNT; i++)
    add_cells(chart, tuning, call_at(i), shares_hosts);
  return chart_write(chart, path, error);
}
