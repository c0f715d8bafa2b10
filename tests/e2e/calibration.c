/* `simulate compare` against closed forms, and `simulate calibrate` on times that we simulated. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define HEADER "machine,shape,ranks,ranks_per_node,collective,algorithm,bytes,seconds\n"
#define WIDE "shape,ranks,collective,algorithm,bytes,seconds,hosts,statistic,overlap,set\n"

/* The report lasts until the next call. */
static JsonObject *
compare(const char *text, const char *options)
{
  static JsonNode *report;

  scratch_write("times.txt", text);
  g_autoptr(Command) command =
      command_run("simulate compare --measurements times.txt --output - %s", options);
  ASSERT_INT(command->status, 0);
  g_clear_pointer(&report, json_node_unref);
  report = json_from_string(command->out, NULL);
  CU_ASSERT_FATAL(report != NULL);
  return json_node_get_object(report);
}

static double
median_error(const char *text, const char *options)
{
  return json_object_get_double_member(compare(text, options), "median_error");
}

/* On a ring of two, a broadcast of n kB takes 1 + n microseconds, whatever its algorithm. */
static void
errors_and_skipped_rows_are_reported(void)
{
  JsonObject *report = compare(HEADER "m,2x1,2,1,ibcast,linear,1000,2e-6\n"
                                      "m,2x1,2,1,ibcast,linear,4000,4e-6\n"
                                      "m,2x1,2,1,ibcast,linear,9000,20e-6\n"
                                      "m,2x1,2,1,ibcast,secret,1000,1e-6\n"
                                      "m,2x1,9,1,ibcast,linear,1000,1e-6\n"
                                      "m,3,3,1,iallgather,recursive-doubling,1000,1e-6\n",
                               IDEAL_COSTS);
  JsonArray *skipped = json_object_get_array_member(report, "skipped");

  ASSERT_INT(json_object_get_int_member(report, "rows"), 3);
  ASSERT_NEAR(json_object_get_double_member(report, "median_error"), 0.25, 1e-9);
  ASSERT_INT(json_array_get_length(skipped), 3);
  ASSERT_INT(json_object_get_int_member(json_array_get_object_element(skipped, 0), "line"), 5);
}

/* With short messages, recursive doubling is simulated faster than a ring. */
static void
a_pick_within_a_tenth_of_the_best_is_right(void)
{
  JsonObject *report = compare(HEADER "m,8,8,1,iallgather,ring,4,100e-6\n"
                                      "m,8,8,1,iallgather,recursive-doubling,4,109e-6\n"
                                      "m,8,8,1,iallgather,ring,8,100e-6\n"
                                      "m,8,8,1,iallgather,recursive-doubling,8,111e-6\n",
                               "");

  ASSERT_NEAR(json_object_get_double_member(report, "best_pick"), 0.5, 1e-9);
}

static void
a_spreadsheets_file_reads_like_a_clean_one(void)
{
  ASSERT_NEAR(median_error("\xEF\xBB\xBFOur times;;;;\r\n;;;;\r\n"
                           "Seconds;\"Shape\";Collective;Algorithm;Bytes;Note\r\n"
                           "1,35E-05;2 X 1;MPI_Bcast;Linear;12.500;\"a;\r\nb\"\r\n;;;;\r\n",
                           IDEAL_COSTS),
              0, 1e-9);
}

/* Through a switch: half a round trip is 2 + n us, and 64 messages and a reply take 4.004 + 64 n.
 */
static void
osu_output_is_replayed(void)
{
  ASSERT_NEAR(
      median_error("# OSU MPI Latency Test v5.9\n# Size  Latency (us)\n0  2.00\n8000  10.00\n",
                   IDEAL_COSTS),
      0, 1e-9);
  ASSERT_NEAR(median_error("# OSU MPI Bandwidth Test v7.3\n# Size  Bandwidth (MB/s)\n"
                           "# Datatype: MPI_CHAR.\n1000   941.12\n",
                           IDEAL_COSTS),
              0, 1e-5);
}

/* The microseconds that are simulated for the first row. */
static double
simulated(const char *text)
{
  JsonArray *rows = json_object_get_array_member(compare(text, IDEAL_COSTS), "comparisons");
  return 1e6 * json_object_get_double_member(json_array_get_object_element(rows, 0), "simulated");
}

