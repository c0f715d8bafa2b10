#include "sim/program/program.h"

#include "sim/base/error.h"
#include "sim/base/warning.h"
#include "sim/hosts/spin_loops.h"
#include "sim/program/accesses.h"
#include "sim/program/compiler.h"
#include "sim/program/compute.h"
#include "sim/program/libc/cxx_state.h"
#include "sim/program/libc/exit.h"
#include "sim/program/libc/openmp.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/libc/streams.h"
#include "sim/program/loops.h"
#include "sim/program/side_effects.h"
#include "sim/program/spin.h"

#include <errno.h>

#define MAPPING_LIMIT_FILE "/proc/sys/vm/max_map_count"
#define SPARE_MAPPINGS 2000 /* the simulator's own, and large allocations */
#define MAPPINGS_PER_STACK 2
#define BYTES_PER_RANK (64 * 1024) /* the top of its stack, and its MPI state */

struct Program {
  char *path;
  Image *image;
  Image *uninstrumented; /* of a source file that some run measures; else NULL */
};

gboolean
program_is_source(const char *path)
{
  static const char *const suffixes[] = {".c", ".C", ".cc", ".cpp", ".cxx", NULL};
  const char *suffix = strrchr(path, '.');
  return suffix != NULL && g_strv_contains(suffixes, suffix);
}

