#include "sim/network_models/order.h"

#include "sim/base/pool.h"
#include "sim/network_models/links.h"

/* Only a message that shares its connection with another under way has one. */
typedef struct Place Place;
struct Place {
  Message *message;
  Place *next;
  gboolean is_first, is_in;
};

static gint64
address_of(const Message *message)
{
  return (gint64) (guintptr) message;
}

static Place *
add_place(Network *network, Message *message, gboolean is_first)
{
  Place *place = pool_alloc(sizeof *place);

  *place = (Place){.message = message, .is_first = is_first};
  id_map_set(&network->places, address_of(message), place);
  return place;
}

gboolean
order_has_earlier(const Message *message)
{
  return id_map_find(&message_network(message)->newest, (gint64) message_connection(message)) !=
         NULL;
}

void
order_join(Message *message)
{
  Network *network = message_network(message);
  const gint64 connection = (gint64) message_connection(message);

  if (!message->is_ordered)
    return;
  Message *earlier = id_map_find(&network->newest, connection);
  id_map_set(&network->newest, connection, message);
  if (earlier == NULL)
    return;
  Place *before = id_map_find(&network->places, address_of(earlier));
  if (before == NULL)
    before = add_place(network, earlier, TRUE);
  before->next = add_place(network, message, FALSE);
}

static void
deliver(Network *network, Message *message, gboolean is_newest)
{
  if (is_newest)
    id_map_take(&network->newest, (gint64) message_connection(message));
  message->sender->arrives_at(message, network->config.engine->now, FALSE);
}

static void
on_whole(Timer *timer)
{
  Message *message = TIMER_OWNER(timer, Message, timer);
  Network *network = message_network(message);
  Place *place =
      network->places.count > 0 ? id_map_find(&network->places, address_of(message)) : NULL;

  if (place == NULL) {
    deliver(network, message, TRUE);
    return;
  }
  place->is_in = TRUE;
  while (place != NULL && place->is_first && place->is_in) {
    Place *next = place->next;
    id_map_take(&network->places, address_of(place->message));
    deliver(network, place->message, next == NULL);
    pool_free(place, sizeof *place);
    place = next;
    if (place != NULL)
      place->is_first = TRUE;
  }
}

void
order_arrives_at(Message *message, Time time)
{
  if (!message->is_ordered) {
    message->sender->arrives_at(message, time, FALSE);
    return;
  }
  message->timer.fire = on_whole;
  engine_set(message_network(message)->config.engine, &message->timer, time);
}

static void
free_place(gpointer place)
{
  pool_free(place, sizeof(Place));
}

void
order_clear(Network *network)
{
  id_map_clear(&network->newest, NULL);
  id_map_clear(&network->places, free_place);
}
