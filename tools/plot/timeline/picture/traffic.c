/* How many packets are under way at each moment, as a stacked chart. */
#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define COLUMNS 1000

const SpanStyle traffic_styles[TRAFFIC_KINDS] = {
    [TRAFFIC_DATA] = {.legend = "data packets in flight", .colour = 0x004488},
    [TRAFFIC_CONTROL] = {.legend = "control packets in flight", .colour = 0x999999},
    [TRAFFIC_WAITING] = {.legend = "packets waiting for progress", .colour = COLOUR_PROGRESS_WAIT},
};

static TrafficKind
kind_in_flight(const Trace *trace, const Flight *flight)
{
  return trace_flight_kind(trace, flight->kind)->is_control ? TRAFFIC_CONTROL : TRAFFIC_DATA;
}

gboolean
traffic_has(const Trace *trace, TrafficKind kind)
{
  for (guint i = 0; i < trace->flights->len; i++) {
    const Flight *flight = trace_flight(trace, i);
    if (kind == TRAFFIC_WAITING ? flight->waited > 0 : kind_in_flight(trace, flight) == kind)
      return TRUE;
  }
  return FALSE;
}

/* How the mean count changes from each column to the next; later, its running sum. */
typedef double Series[COLUMNS + 2];

static void
add_step(const Layout *layout, Series series, Time time, double step)
{
  const double place = COLUMNS * (layout_x(layout, time) - layout->plot.x) / layout->plot.width;
  double column = 0;
  const double fraction = modf(CLAMP(place, 0, COLUMNS), &column);

  series[(int) column] += step * (1 - fraction);
  series[(int) column + 1] += step * fraction;
}

/* Each series ends up on top of those before it. Returns the highest point. */
static double
count_packets(const Layout *layout, Series *series)
{
  const Trace *trace = layout->trace;
  double most = 1;

  for (guint i = 0; i < trace->flights->len; i++) {
    const Flight *flight = trace_flight(trace, i);
    const TrafficKind kind = kind_in_flight(trace, flight);
    add_step(layout, series[kind], flight->sent, 1);
    add_step(layout, series[kind], flight->arrived, -1);
    add_step(layout, series[TRAFFIC_WAITING], flight->arrived, 1);
    add_step(layout, series[TRAFFIC_WAITING], flight->arrived + flight->waited, -1);
  }
  for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
    double count = 0;
    for (int column = 0; column < COLUMNS; column++) {
      count += series[kind][column];
      series[kind][column] = count + (kind > 0 ? series[kind - 1][column] : 0);
      most = fmax(most, series[kind][column]);
    }
  }
  return most;
}

static void
add_point(Pen *pen, Box box, int column, double share)
{
  cairo_line_to(pen->cairo, box.x + box.width * (column + 0.5) / COLUMNS,
                box.y + box.height * (1 - fmin(share, 1)));
}

void
draw_traffic(Pen *pen, const Layout *layout)
{
  g_autofree Series *series = g_new0(Series, TRAFFIC_KINDS);
  const Box box = layout->traffic;
  const double bottom = box.y + box.height;
  const double most = round(count_packets(layout, series));
  g_autofree char *most_text = g_strdup_printf("%.0f", most);
  const Font font = {.size = 8, .colour = INK};

  for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
    for (int column = 0; column < COLUMNS; column++)
      add_point(pen, box, column, series[kind][column] / most);
    for (int column = COLUMNS - 1; column >= 0; column--)
      add_point(pen, box, column, kind > 0 ? series[kind - 1][column] / most : 0);
    pen_colour(pen, traffic_styles[kind].colour, 1);
    cairo_fill(pen->cairo);
  }
  pen_text(pen, (Font){.size = 9, .colour = INK, .bold = TRUE}, (Point){box.x, box.y - 7}, 0,
           "packets under way");
  pen_text(pen, font, (Point){box.x - 6, box.y}, 1, most_text);
  pen_text(pen, font, (Point){box.x - 6, bottom}, 1, "0");
  pen_line(pen, (Point){box.x, box.y}, (Point){box.x, bottom}, 0.7);
  pen_line(pen, (Point){box.x - 3.5, box.y}, (Point){box.x, box.y}, 0.7);
}
