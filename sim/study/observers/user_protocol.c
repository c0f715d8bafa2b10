/* A flawed protocol can run to its end, and faster than a right one. So a run with a user's is held
 * to a protocol's duties, and a hang or a deadlock in it is traced to its line. */
#include "sim/program/user_protocol.h"

#include "sim/base/error.h"
#include "sim/base/warning.h"
#include "sim/check/source_lines.h"
#include "sim/rma_protocols/registry.h"
#include "sim/rma_protocols/window.h"
#include "sim/study/observers/observers.h"
#include "sim/study/protocols/monitor.h"

static gboolean
has_users_protocol(const RunContext *context)
{
  const Settings *settings = &context->run->setup->settings;
  return user_protocol_has(registry_lock(settings)) || user_protocol_has(registry_fence(settings));
}

static guint64
progress_of(gconstpointer machine)
{
  return (guint64) machine_now(machine) * G_MAXUINT32 + (guint64) machine_running_rank(machine);
}

static gpointer
attach(const RunContext *context)
{
  const MachineConfig *config = job_config(context->job);

  if (!has_users_protocol(context))
    return NULL;
  user_protocol_watch(progress_of, job_machine(context->job));
  return context->sweep->check != CHECK_OFF ? monitor_new(config->events, config->ranks, NULL, NULL)
                                            : NULL;
}

/* Names each line once, with the lowest rank that is there. */
static void
say_where_ranks_wait(const RunContext *context)
{
  g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);

  for (int rank = 0; rank < context->run->ranks; rank++) {
    const Site site = windows_waiting_site(job_process(context->job, rank));
    const SourceLine *line = user_protocol_has(site) ? source_line(site) : NULL;
    if (line != NULL && g_hash_table_add(told, (gpointer) line))
      g_printerr("%s:%d: note: rank %d waits here, in the protocol\n", line->file, line->line,
                 rank);
  }
}

static gboolean
finish(gpointer monitor, const RunContext *context, GError **error)
{
  if (!has_users_protocol(context))
    return TRUE;
  user_protocol_watch(NULL, NULL);
  if (user_protocol_with_changed_statics() != NULL)
    events_warn(job_config(context->job)->events, "protocol",
                "%s changed a static variable; all ranks share those, so the time is wrong if one "
                "rank learnt from another that way",
                user_protocol_with_changed_statics());
  if (context->failure != NULL && context->failure->code == ERROR_MISUSE)
    say_where_ranks_wait(context);
  if (monitor == NULL || monitor_flaw(monitor) == NULL)
    return TRUE;

  /* The run may have failed already, as an effect of this, and only its first error is kept. */
  events_warn(job_config(context->job)->events, "protocol",
              "%s; unless the program's assertions are false, the protocol is flawed",
              monitor_flaw(monitor));
  g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED,
              "the protocol is flawed; `simulate verify --protocol` shows how");
  return FALSE;
}

const RunObserver user_protocol_checker = {
    .attach = attach, .finish = finish, .release = (GDestroyNotify) monitor_free};
