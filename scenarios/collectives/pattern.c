#include "scenarios/collectives/pattern.h"

#include "sim/base/hash.h"

/* Twice an odd number, so that m(j) = 1 + j * STRIDE repeats only after 2^31 words. */
#define STRIDE 0x9e3779b6U
#define WORD sizeof(guint32)

/* One word and four, at any address. GCC does not vectorise these loops by itself at -O2. */
typedef guint32 Word __attribute__((aligned(1), may_alias));
typedef guint32 Lanes __attribute__((vector_size(4 * WORD), aligned(1), may_alias));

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

static Lanes
lanes_at(Pattern pattern, gsize index)
{
  return (Lanes){word_at(pattern, index), word_at(pattern, index + 1), word_at(pattern, index + 2),
                 word_at(pattern, index + 3)};
}

/* What each word gains from one Lanes to the next. */
static guint32
lanes_step(Pattern pattern)
{
  return pattern.key * STRIDE * (guint32) (sizeof(Lanes) / WORD);
}

/* Both return how many bytes they have dealt with: whole Lanes, and none if any of them is wrong.
 */
static gsize
fill_lanes(Pattern pattern, guint8 *memory, gsize length)
{
  const guint32 step = lanes_step(pattern);
  Lanes words = lanes_at(pattern, 0);
  gsize done = 0;

  for (; length - done >= sizeof words; done += sizeof words, words += step)
    *(Lanes *) (memory + done) = words;
  return done;
}

static gsize
match_lanes(Pattern pattern, const guint8 *memory, gsize length)
{
  const guint32 step = lanes_step(pattern);
  Lanes words = lanes_at(pattern, 0), wrong = {0};
  gsize done = 0;

  for (; length - done >= sizeof words; done += sizeof words, words += step)
    wrong |= *(const Lanes *) (memory + done) ^ words;
  return (wrong[0] | wrong[1] | wrong[2] | wrong[3]) == 0 ? done : 0;
}

void
pattern_fill(Pattern pattern, guint8 *memory, gsize length)
{
  gsize done = length >= sizeof(Lanes) ? fill_lanes(pattern, memory, length) : 0;

  for (; length - done >= WORD; done += WORD)
    *(Word *) (memory + done) = word_at(pattern, done / WORD);
  for (; done < length; done++)
    memory[done] = pattern_byte(pattern, done);
}

gsize
pattern_mismatch(Pattern pattern, const guint8 *memory, gsize length)
{
  gsize done = length >= sizeof(Lanes) ? match_lanes(pattern, memory, length) : 0;

  while (length - done >= WORD && *(const Word *) (memory + done) == word_at(pattern, done / WORD))
    done += WORD;
  while (done < length && memory[done] == pattern_byte(pattern, done))
    done++;
  return done;
}

guint8
pattern_byte(Pattern pattern, gsize offset)
{
  const guint32 word = word_at(pattern, offset / WORD);
  return ((const guint8 *) &word)[offset % WORD];
}
