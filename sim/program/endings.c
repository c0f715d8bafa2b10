#include "sim/program/endings.h"

#include "sim/base/error.h"
#include "sim/check/source_lines.h"
#include "sim/hosts/spin_loops.h"
#include "sim/mpi/call.h"

#include <signal.h>

#define CALLERS_SHOWN 5
#define NULL_PAGE_SIZE 4096

static void
append_place(GString *text, const char *preposition, Site site)
{
  const SourceLine *line = source_line(site);
  if (line != NULL)
    g_string_append_printf(text, " %s %s:%d", preposition, line->file, line->line);
}

static void
append_time(GString *text, Time time)
{
  g_autofree char *formatted = units_format_time(time);
  g_string_append_printf(text, " after %s of simulated time", formatted);
}

static void
append_note(GString *text, Site site, const char *note)
{
  const SourceLine *line = source_line(site);
  if (line != NULL)
    g_string_append_printf(text, "\n%s:%d: note: %s", line->file, line->line, note);
  else
    g_string_append_printf(text, "\nsimulate: note: %s", note);
}

static GError *
error_of(ErrorCode code, const GString *text)
{
  return g_error_new_literal(FENCEPOST_ERROR, (int) code, text->str);
}

GError *
ending_by_abort(const Process *process, int status, const char *reason)
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "rank %d stopped the run", process->rank);
  append_place(text, "at", process->site);
  append_time(text, transport_now(process->endpoint));
  if (reason != NULL)
    g_string_append_printf(text, ": %s", reason);
  return error_of(status, text);
}

GError *
ending_by_exit(const Process *process, int status, Site site)
{
  const gboolean unfinalized = mpi_phase(process) == PHASE_RUNNING;
  if (status == 0 && !unfinalized)
    return NULL;

  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "rank %d ended with status %d", process->rank, status);
  append_place(text, "at", site);
  append_time(text, transport_now(process->endpoint));
  if (unfinalized)
    g_string_append(text, ", without calling MPI_Finalize");
  return error_of(ERROR_FAILED, text);
}

static void
append_cause(GString *text, const Machine *machine, const Fault *fault)
{
  const int rank = machine_running_rank(machine);

  if (fault->signal == SIGSEGV && rank >= 0 &&
      machine_is_stack_guard(machine, rank, fault->address))
    g_string_append(text, ": stack overflow (the setting stack.size gives each rank more)");
  else if (fault->signal == SIGSEGV && (guintptr) fault->address < NULL_PAGE_SIZE)
    g_string_append(text, ": segmentation fault (a null pointer)");
  else if (fault->signal == SIGSEGV)
    g_string_append(text, ": segmentation fault");
  else if (fault->signal == SIGABRT)
    g_string_append(text, ": aborted");
  else if (fault->signal == SIGFPE)
    g_string_append(text, ": arithmetic fault, such as an integer division by zero");
  else
    g_string_append_printf(text, ": %s", g_strsignal(fault->signal));
}

/* The index of the first frame, from `start` on, that has a line of the user's; else -1. */
static int
next_users_frame(const Fault *fault, int start)
{
  for (int i = start; i < fault->frame_count; i++)
    if (source_is_users(fault->frames[i]) && source_line(fault->frames[i]) != NULL)
      return i;
  return -1;
}

static void
append_callers(GString *text, const Fault *fault, int frame)
{
  const SourceLine *last = source_line(fault->frames[frame]);
  for (int shown = 0; shown < CALLERS_SHOWN;) {
    frame = next_users_frame(fault, frame + 1);
    if (frame < 0)
      return;
    if (source_line(fault->frames[frame]) == last)
      continue;
    last = source_line(fault->frames[frame]);
    append_note(text, fault->frames[frame], "called from here");
    shown++;
  }
}

/* In the library's code, that is, and not in a function of the user's that it called. */
static gboolean
is_in_call(const Process *process, const Fault *fault)
{
  const int frame = next_users_frame(fault, 0);
  return process->library_depth > 0 && (frame < 0 || fault->frames[frame] == process->site);
}

static void
describe_bad_buffer(GString *text, const Machine *machine, const BufferOwner *buffer,
                    const Fault *fault)
{
  g_string_printf(text, "rank %d crashed on the buffer of its %s", buffer->rank, buffer->call.name);
  append_place(text, "at", buffer->call.site);
  append_time(text, machine_now(machine));
  append_cause(text, machine, fault);
  append_note(text, buffer->call.site,
              "this buffer is not valid memory, is too small, or was freed while in use");
}

