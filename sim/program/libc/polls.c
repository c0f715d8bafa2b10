/* The MPI calls that a waiting loop makes by the million, taken past the library where their answer
 * is known: a poll that found nothing finds nothing again while the machine is still. They take the
 * same simulated time either way. */
#include "sim/hosts/spin_loops.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/loops.h"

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

/* If it cannot, the library is to be called next, and `*stillness` is for remember(). */
static gboolean
poll_again(Rank *rank, const Question *question, PollKind kind, guint64 *stillness)
{
  Endpoint *endpoint = rank->process->endpoint;
  const Answer *answer = find_answer(polls_of(rank), question);

  rank_pause(rank);
  *stillness = machine_stillness(endpoint);
  const gboolean is_known = answer != NULL && *stillness != 0 && answer->stillness == *stillness &&
                            machine_stays_still_for_poll(endpoint);
  if (is_known) {
    loop_visit(rank, question->site, TRUE);
    machine_poll_in_vain(endpoint, kind);
  }
  rank_resume(rank);
  return is_known;
}

static void
remember(Rank *rank, const Question *question, guint64 stillness, gboolean was_in_vain)
{
  Polls *polls = rank_part(rank, PART_POLLS, sizeof *polls, NULL);
  Answer *answer = find_answer(polls, question);

  polls->call = rank->process->call;
  polls->site = rank->process->site;
  if (!was_in_vain)
    memset(polls->answers, 0, sizeof polls->answers);
  else
    *(answer != NULL ? answer : &polls->answers[polls->next++ % REMEMBERED_POLLS]) =
        (Answer){*question, stillness};
}

static int
rank_iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
  const Question question = {__builtin_return_address(0), comm, source, tag};
  Rank *rank = calling_rank();
  guint64 stillness = 0;

  if (rank != NULL && flag != NULL && poll_again(rank, &question, POLL_BOUNDED, &stillness)) {
    *flag = FALSE;
    return MPI_SUCCESS;
  }
  forward(question.site);
  const int error = PMPI_Iprobe(source, tag, comm, flag, status);
  if (rank != NULL)
    remember(rank, &question, stillness, error == MPI_SUCCESS && flag != NULL && !*flag);
  return error;
}

static int
rank_test(MPI_Request *request, int *flag, MPI_Status *status)
{
  Rank *rank = request != NULL && flag != NULL ? calling_rank() : NULL;
  const Question question = {__builtin_return_address(0), rank != NULL ? *request : NULL,
                             .tag = status == MPI_STATUS_IGNORE};
  const gboolean is_null = question.handle == MPI_REQUEST_NULL;
  guint64 stillness = 0;

  if (rank != NULL && poll_again(rank, &question, is_null ? POLL_BOUNDED : POLL_TEST, &stillness)) {
    *flag = is_null;
    return MPI_SUCCESS;
  }
  forward(question.site);
  const int error = PMPI_Test(request, flag, status);
  if (rank != NULL)
    remember(rank, &question, stillness,
             error == MPI_SUCCESS && (is_null ? status == MPI_STATUS_IGNORE : !*flag));
  return error;
}

static double
rank_wtime(void)
{
  Rank *rank = calling_rank();

  if (rank == NULL) {
    forward(__builtin_return_address(0));
    return PMPI_Wtime();
  }
  rank_look_at_clock(rank);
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
  rank_pass_time(rank, time_from_seconds(seconds));
  return MPI_SUCCESS;
}

const Replacement poll_replacements[] = {
    REPLACE("MPI_Iprobe", rank_iprobe),
    REPLACE("MPI_Test", rank_test),
    REPLACE("MPI_Wtime", rank_wtime),
    REPLACE("MPIX_Compute", rank_compute),
    {0},
};