#define ONE_SIDED(title, sync, heading)                                                            \
  "# OSU " title                                                                                   \
  " Test v5.8\n# Window creation: MPI_Win_allocate\n# Synchronization: MPI_Win_" sync              \
  "\n# Size  " heading "\n"

/* Through a switch a packet of n kB takes 2 + n us. */
static void
one_sided_osu_output_is_replayed(void)
{
  ASSERT_NEAR(simulated(ONE_SIDED("MPI_Put Latency", "flush", "Latency (us)") "1000 1\n"), 5, 1e-6);
  ASSERT_NEAR(
      simulated(ONE_SIDED("MPI_Get_accumulate latency", "flush", "Latency (us)") "1000 1\n"), 6,
      1e-6);
  ASSERT_NEAR(simulated(ONE_SIDED("MPI_Fetch_and_op latency", "flush", "Latency (us)") "8 1\n"),
              4.016, 1e-6);
  ASSERT_NEAR(simulated(ONE_SIDED("MPI_Get Bandwidth", "flush", "Bandwidth (MB/s)") "1000 1\n"),
              (4 + 64) / 64.0, 1e-6);
  /* Each way: the post, then the puts. */
  ASSERT_NEAR(simulated(ONE_SIDED("MPI_Put Bi-directional Bandwidth", "post/start/complete/wait",
                                  "Bandwidth (MB/s)") "1000 1\n"),
              (4 + 64) / 128.0, 1e-6);
}

static void
every_one_sided_benchmark_runs_under_every_synchronisation(void)
{
  static const char *const tests[] = {"put_latency", "put_bw",          "get_latency",
                                      "get_bw",      "get_acc_latency", "acc_latency",
                                      "fop_latency", "cas_latency"};
  static const char *const syncs[] = {"flush", "flush_local", "lock", "lock_all", "fence", "pscw"};
  g_autoptr(GString) csv = g_string_new("collective,algorithm,bytes,seconds,set\n");

  for (gsize i = 0; i < G_N_ELEMENTS(tests) * G_N_ELEMENTS(syncs); i++)
    for (int rdma = 0; rdma < 2; rdma++)
      g_string_append_printf(csv, "osu_%s,%s,8,1e-6,%s\n", tests[i / G_N_ELEMENTS(syncs)],
                             syncs[i % G_N_ELEMENTS(syncs)],
                             rdma ? "rma.transfer=rdma rma.accumulate=nic" : "rma.bundle=1KiB");
  ASSERT_INT(json_object_get_int_member(compare(csv->str, ""), "rows"), 96);
}

static void
a_row_has_its_own_hosts_statistic_and_settings(void)
{
  scratch_write("apart", "0\n2\n");
  scratch_write("real", "nid001\nnid002\n");
  ASSERT_NEAR(simulated(WIDE "fattree:2x2,2,bcast,linear,1000,1,,,,\n"), 3, 1e-6);
  ASSERT_NEAR(simulated(WIDE "fattree:2x2,,bcast,linear,1000,1,apart,,,\n"), 5, 1e-6);
  ASSERT_NEAR(simulated(WIDE "2,2,bcast,linear,1000,1,real,,,\n"), 3, 1e-6);
  /* The root's eager send ends at once. */
  ASSERT_NEAR(simulated(WIDE "2,2,bcast,linear,1000,1,,Mean,,\n"), 1.5, 1e-6);
  ASSERT_NEAR(simulated(WIDE "2,2,bcast,linear,1000,1,,,,link.latency=2us  host.overhead=1us\n"), 7,
              1e-6);
  ASSERT_NEAR(simulated(WIDE "2,2,rma-latency,message,1000,1,,,,workload.sync=flush "
                             "workload.iterations=2\n"),
              10, 1e-6);
}

/* With no cost to the CPU, the computation hides all of one short message. */
static void
the_overlap_is_compared_in_points(void)
{
  JsonObject *report = compare(WIDE "2,2,ibcast,linear,8,1e-6,,mean,70%,\n"
                                    "2,2,ibcast,linear,8,1e-6,,mean,,\n",
                               IDEAL_COSTS);

  ASSERT_NEAR(json_object_get_double_member(report, "median_overlap_miss"), 30, 1e-6);
}

