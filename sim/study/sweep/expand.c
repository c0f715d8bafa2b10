#include "sim/study/sweep/expand.h"

#include "sim/base/error.h"
#include "sim/study/input/assignments.h"
#include "sim/study/sweep/admission.h"
#include "sim/study/sweep/advice.h"
#include "sim/study/sweep/axes.h"
#include "sim/study/sweep/setup.h"

/* The dials of an odometer, the slowest first. parameters.c lists them in the same order. */
typedef enum {
  DIAL_PLATFORM,
  DIAL_LINK_SETTINGS,
  DIAL_NETWORK,
  DIAL_RANKS_PER_NODE,
  DIAL_RANKS,
  DIAL_PLACEMENT,
  DIAL_ROOT,
  DIAL_SIZE,
  DIAL_PROGRESS,
  DIAL_RMA,
  DIAL_OTHER_SETTINGS,
  DIAL_COMPUTE,
  DIAL_POLLS,
  DIAL_ALGORITHM,
  DIAL_SEED,
  DIAL_COUNT,
} Dial;

typedef struct {
  double lengths[DIAL_COUNT]; /* until they are known to be within the limit, any size */
  guint at[DIAL_COUNT];
} Odometer;

static Dial
dial_of(const Assignment *assignment)
{
  return setting_shapes_platform(assignment->setting) ? DIAL_LINK_SETTINGS : DIAL_OTHER_SETTINGS;
}

static Odometer
odometer_new(const SweepAxes *axes)
{
  Odometer odometer = {.lengths = {
                           [DIAL_PLATFORM] = axes->platforms->len,
                           [DIAL_LINK_SETTINGS] = 1,
                           [DIAL_NETWORK] = axes->networks->len,
                           [DIAL_RANKS_PER_NODE] = axes->ranks_per_node->len,
                           [DIAL_RANKS] = axes->ranks->len,
                           [DIAL_PLACEMENT] = g_strv_length(axes->placements),
                           [DIAL_ROOT] = axes->roots->len,
                           [DIAL_SIZE] = axes->sizes->len,
                           [DIAL_PROGRESS] = axes->progress->len,
                           [DIAL_RMA] = axes->rma->len,
                           [DIAL_OTHER_SETTINGS] = 1,
                           [DIAL_COMPUTE] = axes->compute->len,
                           [DIAL_POLLS] = axes->polls->len,
                           [DIAL_ALGORITHM] = axes->algorithms != NULL ? axes->algorithms->len : 1,
                           [DIAL_SEED] = axes->seeds->len,
                       }};

  for (guint i = 0; i < axes->assignments->len; i++) {
    const Assignment *assignment = axes->assignments->pdata[i];
    odometer.lengths[dial_of(assignment)] *= g_strv_length(assignment->values);
  }
  return odometer;
}

static gboolean
odometer_advance(Odometer *odometer)
{
  for (int dial = DIAL_COUNT - 1; dial >= 0; dial--) {
    if (++odometer->at[dial] < odometer->lengths[dial])
      return TRUE;
    odometer->at[dial] = 0;
  }
  return FALSE;
}

/* Appends a dial's position to a number made of the positions of others. */
static guint
with_dial(guint number, const Odometer *odometer, Dial dial)
{
  return number * (guint) odometer->lengths[dial] + odometer->at[dial];
}

static gint64
value_at(const GArray *values, const Odometer *odometer, Dial dial)
{
  return g_array_index(values, gint64, odometer->at[dial]);
}

/* Gives each setting the value that the dials show. Returns FALSE if that only repeats an earlier
 * setup, because a setting that does not apply has moved on from its first value. */
static gboolean
assign_settings(const GPtrArray *assignments, Odometer odometer, Setup *setup)
{
  for (guint i = assignments->len; i-- > 0;) {
    const Assignment *assignment = assignments->pdata[i];
    const guint count = g_strv_length(assignment->values);
    const guint choice = odometer.at[dial_of(assignment)] % count;
    odometer.at[dial_of(assignment)] /= count;
    if (setting_applies(assignment->setting, setup->platform))
      settings_set(&setup->settings, assignment->setting->name, assignment->values[choice], NULL);
    else if (choice > 0)
      return FALSE;
  }
  return TRUE;
}

