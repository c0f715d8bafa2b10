/* Blocking calls, and --set coll.select=FILE. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define STAR "simulate --platform star:8 --algorithm auto --progress polling --output -" IDEAL_COSTS

static const char *
algorithm(Command *command, guint run)
{
  return json_object_get_string_member(command_result(command, run), "algorithm");
}

/* Three rounds of 2 us and 8 bytes, or six rounds of halving and doubling. */
static void
a_blocking_scenario_has_its_own_rules_and_no_overlap_run(void)
{
  g_autoptr(Command) blocking = command_run(STAR "--scenario allreduce --size 8,800");
  g_autoptr(Command) nonblocking = command_run(STAR "--scenario iallreduce --size 800");

  ASSERT_NEAR(command_number(blocking, 0, "time"), 3 * 2.008e-6, 1e-12);
  ASSERT_NEAR(command_number(blocking, 1, "time"), 6 * 2e-6 + 2 * 0.7e-6, 1e-12);
  CU_ASSERT(json_object_get_boolean_member(command_result(blocking, 1), "verified"));
  CU_ASSERT(json_object_get_null_member(command_result(blocking, 1), "overlap"));
  ASSERT_CONTAINS(algorithm(nonblocking, 0), "recursive-doubling");
}

static void
a_program_follows_the_blocking_rules(void)
{
  scratch_write("sum.c", "#include <mpi.h>\nstatic int v[1 << 15];\n"
                         "int main(int argc, char **argv) {\n  MPI_Init(&argc, &argv);\n"
                         "  MPI_Allreduce(MPI_IN_PLACE, v, 1 << 15, MPI_INT, MPI_SUM,"
                         " MPI_COMM_WORLD);\n  return MPI_Finalize();\n}\n");
  scratch_write("ring.conf", "1\n2\n1\n1\n1\n0 4 0 0\n");
  g_autoptr(Command) command =
      command_run(STAR "--scenario sum.c --check calls --set p2p.eager=1MiB"
                       " --set coll.select=openmpi,ring.conf");

  /* Rabenseifner's 48 messages against the ring's 112. */
  ASSERT_NEAR(command_number(command, 1, "messages") - command_number(command, 0, "messages"),
              112 - 48, 0);
}

/* With a byte-order mark and CRLF, as an editor may save it. */
static void
open_mpis_file_chooses_by_ranks_and_size(void)
{
  scratch_write("site.conf", "\xEF\xBB\xBF# two collectives\r\n2\r\n"
                             "7 # bcast\r\n2\r\n"
                             "4\r\n1\r\n0 1 0 0\r\n"
                             "8\r\n2\r\n0 0 0 0\r\n1000 3 0 100\r\n\r\n"
                             "0 # allgather, by block times ranks\r\n1\r\n1\r\n2\r\n"
                             "0 2 0 0\r\n800 4 0 0\r\n");
  g_autoptr(Command) bcast =
      command_run(STAR "--scenario bcast -n 2,8 --size 996,1000 --set coll.select=site.conf");
  g_autoptr(Command) allgather =
      command_run(STAR "--scenario allgather --size 99,100 --set coll.select=site.conf");

  ASSERT_CONTAINS(algorithm(bcast, 0), "linear");
  ASSERT_CONTAINS(algorithm(bcast, 2), "knomial");
  ASSERT_CONTAINS(algorithm(bcast, 3), "chain");
  ASSERT_NEAR(command_number(bcast, 3, "messages"), 10 * 7, 0);
  ASSERT_CONTAINS(algorithm(allgather, 0), "bruck");
  ASSERT_CONTAINS(algorithm(allgather, 1), "ring");
}

