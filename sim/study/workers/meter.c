#include "sim/study/workers/meter.h"

#include <stdio.h>
#include <unistd.h>

#define QUIET_START (G_USEC_PER_SEC / 2)
#define REDRAW_PERIOD (G_USEC_PER_SEC / 5)
#define ERASE_LINE "\r\033[K"

Meter
meter_start(guint total)
{
  return (Meter){.is_enabled = total > 1 && isatty(STDERR_FILENO),
                 .total = total,
                 .started = g_get_monotonic_time()};
}

void
meter_update(Meter *meter, guint done)
{
  const gint64 now = g_get_monotonic_time();

  if (!meter->is_enabled || now - meter->started < QUIET_START ||
      (meter->is_showing && now - meter->drawn < REDRAW_PERIOD))
    return;
  fflush(stdout);
  fprintf(stderr, ERASE_LINE "%u of %u runs", done, meter->total);
  if (done > 0) {
    const gint64 left = (now - meter->started) / done * (meter->total - done) / G_USEC_PER_SEC + 1;
    fprintf(stderr, ", about %d:%02d:%02d left", (int) (left / 3600), (int) (left / 60 % 60),
            (int) (left % 60));
  }
  meter->is_showing = TRUE;
  meter->drawn = now;
}

void
meter_hide(Meter *meter)
{
  if (meter->is_showing)
    fputs(ERASE_LINE, stderr);
  meter->is_showing = FALSE;
}
