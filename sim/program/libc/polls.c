/* The MPI calls that a waiting loop makes by the million, taken past the library where their answer
 * is known: a poll that found nothing finds nothing again while the machine is still. They take the
 * same simulated time either way, and within it the rank runs ahead of the others. */
#include "sim/base/event_repeats.h"
#include "sim/program/compute.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/loops.h"
#include "sim/program/run_ahead.h"
#include "sim/program/spin.h"

#include <mpi.h>

#define REMEMBERED_POLLS 4

typedef struct {
  Site site;
  gconstpointer handle;
  int source, tag;
} Question;

typedef struct {
  Question question;
  guint64 stillness; /* 0 if the answer is no longer known */
} Answer;

typedef struct {
  Answer answers[REMEMBERED_POLLS];
  guint next;
  guint64 stillness; /* as the rank last began to run ahead */
  Time poll_time;
  /* The library's record of the last call that we passed on. Any other may change an answer. */
  const char *call;
  Site site;
} Polls;

/* NULL for a callback or a thread, whose calls are only passed on. */
static Rank *
calling_rank(void)
{
  Rank *rank = rank_current();
  return process_running != NULL && rank_is_in_program(rank) ? rank : NULL;
}

/* Just before a call is passed on, so that it is known by the program's line and not by ours. */
static void
forward(Site site)
{
  if (process_running != NULL)
    process_running->wrapped_site = site;
}

static Polls *
polls_of(Rank *rank)
{
  Polls *polls = rank_part(rank, PART_POLLS, sizeof *polls, NULL);

  if (polls->site != rank->process->site || polls->call != rank->process->call)
    *polls = (Polls){.call = rank->process->call, .site = rank->process->site};
  return polls;
}

static Answer *
find_answer(Polls *polls, const Question *question)
{
  for (Answer *answer = polls->answers; answer < polls->answers + REMEMBERED_POLLS; answer++)
    if (memcmp(&answer->question, question, sizeof *question) == 0)
      return answer;
  return NULL;
}

static gboolean
is_still(Polls *polls, Endpoint *endpoint)
{
  polls->stillness = machine_stillness(endpoint);
  polls->poll_time = machine_poll_time(endpoint);
  return polls->stillness != 0;
}

/* Ranks that share memory must see each other's stores in time. */
static Time
room_ahead(Endpoint *endpoint)
{
  return machine_still_for(endpoint, !spins_have_windows());
}

/* Pauses, and runs ahead anew if the answer is still known. */
static gboolean
begin_to_poll_again(Rank *rank, Polls *polls, const Answer *answer, Site site)
{
  Endpoint *endpoint = rank->process->endpoint;

  rank_pause(rank);
  const gboolean is_known = is_still(polls, endpoint) && answer != NULL &&
                            answer->stillness == polls->stillness &&
                            room_ahead(endpoint) > polls->poll_time;
  if (is_known) {
    loop_visit(rank, site, TRUE); /* which may skip turns, but never the last */
    const Time room = room_ahead(endpoint);
    run_ahead_begin(rank, MAX(room, 1));
    run_ahead.owed = polls->poll_time;
  }
  rank_resume(rank);
  return is_known;
}

/* If it cannot, the library is to be called next. */
static gboolean
poll_again(Rank *rank, const Question *question, gboolean is_pending)
{
  Polls *polls = polls_of(rank);
  const Answer *answer = find_answer(polls, question);
  const Time work = compute_uncharged(rank->process);

  if (answer != NULL && answer->stillness == polls->stillness &&
      run_ahead.calls < run_ahead.most_calls && run_ahead_extend(work, polls->poll_time)) {
    run_ahead.calls++;
    run_ahead_note_poll(work, is_pending);
    return TRUE;
  }
  if (!begin_to_poll_again(rank, polls, answer, question->site))
    return FALSE;
  run_ahead_note_poll(0, is_pending);
  return TRUE;
}

static void
remember(Rank *rank, const Question *question, gboolean was_in_vain)
{
  Polls *polls = rank_part(rank, PART_POLLS, sizeof *polls, NULL);
  Answer *answer = find_answer(polls, question);

  polls->call = rank->process->call;
  polls->site = rank->process->site;
  /* An observer can be told only that the latest call is repeated. */
  if (!was_in_vain || events_wanted(rank->process->endpoint->events, EVENT_REPEATS))
    memset(polls->answers, 0, sizeof polls->answers);
  if (was_in_vain)
    *(answer != NULL ? answer : &polls->answers[polls->next++ % REMEMBERED_POLLS]) =
        (Answer){*question, polls->stillness};
}

static int
rank_iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
  const Question question = {__builtin_return_address(0), comm, source, tag};
  Rank *rank = calling_rank();

  if (rank != NULL && flag != NULL && poll_again(rank, &question, FALSE)) {
    *flag = FALSE;
    return MPI_SUCCESS;
  }
  forward(question.site);
  const int error = PMPI_Iprobe(source, tag, comm, flag, status);
  if (rank != NULL)
    remember(rank, &question, error == MPI_SUCCESS && flag != NULL && !*flag);
  return error;
}

static int
rank_test(MPI_Request *request, int *flag, MPI_Status *status)
{
  Rank *rank = request != NULL && flag != NULL ? calling_rank() : NULL;
  const Question question = {__builtin_return_address(0), rank != NULL ? *request : NULL,
                             .tag = status == MPI_STATUS_IGNORE};
  const gboolean is_null = question.handle == MPI_REQUEST_NULL;

  if (rank != NULL && poll_again(rank, &question, !is_null)) {
    *flag = is_null;
    return MPI_SUCCESS;
  }
  forward(question.site);
  const int error = PMPI_Test(request, flag, status);
  if (rank != NULL)
    remember(rank, &question,
             error == MPI_SUCCESS && (is_null ? status == MPI_STATUS_IGNORE : !*flag));
  return error;
}

/* Just after time has passed. Measured work cannot be added up on the way. */
static void
go_ahead(Rank *rank)
{
  Endpoint *endpoint = rank->process->endpoint;

  if (compute_uncharged(rank->process) == 0 && is_still(polls_of(rank), endpoint))
    run_ahead_begin(rank, room_ahead(endpoint));
}

static double
rank_wtime(void)
{
  Rank *rank = calling_rank();

  if (rank == NULL) {
    forward(__builtin_return_address(0));
    return PMPI_Wtime();
  }
  const Time cost = rank->process->settings->host_poll;
  const Time work = compute_uncharged(rank->process);

  if (run_ahead_extend(work, cost)) {
    run_ahead.polls.clocks++;
    return time_to_seconds(run_ahead.start + run_ahead.owed + work);
  }
  rank_look_at_clock(rank);
  go_ahead(rank);
  return time_to_seconds(transport_now(rank->process->endpoint));
}

static int
rank_compute(double seconds)
{
  Rank *rank = calling_rank();

  if (rank == NULL || !(seconds > 0 && seconds < 1)) {
    forward(__builtin_return_address(0));
    return PMPIX_Compute(seconds);
  }
  const Time duration = time_from_seconds(seconds);
  if (!run_ahead_extend(compute_uncharged(rank->process), duration)) {
    rank_pass_time(rank, duration);
    go_ahead(rank);
  }
  return MPI_SUCCESS;
}

const Replacement poll_replacements[] = {
    REPLACE("MPI_Iprobe", rank_iprobe),
    REPLACE("MPI_Test", rank_test),
    REPLACE("MPI_Wtime", rank_wtime),
    REPLACE("MPIX_Compute", rank_compute),
    {0},
};