static void
bad_files_are_refused_and_the_output_is_kept(void)
{
  static const char *const cases[][2] = {
      {"", "bad.csv: neither the output of an OSU"},
      {HEADER, "bad.csv: the file has no measurements"},
      {"shape,collective,algorithm,bytes\n", "bad.csv:1: the header has no column 'seconds'"},
      {HEADER "m,8,8,1,ibcast,linear,8,fast\n", "bad.csv:2: seconds must be a positive number"},
      {HEADER "\nm,8,8,1,ibcast,linear,8,0.00\n", "bad.csv:3: seconds is 0.00"},
      {HEADER "m,8,8,1,ibcast,linear,8,1,5e-6\n", "bad.csv:2: this row has more cells"},
      {HEADER "m,8,8,1,ibcast,linear,1.000,1\n", "bad.csv:2: bytes is '1.000'"},
      {HEADER "m,8,8,1,ibcast,secret,8,1\n", "none of the measurements can be simulated"},
      {HEADER "m,8,8,1,ibcast,secret,8,1\nm,8,8,1,ibcast,secret,16,1\nm,8,8,1,fence,x,8,1\n",
       "bad.csv:2: not simulated, nor the rows up to line 3: "},
      {HEADER "m,8,8,1,ibcast,linear,8,1\nn,8,8,1,ibcast,linear,8,1\n", "one machine at a time"},
      {"# OSU MPI Allreduce Latency Test v5.9\n1 2.0\n", "bad.csv:1: of the OSU benchmarks, only"},
      {"# Synchronization: MPI_Win_flush\n# Size Latency (us)\n1 2\n", "bad.csv:1: the title that"},
      {WIDE "2,2,ibcast,linear,8,1,,median,,\n", "bad.csv:2: statistic must be max or mean"},
      {WIDE "2,2,ibcast,linear,8,1,,,120,\n", "bad.csv:2: overlap must be a percentage"},
      {WIDE "2,2,ibcast,linear,8,1,,,,p2p.eagre=1\n", "bad.csv:2: unknown setting"},
      {WIDE "2,2,bcast,linear,8,1,,,50,\n", "bcast has no place for computation"},
      {WIDE "star:2,2,ibcast,linear,8,1,lost,,,\n", "bad.csv:2: not simulated"},
      {"# Size  Latency (us)\n0  2e-320\n",
       "bad.csv:2: a result of 1.99998e-320 gives a time too short"},
      {"# Size  Bandwidth (MB/s)\n8  1e-300\n", "bad.csv:2: a result of 1e-300 gives a time too"},
  };

  scratch_write("kept.ini", "kept");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    scratch_write("bad.csv", cases[i][0]);
    g_autoptr(Command) command =
        command_run("simulate calibrate --measurements bad.csv --output kept.ini");
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
  g_autofree char *kept = scratch_read("kept.ini");
  CU_ASSERT_STRING_EQUAL(kept, "kept");
}

/* Returns the settings file that is fitted to the times of the runs on a 4x2 torus. */
static char *
fit_to_simulation(const char *runs)
{
  g_autoptr(GString) csv = g_string_new(HEADER);
  g_autoptr(Command) sweep = command_run(
      "simulate --platform torus:4x2 --progress polling --compute 0 --no-data --output - %s", runs);

  for (guint i = 0; i < json_array_get_length(command_runs(sweep)); i++) {
    JsonObject *run = command_result(sweep, i);
    g_string_append_printf(
        csv, "m,4x2,8,1,%s,%s,%d,%.9g\n", json_object_get_string_member(run, "scenario"),
        json_object_get_string_member(run, "algorithm"),
        (int) json_object_get_int_member(run, "bytes"), json_object_get_double_member(run, "time"));
  }
  scratch_write("simulated.csv", csv->str);
  g_autoptr(Command) fit =
      command_run("simulate calibrate --measurements simulated.csv --output fit.ini");
  ASSERT_INT(fit->status, 0);
  ASSERT_NEAR(median_error(csv->str, "--settings fit.ini"), 0, 0.002);
  return scratch_read("fit.ini");
}

static void
expect_setting(const char *file, const char *name, double expected, const char *unit)
{
  g_autofree char *start = g_strdup_printf("\n%s = ", name);
  const char *line = strstr(file, start);
  char *rest;

  CU_ASSERT_FATAL(line != NULL);
  ASSERT_NEAR(g_ascii_strtod(line + strlen(start), &rest), expected, expected * 0.03);
  CU_ASSERT(g_str_has_prefix(rest, unit));
}

