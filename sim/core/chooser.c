#include "sim/core/chooser.h"

/* Sets this generator apart from the others that a seed starts. */
#define RANDOM_CHOICES 2

struct Chooser {
  ChooserConfig config;
  GRand *random;
  GArray *recording;
  guint replayed;
  gboolean has_diverged;
};

Chooser *
chooser_new(const ChooserConfig *config)
{
  const guint32 seed[] = {config->seed, RANDOM_CHOICES};
  Chooser *chooser = g_new0(Chooser, 1);

  chooser->config = *config;
  chooser->recording = g_array_new(FALSE, FALSE, sizeof(RecordedChoice));
  if (config->seeded)
    chooser->random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
  return chooser;
}

void
chooser_free(Chooser *chooser)
{
  g_clear_pointer(&chooser->random, g_rand_free);
  g_array_unref(chooser->recording);
  g_free(chooser);
}

static guint
draw(Chooser *chooser, const Choice *choice)
{
  switch (choice->kind) {
  case CHOICE_SEND_BLOCKS:
    /* A ring of sends hangs only if all of them block, so under every third seed they do. */
    return chooser->config.seed % 3 == 2 || g_rand_int_range(chooser->random, 0, 3) == 0;
  case CHOICE_COLLECTIVE_WAITS:
    return chooser->config.seed % 3 == 2;
  case CHOICE_RMA_PASSES:
    return g_rand_boolean(chooser->random);
  case CHOICE_RMA_DELAYED:
    return !g_rand_boolean(chooser->random);
  default:
    return (guint) g_rand_int_range(chooser->random, 0, (gint32) choice->count);
  }
}

static gboolean
replay(Chooser *chooser, const Choice *choice, guint *answer)
{
  if (chooser->has_diverged || chooser->replayed == chooser->config.replay_length)
    return FALSE;
  const RecordedChoice *next = &chooser->config.replay[chooser->replayed++];

  chooser->has_diverged = next->kind != choice->kind || next->rank != choice->rank ||
                          next->count != choice->count || next->answer >= choice->count;
  *answer = next->answer;
  return !chooser->has_diverged;
}

static guint
decide(Chooser *chooser, const Choice *choice)
{
  const ChooserConfig *config = &chooser->config;
  guint answer = 0;

  if (choice->count > 1 && replay(chooser, choice, &answer))
    return answer;
  if (config->decide != NULL)
    return choice->count > 1 ? config->decide(choice, config->decider_data) : 0;
  answer = chooser->random != NULL ? draw(chooser, choice) : 0;
  return MIN(answer, choice->count - 1);
}

guint
chooser_answer(Chooser *chooser, const Choice *choice)
{
  if (chooser->config.fixed_kinds & (1U << choice->kind))
    return 0;
  const RecordedChoice made = {choice->kind, choice->rank, choice->count, decide(chooser, choice)};

  if (chooser->config.records && choice->count > 1)
    g_array_append_val(chooser->recording, made);
  return made.answer;
}

const GArray *
chooser_recording(const Chooser *chooser)
{
  return chooser->recording;
}

gboolean
chooser_has_diverged(const Chooser *chooser)
{
  return chooser->has_diverged;
}
