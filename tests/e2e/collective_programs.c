/* Collectives as programs call them. The programs check their own results. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define ALL_MODELS "--progress polling,thread,offload "

static Command *
simulate(const char *program, const char *options)
{
  return command_run("simulate --platform star:9 --scenario \"$SOURCE/tests/%s.c\" %s", program,
                     options);
}

static void
assert_passes(const char *program, const char *options)
{
  g_autoptr(Command) command = simulate(program, options);

  if (command->status != 0)
    g_printerr("%s %s:\n%s", program, options, command->err);
  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "ok\n");
}

static void
the_valid_cases_pass_under_every_progress_model(void)
{
  static const char *const cases[][2] = {
      {"ibarrier_synchronises", "3"}, {"nbc_freed_handles", "4"},  {"nbc_in_place", "4"},
      {"nbc_intercomm", "4"},         {"nbc_noncommutative", "4"}, {"nbc_out_of_order", "4"},
      {"nbc_overlapping_comms", "3"}, {"nbc_rooted", "4"},         {"nbc_rootless", "4"},
      {"neighbor_same_twice", "4"},   {"comm_idup_many", "3"},     {"mpit_cvars_agree", "2"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *program = g_strconcat("cases/valid/", cases[i][0], NULL);
    g_autofree char *options = g_strconcat(ALL_MODELS "-n ", cases[i][1], NULL);
    assert_passes(program, options);
  }
}

static void
datatypes_may_differ_between_ranks(void)
{
  assert_passes("programs/collectives/datatypes", ALL_MODELS "-n 1,2,5,8 --set p2p.eager=0,1KiB");
  assert_passes("programs/collectives/datatypes", "-n 7 --algorithm linear,bruck,ring,knomial");
}

static void
reductions_keep_rank_order_and_holes(void)
{
  assert_passes("programs/collectives/reductions",
                ALL_MODELS "-n 1,2,6,8 --ranks-per-node 1,3 --set coll.select=mpich,openmpi");
}

static void
rounding_is_the_same_everywhere_and_always(void)
{
  assert_passes("programs/collectives/rounding",
                "-n 7,8 --algorithm auto,iallreduce=ring,iallreduce=rabenseifner,iallreduce=swing");
}

static void
any_number_may_be_outstanding(void)
{
  assert_passes("programs/collectives/outstanding", ALL_MODELS "-n 7 --seed 1,2");
}

static void
intercommunicators_have_every_collective(void)
{
  assert_passes("programs/collectives/intercomm", ALL_MODELS "-n 2,3,9 --set p2p.eager=0,16KiB");
  assert_passes("programs/collectives/intercomm",
                "-n 9 --algorithm ibcast=chain,igather=binomial,iscatter=binomial,iallreduce=ring,"
                "iallgather=bruck,ialltoall=pairwise");
}

static void
neighbours_get_their_own_blocks(void)
{
  assert_passes("programs/collectives/neighbors", "-n 1,2,4,6 --set p2p.eager=0,1KiB");
}

static void
bad_arguments_return_their_class(void)
{
  assert_passes("programs/collectives/arguments", "-n 2");
}

static void
an_algorithm_that_cannot_serve_a_call_ends_the_run(void)
{
  static const char *const cases[][3] = {
      {"programs/collectives/reductions", "-n 4 --algorithm iallreduce=ring", "commutative"},
      {"programs/collectives/datatypes", "-n 6 --algorithm iallgather=recursive-doubling",
       "power-of-two"},
      {"programs/collectives/intercomm", "-n 4 --algorithm ialltoall=bruck", "intracommunicator"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = simulate(cases[i][0], cases[i][1]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][2]);
  }
}

/* Each rank's 4,000 bytes take 4 us to pack or unpack, and 4 us to copy into or out of an eager
 * buffer; the message takes 6 us. */
static void
packing_is_charged(void)
{
  scratch_write("strided.c", "#include <mpi.h>\n"
                             "#include <stdlib.h>\n"
                             "int main(int argc, char **argv) {\n"
                             "  static int data[2000];\n"
                             "  MPI_Datatype type;\n"
                             "  MPI_Init(&argc, &argv);\n"
                             "  MPI_Type_vector(1000, 1, atoi(argv[1]), MPI_INT, &type);\n"
                             "  MPI_Type_commit(&type);\n"
                             "  MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);\n"
                             "  return MPI_Finalize();\n"
                             "}\n");
  for (int stride = 1; stride <= 2; stride++) {
    g_autoptr(Command) command =
        command_run("simulate --platform star:2 --scenario strided.c --output -" IDEAL_COSTS
                    "--set host.copy=1GB/s -- %d",
                    stride);
    ASSERT_NEAR(json_object_get_double_member(command_result(command, 0), "time"),
                stride == 1 ? 14e-6 : 22e-6, 1e-12);
  }
}

TEST_MAIN(TEST(the_valid_cases_pass_under_every_progress_model),
          TEST(datatypes_may_differ_between_ranks), TEST(reductions_keep_rank_order_and_holes),
          TEST(rounding_is_the_same_everywhere_and_always), TEST(any_number_may_be_outstanding),
          TEST(intercommunicators_have_every_collective), TEST(neighbours_get_their_own_blocks),
          TEST(bad_arguments_return_their_class),
          TEST(an_algorithm_that_cannot_serve_a_call_ends_the_run), TEST(packing_is_charged))