static void
known_settings_are_recovered(void)
{
  g_autofree char *file = fit_to_simulation(
      "--scenario iallreduce --algorithm ring,recursive-doubling,binomial,rabenseifner"
      " --size 64,1KiB,8KiB,32KiB,128KiB,1MiB --set host.overhead=700ns --set link.latency=400ns"
      " --set link.bandwidth=5GB/s --set host.copy=20GB/s --set host.reduce=3GB/s"
      " --set host.collective=2us --set p2p.eager=32KiB --set nic.dma=0");

  expect_setting(file, "host.overhead", 700, "ns");
  expect_setting(file, "link.latency", 400, "ns");
  expect_setting(file, "link.bandwidth", 5, "GB/s");
  expect_setting(file, "host.copy", 20, "GB/s");
  expect_setting(file, "host.reduce", 3, "GB/s");
  expect_setting(file, "host.collective", 2, "us");
  expect_setting(file, "p2p.eager", 32, "KiB");
  expect_setting(file, "nic.dma", 0, " ");
}

/* Fits to what `compare` simulates for the rows, which have made-up times, under the settings. */
static char *
fit_to_planted(const char *header, const char *const *rows, const char *planted)
{
  g_autoptr(GString) csv = g_string_new(NULL);

  for (int pass = 0; pass < 2; pass++) {
    JsonArray *results =
        pass > 0 ? json_object_get_array_member(compare(csv->str, planted), "comparisons") : NULL;
    const gboolean has_overlap = g_str_has_suffix(header, "overlap");
    guint count = 0;
    g_string_printf(csv, "bytes,seconds,%s\n", header);
    for (const char *const *row = rows; *row != NULL; row++) {
      for (int bytes = 8; bytes <= 1 << 18; bytes *= 8, count++) {
        JsonObject *result = pass > 0 ? json_array_get_object_element(results, count) : NULL;
        g_string_append_printf(csv, "%d,%.9g,%s", bytes,
                               pass > 0 ? json_object_get_double_member(result, "simulated") : 1,
                               *row);
        if (has_overlap)
          g_string_append_printf(
              csv, ",%.9g",
              pass > 0 ? json_object_get_double_member(result, "simulated_overlap") : 1);
        g_string_append_c(csv, '\n');
      }
    }
  }
  scratch_write("planted.csv", csv->str);
  g_autoptr(Command) fit = command_run("simulate calibrate --measurements planted.csv --output -");
  ASSERT_INT(fit->status, 0);
  return g_strdup(fit->out);
}

static void
overlap_gives_the_rendezvous_and_the_overhead(void)
{
  g_autofree char *file = fit_to_planted(
      "shape,collective,algorithm,statistic,overlap",
      (const char *const[]){"star:2,ibcast,linear,mean", "star:8,ibcast,binomial,mean", NULL},
      "--set p2p.rendezvous=offloaded --set host.overhead=600ns --set link.latency=900ns");

  CU_ASSERT(g_regex_match_simple("\np2p.rendezvous = offloaded +# fitted", file, 0, 0));
  expect_setting(file, "host.overhead", 600, "ns");
  expect_setting(file, "link.latency", 900, "ns");
}

static void
one_sided_rows_give_the_protocols_that_they_use(void)
{
  g_autofree char *file =
      fit_to_planted("collective,algorithm",
                     (const char *const[]){"osu_latency,", "osu_put_latency,flush",
                                           "osu_get_latency,flush", "osu_put_latency,lock", NULL},
                     "--set rma.transfer=rdma --set rma.lock=request --set link.latency=400ns");

  CU_ASSERT(g_regex_match_simple("\nrma.transfer = rdma +# fitted", file, 0, 0));
  CU_ASSERT(g_regex_match_simple("# rma.fence = \\w+ +# undetermined: no row", file, 0, 0));
  expect_setting(file, "link.latency", 400, "ns");
}

static void
what_the_data_cannot_determine_is_named(void)
{
  g_autofree char *file = fit_to_simulation(
      "--scenario ibcast --algorithm binomial,linear --size 8,32 --set host.overhead=1us");

  CU_ASSERT(g_regex_match_simple("# host.reduce = 8GB/s +# undetermined: no row", file, 0, 0));
  CU_ASSERT(g_regex_match_simple("link.bandwidth = .*# undetermined", file, 0, 0));
}

