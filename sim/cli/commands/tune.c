/* `simulate tune`: race a library's algorithms, and write its tuning file. */
#include "scenarios/collectives/collectives.h"
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/base/text_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/cli/simulate_options.h"
#include "sim/cli/summary/tuning_report.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/input/value_list.h"
#include "sim/study/messages.h"
#include "sim/study/tuning/contenders.h"
#include "sim/study/tuning/library_file.h"
#include "sim/study/tuning/shard_file.h"
#include "sim/study/tuning/tournament.h"
#include "sim/study/workers/workers.h"
#include "tools/plot/chart/chart.h"

#define DEFAULT_MARGIN "5"

typedef struct {
  Options sweep;
  char *library, *base, *margin;
  gboolean commutative;
} TuneOptions;

static void
tune_options_clear(TuneOptions *options)
{
  options_clear(&options->sweep);
  g_free(options->library);
  g_free(options->base);
  g_free(options->margin);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuneOptions, tune_options_clear)

static gboolean
parse(TuneOptions *own, char *const *arguments, GError **error)
{
  Options *o = &own->sweep;
  const GOptionEntry entries[] = {
      OPTION_VALUE("library", 0, &own->library, "NAME", "mpich or openmpi"),
      OPTION_VALUE("output", 0, &o->output, "FILE", "the library's tuning file"),
      OPTION_VALUE("platform", 0, &o->platform, "PLATFORM", "a SimGrid XML file, or a shape"),
      OPTION_VALUE("scenario", 0, &o->scenario, "LIST",
                   "collectives [barrier,bcast,reduce,allreduce,allgather,alltoall]"),
      OPTION_VALUE("ranks", 'n', &o->ranks, "LIST", "numbers of ranks [4,6,8,12,16... up to 256]"),
      OPTION_VALUE("ranks-per-node", 0, &o->ranks_per_node, "LIST", "ranks on each host [1]"),
      OPTION_VALUE("size", 0, &o->size, "LIST", "the call's count in bytes [8:4MiB]"),
      OPTION_REPEATED("algorithm", &o->algorithms, "LIST",
                      "race only these, by the library's names"),
      OPTION_VALUE("margin", 0, &own->margin, "PERCENT",
                   "how much less time than the default a winner must take [" DEFAULT_MARGIN "]"),
      OPTION_FLAG("commutative", &own->commutative, "for Open MPI: every op of the programs is"),
      OPTION_VALUE("base", 0, &own->base, "FILE", "for another MPICH than 4.0.2: its generic.json"),
      OPTION_VALUE("placement", 0, &o->placement, "POLICY",
                   "block, cyclic, random or a host file [block]"),
      OPTION_VALUE("root", 0, &o->root, "RANK", "the root of a collective that has one [0]"),
      OPTION_VALUE("progress", 0, &o->progress, "MODEL", "polling, thread or offload [polling]"),
      OPTION_VALUE("network", 0, &o->network, "MODEL", "the network model [fifo]"),
      OPTION_REPEATED("set", &o->sets, "NAME=VALUE", "a setting; see `simulate list settings`"),
      OPTION_REPEATED("settings", &o->settings_files, "FILE.ini", "settings from a file"),
      OPTION_VALUE("seed", 0, &o->seed, "N", "perturb timing and order as far as MPI allows"),
      OPTION_FLAG("no-data", &o->no_data, "always so: no payload is moved"),
      OPTION_VALUE("compute", 0, &o->compute, "0", "always so: the time is that of the call alone"),
      OPTION_VALUE("plot", 0, &o->plot, "FILE", "a map of the winners"),
      OPTION_VALUE("jobs", 0, &o->jobs, "N", "races at once [the number of cores]"),
      OPTION_VALUE("shard", 0, &o->shard, "I/N", "do only share I of N, for `simulate merge`"),
      OPTION_FLAG("resume", &o->resume,
                  "keep the races that an unfinished command left for --output"),
      G_OPTION_ENTRY_NULL};
  const CommandSyntax syntax = {
      .usage = "tune --platform PLATFORM --library mpich|openmpi --output FILE [options]",
      .summary = "Races the collective algorithms that a real MPI library has, and writes the file "
                 "that makes\nit choose the winners.",
      .entries = entries};
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return FALSE;
  if (o->compute != NULL && !g_str_equal(o->compute, "0"))
    return error_input(error, "tuning is for the time of the call alone; leave out --compute");
  return (own->library != NULL && o->output != NULL) ||
         error_input(error, "usage: simulate %s", syntax.usage);
}

static gboolean
read_base(Tuning *tuning, const char *path, GError **error)
{
  if (!tuning_is_for_mpich(tuning))
    return error_input(error, "--base is for MPICH, whose file replaces all its rules");
  g_autofree char *text =
      output_file_spare(path, error) ? text_file_read(path, TUNING_FILE_LIMIT, error) : NULL;
  tuning->base = text != NULL ? key_tree_parse(text, path, error) : NULL;
  return tuning->base != NULL;
}