/* Leaves `found` NULL where the dials only repeat an earlier setup. */
static gboolean
find_setup(Sweep *sweep, const Odometer *odometer, const Setup **found, GError **error)
{
  const guint loader = with_dial(odometer->at[DIAL_PLATFORM], odometer, DIAL_LINK_SETTINGS);
  const guint key = with_dial(with_dial(loader, odometer, DIAL_RMA), odometer, DIAL_OTHER_SETTINGS);
  Setup setup = {.platform = sweep->axes.platforms->pdata[odometer->at[DIAL_PLATFORM]],
                 .loader = loader};

  if (g_hash_table_lookup_extended(sweep->setups, GUINT_TO_POINTER(key), NULL, (gpointer *) found))
    return TRUE;
  if (sweep->scenario->axes & AXIS_RMA)
    setup.rma = rma_preset_names[value_at(sweep->axes.rma, odometer, DIAL_RMA)];
  if (!setup_base_settings(setup.platform, setup.rma, &setup.settings, error))
    return FALSE;
  if (sweep->options->rma != NULL)
    setup_apply_preset(setup.rma, &setup.settings);
  *found = assign_settings(sweep->axes.assignments, *odometer, &setup)
               ? g_memdup2(&setup, sizeof setup)
               : NULL;
  g_hash_table_insert(sweep->setups, GUINT_TO_POINTER(key), (gpointer) *found);
  return TRUE;
}

static Run
run_at(const Sweep *sweep, const Odometer *odometer)
{
  const SweepAxes *axes = &sweep->axes;
  const gint64 seed = value_at(axes->seeds, odometer, DIAL_SEED);

  return (Run){
      .network = network_names()[value_at(axes->networks, odometer, DIAL_NETWORK)],
      .ranks = (int) value_at(axes->ranks, odometer, DIAL_RANKS),
      .placement = {.policy = axes->placements[odometer->at[DIAL_PLACEMENT]],
                    .ranks_per_node = value_at(axes->ranks_per_node, odometer, DIAL_RANKS_PER_NODE),
                    .seed = MAX(seed, 0)},
      .progress = (Progress) value_at(axes->progress, odometer, DIAL_PROGRESS),
      .algorithm =
          axes->algorithms != NULL ? axes->algorithms->pdata[odometer->at[DIAL_ALGORITHM]] : NULL,
      .workload = {.bytes = value_at(axes->sizes, odometer, DIAL_SIZE),
                   .root = (int) value_at(axes->roots, odometer, DIAL_ROOT),
                   .no_data = sweep->options->no_data && sweep->scenario->kind != SCENARIO_PROGRAM,
                   .compute = value_at(axes->compute, odometer, DIAL_COMPUTE),
                   .polls = (int) value_at(axes->polls, odometer, DIAL_POLLS)},
      .seeded = seed != NO_SEED,
      .seed = MAX(seed, 0),
  };
}

gboolean
sweep_expand(Sweep *sweep, GError **error)
{
  Odometer odometer = odometer_new(&sweep->axes);
  g_autoptr(Admission) admission = admission_new(sweep);
  double count = 1;

  for (int dial = 0; dial < DIAL_COUNT; dial++)
    count *= odometer.lengths[dial];
  if (count > SWEEP_LIMIT)
    return error_input(error, "the lists multiply into %.15g runs, and a sweep may have at most %d",
                       count, SWEEP_LIMIT);

  do {
    Run run = run_at(sweep, &odometer);
    if (!find_setup(sweep, &odometer, &run.setup, error))
      return FALSE;
    /* Polls need a computation to fall into. */
    if (run.setup == NULL || (run.workload.compute == 0 && odometer.at[DIAL_POLLS] > 0))
      continue;
    const Verdict verdict = admission_judge(admission, &run, error);
    if (verdict == VERDICT_REFUSED)
      return FALSE;
    if (verdict == VERDICT_ADMITTED)
      g_array_append_val(sweep->runs, run);
  } while (odometer_advance(&odometer));

  sweep_advise(sweep);
  admission_note_left_out(admission);
  return sweep->runs->len > 0 || error_input(error, "no algorithm is left to run");
}
