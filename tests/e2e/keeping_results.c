/* No result is lost: not to a program's chdir, a closed pipe, a signal, or another command. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAM "simulate --platform star:4 --scenario \"$SOURCE/tests/programs/sweep_subject.c\" "
#define BARRIERS                                                                                   \
  "simulate --platform star:8 --scenario ibarrier --algorithm auto --progress polling -n 2..7 "
/* Its third run hangs for as long as there is a file `stall`. */
#define STALLING PROGRAM "-n 1..4 --jobs 2 --output %s -- stall 3"

static guint
runs_in(const char *name)
{
  g_autoptr(Command) command = command_run("cat %s", name);
  return json_array_get_length(command_runs(command));
}

/* Starts the stalling sweep, and signals it once the other three runs are on record. */
static Command *
cut_short(const char *output, const char *signal)
{
  return command_run(
      "touch stall; rm -f hanging; " STALLING " &"
      " while kill -0 $! && ! { [ -e hanging ] && grep -qs '\"index\": 3' %s.journal; };"
      " do sleep 0.02; done; kill -%s $!; wait $!; status=$?; rm stall; exit $status",
      output, output, signal);
}

static void
files_stay_where_they_were_asked_for_when_a_program_changes_folder(void)
{
  g_autoptr(Command) command =
      command_run("mkdir elsewhere && echo mine >elsewhere/l.csv && " PROGRAM
                  "--links l.csv --timeline t.json -- chdir 4 && cat elsewhere/* && head -c 5 "
                  "l.csv && test -s t.json");

  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "mine\nlink,");
}

static void
a_closed_pipe_ends_only_the_printing(void)
{
  for (int runs = 1; runs <= 4; runs += 3) {
    /* The reader has gone before the command starts. */
    g_autoptr(Command) command = command_run(
        "rm -f gone; { while [ ! -e gone ]; do sleep 0.01; done; " PROGRAM
        "-n 1..%d --output piped.json; echo status $? >&2; } | { exec <&-; touch gone; }",
        runs);
    ASSERT_CONTAINS(command->err, "status 0");
    ASSERT_INT(runs_in("piped.json"), runs);
  }
}

static void
resuming_after_kill_gives_the_bytes_of_an_unbroken_sweep(void)
{
  g_autoptr(Command) killed = cut_short("killed.json", "KILL");
  g_autoptr(Command) other =
      command_run(PROGRAM "-n 1..3 --resume --output killed.json -- stall 3");
  g_autoptr(Command) resumed = command_run(
      "printf '\\n{\"index\": 2, \"rep' >>killed.json.journal; " STALLING, "killed.json --resume");
  g_autoptr(Command) again = command_run(STALLING, "killed.json --resume");
  g_autoptr(Command) whole = command_run(
      STALLING " && cmp whole.json killed.json && test ! -e killed.json.journal", "whole.json");

  ASSERT_INT(killed->status, 128 + SIGKILL);
  ASSERT_INT(other->status, 2);
  ASSERT_CONTAINS(other->err, "records another sweep");
  ASSERT_INT(resumed->status, 0);
  ASSERT_CONTAINS(resumed->out, "0 of 3\n");
  ASSERT_INT(strlen(resumed->out), 3 * strlen("0 of 3\n"));
  ASSERT_INT(again->status, 0);
  CU_ASSERT_STRING_EQUAL(again->out, "");
  ASSERT_INT(whole->status, 0);
}

static void
an_interrupted_rerun_leaves_the_fuller_file(void)
{
  static const char *const names[] = {"full.json", "full.csv"};

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(Command) first = command_run(STALLING, names[i]);
    g_autofree char *before = scratch_read(names[i]);
    g_autoptr(Command) rerun = cut_short(names[i], "TERM");
    g_autofree char *after = scratch_read(names[i]);
    ASSERT_INT(first->status, 0);
    ASSERT_INT(rerun->status, 128 + SIGTERM);
    CU_ASSERT_STRING_EQUAL(before, after);
    ASSERT_CONTAINS(rerun->err, "keeps its 4 runs; the 3 of this command are in full.partial.json");
    ASSERT_INT(runs_in("full.partial.json"), 3);
  }
}

static void
a_signal_to_the_whole_group_still_shows_where_the_ranks_stand(void)
{
  g_autoptr(Command) command = command_run(
      "rm -f hanging; timeout 300 " PROGRAM "-- hang 4 &"
      " while kill -0 $! && [ ! -e hanging ]; do sleep 0.02; done; kill -ALRM $!; wait $!");

  ASSERT_INT(command->status, 124);
  ASSERT_CONTAINS(command->err, "MPI_Allreduce");
}