/* The last row has few messages, but they are under way by the thousand. */
static void
a_crowd_of_flows_is_left_out_of_the_fit(void)
{
  g_autoptr(GString) csv = g_string_new(HEADER);

  for (int bytes = 1; bytes <= 8; bytes++)
    g_string_append_printf(csv, "m,2,2,1,ibcast,linear,%d,1e-6\n", bytes);
  g_string_append(csv, "m,star:2048,2048,1,iallreduce,recursive-doubling,8,1e-5\n");
  scratch_write("crowd.csv", csv->str);
  /* Each row under flow takes a process, so most settings are held. */
  g_autoptr(Command) fit = command_run(
      "simulate calibrate --measurements crowd.csv --network flow --output -" IDEAL_COSTS
      "--set host.copy_miss=inf --set host.reduce_miss=inf --set host.first_touch=inf "
      "--set host.block=0 --set host.rendezvous=0 --set p2p.eager=1KiB --set p2p.rendezvous=get "
      "--set nic.inject=inf --set nic.bandwidth=inf --set link.taper=1");

  ASSERT_INT(fit->status, 0);
  ASSERT_CONTAINS(fit->err, "the fit leaves out 1 row that takes long");
  ASSERT_CONTAINS(fit->out, "on the 8 rows that it was fitted to");
}

/* Buckets need a torus, which only the simulation of this row finds out: so it ends at once, and
 * leaves a note if it was tried. On 64 x 64 hosts it would send 12 million packets. */
#define HUGE_ROW "m,star:4096,4096,1,iallreduce,torus-bucket,1073741824,1\n"

static void
a_huge_row_is_left_out_untried(void)
{
  g_autoptr(GString) csv = g_string_new(HEADER HUGE_ROW);

  for (int bytes = 1; bytes <= 8; bytes++)
    g_string_append_printf(csv, "m,2,2,1,ibcast,linear,%d,1e-6\n", bytes);
  scratch_write("huge.csv", csv->str);
  g_autoptr(Command) fit = command_run("simulate calibrate --measurements huge.csv --output -");

  ASSERT_INT(fit->status, 0);
  ASSERT_CONTAINS(fit->err, "the fit leaves out 1 row that takes long");
  CU_ASSERT_PTR_NULL(strstr(fit->err, "not simulated"));
  CU_ASSERT_PTR_NULL(strstr(fit->err, "will take"));
}

static void
long_work_is_announced_before_it_begins(void)
{
  scratch_write("huge.csv", HEADER HUGE_ROW HUGE_ROW HUGE_ROW HUGE_ROW);
  g_autoptr(Command) fit = command_run("simulate calibrate --measurements huge.csv --output -");
  g_autoptr(Command) comparison = command_run("simulate compare --measurements huge.csv");

  CU_ASSERT(
      g_regex_match_simple("fit will take roughly \\d+ hours.*\n.*not simulated", fit->err, 0, 0));
  CU_ASSERT(
      g_regex_match_simple("comparison will take roughly \\d+ minutes", comparison->err, 0, 0));
}

static void
shipped_settings_are_found_by_name(void)
{
  const char *row = HEADER "m,2x2,4,1,ibcast,linear,8,1e-6\n";

  ASSERT_NEAR(median_error(row, "--settings fugaku.ini"),
              median_error(row, "--settings \"$SOURCE/platforms/fugaku.ini\""), 0);
  CU_ASSERT(median_error(row, "--settings marenostrum5") != median_error(row, ""));
}

TEST_MAIN(TEST(errors_and_skipped_rows_are_reported),
          TEST(a_pick_within_a_tenth_of_the_best_is_right),
          TEST(a_spreadsheets_file_reads_like_a_clean_one), TEST(osu_output_is_replayed),
          TEST(one_sided_osu_output_is_replayed),
          TEST(every_one_sided_benchmark_runs_under_every_synchronisation),
          TEST(a_row_has_its_own_hosts_statistic_and_settings),
          TEST(the_overlap_is_compared_in_points),
          TEST(overlap_gives_the_rendezvous_and_the_overhead),
          TEST(one_sided_rows_give_the_protocols_that_they_use),
          TEST(bad_files_are_refused_and_the_output_is_kept), TEST(known_settings_are_recovered),
          TEST(what_the_data_cannot_determine_is_named),
          TEST(a_crowd_of_flows_is_left_out_of_the_fit), TEST(a_huge_row_is_left_out_untried),
          TEST(long_work_is_announced_before_it_begins), TEST(shipped_settings_are_found_by_name))
