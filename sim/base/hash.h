/* Scattering numbers: for tables, and for values that ranks must name alike without talking. */
#pragma once

#include <glib.h>

/* 2^64 over the golden ratio. The high bits of a product with it depend on all of the other's. */
#define HASH_MULTIPLIER G_GUINT64_CONSTANT(0x9e3779b97f4a7c15)

static inline guint32
hash_number(guint64 number)
{
  return (guint32) (number * HASH_MULTIPLIER >> 32);
}

/* Adds a value to a 64-bit fingerprint that starts at 0. */
static inline guint64
hash_mix(guint64 hash, guint64 value)
{
  hash = (hash + value + 1) * HASH_MULTIPLIER;
  hash = (hash ^ hash >> 32) * HASH_MULTIPLIER;
  return hash ^ hash >> 29;
}