/* MPICH takes comm_size<8 for <= once a test of the call has come before it. */
static void
mpichs_file_is_read_as_mpich_reads_it(void)
{
  scratch_write("site.json",
                "// of our site\n"
                "{\"collective=allreduce\": {\"algorithm=MPIR_Allreduce_allcomm_nb\": {}},\n"
                " \"collective=iallreduce\": {\"avg_msg_size<=8\": {\n"
                "   \"comm_size<8\": {\"algorithm=MPIR_Iallreduce_intra_tsp_ring\": {}},\n"
                "   \"comm_size=any\": {\"algorithm=MPIR_Iallreduce_intra_sched_naive\": {}}},\n"
                "  \"avg_msg_size=any\": {\"algorithm=MPIR_Iallreduce_intra_tsp_tree\":\n"
                "   {\"tree_type=0\": {}, \"k=3\": {}, \"chunk_size=400\": {}}}}}\n");
  g_autoptr(Command) command =
      command_run(STAR "--scenario allreduce --size 8,800 --set coll.select=site.json");

  ASSERT_CONTAINS(algorithm(command, 0), "ring");
  ASSERT_CONTAINS(algorithm(command, 1), "kary-tree");
  ASSERT_NEAR(command_number(command, 1, "messages"), 2 * 2 * 7, 0);
  ASSERT_CONTAINS(command->err, "MPICH would abort");
}

static void
a_bad_file_is_refused_with_its_line(void)
{
  static const char *const cases[][2] = {
      {"1\n2\n1\n1\n1\n0 7 0 0\n", "bad:6: unknown algorithm 7 for allreduce"},
      {"1\n2\n1\n1\n2\n0 3 0 0\n\n", "bad:6: expected a message size, but the file ends"},
      {"1\n2\n1\n1\n1\n8 3 0 0\n", "bad:6: message sizes must ascend"},
      {"1\n2\n1\n1\n1\n0 ring 0 0\n", "bad:6: expected an algorithm"},
      {"1\n2\n1\n1\n1\n0 3 0 0\n64 4 0 0\n", "bad:7: Open MPI would ignore"},
      {"rule-file-version-2\n1\n", "bad:1: Open MPI 4.1.4 ignores"},
      {"1\n0\n1\n1\n1\n0 6 0 0\n", "bad:6: two_proc cannot serve"},
      {"", "bad:1: expected the number of collectives"},
      {"{\"collective=bcast\":\n{\"algorithm=MPIR_Bcast_intra_binomal\": {}}}",
       "bad:2: unknown bcast algorithm"},
      {"{\"collective=bcast\": {\n\n\"is_op_built_in=no\": {\"x\": {}}}}", "bad:3: MPICH cannot"},
      {"{\"collective=bcast\": {\n\"size<3\": {\"x\": {}}}}", "bad:2: 'size<3' is not"},
      {"{\"collective=bcast\":\n 3}", "bad:2: expected '{'"},
      {"{\"collective=bcast\": {\n", "but the file ends"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    scratch_write("bad", cases[i][0]);
    g_autoptr(Command) command =
        command_run(STAR "--scenario allgather --size 8 --set coll.select=bad");
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
  g_autoptr(Command) missing = command_run(STAR "--scenario bcast --set coll.select=mvapich");
  ASSERT_INT(missing->status, 2);
  ASSERT_CONTAINS(missing->err, "not mpich, openmpi or a tuning file");
}

/* Open MPI reads its numbers with "%li". */
static void
open_mpis_numbers_may_be_octal_or_hexadecimal(void)
{
  scratch_write("c.conf", "1\n2\n1\n1\n3\n0 3 0 0\n0100 4 0 0\n0x100 3 0 0\n");
  g_autoptr(Command) command =
      command_run(STAR "--scenario allreduce --size 60,64,252,256 --set coll.select=c.conf");

  for (guint run = 0; run < 4; run++)
    ASSERT_CONTAINS(algorithm(command, run), run == 1 || run == 2 ? "ring" : "recursive-doubling");
}

TEST_MAIN(TEST(a_blocking_scenario_has_its_own_rules_and_no_overlap_run),
          TEST(a_program_follows_the_blocking_rules),
          TEST(open_mpis_file_chooses_by_ranks_and_size),
          TEST(mpichs_file_is_read_as_mpich_reads_it), TEST(a_bad_file_is_refused_with_its_line),
          TEST(open_mpis_numbers_may_be_octal_or_hexadecimal))
