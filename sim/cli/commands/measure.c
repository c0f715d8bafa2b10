/* `simulate measure`: a kit that times a real cluster. */
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/input/value_list.h"
#include "sim/study/kit/kit.h"

#define USUAL_RANKS "2,4,8,16"
#define USUAL_SIZES "8,128,2KiB,8KiB,32KiB,256KiB,2MiB"
#define USUAL_SCENARIOS "ibcast,iallreduce,ialltoall"
/* A short and a long way to do each, so that a fit can tell latency from bandwidth. */
#define USUAL_ALGORITHMS                                                                           \
  "ibcast=binomial,iallreduce=recursive-doubling,iallreduce=ring,ialltoall=pairwise,ialltoall="    \
  "linear"

typedef struct {
  char *output, *ranks, *ranks_per_node, *scenario, *size;
  GStrv algorithms;
} MeasureOptions;

static void
measure_options_clear(MeasureOptions *options)
{
  g_free(options->output);
  g_free(options->ranks);
  g_free(options->ranks_per_node);
  g_free(options->scenario);
  g_free(options->size);
  g_strfreev(options->algorithms);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeasureOptions, measure_options_clear)

static GArray *
read_collectives(const char *list, GError **error)
{
  g_auto(GStrv) names = list_of_names(list, error);
  g_autoptr(GArray) collectives = g_array_new(FALSE, FALSE, sizeof(Collective));

  for (char **name = names; name != NULL && *name != NULL; name++) {
    Collective collective;
    if (!collective_find(*name, &collective, error))
      return NULL;
    g_array_append_val(collectives, collective);
  }
  return names != NULL ? g_steal_pointer(&collectives) : NULL;
}

static gboolean
write_kit(const MeasureOptions *o, GError **error)
{
  char *const usual[] = {o->scenario != NULL ? "all" : USUAL_ALGORITHMS, NULL};
  g_autoptr(GArray) ranks =
      list_of_integers(o->ranks != NULL ? o->ranks : USUAL_RANKS, 2, KIT_RANKS_LIMIT, error);
  g_autoptr(GArray) sizes =
      ranks != NULL ? list_of_sizes(o->size != NULL ? o->size : USUAL_SIZES, error) : NULL;
  g_autoptr(GArray) collectives =
      sizes != NULL ? read_collectives(o->scenario != NULL ? o->scenario : USUAL_SCENARIOS, error)
                    : NULL;
  g_autoptr(AlgorithmList) algorithms =
      collectives != NULL ? algorithm_list_new(o->algorithms != NULL ? o->algorithms : usual, error)
                          : NULL;
  gint64 per_node = 1;

  if (algorithms == NULL ||
      (o->ranks_per_node != NULL &&
       !units_parse_integer(o->ranks_per_node, 1, KIT_RANKS_LIMIT, &per_node, error)))
    return FALSE;

  g_autoptr(GArray) served = kit_collectives_of(algorithms, collectives);
  KitPlan plan = {.collectives = o->scenario == NULL && served->len > 0 ? served : collectives,
                  .algorithms = algorithms,
                  .ranks = ranks,
                  .sizes = sizes,
                  .ranks_per_node = (int) per_node};
  settings_init(&plan.settings);
  return kit_write(&plan, o->output, error);
}

int
command_measure(char *const *arguments, GError **error)
{
  g_auto(MeasureOptions) o = {0};
  const CommandSyntax syntax = {
      .usage =
          "measure --output DIR [--ranks LIST] [--scenario LIST] [--algorithm LIST] [--size LIST]",
      .summary =
          "Writes a folder to copy to a cluster, where it measures what `simulate calibrate` fits.",
      .entries =
          (const GOptionEntry[]){
              OPTION_VALUE("output", 0, &o.output, "DIR", "a new or empty folder"),
              OPTION_VALUE("ranks", 'n', &o.ranks, "LIST", "numbers of ranks [" USUAL_RANKS "]"),
              OPTION_VALUE("ranks-per-node", 0, &o.ranks_per_node, "N",
                           "as the job will place them [1]"),
              OPTION_VALUE("scenario", 0, &o.scenario, "LIST", "collectives [" USUAL_SCENARIOS "]"),
              OPTION_REPEATED(
                  "algorithm", &o.algorithms, "LIST",
                  "names, all, auto or FILE.c [five common ones; with --scenario: all]"),
              OPTION_VALUE("size", 0, &o.size, "LIST", "bytes [seven from 8 B to 2 MiB]"),
              G_OPTION_ENTRY_NULL},
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands != NULL && o.output == NULL)
    error_input(error, "usage: simulate %s", syntax.usage);
  if (operands == NULL || o.output == NULL || !write_kit(&o, error))
    return ERROR_INPUT;
  printf(
      "Copy %s to the cluster, and in it run\n"
      "  sbatch measure.sbatch        or:  make MPICC=mpicc && mpiexec ./measure >times.csv\n"
      "Then bring the folder back, and give its CSV file to `simulate calibrate --measurements`.\n",
      o.output);
  return 0;
}
