/* A table of sets of small numbers. */
#pragma once

#include <glib.h>

typedef struct {
  gsize words; /* in each set */
  guint64 *bits;
} BitSets;

static inline BitSets
bit_sets_new(gsize sets, gsize members)
{
  const gsize words = members / 64 + 1;
  return (BitSets){words, g_new0(guint64, sets * words)};
}

static inline void
bit_sets_clear(BitSets *sets)
{
  g_free(sets->bits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BitSets, bit_sets_clear)

static inline void
bit_sets_add(BitSets *sets, gsize set, gsize member)
{
  sets->bits[set * sets->words + member / 64] |= (guint64) 1 << member % 64;
}

static inline gboolean
bit_sets_has(const BitSets *sets, gsize set, gsize member)
{
  return sets->bits[set * sets->words + member / 64] >> member % 64 & 1;
}

static inline void
bit_sets_merge(BitSets *sets, gsize into, gsize from)
{
  for (gsize word = 0; word < sets->words; word++)
    sets->bits[into * sets->words + word] |= sets->bits[from * sets->words + word];
}
