#include "sim/rma_protocols/registry.h"

#include "sim/base/error.h"

#define DECLARE_PROTOCOL(name, protocol) extern const Protocol protocol;
#define ADDRESS(name, protocol) &(protocol),

#define STATE_LIMIT (1 << 20)

typedef struct {
  const Protocol *protocol;
  const Setting *parameters[PROTO_MAX_PARAMETERS];
} Added;

/* Of Added, in the order of their choices. */
static GSList *added_locks, *added_fences;

static const Protocol *
choose(const Protocol *const *built_in, gsize count, GSList *added, gsize choice)
{
  return choice < count ? built_in[choice]
                        : ((Added *) g_slist_nth_data(added, choice - count))->protocol;
}

const Protocol *
registry_lock(const Settings *settings)
{
  RMA_LOCKS(DECLARE_PROTOCOL)
  static const Protocol *const locks[] = {RMA_LOCKS(ADDRESS)};
  return choose(locks, G_N_ELEMENTS(locks), added_locks, settings->rma_lock);
}

const Protocol *
registry_fence(const Settings *settings)
{
  RMA_FENCES(DECLARE_PROTOCOL)
  static const Protocol *const fences[] = {RMA_FENCES(ADDRESS)};
  return choose(fences, G_N_ELEMENTS(fences), added_fences, settings->rma_fence);
}

#define DECLARE_ROUTE(name, route) extern const RmaRoute route;

const RmaRoute *
registry_transfer(const Settings *settings)
{
  RMA_TRANSFERS(DECLARE_ROUTE)
  static const RmaRoute *const routes[] = {RMA_TRANSFERS(ADDRESS)};
  return routes[settings->rma_transfer];
}

const RmaRoute *
registry_accumulate(const Settings *settings)
{
  RMA_ACCUMULATES(DECLARE_ROUTE)
  static const RmaRoute *const routes[] = {RMA_ACCUMULATES(ADDRESS)};
  return routes[settings->rma_accumulate];
}

/* ---- Users' protocols ---- */

static gboolean
add(GSList **list, const char *setting, const Protocol *protocol, const char *choice,
    const char *owner, GError **error)
{
  Added added = {.protocol = protocol};

  if (MAX(protocol->state_size, protocol->peer_state_size) > STATE_LIMIT)
    return error_input(error, "a state may take at most %d bytes", STATE_LIMIT);
  for (int i = 0; i < PROTO_MAX_PARAMETERS && protocol->parameters[i].name != NULL; i++) {
    const ProtoParameter *given = &protocol->parameters[i];
    added.parameters[i] = settings_declare(owner, given->name, given->initial, given->help, error);
    if (added.parameters[i] == NULL)
      return FALSE;
  }
  if (!settings_add_choice(setting, choice, error))
    return FALSE;
  *list = g_slist_append(*list, g_memdup2(&added, sizeof added));
  return TRUE;
}

gboolean
registry_add_lock(const Protocol *protocol, const char *choice, const char *owner, GError **error)
{
  if (protocol->lock == NULL || protocol->unlock == NULL)
    return error_input(error, "a lock needs both .lock and .unlock");
  if ((protocol->lock_all == NULL) != (protocol->unlock_all == NULL))
    return error_input(error, "a lock needs both .lock_all and .unlock_all, or neither");
  if (protocol->can_wait != NULL && !(protocol->capabilities & PROTO_NONBLOCKING))
    return error_input(error, "a lock with .can_wait must be PROTO_NONBLOCKING");
  return add(&added_locks, "rma.lock", protocol, choice, owner, error);
}

gboolean
registry_add_fence(const Protocol *protocol, const char *choice, const char *owner, GError **error)
{
  if (protocol->fence == NULL)
    return error_input(error, "a fence needs .fence");
  return add(&added_fences, "rma.fence", protocol, choice, owner, error);
}

static const Setting *
find_parameter(const GSList *list, const Protocol *protocol, const char *name)
{
  for (; list != NULL; list = list->next) {
    const Added *added = list->data;
    for (int i = 0; added->protocol == protocol && i < PROTO_MAX_PARAMETERS; i++)
      if (g_strcmp0(protocol->parameters[i].name, name) == 0)
        return added->parameters[i];
  }
  return NULL;
}

const Setting *
registry_parameter(const Protocol *protocol, const char *name)
{
  const Setting *setting = find_parameter(added_locks, protocol, name);
  return setting != NULL ? setting : find_parameter(added_fences, protocol, name);
}
