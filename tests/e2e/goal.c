/* GOAL files and the LogGOPS model. The expected times are LogGOPSim's. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define LOGGOPS " --network loggops "
#define ONE_SEND(size)                                                                             \
  "num_ranks 2\nrank 0 {\nsend " size " to 1\n}\nrank 1 {\nrecv " size " from 0\n}\n"

static Command *
run_goal(const char *text, const char *options)
{
  scratch_write("a.goal", text);
  return command_run("simulate --scenario a.goal --output - %s", options);
}

static double
nanoseconds_of(Command *command)
{
  ASSERT_INT(command->status, 0);
  return json_object_get_double_member(command_result(command, 0), "time") * 1e9;
}

static double
nanoseconds(const char *text, const char *options)
{
  g_autoptr(Command) command = run_goal(text, options);
  return nanoseconds_of(command);
}

static void
expect_failure(const char *text, int status, const char *message)
{
  g_autoptr(Command) command = run_goal(text, LOGGOPS);

  ASSERT_INT(command->status, status);
  ASSERT_CONTAINS(command->err, message);
}

static void
dissemination(GString *text, int rank, int ranks, int bytes)
{
  for (int step = 1; step < ranks; step *= 2) {
    g_string_append_printf(text, "s%d: send %db to %d\nr%d: recv %db from %d\n", step, bytes,
                           (rank + step) % ranks, step, bytes, (rank + ranks - step) % ranks);
    if (step > 1)
      g_string_append_printf(text, "s%d requires r%d\n", step, step / 2);
  }
}

static void
binomial_broadcast(GString *text, int rank, int ranks, int bytes)
{
  for (int step = 1; step < ranks; step *= 2) {
    if (rank >= step && rank < 2 * step)
      g_string_append_printf(text, "r: recv %db from %d\n", bytes, rank - step);
    if (rank < step)
      g_string_append_printf(text, "s%d: send %db to %d\n", step, bytes, rank + step);
    if (rank < step && rank > 0)
      g_string_append_printf(text, "s%d requires r\n", step);
  }
}

static void
linear_gather(GString *text, int rank, int ranks, int bytes)
{
  if (rank > 0)
    g_string_append_printf(text, "send %db to 0\n", bytes);
  for (int peer = 1; rank == 0 && peer < ranks; peer++)
    g_string_append_printf(text, "recv %db from %d\n", bytes, peer);
}

static double
pattern_nanoseconds(void (*write_rank)(GString *, int, int, int), int ranks, int bytes)
{
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, "num_ranks %d\n", ranks);
  for (int rank = 0; rank < ranks; rank++) {
    g_string_append_printf(text, "rank %d {\n", rank);
    write_rank(text, rank, ranks, bytes);
    g_string_append(text, "}\n");
  }
  return nanoseconds(text->str, LOGGOPS);
}

static void
textbook_schedules_take_loggopsims_times(void)
{
  ASSERT_NEAR(nanoseconds(ONE_SEND("1024b"), LOGGOPS), 11638, 1e-6);
  ASSERT_NEAR(nanoseconds(ONE_SEND("1024b"), LOGGOPS "--set loggops.O=8ns"), 13684, 1e-6);
  ASSERT_NEAR(nanoseconds(ONE_SEND("100000b"), LOGGOPS), 605494, 1e-6);
  ASSERT_NEAR(pattern_nanoseconds(dissemination, 8, 1), 16500, 1e-6);
  ASSERT_NEAR(pattern_nanoseconds(dissemination, 16, 1024), 46552, 1e-6);
  ASSERT_NEAR(pattern_nanoseconds(binomial_broadcast, 8, 1024), 34914, 1e-6);
  ASSERT_NEAR(pattern_nanoseconds(linear_gather, 8, 1024), 57466, 1e-6);
}

static void
a_send_goes_before_a_calc_that_is_ready_with_it(void)
{
  ASSERT_NEAR(nanoseconds("num_ranks 2\nrank 0 {\ncalc 10000\nsend 1b to 1\n}\n"
                          "rank 1 {\nrecv 1b from 0\n}\n",
                          LOGGOPS),
              1500 + 10000, 1e-6);
}

#define LATE_RECEIVER "rank 1 {\nc: calc 900000\nr: recv 100001b from 0\nr requires c\n}\n"

static void
a_long_send_ends_when_it_is_matched(void)
{
  g_autoptr(GString) text = g_string_new("num_ranks 2\nrank 0 {\ns: send 100001b to 1\nc: calc "
                                         "2000000\nc requires s\n}\n" LATE_RECEIVER);

  ASSERT_NEAR(nanoseconds(text->str, LOGGOPS), 900000 + 2000000, 1e-6);
  g_string_replace(text, "c requires s", "c irequires s", 1);
  ASSERT_NEAR(nanoseconds(text->str, LOGGOPS), 1500 + 2000000, 1e-6);
}

static void
a_send_has_not_started_while_it_waits_for_the_nic(void)
{
  ASSERT_NEAR(nanoseconds("num_ranks 3\nrank 0 {\nsend 1001b to 1\ns: send 1b to 2\n"
                          "c: calc 50000\nc irequires s\n}\n"
                          "rank 1 {\nrecv 1001b from 0\n}\nrank 2 {\nrecv 1b from 0\n}\n",
                          LOGGOPS),
              (1000 + 6000) + 1500 + 50000, 1e-6);
}

#define TAKES(rank, size, from) "rank " rank " {\nrecv " size " from " from "\n}\n"

/* The short send leaves first, so the long one starts at o. */
static void
what_waits_for_a_start_goes_before_what_waits_for_the_end(void)
{
  ASSERT_NEAR(nanoseconds("num_ranks 3\nrank 0 {\nc: calc 1000\nlong: send 1001b to 1\n"
                          "short: send 1b to 2\nlong requires c\nshort irequires c\n}\n" TAKES(
                              "1", "1001b", "0") TAKES("2", "1b", "0"),
                          LOGGOPS),
              1000 + 1500 + 5500 + 6000, 1e-6);
  ASSERT_NEAR(nanoseconds("num_ranks 4\nrank 0 {\ns: send 1b to 3\nlong: send 1001b to 1\n"
                          "short: send 1b to 2\nlong requires s\nshort irequires s\n}\n" TAKES(
                              "1", "1001b", "0") TAKES("2", "1b", "0") TAKES("3", "1b", "0"),
                          LOGGOPS),
              1500 + 1500 + 5500 + 6000, 1e-6);
}