static GBytes *
read_file(const char *path, GError **error)
{
  g_autoptr(GError) cause = NULL;
  g_autoptr(GMappedFile) file = NULL;

  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    error_input(error, "cannot read %s: %s", path, g_strerror(ENOENT));
  else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    error_input(error, "%s is not a file", path);
  else if ((file = g_mapped_file_new(path, FALSE, &cause)) == NULL)
    error_input(error, "%s", cause->message);
  return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

static Image *
open_image(const char *path, Instrumentation instrumentation, GError **error)
{
  g_autoptr(GBytes) file = program_is_source(path) ? compile_program(path, instrumentation, error)
                                                   : read_file(path, error);
  return file != NULL ? image_new(file, path, replacement_find, error) : NULL;
}

/* A source file is instrumented in full whatever is checked, so that checking changes no time. */
Program *
program_open(const char *path, const ProgramOptions *options, GError **error)
{
  g_autoptr(Program) program = g_new0(Program, 1);

  program->path = g_strdup(path);
  if ((program->image = open_image(path, INSTRUMENT_ACCESSES, error)) == NULL)
    return NULL;
  if (options->check_memory && !image_traits(program->image).reports_accesses) {
    error_input(error,
                "--check memory cannot see the loads and stores of %s; build it with "
                "`simulate-cc --check-memory`, or use --check calls",
                path);
    return NULL;
  }
  if (options->measures_compute && !options->check_memory && program_is_source(path) &&
      (program->uninstrumented = open_image(path, INSTRUMENT_NOTHING, error)) == NULL)
    return NULL;
  return g_steal_pointer(&program);
}

void
program_free(Program *program)
{
  g_clear_pointer(&program->uninstrumented, image_free);
  g_clear_pointer(&program->image, image_free);
  g_free(program->path);
  g_free(program);
}

int
program_compute_model(const Program *program, const Settings *settings, gboolean repeats)
{
  if (settings->compute != COMPUTE_AUTO)
    return settings->compute;
  if (image_imports(program->image, "MPIX_Compute") ||
      image_imports(program->image, "PMPIX_Compute"))
    return COMPUTE_DECLARED;
  if (image_traits(program->image).counts_work)
    return COMPUTE_COUNTED;
  return repeats ? COMPUTE_DECLARED : COMPUTE_MEASURED;
}

gboolean
program_is_unoptimised(const Program *program)
{
  return image_traits(program->image).is_unoptimised;
}

gboolean
program_admit(const Program *program, const Settings *settings, int ranks, guint64 *memory,
              GError **error)
{
  const Footprint footprint = loader_footprint(image_libraries(program->image));
  g_autofree char *limit = NULL;

  if (settings->compute == COMPUTE_COUNTED && !image_traits(program->image).counts_work)
    return error_input(error,
                       "compute=counted cannot count the work of %s; build it with "
                       "`simulate-cc --count-work`",
                       program->path);
  *memory = (guint64) ranks * (footprint.bytes + BYTES_PER_RANK);
  if (!g_file_get_contents(MAPPING_LIMIT_FILE, &limit, NULL, NULL))
    return TRUE;

  const int per_rank = footprint.mappings + MAPPINGS_PER_STACK;
  const gint64 most = (g_ascii_strtoll(limit, NULL, 10) - SPARE_MAPPINGS) / per_rank;
  if (ranks > most)
    return error_input(error,
                       "at most %" G_GINT64_FORMAT " ranks of %s can be loaded, not %d: each takes "
                       "%d memory mappings, and the system's vm.max_map_count is %s",
                       most, program->path, ranks, per_rank, g_strchomp(limit));
  return TRUE;
}

static void
warn_of_compute(const Program *program, const Image *image, int model, const MachineConfig *config)
{
  const ImageTraits traits = image_traits(image);
  const GPtrArray *files = image_libraries(image)->copied;

  if (model == COMPUTE_MEASURED && (traits.counts_work || traits.reports_accesses))
    events_warn(config->events, "compute",
                "%s is instrumented, so compute=measured finds it several times slower than it is",
                program->path);
  if (model == COMPUTE_DECLARED &&
      program_compute_model(program, config->settings, FALSE) == COMPUTE_MEASURED)
    events_warn(
        config->events, "compute",
        "the computation of %s takes no time, since measuring it would not repeat; build it "
        "with `simulate-cc --count-work`",
        program->path);
  for (guint i = 0; model == COMPUTE_COUNTED && i < files->len; i++) {
    const ObjectFile *file = files->pdata[i];
    if (file->block_lengths == NULL)
      events_warn(config->events, "compute",
                  "the computation in %s takes no time; build it with `simulate-cc --count-work`, "
                  "or set compute=measured",
                  file->name);
  }
}

static void
warn_of_shared_libraries(const Image *image, EventStream *events)
{
  const GPtrArray *paths = image_libraries(image)->shared;

  for (guint i = 0; i < paths->len; i++)
    events_warn(events, "shared-globals",
                "all ranks share the globals of %s: a library with static thread-local storage "
                "cannot be copied, nor can those that it needs",
                (const char *) paths->pdata[i]);
}

static void
connect_hooks(Rank *rank)
{
  ProgramHooks *hooks = rank->copy.hooks;

  if (hooks == NULL)
    return;
  accesses_attach(rank);
  hooks->store_count = machine_store_count(job_machine(rank->job));
  hooks->stack_top = rank->stack_top;
  hooks->stack_size = rank->process->settings->stack_size;
  image_copy_spread_hooks(&rank->copy);
}

static int
run_rank(Process *process, G_GNUC_UNUSED gpointer unused)
{
  Rank *rank = rank_of(process);

  rank->stack_top = (guintptr) __builtin_frame_address(0);
  connect_hooks(rank);
  if (job_checker(rank->job) != NULL)
    checker_follow_program(job_checker(rank->job), process, __builtin_frame_address(0));
  errno = 0;
  rank_resume(rank);
  rank_run_to_exit(rank);
}

static void
on_switch(Process *process)
{
  Rank *rank = rank_of(process);
  rank_set_current(rank);
  streams_switch_to(rank);
  openmp_switch_to(rank);
}

static void
on_switch_with_cxx(Process *process)
{
  on_switch(process);
  cxx_state_switch_to(rank_part(rank_of(process), PART_CXX, cxx_state_size, NULL));
}

/* Switching the C++ library's state would be half the cost of a poll. */
static gboolean
may_use_cxx(const Image *image)
{
  g_autofree const char **names = image_list_imports(image);

  for (const char **name = names; *name != NULL; name++)
    if (g_str_has_prefix(*name, "_Z") || g_str_has_prefix(*name, "__gxx_"))
      return TRUE;
  return image_imports(image, "dlopen") || image_libraries(image)->shared->len > 0;
}

/* For the length of the run, libc serves the ranks and not the simulator. */
static gboolean
run_ranks(const Program *program, Job *job, const ImageCopy *copies, GError **error)
{
  const MachineConfig *config = job_config(job);
  g_autofree char *name = g_path_get_basename(program->path);
  char *own_path = program_invocation_name;
  char *own_name = program_invocation_short_name;

  program_invocation_name = program->path;
  program_invocation_short_name = name;
  streams_begin();
  cxx_state_begin();
  openmp_begin();
  exits_catch(TRUE);
  for (int i = 0; i < config->ranks; i++) {
    Rank *rank = rank_new(job, job_process(job, i), &copies[i]);
    streams_attach(rank);
  }
  on_switch(job_process(job, 0));

  const gboolean succeeded = job_run(job, error);

  for (int i = 0; i < config->ranks; i++)
    streams_flush(rank_of(job_process(job, i)));
  exits_catch(FALSE);
  cxx_state_end();
  streams_end();
  program_invocation_name = own_path;
  program_invocation_short_name = own_name;
  return succeeded;
}

gboolean
program_run(const Program *program, Job *job, GError **error)
{
  const MachineConfig *config = job_config(job);
  const int model =
      program_compute_model(program, config->settings, config->seeded || config->chooser != NULL);
  const Image *image = model == COMPUTE_MEASURED && program->uninstrumented != NULL
                           ? program->uninstrumented
                           : program->image;
  g_autofree ImageCopy *copies = image_load(image, config->ranks, &compute_counter, error);
  if (copies == NULL)
    return FALSE;

  warn_of_compute(program, image, model, config);
  if (config->ranks > 1)
    warn_of_shared_libraries(image, config->events);
  compute_begin(job, model);
  job_on_switch(job, may_use_cxx(image) ? on_switch_with_cxx : on_switch);
  /* Of a built program, we cannot know that every part is instrumented. */
  loops_begin(job, program_is_source(program->path) && model != COMPUTE_MEASURED &&
                       side_effects_are_seen(image));
  if (!job_spawn(job, config->settings->stack_size, run_rank, NULL, error))
    return FALSE;

  spins_begin(config->events, model,
              image_traits(image).counts_work || image_traits(image).reports_accesses);
  const gboolean succeeded = run_ranks(program, job, copies, error);
  spins_end();
  loops_end();
  return succeeded;
}
