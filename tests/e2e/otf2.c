/* --timeline NAME.otf2, read back by otf2-print. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define WAITS "simulate --platform star:3 --scenario ./waits "
#define TRAFFIC                                                                                    \
  "simulate --platform star:2 --scenario \"$SOURCE/tests/programs/profile/traffic.c\" --timeline " \
  "t.otf2 -- "

/* What otf2-print shows of the run's archive, in which it must find nothing to warn of. */
static char *
printed(const char *line)
{
  g_autoptr(Command) run = command_run("%s", line);
  g_autoptr(Command) print = command_run("otf2-print --warnings-as-errors t.otf2");

  ASSERT_INT(run->status, 0);
  ASSERT_INT(print->status, 0);
  CU_ASSERT_STRING_EQUAL(print->err, "");
  return g_steal_pointer(&print->out);
}

static int
count(const char *text, const char *pattern)
{
  g_auto(GStrv) pieces = g_regex_split_simple(pattern, text, G_REGEX_MULTILINE, 0);
  return (int) g_strv_length(pieces) - 1;
}

static void
a_program_has_its_messages_collectives_and_epochs(void)
{
  command_free(command_run("simulate-cc -g \"$SOURCE/tests/programs/profile/waits.c\" -o waits"));
  g_autofree char *message = printed(WAITS "--set compute=declared --timeline t.otf2 -- overlap");
  g_autofree char *collective = printed(WAITS "--timeline t.otf2 -- collective 2");
  g_autofree char *post = printed(WAITS "--timeline t.otf2 -- post");
  g_autofree char *lock = printed(WAITS "--timeline t.otf2 -- lock");

  ASSERT_INT(count(message, "^MPI_SEND +0 +1000000 +Receiver: 1 .*Tag: 0, Length: 1048576"), 1);
  ASSERT_INT(count(message, "^MPI_IRECV +1 .*Sender: 0 .*Length: 1048576"), 1);
  ASSERT_INT(count(collective, "^MPI_COLLECTIVE_END .*Operation: ALLREDUCE.*Sent: 8, Received: 8"),
             3 * 2);
  ASSERT_INT(count(post, "^RMA_GROUP_SYNC"), 4);
  ASSERT_INT(count(lock, "^RMA_REQUEST_LOCK .*Remote: 0 .*EXCLUSIVE"), 2);
  ASSERT_INT(count(lock, "^RMA_PUT .*Bytes: 4"), 2);
  ASSERT_INT(count(lock, "^RMA_OP_COMPLETE"), 2);
  ASSERT_INT(count(lock, "^ENTER"), count(lock, "^LEAVE"));
}

static void
a_scenario_has_its_measured_region(void)
{
  g_autofree char *fence =
      printed("simulate --platform torus:3x3 --scenario fence --timeline t.otf2");
  g_autofree char *alltoall = printed(
      "simulate --platform star:4 --scenario ialltoall --timeline-ranks 1,2 --timeline t.otf2");

  ASSERT_INT(count(fence, "^RMA_PUT"), 9 * 4);
  ASSERT_INT(count(alltoall, "^NON_BLOCKING_COLLECTIVE_COMPLETE .*ALLTOALL"), 2);
}

static void
a_folder_of_the_same_name_is_left_alone(void)
{
  g_autoptr(Command) command =
      command_run("mkdir mine && touch mine/thesis.tex && simulate --platform star:2 --scenario "
                  "ibarrier --timeline mine.otf2");

  ASSERT_INT(command->status, 2);
  ASSERT_CONTAINS(command->err, "needs the name 'mine', which is taken");
}

static void
every_message_of_a_partitioned_pair_is_received_however_it_is_cut(void)
{
  g_autofree char *text = printed(TRAFFIC "partitions");

  ASSERT_INT(count(text, "^MPI_ISEND +0 .*Length: 4,"), 8);
  ASSERT_INT(count(text, "^MPI_RECV +1 .*Length: 4$"), 8);
  ASSERT_INT(count(text, "^MPI_ISEND +1 .*Length: 16,"), 2);
  ASSERT_INT(count(text, "^MPI_RECV +0 .*Length: 16$"), 2);
  ASSERT_INT(count(text, "CANCELLED"), 0);
}

static void
only_opening_a_file_makes_a_handle(void)
{
  g_autofree char *text = printed(TRAFFIC "file");

  ASSERT_INT(count(text, "Operation: CREATE_HANDLE"), 2);
  ASSERT_INT(count(text, "Operation: BARRIER"), 2);
  ASSERT_INT(count(text, "Operation: DESTROY_HANDLE"), 2);
}

TEST_MAIN(TEST(a_program_has_its_messages_collectives_and_epochs),
          TEST(a_scenario_has_its_measured_region), TEST(a_folder_of_the_same_name_is_left_alone),
          TEST(every_message_of_a_partitioned_pair_is_received_however_it_is_cut),
          TEST(only_opening_a_file_makes_a_handle))
