#include "sim/core/chooser.h"
#include "tests/support/suite.h"

#define CHOICES 200

static guint
ask(Chooser *chooser, int index)
{
  const Choice choice = {.kind = CHOICE_ANY_REQUEST, .count = 1 + index % 4, .rank = index % 3};
  return chooser_answer(chooser, &choice);
}

static guint
pick_last(const Choice *choice, G_GNUC_UNUSED gpointer data)
{
  return choice->count - 1;
}

static void
the_default_and_a_fixed_kind_answer_zero(void)
{
  g_autoptr(Chooser) plain = chooser_new(&(ChooserConfig){0});
  g_autoptr(Chooser) fixed =
      chooser_new(&(ChooserConfig){.seeded = TRUE, .fixed_kinds = 1U << CHOICE_ANY_REQUEST});

  for (int i = 0; i < CHOICES; i++)
    ASSERT_INT(ask(plain, i) + ask(fixed, i), 0);
}

static void
a_recording_replays_a_seeded_run_and_a_decider_goes_on(void)
{
  g_autoptr(Chooser) seeded = chooser_new(&(ChooserConfig){.seeded = TRUE, .records = TRUE});
  guint answers[CHOICES], seen = 0;

  for (int i = 0; i < CHOICES; i++)
    seen |= 1U << (answers[i] = ask(seeded, i));
  ASSERT_INT(seen, 0xf);
  const GArray *recording = chooser_recording(seeded);
  ASSERT_INT(recording->len, CHOICES * 3 / 4);

  g_autoptr(Chooser) again = chooser_new(&(ChooserConfig){
      .replay = (RecordedChoice *) recording->data, recording->len, .decide = pick_last});
  for (int i = 0; i < 2 * CHOICES; i++)
    ASSERT_INT(ask(again, i), i < CHOICES ? answers[i] : (guint) i % 4);
  CU_ASSERT_FALSE(chooser_has_diverged(again));
}

static void
a_replay_of_another_run_is_noticed(void)
{
  const RecordedChoice other = {CHOICE_ANY_REQUEST, .rank = 2, .count = 2, .answer = 1};
  g_autoptr(Chooser) chooser = chooser_new(&(ChooserConfig){.replay = &other, 1});

  ASSERT_INT(ask(chooser, 1), 0);
  CU_ASSERT(chooser_has_diverged(chooser));
}

TEST_MAIN(TEST(the_default_and_a_fixed_kind_answer_zero),
          TEST(a_recording_replays_a_seeded_run_and_a_decider_goes_on),
          TEST(a_replay_of_another_run_is_noticed))
