#include "sim/program/libc/exit.h"

#include "sim/program/libc/replacements.h"
#include "sim/program/libc/streams.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  void (*run)(void *argument);
  void (*run_with_status)(int status, void *argument);
  void *argument;
} ExitHandler;

typedef struct {
  GSList *handlers; /* the latest first */
  gsize destructors_run;
} Exit;

static gboolean catching;

static void
exit_clear(gpointer data)
{
  g_slist_free_full(((Exit *) data)->handlers, g_free);
}

static Exit *
exit_of(Rank *rank)
{
  return rank_part(rank, PART_EXIT, sizeof(Exit), exit_clear);
}

static int
add_handler(ExitHandler handler)
{
  Exit *state = exit_of(rank_current());
  state->handlers = g_slist_prepend(state->handlers, g_memdup2(&handler, sizeof handler));
  return 0;
}

/* atexit, and the destructors of C++ statics, come here. */
static int
rank_cxa_atexit(void (*run)(void *), void *argument)
{
  return add_handler((ExitHandler){.run = run, .argument = argument});
}

static int
rank_on_exit(void (*run)(int, void *), void *argument)
{
  return add_handler((ExitHandler){.run_with_status = run, .argument = argument});
}

/* libc has none of the rank's handlers to look for. */
static void
rank_cxa_finalize(void)
{
}

static G_NORETURN void
end_at_once(Rank *rank, int status, Site site)
{
  streams_flush(rank);
  if (rank_is_forked())
    _exit(status);
  job_exit_rank(rank->job, rank->process->rank, status, site);
}

/* Each handler is struck off before it runs, since it may call exit itself. */
static G_NORETURN void
end_in_order(Rank *rank, int status, Site site)
{
  Exit *state = exit_of(rank);
  while (state->handlers != NULL) {
    const ExitHandler handler = *(ExitHandler *) state->handlers->data;
    g_free(state->handlers->data);
    state->handlers = g_slist_delete_link(state->handlers, state->handlers);
    if (handler.run != NULL)
      handler.run(handler.argument);
    else
      handler.run_with_status(status, handler.argument);
  }
  for (FinishFunction *next; (next = image_copy_destructor(&rank->copy, state->destructors_run++));)
    next();
  end_at_once(rank, status, site);
}

static void
rank_exit(int status)
{
  end_in_order(rank_current(), status, __builtin_return_address(0));
}

static void
rank_exit_at_once(int status)
{
  end_at_once(rank_current(), status, __builtin_return_address(0));
}

/* The thread that runs a rank's main function runs all the others too. */
static void
rank_pthread_exit(void *result)
{
  if (rank_is_in_program(rank_current()))
    end_in_order(rank_current(), 0, __builtin_return_address(0));
  pthread_exit(result);
}

void
rank_run_to_exit(Rank *rank)
{
  const int argc = (int) g_strv_length(rank->argv);
  StartFunction *constructor;

  for (gsize i = 0; (constructor = image_copy_constructor(&rank->copy, i)) != NULL; i++)
    constructor(argc, rank->argv, environ);
  end_in_order(rank, rank->copy.descriptor->main(argc, rank->argv, environ), NULL);
}

static void
on_process_exit(int status, G_GNUC_UNUSED void *unused)
{
  if (!catching || process_running == NULL)
    return;
  on_exit(on_process_exit, NULL);
  end_in_order(rank_current(), status, NULL);
}

void
exits_catch(gboolean on)
{
  catching = on;
  if (on)
    on_exit(on_process_exit, NULL);
}

const Replacement exit_replacements[] = {
    REPLACE("exit", rank_exit),
    REPLACE("_exit", rank_exit_at_once),
    REPLACE("_Exit", rank_exit_at_once),
    REPLACE("quick_exit", rank_exit_at_once),
    REPLACE("pthread_exit", rank_pthread_exit),
    REPLACE("on_exit", rank_on_exit),
    REPLACE("__cxa_atexit", rank_cxa_atexit),
    REPLACE("__cxa_finalize", rank_cxa_finalize),
    {0},
};
