#include "sim/program/program.h"

#include "sim/base/error.h"
#include "sim/program/accesses.h"
#include "sim/program/compiler.h"
#include "sim/program/libc/cxx_state.h"
#include "sim/program/libc/exit.h"
#include "sim/program/libc/openmp.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/libc/streams.h"
#include "sim/program/rma_polling.h"
#include "sim/program/spin.h"

#include <errno.h>

#define MAPPING_LIMIT_FILE "/proc/sys/vm/max_map_count"
#define SPARE_MAPPINGS 2000 /* the simulator's own, and large allocations */
#define MAPPINGS_PER_STACK 2
#define BYTES_PER_RANK (64 * 1024) /* the top of its stack, and its MPI state */

struct Program {
  char *path;
  Image *image;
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

static gboolean
mentions(GBytes *source, const char *word)
{
  gsize size;
  const void *text = g_bytes_get_data(source, &size);
  return size > 0 && memmem(text, size, word, strlen(word)) != NULL;
}

/* A loop that spins on memory ends only if we see its loads, whatever is being checked. */
static gboolean
needs_instrumenting(GBytes *source, const ProgramOptions *options)
{
  const gboolean may_spin = mentions(source, "volatile") || mentions(source, "atomic");
  return options->check_memory || (may_spin && !options->measures_compute);
}

static Image *
open_image(const char *path, const ProgramOptions *options, GError **error)
{
  g_autoptr(GBytes) file = read_file(path, error);
  if (file == NULL)
    return NULL;
  g_autoptr(GBytes) built = program_is_source(path)
                                ? compile_program(path, needs_instrumenting(file, options), error)
                                : g_bytes_ref(file);
  return built != NULL ? image_new(built, path, replacement_find, error) : NULL;
}

Program *
program_open(const char *path, const ProgramOptions *options, GError **error)
{
  g_autoptr(Image) image = open_image(path, options, error);
  if (image == NULL)
    return NULL;
  if (options->check_memory && !image_is_instrumented(image)) {
    error_input(error,
                "--check memory cannot see the loads and stores of %s; build it with "
                "`simulate-cc --check-memory`, or use --check calls",
                path);
    return NULL;
  }
  if (options->measures_compute && image_is_instrumented(image))
    g_printerr("simulate: warning: %s is instrumented for --check memory, so compute=measured "
               "finds it several times slower than it is\n",
               path);

  Program *program = g_new(Program, 1);
  *program = (Program){g_strdup(path), g_steal_pointer(&image)};
  return program;
}

void
program_free(Program *program)
{
  image_free(program->image);
  g_free(program->path);
  g_free(program);
}

gboolean
program_admit(const Program *program, int ranks, guint64 *memory, GError **error)
{
  g_autofree char *limit = NULL;
  *memory = (guint64) ranks * (image_bytes(program->image) + BYTES_PER_RANK);
  if (!g_file_get_contents(MAPPING_LIMIT_FILE, &limit, NULL, NULL))
    return TRUE;

  const int per_rank = image_mappings(program->image) + MAPPINGS_PER_STACK;
  const gint64 most = (g_ascii_strtoll(limit, NULL, 10) - SPARE_MAPPINGS) / per_rank;
  if (ranks > most)
    return error_input(error,
                       "at most %" G_GINT64_FORMAT " ranks of %s can be loaded, not %d: each takes "
                       "%d memory mappings, and the system's vm.max_map_count is %s",
                       most, program->path, ranks, per_rank, g_strchomp(limit));
  return TRUE;
}

static int
run_rank(Process *process, G_GNUC_UNUSED gpointer unused)
{
  rank_of(process)->stack_top = (guintptr) __builtin_frame_address(0);
  if (job_checker(rank_of(process)->job) != NULL)
    checker_follow_program(job_checker(rank_of(process)->job), process, __builtin_frame_address(0));
  errno = 0;
  rank_run_to_exit(rank_of(process));
}

static void
on_switch(Process *process)
{
  Rank *rank = rank_of(process);
  rank_set_current(rank);
  streams_switch_to(rank);
  openmp_switch_to(rank);
  cxx_state_switch_to(rank_part(rank, PART_CXX, cxx_state_size, NULL));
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
    accesses_attach(rank);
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
  g_autofree ImageCopy *copies = image_load(program->image, config->ranks, error);
  if (copies == NULL)
    return FALSE;

  if (config->settings->compute == COMPUTE_MEASURED)
    job_measure_compute(job);
  job_on_switch(job, on_switch);
  job_before_calls(job, rma_polling_note_call);
  rma_polling_begin(config->events, config->settings);
  if (!job_spawn(job, config->settings->stack_size, run_rank, NULL, error))
    return FALSE;

  if (image_is_instrumented(program->image))
    spins_begin(config->events);
  const gboolean succeeded = run_ranks(program, job, copies, error);
  spins_end();
  if (succeeded && machine_has_hurried(job_machine(job)))
    g_printerr(
        "simulate: warning: a rank spun for so long that its later polls took %d us each, so "
        "a loop that counts or times them is off; raise spin.limit for that\n",
        (int) (HURRIED_POLL / TIME_US));
  if (succeeded && rma_polling_has_hurried())
    g_printerr("simulate: warning: a rank polled a window for so long that its later polls were "
               "spread out, so the count of messages is low; raise spin.limit for that\n");
  return succeeded;
}