static gboolean
read_tuning(Tuning *tuning, const TuneOptions *options, GError **error)
{
  g_autofree char *margin = g_strdup(options->margin != NULL ? options->margin : DEFAULT_MARGIN);

  tuning->library = library_named(options->library);
  if (tuning->library == NULL)
    return error_unknown_name(error, "library", options->library,
                              (const char *const[]){"mpich", "openmpi", NULL});
  if (g_str_has_suffix(margin, "%"))
    margin[strlen(margin) - 1] = '\0';
  if (!units_parse_real(margin, 0, 100, &tuning->margin, error)) {
    g_prefix_error(error, "--margin: ");
    return FALSE;
  }
  tuning->margin /= 100;
  tuning->commutative = options->commutative;
  if (options->commutative && tuning_is_for_mpich(tuning))
    say_note("--commutative has no effect on MPICH, whose file tells ops apart");
  tuning->platform =
      g_strdup(options->sweep.platform != NULL ? options->sweep.platform : "LogGOPS");
  return options->base == NULL || read_base(tuning, options->base, error);
}

static gboolean
check_algorithm(const Tuning *tuning, const RaceGrid *grid, const char *name, GError **error)
{
  g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (guint i = 0; i < grid->sweeps->len; i++) {
    const CollForm call =
        collective_scenario_call(((const Sweep *) grid->sweeps->pdata[i])->scenario);
    for (const LibraryAlgorithm *each = NULL; (each = library_next(tuning->library, call, each));) {
      if (each->offer != OFFER_RACED)
        continue;
      if (algorithm_is_called(each, name))
        return TRUE;
      if (!g_ptr_array_find_with_equal_func(known, each->name, g_str_equal, NULL))
        g_ptr_array_add(known, (gpointer) each->name);
    }
  }
  g_autofree char *list = g_strjoinv(", ", (char **) known->pdata);
  return error_input(error, "--algorithm: for these calls %s has %s, but no '%s'",
                     tuning->library->title, list, name);
}

/* Leaves `names` NULL for all. */
static gboolean
read_algorithms(const Tuning *tuning, const RaceGrid *grid, char **lists, GStrv *names,
                GError **error)
{
  g_autofree char *list = lists != NULL ? g_strjoinv(",", lists) : g_strdup("all");

  if (g_ascii_strcasecmp(list, "all") == 0)
    return TRUE;
  *names = list_of_names(list, error);
  for (char **name = *names; name != NULL && *name != NULL; name++)
    if (!check_algorithm(tuning, grid, *name, error))
      return FALSE;
  return *names != NULL;
}

static gboolean
check_outputs(const Options *options, GError **error)
{
  if (g_str_equal(options->output, "-"))
    return error_input(error, "--output must be a file, for the library to load");
  if (options->plot != NULL && options->shard != NULL)
    return error_input(error,
                       "a shard has only a part of the map; give --plot to `simulate merge`");
  if (g_strcmp0(options->plot, options->output) == 0)
    return error_input(error, "'%s' would be written twice", options->output);
  return output_file_check(options->output, error) &&
         (options->plot == NULL || chart_check_path(options->plot, error));
}

static gboolean
deliver(const Tuning *tuning, const char *output, const char *plot, GError **error)
{
  g_autofree char *text = library_file_text(tuning);

  if (!output_file_write(output, text, -1, error))
    return FALSE;
  tuning_report_print(tuning, output);
  return plot == NULL || tuning_report_draw(tuning, plot, error);
}

static gboolean
deliver_shard(const Tuning *tuning, const char *output, GError **error)
{
  g_autofree char *text = shard_file_text(tuning);

  if (!output_file_write(output, text, -1, error))
    return FALSE;
  say_note("%s is one shard; `simulate merge` makes the library's file of them all", output);
  return TRUE;
}

static int
tune(Tuning *tuning, const Options *options, GError **error)
{
  g_autoptr(RaceGrid) grid = grid_new(tuning, options, error);
  g_auto(GStrv) names = NULL;
  int jobs = 0;

  if (grid == NULL || !workers_parse_jobs(options->jobs, &jobs, error) ||
      !read_algorithms(tuning, grid, options->algorithms, &names, error))
    return ERROR_INPUT;
  g_autoptr(Journal) journal = tournament_open(tuning, grid, options, error);
  const int signal =
      journal != NULL ? tournament_run(tuning, grid, names, jobs, journal, error) : -1;
  if (signal < 0)
    return ERROR_INPUT;
  if (signal > 0) {
    say_error("interrupted, with %u races finished; add --resume to go on", tuning->results->len);
    return EXIT_STATUS_OF_SIGNAL(signal);
  }
  if (options->shard != NULL ? !deliver_shard(tuning, options->output, error)
                             : !deliver(tuning, options->output, options->plot, error))
    return ERROR_INPUT;
  journal_discard(journal);
  return 0;
}

int
command_tune(char *const *arguments, GError **error)
{
  g_auto(TuneOptions) options = {0};
  g_autoptr(Tuning) tuning = tuning_new();

  if (!parse(&options, arguments, error) || !check_outputs(&options.sweep, error) ||
      !read_tuning(tuning, &options, error))
    return ERROR_INPUT;
  return tune(tuning, &options.sweep, error);
}

int
command_merge_tuning(char *const *paths, const char *output, const char *plot, GError **error)
{
  if (!check_outputs(&(Options){.output = (char *) output, .plot = (char *) plot}, error))
    return ERROR_INPUT;
  for (char *const *path = paths; *path != NULL; path++)
    if (!output_file_spare(*path, error))
      return ERROR_INPUT;
  g_autoptr(Tuning) tuning = shard_files_merge(paths, error);
  return tuning != NULL && deliver(tuning, output, plot, error) ? 0 : ERROR_INPUT;
}
