#include "scenarios/collectives/pattern.h"

#include "tests/support/suite.h"

#define LENGTH 10003

static void
any_wrong_byte_is_found(void)
{
  const Pattern pattern = {pattern_key(3, 5), 7};
  guint8 memory[LENGTH + 1];
  guint8 *unaligned = memory + 1;

  pattern_fill(pattern, unaligned, LENGTH);
  ASSERT_INT(pattern_mismatch(pattern, unaligned, LENGTH), LENGTH);
  for (gsize wrong = 0; wrong < LENGTH; wrong += 1667) {
    ASSERT_INT(unaligned[wrong], pattern_byte(pattern, wrong));
    unaligned[wrong] ^= 0x10;
    ASSERT_INT(pattern_mismatch(pattern, unaligned, LENGTH), wrong);
    unaligned[wrong] ^= 0x10;
  }
}

static void
every_place_of_every_short_length_counts(void)
{
  const Pattern pattern = {pattern_key(2, 9), 3};

  for (gsize length = 0; length < 50; length++) {
    guint8 memory[51] = {0};
    pattern_fill(pattern, memory, length);
    ASSERT_INT(memory[length], 0);
    for (gsize wrong = 0; wrong < length; wrong++) {
      ASSERT_INT(memory[wrong], pattern_byte(pattern, wrong));
      memory[wrong] ^= 1;
      ASSERT_INT(pattern_mismatch(pattern, memory, length), wrong);
      memory[wrong] ^= 1;
    }
  }
}

static void
misplaced_and_missing_blocks_differ(void)
{
  const Pattern pattern = {pattern_key(1, 2), 0};
  guint8 memory[64] = {0};

  ASSERT_INT(pattern_mismatch(pattern, memory, 1), 0);
  pattern_fill(pattern, memory, sizeof memory);
  CU_ASSERT(pattern_mismatch(pattern, memory + 32, 4) < 4);
  CU_ASSERT(pattern_mismatch((Pattern){pattern_key(2, 1), 0}, memory, 4) < 4);
}

static void
patterns_add_as_their_keys_do(void)
{
  const guint32 a = pattern_key(0, 0), b = pattern_key(1, 0);
  guint32 sum[100], term[100];

  pattern_fill((Pattern){a, 0}, (guint8 *) sum, sizeof sum);
  pattern_fill((Pattern){b, 0}, (guint8 *) term, sizeof term);
  for (gsize i = 0; i < G_N_ELEMENTS(sum); i++)
    sum[i] += term[i];
  ASSERT_INT(pattern_mismatch((Pattern){a + b, 40}, (guint8 *) &sum[40], 240), 240);
  CU_ASSERT(pattern_mismatch((Pattern){a + 2 * b, 0}, (guint8 *) sum, 4) < 4);
  CU_ASSERT(pattern_mismatch((Pattern){a, 0}, (guint8 *) sum, 4) < 4);
}

TEST_MAIN(TEST(any_wrong_byte_is_found), TEST(every_place_of_every_short_length_counts),
          TEST(misplaced_and_missing_blocks_differ), TEST(patterns_add_as_their_keys_do))
