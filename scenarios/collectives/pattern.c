#include "scenarios/collectives/pattern.h"

#include "sim/base/hash.h"

/* Twice an odd number, so that m(j) = 1 + j * STRIDE repeats only after 2^31 words. */
#define STRIDE 0x9e3779b6U
#define WORD sizeof(guint32)

static guint32
word_at(Pattern pattern, gsize index)
{
  return pattern.key * (1 + (guint32) (pattern.first + index) * STRIDE);
}

guint32
pattern_key(int rank, int block)
{
  return (guint32) hash_mix(hash_mix(0, rank), block) | 1;
}

void
pattern_fill(Pattern pattern, guint8 *memory, gsize length)
{
  const gsize words = length / WORD;
  const guint32 step = pattern.key * STRIDE;
  guint32 word = word_at(pattern, 0);

  for (gsize i = 0; i < words; i++, word += step)
    memcpy(memory + i * WORD, &word, WORD);
  if (length % WORD != 0)
    memcpy(memory + words * WORD, &word, length % WORD);
}

gsize
pattern_mismatch(Pattern pattern, const guint8 *memory, gsize length)
{
  guint8 expected[4096];

  for (gsize done = 0; done < length; done += sizeof expected) {
    const gsize part = MIN(sizeof expected, length - done);

    pattern_fill((Pattern){pattern.key, pattern.first + done / WORD}, expected, part);
    if (memcmp(expected, memory + done, part) == 0)
      continue;
    for (gsize i = 0;; i++)
      if (expected[i] != memory[done + i])
        return done + i;
  }
  return length;
}

guint8
pattern_byte(Pattern pattern, gsize offset)
{
  const guint32 word = word_at(pattern, offset / WORD);
  return ((const guint8 *) &word)[offset % WORD];
}