static void
receives_are_posted_in_the_order_of_the_file(void)
{
  ASSERT_NEAR(
      nanoseconds("num_ranks 2\nrank 0 {\nsend 101b to 1\nsend 1b to 1\n}\n"
                  "rank 1 {\nr: recv 101b from 0\nrecv 1b from 0\nc: calc 1\nc irequires r\n}\n",
                  LOGGOPS),
      5500 + 600 + 1500, 1e-6);
}

/* Rank 0's long send is matched at 4000, while it computes until 21500. Its next send is then
 * older than the message that rank 2 sends at 10000, and goes first. */
static void
a_long_send_ends_while_its_cpu_is_busy(void)
{
  ASSERT_NEAR(nanoseconds("num_ranks 4\nrank 0 {\nlong: send 1001b to 1\ncalc 20000\n"
                          "s: send 1b to 3\ns requires long\nrecv 1b from 2\n}\n"
                          "rank 2 {\nc: calc 10000\ns: send 1b to 0\ns requires c\n}\n" TAKES(
                              "1", "1001b", "0") TAKES("3", "1b", "0"),
                          LOGGOPS "--set loggops.S=1000"),
              21500 + 5500, 1e-6);
}

/* The second message arrives at 3100, just as the first has been received, and before the answer.
 */
static void
a_message_that_arrives_as_the_cpu_comes_free_has_its_turn(void)
{
  ASSERT_NEAR(
      nanoseconds("num_ranks 2\nrank 0 {\nsend 1b to 1\nsend 1b to 1\nrecv 1b from 1\n}\n"
                  "rank 1 {\nr: recv 1b from 0\nrecv 1b from 0\ns: send 1b to 0\ns requires r\n}\n",
                  LOGGOPS "--set loggops.L=100ns --set loggops.g=0"),
      3100 + 1500 + 3100, 1e-6);
}

