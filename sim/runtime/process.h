/* The MPI library's state for one rank. */
#pragma once

#include "sim/base/transport.h"
#include "sim/runtime/matcher_state.h"

typedef struct Process Process;
typedef struct AlgorithmChoice AlgorithmChoice; /* of sim/nbc_schedules */

/* What all ranks are started with. */
typedef struct {
  const AlgorithmChoice *algorithms; /* NULL leaves every collective to `auto` */
  const char *const *host_names;     /* by host; may be NULL */
  const char *const *arguments;      /* the program's argv; NULL unless it is a user's */
  /* Ends the run and does not return to the program. The status is ERROR_MISUSE after a finding;
   * ERROR_FAILED, with its reason, for MPI_Abort; ERROR_INPUT, with its reason, for an algorithm
   * that cannot serve a call or a limit passed. Called from a handler, it returns. */
  void (*abort)(Process *process, int status, const char *reason);
  /* Around each outermost MPI call, for a launcher that measures the program's CPU time. */
  void (*program_paused)(Process *process);
  void (*program_resumed)(Process *process);
  /* Before each outermost call that takes time; it may take time itself. May be NULL. */
  void (*before_call)(Process *process, Site site);
  /* At each outermost call, before all of these. May be NULL. */
  void (*call_entered)(Process *process, Site site);
  /* Does process_free_block's work, if it is not NULL. */
  void (*free_block)(Process *process, void *block);
  gpointer data;
} Launch;

/* State that a higher layer keeps per rank, made when it is first needed. */
typedef enum {
  MODULE_PROGRAM,
  MODULE_TOOLS,
  MODULE_MPI,
  MODULE_BSEND,
  MODULE_RMA,
  MODULE_COMMS,
  MODULE_COUNT,
} Module;

/* For MPI_T; the transport counts packets and polls. */
typedef struct {
  guint64 unexpected_messages;
  guint64 unexpected_now;
  Time lock_wait;
  Time fence_wait;
} ProcessCounters;

typedef struct {
  Rule rule;
  char *message;
  const char *remedy; /* static, or NULL */
} Misuse;

struct Process {
  Endpoint *endpoint;
  const Settings *settings; /* the run's, or else `own_settings` */
  int rank, size;
  Matcher matcher;
  Settings *own_settings;
  const Launch *launch;
  gboolean no_data; /* a built-in scenario under --no-data: any buffer may be NULL */
  /* Above 0 in an MPI call or a user's reduction op: loads and stores are not the program's. */
  int library_depth;
  const char *call;  /* the MPI call under way, or the last one */
  Site site;         /* where the program made it */
  Site wrapped_site; /* if set, where it makes the next, which comes through a wrapper */
  Misuse misuse;     /* of the last process_misuse */
  ProcessCounters counters;
  struct {
    gpointer state;
    GDestroyNotify destroy;
  } modules[MODULE_COUNT];
};

Process *process_new(Endpoint *endpoint, const Launch *launch);
/* Destroys the modules in the order above. */
void process_free(Process *process);
/* Frees what g_malloc gave for the program's use, which an operation or a window may yet have. */
void process_free_block(Process *process, void *block);
/* A new string. */
char *process_host_name(const Process *process);
/* Changes a setting of the library for this rank alone. FALSE if the value is not allowed. */
gboolean process_change_setting(Process *process, const char *name, const char *value);

static inline gpointer
process_module(Process *process, Module module, gpointer (*create)(Process *),
               GDestroyNotify destroy)
{
  if (G_UNLIKELY(process->modules[module].state == NULL)) {
    process->modules[module].state = create(process);
    process->modules[module].destroy = destroy;
  }
  return process->modules[module].state;
}

/* Records why a call is illegal, in the user's terms, and returns the MPI error class. The entry
 * point gives it to the error handler. */
int process_misuse(Process *process, int error_class, Rule rule, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The rank whose user code runs, or NULL. Only for where user code calls in, and for calling out
 * to it; everything else takes its Process as an argument. */
extern Process *process_running;
