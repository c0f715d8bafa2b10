#include "sim/platform/host_file.h"
#include "tests/unit/platform/platform_support.h"

/* "HOST:SLOTS HOST:SLOTS" with 9 slots by default, or the error. */
static char *
read_hosts(const char *platform, const char *text)
{
  g_autoptr(PlatformSource) source = open_platform(platform, NULL);
  g_autofree char *path = g_build_filename(scratch_folder(), "hosts", NULL);
  g_autoptr(GError) error = NULL;

  scratch_write("hosts", text);
  g_autoptr(GArray) entries = host_file_read(path, source, 9, &error);
  if (entries == NULL)
    return g_strdup(error->message);
  GString *shown = g_string_new(NULL);
  for (guint i = 0; i < entries->len; i++) {
    const HostSlots entry = g_array_index(entries, HostSlots, i);
    g_string_append_printf(shown, "%s%d:%d", i > 0 ? " " : "", entry.host, entry.slots);
  }
  return g_string_free(shown, FALSE);
}

static void
expect_on(const char *platform, const char *text, const char *expected)
{
  g_autofree char *hosts = read_hosts(platform, text);
  ASSERT_CONTAINS(hosts, expected);
  ASSERT_INT(strlen(hosts), strlen(expected));
}

static void
expect(const char *text, const char *expected)
{
  expect_on("star:16", text, expected);
}

static void
expect_error(const char *text, const char *part)
{
  g_autofree char *message = read_hosts("star:16", text);
  ASSERT_CONTAINS(message, part);
}

static void
slurm_lists_expand_in_order(void)
{
  expect("node-[0-3]\n", "0:9 1:9 2:9 3:9");
  expect("node-[9-11,2],node-5", "9:9 10:9 11:9 2:9 5:9");
  expect("node-1*2,node-0, node-[4-5]*3,\r\n", "1:2 0:9 4:3 5:3");
  expect("[2-3]:2\n7, 6", "2:2 3:2 7:9 6:9");
  expect_on(ZONE("Full", HOST("r1n09x") HOST("r1n10x") HOST("r2n09x") HOST("r2n10x")),
            "r[2,1]n[09-10]x", "2:9 3:9 0:9 1:9");
}

static void
mpich_and_open_mpi_options_give_only_counts(void)
{
  expect("node-1:2 ifhn=node-1-ib binding=user:0,1 user=ada\nnode-2 binding=map=0,3", "1:2 2:9");
  expect("ada@node-3 slots=2 port=22\nada@node-4:1,bob@node-5", "3:2 4:1 5:9");
  expect("node-1 max-slots=4 CPU = 2 // two\nnode-2 max_slots=4", "1:2 2:4");
  expect("node-[0-1],node-6 slots=2", "0:2 1:2 6:2");
}

static void
schedulers_files_are_read(void)
{
  expect("node-1.hpc.example\nnode-1.hpc.example\nnode-0.hpc.example\n", "1:9 1:9 0:9");
  expect("node-1 node-1 node-2", "1:9 1:9 2:9");
  expect("node-1 4 node-2 2", "1:4 2:2");
  expect("node-3 4 all.q@node-3 UNDEFINED\nnode-1 2 all.q@node-1 0,0:0,1\n", "3:4 1:2");
}

static void
the_platforms_own_names_come_first(void)
{
  expect_on(ZONE("Full", HOST("a") HOST("a b:2") HOST("a.x") HOST("a[0]") HOST("u@a")),
            "a b:2\nu@a:3\na[0] slots=2\na.x", "1:9 4:3 3:2 2:9");
}

static void
what_is_unclear_is_refused_by_line(void)
{
  expect_error("node-0\nnode-[14-99999999999]", "hosts:2: the platform has no host 'node-16'");
  expect_error("node-[00-01]", "no host 'node-00'");
  expect_error("node-[3-1]", "hosts:1: expected rising ranges");
  expect_error("node-[0-3", "expected rising ranges");
  expect_error("node-[]", "expected rising ranges");
  expect_error("node-0,2", "could be a host or a count");
  expect_error("node-0,,node-1", "expected HOST");
  expect_error("node-0*0", "expected HOST");
  expect_error("node-0:2 slots=3", "expected HOST");
  expect_error("node-0 slot=3", "unknown option 'slot='");
  expect_error("node-0.a\nnode-0.b", "hosts:2: the platform has no host 'node-0.b'");
  expect_error("10.0.0.1", "no host '10.0.0.1'");
}

TEST_MAIN(TEST(slurm_lists_expand_in_order), TEST(mpich_and_open_mpi_options_give_only_counts),
          TEST(schedulers_files_are_read), TEST(the_platforms_own_names_come_first),
          TEST(what_is_unclear_is_refused_by_line))