static void
tags_and_wildcards_choose_the_message(void)
{
  const char *text = "num_ranks 2\n"
                     "rank 0 {\nsend 1b to 1 tag 4000000000\nc: calc 20000\n"
                     "s: send 1b to 1 tag 7\ns requires c\n}\n"
                     "rank 1 {\nr: recv 1b from -1 tag 7\nc: calc 1000\nc requires r\n"
                     "any: recv 1b from 0 tag -1\nany requires c\n}\n";

  ASSERT_NEAR(nanoseconds(text, LOGGOPS), 1500 + 20000 + 5500 + 1000, 1e-6);
}

static void
any_network_model_runs_a_file_as_users_save_it(void)
{
  const char *text =
      "\xEF\xBB\xBF// one message\r\nNUM_RANKS 3\r\n\r\nrank 1\r\n{\r\n"
      "\tsend : Recv 1000 B from 0 tag 0 cpu 0 nic 0 /* a\r\nb */ calc 0 cpu 0\r\n}\r\n"
      "rank 0 { send 1000b to 1 } // no line end";

  ASSERT_NEAR(nanoseconds(text, "--platform star:4" IDEAL_COSTS), 3000, 1e-6);
  ASSERT_NEAR(nanoseconds(text, "--platform star:4 --network flow" IDEAL_COSTS), 3000, 1e-3);
}

static void
settings_of_another_model_are_named(void)
{
  const char *sets =
      "--platform star:2 --set loggops.L=1us --set host.overhead=1us --set nic.gap=0";
  static const char *const cases[][2] = {
      {"fifo,flow", "simulate: note: only --network loggops reads loggops.L\n"},
      {"loggops", "simulate: note: --network loggops does not read host.overhead, nic.gap\n"},
      {"fifo,loggops", NULL}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *options = g_strdup_printf("%s --network %s", sets, cases[i][0]);
    g_autoptr(Command) command = run_goal(ONE_SEND("1b"), options);
    ASSERT_INT(command->status, 0);
    if (cases[i][1] != NULL)
      ASSERT_CONTAINS(command->err, cases[i][1]);
    else
      CU_ASSERT(strstr(command->err, "note:") == NULL);
  }
}

/* An RDMA put or get takes o + L + kG + L, as a NIC answers with no o. A message takes
 * 2o + L + kG; after a put's, the flush costs the target o, and its answer 2o + L. */
static void
rma_takes_the_times_of_the_model(void)
{
  scratch_write("rma.c",
                "#include <mpi.h>\n#include <stdio.h>\n"
                "int main(void) {\n"
                "  char data[1024] = {0}, *base; int rank; MPI_Win win;\n"
                "  MPI_Init(NULL, NULL); MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n"
                "  MPI_Win_allocate(1024, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);\n"
                "  MPI_Win_lock_all(MPI_MODE_NOCHECK, win);\n"
                "  for (int get = 0; rank == 0 && get < 2; get++) {\n"
                "    MPIX_Compute(1e-3);\n"
                "    double start = MPI_Wtime();\n"
                "    if (get) MPI_Get(data, 1024, MPI_BYTE, 1, 0, 1024, MPI_BYTE, win);\n"
                "    else MPI_Put(data, 1024, MPI_BYTE, 1, 0, 1024, MPI_BYTE, win);\n"
                "    MPI_Win_flush(1, win);\n"
                "    printf(\"%.0f \", (MPI_Wtime() - start) * 1e9);\n"
                "  }\n"
                "  MPI_Win_unlock_all(win); MPI_Win_free(&win); MPI_Finalize();\n"
                "}\n");
  g_autoptr(Command) rdma = command_run("simulate --scenario rma.c -n 2 --rma rdma" LOGGOPS);
  g_autoptr(Command) message = command_run("simulate --scenario rma.c -n 2 --rma message" LOGGOPS);

  ASSERT_CONTAINS(rdma->out, "12638 12638 ");
  ASSERT_CONTAINS(message->out, "18638 17138 ");
}

