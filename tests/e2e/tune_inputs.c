/* `simulate tune` neither invents a gain nor loses a shard. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define TUNE                                                                                       \
  "simulate tune --platform star:4 --library openmpi --scenario bcast -n 3,4 --size 8 --jobs 1 "

static void
settings_that_would_reshape_the_librarys_algorithms_are_refused(void)
{
  static const char *const cases[] = {"coll.segment=1KiB", "coll.radix=3", "coll.fanout=in-turn",
                                      "coll.window=2"};
  g_autoptr(Command) usual = command_run(TUNE "--set coll.radix=4 --output usual.conf");

  ASSERT_INT(usual->status, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(TUNE "--set %s --output t.conf", cases[i]);
    g_autofree char *advice =
        g_strdup_printf("leave out %.*s\n", (int) strcspn(cases[i], "="), cases[i]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, advice);
    CU_ASSERT(strstr(command->err, "no effect") == NULL);
  }
}

static void
a_shard_replaces_only_itself(void)
{
  g_autoptr(Command) again =
      command_run(TUNE "--shard 1/3 --output 1.json && " TUNE "--shard 1/3 --output 1.json");
  g_autofree char *before = scratch_read("1.json");
  g_autoptr(Command) other = command_run(TUNE "--shard 1/2 --output 1.json");
  g_autofree char *after = scratch_read("1.json");

  ASSERT_INT(again->status, 0);
  ASSERT_INT(other->status, 2);
  ASSERT_CONTAINS(other->err, "1.json holds shard 1/3 of this tuning, not 1/2");
  CU_ASSERT_STRING_EQUAL(after, before);
}

static void
merge_names_what_differs_between_shards(void)
{
  g_autoptr(Command) command =
      command_run(TUNE "--shard 0/2 --output a.json && " TUNE
                       "--margin 9 --set nic.header=64 --shard 1/2 --output b.json &&"
                       " simulate merge a.json b.json --output ab.conf");

  ASSERT_INT(command->status, 2);
  ASSERT_CONTAINS(command->err, "they differ in --margin (9 against 5), nic.header (64");
}

TEST_MAIN(TEST(settings_that_would_reshape_the_librarys_algorithms_are_refused),
          TEST(a_shard_replaces_only_itself), TEST(merge_names_what_differs_between_shards))
