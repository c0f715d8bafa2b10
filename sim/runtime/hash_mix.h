/* 64-bit fingerprints, for values that ranks must name alike without talking. */
#pragma once

#include <glib.h>

/* Adds a value to a hash that starts at 0. */
static inline guint64
hash_mix(guint64 hash, guint64 value)
{
  const guint64 golden_ratio = 0x9e3779b97f4a7c15U;

  hash = (hash + value + 1) * golden_ratio;
  hash = (hash ^ hash >> 32) * golden_ratio;
  return hash ^ hash >> 29;
}