static void
bad_lines_are_named(void)
{
  static const char *const cases[][2] = {
      {"sned 1b to 1\n}", "a.goal:3: expected send, recv or calc, not 'sned'"},
      {"send 1 to 1\n}", "a.goal:3: expected 'b'"},
      {"\nsend 1b to 2\n}", "a.goal:4: expected a rank from 0 to 1, not '2'"},
      {"send 1b to -1\n}", "a.goal:3: expected a rank"},
      {"send 99999999999999999999b to 1\n}", "a.goal:3: expected a size"},
      {"calc 1.5\n}", "a.goal:3: expected whole nanoseconds"},
      {"calc 1 cpu 256\n}", "a.goal:3: expected a number from 0 to 255"},
      {"send 1b to 1 nic 256\n}", "a.goal:3: expected a number from 0 to 255"},
      {"calc 1 calc 2\n}", "a.goal:3: expected the end of the line"},
      {"a: calc 1\na: calc 1\n}", "a.goal:4: this rank already has a label 'a'"},
      {"a: calc 1\na requires b\n}", "a.goal:4: this rank has no label 'b'"},
      {"a: calc 1\nb: calc 1\na requires b\nb irequires a\n}", "a.goal:6: this closes a cycle"},
      {"}\nrank 0 {\n}", "a.goal:4: rank 0 already has a block, on line 2"},
      {"/* calc 1\n}", "a.goal:3: expected send, recv or calc, not a comment that is never closed"},
      {"calc 1\n", "a.goal:3: expected '}', not the end of the file"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("num_ranks 2\nrank 0 {\n", cases[i][0], NULL);
    expect_failure(text, 2, cases[i][1]);
  }
  expect_failure("num_ranks 99999999999\n", 2, "a.goal:1: expected a number of ranks");
}

static void
sends_and_receives_that_do_not_pair_are_diagnosed(void)
{
  expect_failure(
      "num_ranks 2\nrank 0 {\nsend 1b to 1 tag 1\n}\nrank 1 {\nrecv 1b from 0\n}\n", 3,
      "a.goal:6: error: rank 1 waits here for a message that rank 0 never sends [deadlock]");
  expect_failure(
      "num_ranks 2\nrank 0 {\nsend 1b to 1\nsend 1b to 1\n}\nrank 1 {\nrecv 1b from 0\n}\n", 3,
      "a.goal:4: error: rank 1 never receives this message");
  expect_failure("num_ranks 2\nrank 0 {\nsend 9b to 1\n}\nrank 1 {\nrecv 8b from 0\n}\n", 3,
                 "a.goal:6: error: rank 1 has room here for 8 bytes, but the message has 9");
}

/* At these rates, copies and reductions take whole nanoseconds, as calc must. */
static void
an_exported_collective_reads_back_to_the_same_time(void)
{
  static const char *const collectives[] = {"iallreduce --algorithm rabenseifner --size 768KiB",
                                            "ialltoall --algorithm bruck --size 1KiB",
                                            "ibcast --algorithm binomial --size 100000"};
  static const char *const machines[] = {
      LOGGOPS "-n 12", "--platform torus:4x3 --set host.copy=1GB/s --set host.reduce=1GB/s"};

  for (gsize i = 0; i < G_N_ELEMENTS(collectives) * G_N_ELEMENTS(machines); i++) {
    const char *machine = machines[i % G_N_ELEMENTS(machines)];
    g_autoptr(Command) original =
        command_run("simulate --scenario %s %s --progress polling --schedule b.goal --output -",
                    collectives[i / G_N_ELEMENTS(machines)], machine);
    g_autoptr(Command) again = command_run("simulate --scenario b.goal %s --output -", machine);
    ASSERT_NEAR(nanoseconds_of(again), nanoseconds_of(original), 1e-6);
  }
}

#define TWO_STREAMS(CPU, NIC)                                                                      \
  "num_ranks 2\nrank 0 {\na: calc 4000\nb: calc 4000 cpu " CPU "\nc: send 64b to 1 tag 1\n"        \
  "d: send 64b to 1 tag 2 cpu " CPU " nic " NIC "\nc requires a\nd requires b\n}\n"                \
  "rank 1 {\nrecv 64b from 0 tag 1\nrecv 64b from 0 tag 2 cpu " CPU " nic " NIC "\n}\n"

static void
each_cpu_and_each_nic_does_one_thing_at_a_time(void)
{
  const double message = 1500 + 2500 + 1500 + 63 * 6, gap = 1000 + 63 * 6;

  ASSERT_NEAR(nanoseconds(TWO_STREAMS("1", "1"), LOGGOPS), 4000 + message, 1e-6);
  ASSERT_NEAR(nanoseconds(TWO_STREAMS("1", "0"), LOGGOPS), 4000 + gap + message, 1e-6);
  ASSERT_NEAR(nanoseconds(TWO_STREAMS("0", "1"), LOGGOPS), 8000 + message + 1500 + 63 * 6, 1e-6);
  /* Two links of 1 us, and 64 ns for each message on a NIC. */
  ASSERT_NEAR(nanoseconds(TWO_STREAMS("1", "1"), IDEAL_COSTS "--platform star:2"), 6128, 1e-6);
  ASSERT_NEAR(nanoseconds(TWO_STREAMS("1", "1"), IDEAL_COSTS "--platform star:2 --set node.nics=2"),
              6064, 1e-6);
}

static void
a_step_waits_for_the_end_of_work_on_other_cpus(void)
{
  ASSERT_NEAR(nanoseconds("num_ranks 1\nrank 0 {\na: calc 4000\nb: calc 100 cpu 1\n"
                          "c: calc 100 cpu 1\nd: calc 30 cpu 2\ne: calc 4020 cpu 3\n"
                          "c requires b\nd requires a\nd requires c\ne irequires a\n}\n",
                          LOGGOPS),
              4030, 1e-6);
}

TEST_MAIN(TEST(each_cpu_and_each_nic_does_one_thing_at_a_time),
          TEST(a_step_waits_for_the_end_of_work_on_other_cpus),
          TEST(textbook_schedules_take_loggopsims_times),
          TEST(a_send_goes_before_a_calc_that_is_ready_with_it),
          TEST(a_long_send_ends_when_it_is_matched),
          TEST(a_send_has_not_started_while_it_waits_for_the_nic),
          TEST(what_waits_for_a_start_goes_before_what_waits_for_the_end),
          TEST(receives_are_posted_in_the_order_of_the_file),
          TEST(a_long_send_ends_while_its_cpu_is_busy),
          TEST(a_message_that_arrives_as_the_cpu_comes_free_has_its_turn),
          TEST(tags_and_wildcards_choose_the_message),
          TEST(any_network_model_runs_a_file_as_users_save_it), TEST(bad_lines_are_named),
          TEST(settings_of_another_model_are_named), TEST(rma_takes_the_times_of_the_model),
          TEST(sends_and_receives_that_do_not_pair_are_diagnosed),
          TEST(an_exported_collective_reads_back_to_the_same_time))
