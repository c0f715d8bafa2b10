/* Simulated time, and quantities as users type and read them. */
#pragma once

#include <glib.h>

/* Picoseconds: integers, so that sums are exact and runs repeat. */
typedef gint64 Time;

#define TIME_NS ((Time) 1000)
#define TIME_US (1000 * TIME_NS)
#define TIME_MS (1000 * TIME_US)
#define TIME_S (1000 * TIME_MS)
/* The longest run, about 23 days. Four such times still add up without overflow. */
#define TIME_LIMIT (2000000 * TIME_S)
/* The largest size that any option or setting takes. */
#define BYTES_LIMIT ((guint64) 1 << 46)

static inline double
time_to_seconds(Time time)
{
  return (double) time / (double) TIME_S;
}

/* Rounds, and saturates at TIME_LIMIT. */
static inline Time
time_from_picoseconds(double picoseconds)
{
  return picoseconds < (double) TIME_LIMIT ? (Time) (picoseconds + 0.5) : TIME_LIMIT;
}

static inline Time
time_from_seconds(double seconds)
{
  return time_from_picoseconds(seconds * (double) TIME_S);
}

/* The rate is in bytes per second, and may be infinite. */
static inline Time
time_for_bytes(guint64 bytes, double rate)
{
  return time_from_picoseconds((double) bytes * (double) TIME_S / rate);
}

/* Each refuses, as ERROR_INPUT, what is negative, not a number, too large or in an unknown unit.
 * A rate may be "inf" but not zero. A bare number is in seconds, bytes or bytes per second. */
gboolean units_parse_time(const char *text, Time *time, GError **error);
gboolean units_parse_picoseconds(const char *text, double *picoseconds, GError **error);
gboolean units_parse_bytes(const char *text, guint64 *bytes, GError **error);
gboolean units_parse_rate(const char *text, double *rate, GError **error);
gboolean units_parse_real(const char *text, double low, double high, double *value, GError **error);
gboolean units_parse_integer(const char *text, gint64 low, gint64 high, gint64 *value,
                             GError **error);

/* For people, to four digits: "41.25 us", "32 KiB", "12.5 GB/s". */
char *units_format_time(Time time);
char *units_format_bytes(guint64 bytes);
char *units_format_rate(double rate);
