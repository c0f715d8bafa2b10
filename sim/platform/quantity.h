/* Numbers with units as SimGrid's files spell them, which is not quite how our options do. */
#pragma once

#include <glib.h>

typedef enum {
  QUANTITY_TIME,      /* seconds */
  QUANTITY_BANDWIDTH, /* bytes per second */
  QUANTITY_SPEED,     /* flops per second */
} Quantity;

/* Refuses what is negative or not finite. */
gboolean quantity_parse(Quantity quantity, const char *text, double *value, GError **error);
