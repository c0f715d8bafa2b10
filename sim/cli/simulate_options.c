#include "sim/cli/simulate_options.h"

#include "sim/cli/command_line.h"

/* The table of options, pointing into `o`. */
static GOptionEntry *
entries_new(Options *o)
{
  const GOptionEntry entries[] = {
      OPTION_VALUE("scenario", 0, &o->scenario, "SCENARIO",
                   "a built-in name, a C file, a simulate-cc program or a .goal file"),
      OPTION_VALUE("platform", 0, &o->platform, "LIST",
                   "SimGrid XML files, or shapes such as torus:4x4x4"),
      OPTION_VALUE("ranks", 'n', &o->ranks, "LIST", "numbers of ranks [fill the platform]"),
      OPTION_VALUE("ranks-per-node", 0, &o->ranks_per_node, "LIST", "ranks on each host [1]"),
      OPTION_VALUE("placement", 0, &o->placement, "LIST",
                   "block, cyclic, random or a host file [block]"),
      OPTION_VALUE("size", 0, &o->size, "LIST", "the call's count in bytes [8,1KiB,32KiB]"),
      OPTION_VALUE("root", 0, &o->root, "LIST", "the root of a collective that has one [0]"),
      OPTION_REPEATED("algorithm", &o->algorithms, "LIST",
                      "names, all, auto, FILE.c or COLLECTIVE=NAME [all; program: auto]"),
      OPTION_VALUE("progress", 0, &o->progress, "LIST",
                   "polling, thread, offload [all three; program: polling]"),
      OPTION_VALUE("rma", 0, &o->rma, "LIST",
                   "presets of rma.*: message, rdma [both; program: message]"),
      OPTION_VALUE("network", 0, &o->network, "LIST", "fifo, packet, flow, loggops [fifo]"),
      OPTION_VALUE("compute", 0, &o->compute, "LIST",
                   "computation in the overlap run; 0 skips it [each rank's pure time]"),
      OPTION_VALUE("polls", 0, &o->polls, "LIST", "MPI_Test calls during that computation [0]"),
      OPTION_REPEATED("set", &o->sets, "NAME=LIST", "a setting; see `simulate list settings`"),
      OPTION_REPEATED("settings", &o->settings_files, "FILE.ini", "settings from a file"),
      OPTION_FLAG("no-data", &o->no_data, "move no payload in a built-in scenario; same times"),
      OPTION_VALUE("check", 0, &o->check, "LEVEL", "memory, calls or off [calls; C file: memory]"),
      OPTION_VALUE("suppress", 0, &o->suppress, "FILE", "findings and warnings to leave out"),
      OPTION_VALUE("seed", 0, &o->seed, "LIST", "perturb timing and order as far as MPI allows"),
      OPTION_VALUE("explore", 0, &o->explore, "N|all",
                   "try seeds 1 to N, or all that MPI allows, up to a failure"),
      OPTION_VALUE("explore-limit", 0, &o->explore_limit, "LIST",
                   "executions and time for --explore all [100000,600s]"),
      OPTION_VALUE("replay", 0, &o->replay, "FILE", "the execution that --explore all recorded"),
      OPTION_VALUE("output", 0, &o->output, "FILE",
                   "results as .json or .csv; - for JSON on standard output"),
      OPTION_FLAG("explain", &o->explain, "say where the time went"),
      OPTION_FLAG("profile", &o->profile, "a program's time and waiting by call site and by rank"),
      OPTION_VALUE("links", 0, &o->links, "FILE",
                   "each link's load: .csv, or drawn as .svg, .png or .pdf"),
      OPTION_VALUE("schedule", 0, &o->schedule, "FILE",
                   "a collective's schedule, as .goal or Graphviz (.dot, .gv)"),
      OPTION_REPEATED("timeline", &o->timelines, "FILE",
                      ".svg, .png, .pdf, .html, .json (Perfetto), .paje or .otf2; may repeat"),
      OPTION_VALUE("timeline-ranks", 0, &o->timeline_ranks, "LIST",
                   "the ranks to draw, as in 0..7,12 [all]"),
      OPTION_VALUE("timeline-from", 0, &o->timeline_from, "TIME", "where the timeline begins"),
      OPTION_VALUE("timeline-to", 0, &o->timeline_to, "TIME", "where it ends"),
      OPTION_VALUE("plot", 0, &o->plot, "FILE", "a chart of the sweep"),
      OPTION_VALUE("metric", 0, &o->metric, "NAME", "chart goodput or a result field [time]"),
      OPTION_VALUE("baseline", 0, &o->baseline, "ALGORITHM", "chart the ratio to this one"),
      OPTION_VALUE("jobs", 0, &o->jobs, "N", "runs at once [the number of cores]"),
      OPTION_VALUE("shard", 0, &o->shard, "I/N", "do only share I of N, counting from 0"),
      OPTION_FLAG("resume", &o->resume,
                  "keep the runs that an unfinished command left for --output"),
      OPTION_FLAG("version", &o->version, "show the version"),
      G_OPTION_ENTRY_NULL,
  };
  return g_memdup2(entries, sizeof entries);
}

gboolean
options_parse(Options *options, char *const *arguments, const char *epilogue, GError **error)
{
  g_autofree GOptionEntry *entries = entries_new(options);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const CommandSyntax syntax = {
      .usage = "--platform PLATFORM --scenario SCENARIO [options] [-- program arguments]",
      .summary =
          "Simulates MPI one-sided communication and nonblocking collectives on a cluster.\n\n"
          "  simulate --platform fattree.xml --scenario ialltoall\n"
          "  simulate --platform torus:4x4 --scenario halo.c -n 16\n\n"
          "A LIST is a,b,c or, for numbers, 8:1MiB (doubling) or 1..10. Lists multiply into a\n"
          "sweep. Quantities take units, as in 2us, 64KiB and 100Gbps. Defaults are in brackets.",
      .epilogue = epilogue,
      .entries = entries,
  };

  for (; *arguments != NULL && !g_str_equal(*arguments, "--"); arguments++)
    g_strv_builder_add(builder, *arguments);
  options->program_arguments = g_strdupv((char **) arguments + (*arguments != NULL));

  g_auto(GStrv) own = g_strv_builder_end(builder);
  g_auto(GStrv) operands = command_line_parse(&syntax, own, error);
  return operands != NULL;
}

void
options_clear(Options *options)
{
  g_autofree GOptionEntry *entries = entries_new(options);

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    if (entry->arg == G_OPTION_ARG_FILENAME)
      g_clear_pointer((char **) entry->arg_data, g_free);
    else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
      g_clear_pointer((GStrv *) entry->arg_data, g_strfreev);
  }
  g_strfreev(options->program_arguments);
}
