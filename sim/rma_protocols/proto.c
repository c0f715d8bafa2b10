#include "sim/rma_protocols/proto.h"

#include "sim/rma_protocols/atomics.h"
#include "sim/rma_protocols/registry.h"

#include <stdlib.h>

Proto *
proto_new(Window *window, const Protocol *protocol, int first_word)
{
  Proto *proto = g_malloc0(sizeof *proto + protocol->state_size);
  proto->window = window;
  proto->protocol = protocol;
  proto->first_word = first_word;
  proto_begin_call(proto);
  return proto;
}

void
proto_free(Proto *proto)
{
  while (!g_queue_is_empty(&proto->kept)) {
    GList *link = g_queue_pop_head_link(&proto->kept);
    g_free(link->data);
    g_free(link);
  }
  g_free(proto->counts);
  g_free(proto);
}

void
proto_begin_call(Proto *proto)
{
  /* Enough for a call that goes to every rank a few times. */
  proto->first_attempts = 4 * ((gint64) proto_size(proto) + 4);
  proto->polls = 0;
}

static gboolean
is_retry(Proto *proto)
{
  return --proto->first_attempts < 0;
}

void
proto_misuse(const char *function, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_printerr("simulate: error: the protocol misuses %s: %s\n", function, reason);
  abort();
}

/* ---- The rank ---- */

int
proto_rank(const Proto *proto)
{
  return proto->window->comm->rank;
}

int
proto_size(const Proto *proto)
{
  return proto->window->comm->size;
}

int
proto_host(Proto *proto, int rank)
{
  proto->asked_for |= ASKED_FOR_HOST;
  PROTO_REQUIRE_RANK(proto, rank);
  return proto->window->endpoint->layout->host_of_rank[window_world_rank(proto->window, rank)];
}

int64_t
proto_now(const Proto *proto)
{
  return transport_now(proto->window->endpoint);
}

double
proto_parameter(const Proto *proto, const char *name)
{
  const Setting *setting = registry_parameter(proto->protocol, name);
  PROTO_REQUIRE(setting != NULL, "it declares no parameter '%s'", name);
  return setting_get_number(setting, proto->window->settings);
}

void *
proto_state(Proto *proto)
{
  PROTO_REQUIRE(proto->protocol->state_size > 0, "it declares no state_size");
  return proto->state;
}

void *
proto_peer_state(Proto *proto, int rank)
{
  PROTO_REQUIRE(proto->protocol->peer_state_size > 0, "it declares no peer_state_size");
  PROTO_REQUIRE_RANK(proto, rank);
  return target_state(target_of(proto->window, rank), proto, proto->protocol->peer_state_size);
}

static gboolean
is_true(gconstpointer flag)
{
  return *(const bool *) flag;
}

static void
set_true(gpointer flag)
{
  *(bool *) flag = true;
}

void
proto_wait(Proto *proto, const bool *flag)
{
  PROTO_BLOCKS(proto);
  window_wait(proto->window, is_true, flag);
}

void
proto_poll(Proto *proto)
{
  PROTO_BLOCKS(proto);
  PROTO_REQUIRE(++proto->polls <= proto->window->settings->spin_limit,
                "it hangs, or polls more often in one MPI call than spin.limit allows");
  transport_poll(proto->window->endpoint, POLL_MEMORY);
}

void
proto_back_off(Proto *proto, int64_t failures)
{
  bool over = false;
  PROTO_BLOCKS(proto);
  proto->first_attempts = 0;
  backoff_start(proto->window, failures, (Callback){set_true, &over});
  window_wait(proto->window, is_true, &over);
}

/* ---- Packets ---- */

static void
deliver(Proto *proto, const AmHeader *header)
{
  PROTO_HANDLE(proto, proto->protocol->on_packet(proto, header->source, &header->packet));
}

static void
on_lock_packet(Window *window, const Am *message)
{
  deliver(window->lock, message->header);
}

static void
on_fence_packet(Window *window, const Am *message)
{
  deliver(window->fence, message->header);
}

void
proto_send(Proto *proto, int rank, ProtoPacket packet)
{
  Window *window = proto->window;
  PROTO_REQUIRE(proto->protocol->on_packet != NULL, "it declares no on_packet");
  PROTO_REQUIRE_RANK(proto, rank);
  AmHeader header = {.handle = proto == window->lock ? on_lock_packet : on_fence_packet,
                     .packet = packet};
  Packet carrier = {.label = packet.label != NULL ? packet.label : "packet",
                    .flags = PACKET_CONTROL | (is_retry(proto) ? PACKET_RETRY : 0)};
  am_send(window, rank, &header, &carrier, (Callback){0});
}

/* ---- Atomics ---- */

void
proto_start(Proto *proto, ProtoAtomic atomic, ProtoFetch *fetch)
{
  PROTO_REQUIRE_RANK(proto, atomic.rank);
  PROTO_REQUIRE(atomic.word >= 0 && atomic.word < PROTO_WORDS, "there is no word %d", atomic.word);
  atomic.word += proto->first_word;
  if (atomic.label == NULL)
    atomic.label = "atomic";
  if (fetch == NULL) {
    atomic_start(proto->window, &atomic, is_retry(proto), NULL, (Callback){0});
    return;
  }
  fetch->done = false;
  atomic_start(proto->window, &atomic, is_retry(proto), &fetch->old,
               (Callback){set_true, &fetch->done});
}

uint64_t
proto_fetch(Proto *proto, ProtoAtomic atomic)
{
  ProtoFetch fetch;
  PROTO_BLOCKS(proto);
  proto_start(proto, atomic, &fetch);
  window_wait(proto->window, is_true, &fetch.done);
  return fetch.old;
}

/* ---- The program's operations ---- */

void
proto_flush(Proto *proto, int target)
{
  PROTO_BLOCKS(proto);
  if (target == PROTO_ALL) {
    targets_flush(proto->window);
    return;
  }
  PROTO_REQUIRE_RANK(proto, target);
  target_flush(target_of(proto->window, target));
}

bool
proto_is_flushed(Proto *proto, int target)
{
  const GPtrArray *used = proto->window->targets.used;
  if (target != PROTO_ALL) {
    PROTO_REQUIRE_RANK(proto, target);
    return target_is_complete(target_of(proto->window, target));
  }
  for (guint i = 0; i < used->len; i++)
    if (!target_is_complete(used->pdata[i]))
      return false;
  return true;
}