static void
no_command_overwrites_its_input(void)
{
  static const char *const lines[] = {
      "simulate platform in.xml --output in.xml",
      "simulate platform in.xml --output ./link.xml",
      "simulate merge in.json --output in.json",
      "simulate --network loggops --scenario in.goal --schedule in.goal",
      "simulate calibrate --measurements in.csv --settings in.ini --output in.ini",
      "simulate compare --measurements in.csv --output in.csv",
      PROGRAM "--output in.json -- in.json",
      PROGRAM "--links in.csv <in.csv",
  };
  g_autoptr(Command) made = command_run(
      "simulate platform star:4 --output in.xml && ln -s in.xml link.xml && " BARRIERS
      "--output in.json &&"
      " printf 'num_ranks 1\\nrank 0 {\\nl1: calc 1\\n}\\n' >in.goal && echo host.overhead=1us "
      ">in.ini &&"
      " printf 'collective,algorithm,ranks,bytes,seconds\\nibcast,binomial,2,8,1e-6\\n' >in.csv && "
      "cksum in.* >sums");

  ASSERT_INT(made->status, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(Command) command =
        command_run("%s; status=$?; cksum in.* | cmp - sums && exit $status", lines[i]);
    ASSERT_INT(command->status, 2);
    if (strstr(lines[i], "--schedule") == NULL)
      ASSERT_CONTAINS(command->err, "it is also an input of this command");
  }
}

static void
a_shard_does_not_replace_another(void)
{
  g_autoptr(Command) same = command_run(BARRIERS "--shard 1/4 --output part-1.json && " BARRIERS
                                                 "--shard 1/4 --output part-1.json");
  g_autoptr(Command) other = command_run(BARRIERS "--shard 1/3 --output part-1.json");

  ASSERT_INT(same->status, 0);
  ASSERT_INT(other->status, 2);
  ASSERT_CONTAINS(other->err, "part-1.json holds other runs of this sweep");
}

static void
merge_names_the_setting_in_which_shards_differ(void)
{
  g_autoptr(Command) command =
      command_run(BARRIERS "--shard 0/2 --output a.json && " BARRIERS
                           "--shard 1/2 --set nic.header=64 --output b.json &&"
                           " simulate merge a.json b.json --output ab.json");

  ASSERT_CONTAINS(command->err, "a.json and b.json are parts of different sweeps");
  ASSERT_CONTAINS(command->err, "differ in nic.header (32 against 64)\n");
}

/* Two shards take the two values of the last axis in turn, which is no difference of sweeps. */
static void
merge_does_not_blame_what_both_shards_sweep(void)
{
  static const char *const cases[][3] = {
      {"--size 8 --algorithm linear,binomial", "-n 3", "ranks (4 against 3)\n"},
      {"--size 8 --set p2p.eager=4,64", "--root 1", "root (0 against 1)\n"},
      {"--size 8,16", "--size 8,32", "size (8B,16B against 8B,32B)\n"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(
        "rm -f a.json b.json; sweep='simulate --platform star:4 --scenario bcast --algorithm linear"
        " --progress polling'; $sweep %s --shard 0/2 --output a.json &&"
        " $sweep %s %s --shard 1/2 --output b.json && simulate merge a.json b.json --output "
        "ab.json",
        cases[i][0], cases[i][0], cases[i][1]);
    g_autofree char *expected = g_strconcat("they differ in ", cases[i][2], NULL);
    ASSERT_CONTAINS(command->err, expected);
  }

  g_autoptr(Command) presets =
      command_run("sweep='simulate --platform star:2 --scenario lock --size 8 --progress polling';"
                  " $sweep --shard 0/2 --output c.json && $sweep --set nic.header=64 --shard 1/2 "
                  "--output d.json"
                  " && simulate merge c.json d.json --output cd.json");
  ASSERT_CONTAINS(presets->err, "they differ in nic.header (32 against 64)\n");
}

TEST_MAIN(TEST(files_stay_where_they_were_asked_for_when_a_program_changes_folder),
          TEST(a_closed_pipe_ends_only_the_printing),
          TEST(resuming_after_kill_gives_the_bytes_of_an_unbroken_sweep),
          TEST(an_interrupted_rerun_leaves_the_fuller_file),
          TEST(a_signal_to_the_whole_group_still_shows_where_the_ranks_stand),
          TEST(no_command_overwrites_its_input), TEST(a_shard_does_not_replace_another),
          TEST(merge_names_the_setting_in_which_shards_differ),
          TEST(merge_does_not_blame_what_both_shards_sweep))
