/* `simulate measure`, and its kit inside the simulator and under the real libraries. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define IN_SIMULATOR "simulate --scenario measure.c --check calls"

/* The cell in the row that has `part`. */
static double
cell(const char *csv, const char *part, int column)
{
  const char *row = strstr(csv, part);

  CU_ASSERT_PTR_NOT_NULL_FATAL(row);
  while (row[-1] != '\n')
    row--;
  g_auto(GStrv) cells = g_strsplit(row, ",", column + 2);
  return g_ascii_strtod(cells[column], NULL);
}

enum {
  SECONDS = 6,
  OVERLAP = 8
};

/* On an ideal star, a message of n bytes takes 2 us and n ns. */
static void
its_times_on_an_ideal_machine_are_the_closed_forms(void)
{
  g_autoptr(Command) command =
      command_run("simulate measure --output ideal --ranks 4 --size 1000 --scenario iallreduce "
                  "--algorithm recursive-doubling >&2 &&"
                  " cd ideal && " IN_SIMULATOR " --platform star:4 --progress offload" IDEAL_COSTS
                  "--set host.poll=10ns -- 3 && cat hosts-4-*");

  ASSERT_INT(command->status, 0);
  ASSERT_NEAR(cell(command->out, "2,2,1,osu_latency,,1000,", SECONDS), 3e-6, 5e-8);
  ASSERT_NEAR(cell(command->out, "osu_bw,,1000,", SECONDS), 1e-6 + 4e-6 / 64, 2e-8);
  ASSERT_NEAR(cell(command->out, "4,4,1,iallreduce,recursive-doubling,1000,", SECONDS), 2 * 3e-6,
              1e-7);
  ASSERT_NEAR(cell(command->out, "osu_get_latency,flush,1000,", SECONDS), 2e-6 + 3e-6, 1e-7);
  ASSERT_NEAR(cell(command->out, "iallreduce,auto,1000,", OVERLAP), 100, 3);
  ASSERT_CONTAINS(command->out, "-3:1\n");
  ASSERT_CONTAINS(command->out, ",seconds,statistic,overlap,hosts,set\n");
}

#define PLANTED                                                                                    \
  " --set link.latency=1.3us --set link.bandwidth=7GB/s --set host.overhead=420ns --set "          \
  "host.reduce=3GB/s --set host.copy=5GB/s --set host.collective=3.3us"

static void
calibrate_recovers_planted_settings_from_its_two_sided_rows(void)
{
  static const struct {
    const char *line;
    double value;
  } planted[] = {{"\nlink.latency = ", 1.3},  {"\nlink.bandwidth = ", 7},
                 {"\nhost.overhead = ", 420}, {"\nhost.reduce = ", 3},
                 {"\nhost.copy = ", 5},       {"\nhost.collective = ", 3.3}};
  g_autoptr(Command) fit = command_run(
      "simulate measure --output planted --ranks 2,4 --size 8,4KiB,256KiB --scenario iallreduce "
      "--algorithm recursive-doubling,ring >&2 && cd planted && "
      "simulate --scenario measure.c --platform star:4 --set compute=declared" PLANTED
      " -- 1 >all.csv && "
      "grep -Ev 'fence|pscw|lock|flush' all.csv >two-sided.csv && "
      "simulate calibrate --measurements two-sided.csv --platform star:4 --output fit.ini >&2 && "
      "cat fit.ini");
  g_autoptr(Command) rest = command_run(
      "cd planted && simulate compare --measurements all.csv "
      "--platform star:4 --settings fit.ini --output errors.json >&2 && cat errors.json");

  ASSERT_INT(fit->status, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(planted); i++) {
    const char *line = strstr(fit->out, planted[i].line);
    CU_ASSERT_PTR_NOT_NULL_FATAL(line);
    ASSERT_NEAR(g_ascii_strtod(line + strlen(planted[i].line), NULL), planted[i].value,
                0.05 * planted[i].value);
  }
  ASSERT_INT(rest->status, 0);
  g_autoptr(Command) fences =
      command_run("cd planted && grep -E '^shape|fence' all.csv >fences.csv && simulate compare "
                  "--measurements fences.csv --platform star:4" PLANTED
                  " --output fences.json >&2 && cat fences.json");
  g_autoptr(JsonNode) of_fences = json_from_string(fences->out, NULL);
  ASSERT_NEAR(json_object_get_double_member(json_node_get_object(of_fences), "median_error"), 0,
              0.02);
  g_autoptr(JsonNode) errors = json_from_string(rest->out, NULL);
  ASSERT_NEAR(json_object_get_double_member(json_node_get_object(errors), "median_error"), 0, 0.02);
  ASSERT_NEAR(json_object_get_double_member(json_node_get_object(errors), "median_overlap_miss"), 0,
              3);
}

static void
every_collective_gives_the_result_of_the_library(void)
{
  g_autoptr(Command) command = command_run(
      "simulate measure --output all --ranks 3,4 --ranks-per-node 2 --size 24 --scenario "
      "ibarrier,ibcast,igather,igatherv,iscatter,iscatterv,"
      "iallgather,iallgatherv,ialltoall,ialltoallv,ialltoallw,ireduce,iallreduce,"
      "ireduce_scatter_block,ireduce_scatter,iscan,iexscan &&"
      " cd all && " IN_SIMULATOR " --platform star:2 --ranks-per-node 2 -- 1");

  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "\n2,4,2,ialltoall,bruck,24,");
  ASSERT_CONTAINS(command->out, "\n1,2,2,osu_latency,,24,");
}

