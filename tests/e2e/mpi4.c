/* What MPI 4.0 and 4.1 added, and files. The programs check their own results. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define FILE_COSTS IDEAL_COSTS "--set io.latency=100us --set io.bandwidth=1MB/s "

static Command *
run_program(const char *name, int ranks, const char *options)
{
  return command_run(
      "simulate --platform star:4 -n %d --scenario \"$SOURCE/tests/programs/mpi4/%s.c\" %s", ranks,
      name, options);
}

static void
assert_passes(const char *name, int ranks, const char *options)
{
  g_autoptr(Command) command = run_program(name, ranks, options);
  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "ok\n");
  CU_ASSERT_PTR_NULL(strstr(command->err, "warning"));
}

static void
persistent_collectives_restart_in_any_order(void)
{
  assert_passes("persistent", 3, "--progress polling,thread,offload");
}

static void
partitions_travel_one_by_one(void)
{
  assert_passes("partitioned", 2, "--progress polling,thread");
  assert_passes("partitioned", 2, "--set p2p.eager=0");
}

static void
large_counts_pass_whole(void)
{
  assert_passes("large_counts", 2, "");
}

static void
sessions_need_no_world(void)
{
  assert_passes("sessions", 3, "");

  g_autoptr(Command) command = run_program("sessions", 2, "-- world");
  ASSERT_INT(command->status, 3);
  ASSERT_CONTAINS(command->err, "a session does not give MPI_COMM_WORLD");
}

static void
the_small_additions_work(void)
{
  assert_passes("small_additions", 4, "--ranks-per-node 2");
}

static void
files_get_the_right_bytes(void)
{
  assert_passes("files", 4, "");

  g_autofree char *letters = scratch_read("letters");
  ASSERT_CONTAINS(letters, "> abcdefghijkl123345");
}

/* Each write takes 1000 us of the file's bandwidth, and then the latency. */
static void
ranks_share_a_files_bandwidth_and_need_no_cpu(void)
{
  g_autoptr(Command) plain = run_program("file_times", 2, FILE_COSTS);
  ASSERT_CONTAINS(plain->out, "1100 us\n2100 us\n");

  g_autoptr(Command) overlapped = run_program("file_times", 2, FILE_COSTS "-- overlap");
  ASSERT_CONTAINS(overlapped->out, "1500 us\n2100 us\n");
}

static void
the_checker_watches_a_files_buffer(void)
{
  g_autoptr(Command) command = run_program("file_times", 1, "-- reuse");
  ASSERT_INT(command->status, 3);
  ASSERT_CONTAINS(command->err, "MPI_File_iwrite_at [buffer-in-use]");
}

/* On two ranks an allreduce is one message each way, of 2 us and 8 ns. */
static void
a_persistent_collective_is_set_up_once(void)
{
  g_autoptr(Command) command = command_run(
      "simulate --platform star:2 --scenario \"$SOURCE/scenarios/lessons/persistent.c\"" IDEAL_COSTS
      "--set host.collective=3us --set compute=declared");
  ASSERT_CONTAINS(command->out, "nonblocking: 20.0 us");
  ASSERT_CONTAINS(command->out, "persistent: 11.0 us");
}

static void
a_missing_call_names_its_chapter(void)
{
  const char *const builds[] = {"simulate --platform star:2 --scenario spawns.c",
                                "simulate-cc spawns.c", "simulate-cc -x c++ -c spawns.c"};

  scratch_write("spawns.c",
                "#include <mpi.h>\nint main(void) { return MPI_Comm_join(0, MPI_ARGV_NULL); }\n");
  for (gsize i = 0; i < G_N_ELEMENTS(builds); i++) {
    g_autoptr(Command) command = command_run("%s", builds[i]);
    CU_ASSERT_NOT_EQUAL(command->status, 0);
    ASSERT_CONTAINS(command->err, "MPI_Comm_join is missing: Fencepost lacks dynamic processes "
                                  "(chapter \"Process Initialization");
    CU_ASSERT_PTR_NULL(strstr(command->err, "did you mean"));
  }
}

/* The count is that of one partition. Here the first fills the array, and the second is past it. */
static void
partitions_past_their_buffer_are_found(void)
{
  const char *const calls[] = {"MPI_Psend_init", "MPI_Precv_init"};

  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autofree char *source = g_strdup_printf(
        "#include <mpi.h>\nint data[4];\nint main(void) { MPI_Request request; MPI_Init(0, 0);\n"
        "%s(data, 2, 4, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_INFO_NULL, &request);\n"
        "MPI_Start(&request); MPI_Wait(&request, MPI_STATUS_IGNORE); }\n",
        calls[i]);
    scratch_write("past.c", source);
    g_autoptr(Command) command = command_run("simulate --platform star:2 --scenario past.c");
    ASSERT_INT(command->status, 3);
    ASSERT_CONTAINS(command->err, "bytes 0..31 of the variable 'data', which has only 16");
  }
}

TEST_MAIN(TEST(a_missing_call_names_its_chapter), TEST(persistent_collectives_restart_in_any_order),
          TEST(partitions_travel_one_by_one), TEST(large_counts_pass_whole),
          TEST(sessions_need_no_world), TEST(the_small_additions_work),
          TEST(files_get_the_right_bytes), TEST(ranks_share_a_files_bandwidth_and_need_no_cpu),
          TEST(the_checker_watches_a_files_buffer), TEST(a_persistent_collective_is_set_up_once),
          TEST(partitions_past_their_buffer_are_found))
