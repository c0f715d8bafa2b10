/* The system's MPICH and Open MPI load what `simulate tune` writes, and run what it chose. Of 256
 * integers on 4 ranks, a ring reduces 64 three times, and recursive doubling all of them twice. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RING " 64 64 64; 0 wrong"
#define DOUBLING " 256 256; 0 wrong"

/* Bytes are all that counts, so the ring wins. */
#define TUNE "simulate tune --platform star:4 -n 4 --jobs 1" IDEAL_COSTS "--set link.latency=0 "
#define TUNE_ALL "simulate tune --platform star:4 -n 2,4 --size 8,1KiB,256KiB --jobs 1 "

/* Both stay within this machine, and give way when they wait. */
#define MPICH                                                                                      \
  "UCX_TLS=self,sm MPIR_CVAR_NOLOCAL=1 timeout 500 mpiexec.mpich -launcher fork -hosts 127.0.0.1 " \
  "-n 4 ./mpich"
#define MPICH_WITH(file) "MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE=$PWD/" file " " MPICH
#define OPENMPI_WITH(options)                                                                      \
  "timeout 500 \"$SOURCE/tests/support/mpiexec-openmpi\" " options " -n 4 ./openmpi"
#define RULES(file)                                                                                \
  "--mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename " file

static void
assert_prints(const char *line, const char *expected)
{
  g_autoptr(Command) command = command_run("%s", line);

  ASSERT_CONTAINS(command->status == 0 ? command->out : command->err, expected);
  ASSERT_INT(command->status, 0);
}

static void
mpich_runs_the_winner(void)
{
  assert_prints("mpicc.mpich -o mpich \"$SOURCE/tests/programs/tuning/tuned.c\"", "");
  assert_prints(TUNE "--library mpich --scenario allreduce,iallreduce --size 1KiB "
                     "--algorithm nb,tsp_ring --output ring.json",
                "MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE=");
  assert_prints(MPICH_WITH("ring.json") " ordered", RING);

  assert_prints(TUNE_ALL
                "--library mpich --output all.json --scenario "
                "barrier,bcast,ibcast,reduce,ireduce,allreduce,iallreduce,allgather,alltoall",
                "");
  assert_prints(MPICH_WITH("all.json") " ordered", DOUBLING);
}

static void
open_mpi_runs_the_winner(void)
{
  assert_prints("mpicc.openmpi -o openmpi \"$SOURCE/tests/programs/tuning/tuned.c\"", "");
  assert_prints(TUNE "--library openmpi --scenario allreduce --size 1KiB --commutative "
                     "--output ring.conf",
                "coll_tuned_dynamic_rules_filename");
  assert_prints(OPENMPI_WITH(RULES("ring.conf")), RING);

  assert_prints(TUNE_ALL "--library openmpi --output all.conf", "");
  assert_prints(OPENMPI_WITH(RULES("all.conf")) " ordered", DOUBLING);
}

TEST_MAIN(TEST(mpich_runs_the_winner), TEST(open_mpi_runs_the_winner))
