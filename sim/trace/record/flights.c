/* The packets of a trace. */
#include "sim/base/sorting.h"
#include "sim/trace/record/parts.h"

/* Dark, to stand out from the spans: from Paul Tol's schemes for colour-blind readers. */
static const Colour data_colours[] = {0x004488, 0x997700, 0x117733, 0x882255, 0x6644BB, 0x000000};
static const Colour control_colours[] = {0x333333, 0xAA4499, 0x009988, 0xCC3311,
                                         0x0077BB, 0x999933, 0x663300, 0x332288};
#define SET_UP_COLOUR 0xAAAAAA

static guint
kind_index(GArray *kinds, FlightKind kind)
{
  for (guint i = 0; i < kinds->len; i++) {
    const FlightKind *known = &g_array_index(kinds, FlightKind, i);
    if (known->is_control == kind.is_control && g_str_equal(known->label, kind.label))
      return i;
  }
  g_array_append_val(kinds, kind);
  return kinds->len - 1;
}

/* The messages of a collective inside a fence or a window's set-up only synchronise. They are
 * named after that, as the program sent none itself. */
static FlightKind
kind_of(const Sketch *sketch, const Event *event)
{
  const PacketEvent *packet = &event->packet;
  const char *purpose = g_hash_table_lookup(sketch->window_calls, GSIZE_TO_POINTER(event->op));

  if (purpose != NULL && g_strcmp0(packet->label, "eager") == 0)
    return (FlightKind){.label = purpose, .is_control = TRUE};
  return (FlightKind){.label = packet->label != NULL ? packet->label : "packet",
                      .is_control = packet->is_control};
}

void
flights_add(Sketch *sketch, const Event *packet)
{
  if (sketch->stopped || packet->start - sketch->origin > sketch->selection.to ||
      (sketch_rank(sketch, packet->rank) == NULL &&
       sketch_rank(sketch, packet->packet.target) == NULL))
    return;

  const Flight flight = {.sent = packet->start - sketch->origin,
                         .arrived = packet->time - sketch->origin,
                         .bytes = packet->packet.bytes,
                         .source = packet->rank,
                         .target = packet->packet.target,
                         .kind = kind_index(sketch->trace->flight_kinds, kind_of(sketch, packet)),
                         .unserved = packet->packet.needs_progress};
  g_array_append_val(sketch->trace->flights, flight);
  g_array_append_val(sketch->flight_ids, packet->id);
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
  const EventId first = *(const EventId *) a, second = *(const EventId *) b;
  return COMPARE(first, second);
}

void
flights_serve(Sketch *sketch, const Event *receive, Time waited)
{
  guint index = 0;

  if (!g_array_binary_search(sketch->flight_ids, &receive->work.arrival, compare_ids, &index))
    return;
  Flight *flight = &g_array_index(sketch->trace->flights, Flight, index);
  if (flight->target != receive->rank)
    return;
  flight->waited = waited;
  flight->unserved = FALSE;
}

void
flights_finish(Trace *trace)
{
  g_autoptr(GArray) all_kinds = trace->flight_kinds;
  guint kept = 0, data_kinds = 0, control_kinds = 0;

  trace->flight_kinds = g_array_new(FALSE, FALSE, sizeof(FlightKind));
  for (guint i = 0; i < trace->flights->len; i++) {
    Flight flight = *trace_flight(trace, i);
    const FlightKind *kind = &g_array_index(all_kinds, FlightKind, flight.kind);
    if (flight.unserved)
      flight.waited = MAX(trace->duration - flight.arrived, 0);
    if (flight.sent > trace->to || flight.arrived + flight.waited < trace->from)
      continue;
    flight.kind = kind_index(trace->flight_kinds, *kind);
    g_array_index(trace->flights, Flight, kept++) = flight;
  }
  g_array_set_size(trace->flights, kept);

  for (guint i = 0; i < trace->flight_kinds->len; i++) {
    FlightKind *kind = &g_array_index(trace->flight_kinds, FlightKind, i);
    if (g_str_equal(kind->label, SET_UP_LABEL))
      kind->colour = SET_UP_COLOUR;
    else if (kind->is_control)
      kind->colour = control_colours[control_kinds++ % G_N_ELEMENTS(control_colours)];
    else
      kind->colour = data_colours[data_kinds++ % G_N_ELEMENTS(data_colours)];
  }
}