static void
describe_crash_in_rank(GString *text, const Machine *machine, const Process *process,
                       const Fault *fault)
{
  const int frame = next_users_frame(fault, 0);
  const gboolean in_call = is_in_call(process, fault);

  g_string_printf(text, "rank %d crashed", process->rank);
  if (in_call)
    g_string_append_printf(text, " in %s", process->call);
  /* A smashed stack hides the line, but the last MPI call is some help. */
  if (frame < 0)
    append_place(text, in_call ? "at" : "somewhere past", process->site);
  else
    append_place(text, "at", fault->frames[frame]);
  append_time(text, machine_now(machine));
  append_cause(text, machine, fault);
  if (frame >= 0)
    append_callers(text, fault, frame);
}

static void
describe_crash_in_simulator(GString *text, const Machine *machine, const Fault *fault)
{
  const int frame = next_users_frame(fault, 0);

  g_string_assign(text, frame < 0 ? "the run crashed outside any rank" : "a handler crashed");
  if (frame >= 0)
    append_place(text, "at", fault->frames[frame]);
  append_time(text, machine_now(machine));
  append_cause(text, machine, fault);
  for (int i = 0; frame < 0 && i < MIN(fault->frame_count, CALLERS_SHOWN); i++)
    if (source_line(fault->frames[i]) != NULL)
      append_note(text, fault->frames[i], "the simulator was here");
}

/* The buffer that the library was moving, if the crash came of that. */
static gboolean
find_buffer_at_fault(Checker *checker, const Process *process, const Fault *fault,
                     BufferOwner *buffer)
{
  const gboolean in_library = process == NULL || is_in_call(process, fault);
  const guintptr address = (guintptr) fault->address;

  if (checker == NULL || !in_library || (fault->signal != SIGSEGV && fault->signal != SIGBUS))
    return FALSE;
  /* The CPU gives no address for a fault where no memory can lie. */
  return fault->address == FAULT_ADDRESS_WILD
             ? checker_find_buffer(checker, (guintptr) 1 << 47, UINTPTR_MAX, buffer)
             : checker_find_buffer(checker, address, address + 1, buffer);
}

GError *
ending_by_crash(const Machine *machine, Checker *checker, const Process *process,
                const Fault *fault)
{
  g_autoptr(GString) text = g_string_new(NULL);
  BufferOwner buffer;

  if (find_buffer_at_fault(checker, process, fault, &buffer))
    describe_bad_buffer(text, machine, &buffer, fault);
  else if (process != NULL)
    describe_crash_in_rank(text, machine, process, fault);
  else
    describe_crash_in_simulator(text, machine, fault);
  return error_of(ERROR_FAILED, text);
}

Standing *
ending_standings(const Machine *machine, int ranks)
{
  static const StandingKind kinds[] = {[RANK_RUNNING] = STANDING_RUNNING,
                                       [RANK_BLOCKED] = STANDING_BLOCKED,
                                       [RANK_SPINNING] = STANDING_SPINNING,
                                       [RANK_ENDED] = STANDING_ENDED};
  Standing *standings = g_new(Standing, ranks);
  for (int rank = 0; rank < ranks; rank++) {
    const RankState state = machine_rank_state(machine, rank);
    const gboolean spins = state.activity != RANK_ENDED && machine_is_repeating(machine, rank);
    standings[rank] = (Standing){spins ? STANDING_SPINNING : kinds[state.activity], state.call};
  }
  return standings;
}

GError *
ending_by_interrupt(const Machine *machine, int ranks, const Fault *fault)
{
  g_autofree Standing *standings = ending_standings(machine, ranks);
  const int running = machine_running_rank(machine);
  const int frame = next_users_frame(fault, 0);
  if (running >= 0 && frame >= 0)
    standings[running] =
        (Standing){STANDING_RUNNING, {.name = "its own code", .site = fault->frames[frame]}};

  g_autoptr(GArray) parties = standings_describe(standings, ranks);
  g_autoptr(GString) text = g_string_new("interrupted");
  append_time(text, machine_now(machine));
  for (guint i = 0; i < parties->len; i++) {
    const Party *party = &g_array_index(parties, Party, i);
    append_note(text, party->site, party->text);
  }
  return error_of(ERROR_FAILED, text);
}
