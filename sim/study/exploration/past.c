#include "sim/study/exploration/past.h"

#define WORD_BITS 64

Past
past_new(int ranks)
{
  return (Past){ranks, ranks, g_new0(guint64, ranks)};
}

Past
past_copy(const Past *past)
{
  return (Past){past->ranks, past->length, g_memdup2(past->words, past->length * sizeof(guint64))};
}

void
past_clear(Past *past)
{
  g_free(past->words);
  *past = (Past){0};
}

static void
lengthen(Past *past, guint length)
{
  if (length > past->length)
    past->words = g_renew(guint64, past->words, length);
  while (past->length < length)
    past->words[past->length++] = 0;
}

void
past_join(Past *past, const Past *other)
{
  lengthen(past, other->length);
  for (guint i = 0; i < other->length; i++)
    past->words[i] =
        i < other->ranks ? MAX(past->words[i], other->words[i]) : past->words[i] | other->words[i];
}

void
past_add_step(Past *past, guint step)
{
  const guint word = past->ranks + step / WORD_BITS;

  lengthen(past, word + 1);
  past->words[word] |= (guint64) 1 << step % WORD_BITS;
}

gboolean
past_has_step(const Past *past, guint step)
{
  const guint word = past->ranks + step / WORD_BITS;
  return word < past->length && (past->words[word] >> step % WORD_BITS & 1) != 0;
}