static void
a_wrong_result_gets_no_row_and_the_rest_go_on(void)
{
  g_autoptr(Command) command = command_run(
      "simulate measure --output wrong --ranks 2 --size 8 --scenario iallreduce --algorithm "
      "recursive-doubling >&2 &&"
      " cd wrong && sed -i 's/^+/j/' schedules/2-1.txt && " IN_SIMULATOR " --platform star:2 -- 1");

  ASSERT_INT(command->status, 1);
  ASSERT_CONTAINS(command->err, "iallreduce by recursive-doubling gives a wrong result");
  CU_ASSERT_PTR_NULL(strstr(command->out, "recursive-doubling"));
  ASSERT_CONTAINS(command->out, "osu_latency");
}

static Command *
run_on_two_per_host(int planned)
{
  return command_run(
      "N=%d; simulate measure --output placed$N --ranks 4 --ranks-per-node $N --size 8 "
      "--scenario iallreduce --algorithm hierarchical,ring >&2 && cd placed$N && " IN_SIMULATOR
      " --platform star:2 --ranks-per-node 2 -- 1",
      planned);
}

static void
a_schedule_for_other_hosts_gets_no_row(void)
{
  g_autoptr(Command) other = run_on_two_per_host(1);
  g_autoptr(Command) same = run_on_two_per_host(2);

  CU_ASSERT_PTR_NULL(strstr(other->out, "hierarchical"));
  ASSERT_CONTAINS(other->err, "left out iallreduce by hierarchical");
  ASSERT_CONTAINS(other->out, "\n2,4,2,iallreduce,ring,8,");
  ASSERT_CONTAINS(same->out, "\n2,4,2,iallreduce,hierarchical,8,");
}

static void
it_takes_a_users_algorithm_and_spares_a_full_folder(void)
{
  const char *line = "simulate measure --output mine --ranks 4 --algorithm "
                     "\"$SOURCE/examples/two_way_ring.c\"";
  g_autoptr(Command) first =
      command_run("%s && cat mine/schedules/4-0.txt mine/measure.sbatch", line);
  g_autoptr(Command) again = command_run("%s; echo status $?; ls -d mine*", line);

  ASSERT_CONTAINS(first->out, "iallgather two-way-ring 8 ");
  ASSERT_CONTAINS(first->out, "--nodes=4\n");
  CU_ASSERT_STRING_EQUAL(again->out, "status 2\nmine\n");
  ASSERT_CONTAINS(again->err, "not empty");
}

static void
compare_reads_the_rows_of_a_users_algorithm(void)
{
  g_autoptr(Command) command = command_run(
      "A=\"$SOURCE/examples/two_way_ring.c\"; simulate measure --output own --ranks 3 --size 64 "
      "--algorithm \"$A\" >&2 && cd own && " IN_SIMULATOR
      " --platform star:3 --set compute=declared -- 1 | grep -E '^shape|two-way' >own.csv && "
      "simulate compare --measurements own.csv --platform star:3 --algorithm \"$A\" --output "
      "e.json >&2 && cat e.json");

  ASSERT_INT(command->status, 0);
  g_autoptr(JsonNode) errors = json_from_string(command->out, NULL);
  ASSERT_INT(json_object_get_int_member(json_node_get_object(errors), "rows"), 2);
  ASSERT_NEAR(json_object_get_double_member(json_node_get_object(errors), "median_error"), 0, 0.05);
}

static void
it_builds_and_runs_under_mpich_and_open_mpi(void)
{
  static const char *const libraries[][2] = {
      {"mpich", "UCX_TLS=sm,self mpiexec.mpich -iface lo"},
      {"openmpi", "\"$SOURCE/tests/support/mpiexec-openmpi\""},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(libraries); i++) {
    g_autoptr(Command) command =
        command_run("L=%s; simulate measure --output $L --ranks 2 --size 64 && make -C $L "
                    "MPICC=mpicc.$L CFLAGS='-Wall -Wextra -Werror -std=c99' &&"
                    " cd $L && timeout 300 env %s -n 2 ./measure 1",
                    libraries[i][0], libraries[i][1]);
    ASSERT_INT(command->status, 0);
    CU_ASSERT(cell(command->out, "1,2,2,iallreduce,ring,64,", SECONDS) > 0);
    ASSERT_CONTAINS(command->out, "osu_acc_latency,pscw,64,");
  }
}

TEST_MAIN(TEST(its_times_on_an_ideal_machine_are_the_closed_forms),
          TEST(calibrate_recovers_planted_settings_from_its_two_sided_rows),
          TEST(every_collective_gives_the_result_of_the_library),
          TEST(a_wrong_result_gets_no_row_and_the_rest_go_on),
          TEST(a_schedule_for_other_hosts_gets_no_row),
          TEST(it_takes_a_users_algorithm_and_spares_a_full_folder),
          TEST(compare_reads_the_rows_of_a_users_algorithm),
          TEST(it_builds_and_runs_under_mpich_and_open_mpi))
