#include "sim/platform/placement.h"
#include "tests/unit/platform/platform_support.h"

/* The ranks' hosts on star:8 as digits, or the error. */
static char *
place(const char *policy, int per_node, int ranks, guint32 seed)
{
  g_autoptr(PlatformSource) source = platform_source_open("star:8", NULL);
  g_autoptr(GError) error = NULL;
  g_autofree int *hosts =
      placement_assign(&(Placement){policy, per_node, seed}, source, ranks, &error);
  if (hosts == NULL)
    return g_strdup(error->message);

  char *digits = g_malloc0(ranks + 1);
  for (int rank = 0; rank < ranks; rank++)
    digits[rank] = (char) ('0' + hosts[rank]);
  return digits;
}

static void
expect(const char *policy, int per_node, int ranks, const char *expected)
{
  g_autofree char *placed = place(policy, per_node, ranks, 0);
  ASSERT_CONTAINS(placed, expected);
}

static void
expect_of_file(const char *text, int per_node, int ranks, const char *expected)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "hosts", NULL);
  scratch_write("hosts", text);
  expect(path, per_node, ranks, expected);
}

static void
block_and_cyclic_use_the_first_hosts(void)
{
  expect("block", 1, 8, "01234567");
  expect("block", 3, 7, "0001112");
  expect("Cyclic", 3, 7, "0120120");
  expect("block", 2, 17, "17 ranks do not fit on 8 hosts");
  expect("cylic", 1, 1, "did you mean 'cyclic'");
  expect("hosts.txt", 1, 1, "existing host file");
}

static void
random_is_a_seeded_permutation_of_hosts(void)
{
  g_autofree char *first = place("random", 2, 16, 1), *again = place("random", 2, 16, 1);
  g_autofree char *other = place("random", 2, 16, 2);

  CU_ASSERT_STRING_EQUAL(first, again);
  CU_ASSERT_STRING_NOT_EQUAL(first, other);
  for (int host = '0'; host < '8'; host++)
    ASSERT_CONTAINS(first, ((char[]){(char) host, (char) host, '\0'}));
}

static void
host_files_are_read_as_people_write_them(void)
{
  expect_of_file("node-7\nnode-0\nnode-7", 1, 3, "707");
  expect_of_file("\ufeff# mine\r\n\r\n node-3:2 \r\n5\t# by number\r\n", 1, 3, "335");
  expect_of_file("node-1 slots=2 max-slots=4\nnode-2 SLOTS = 1\nnode-4 3\n", 1, 5, "11244");
  expect_of_file("node-6\nnode-2\n", 2, 4, "6622");
}

static void
bad_host_files_are_refused_by_line(void)
{
  expect_of_file("# none\n", 1, 1, "names no host");
  expect_of_file("node-0\nnode-8\n", 1, 1, "hosts:2: the platform has no host 'node-8'");
  expect_of_file("8\n", 1, 1, "from 0 to 7");
  expect_of_file("node-0:0\n", 1, 1, "hosts:1: expected HOST");
  expect_of_file("0 1 2\n", 1, 1, "hosts:1: expected HOST");
  expect_of_file("node-0:2\n", 1, 3, "has room for 2");
}

static void
capacity_is_what_fills_the_platform(void)
{
  g_autoptr(PlatformSource) source = platform_source_open("torus:4x4", NULL);
  g_autofree char *path = g_build_filename(scratch_folder(), "hosts", NULL);

  scratch_write("hosts", "node-0:5\nnode-1\n");
  ASSERT_INT(placement_capacity(&(Placement){"block", 3, 0}, source, NULL), 48);
  ASSERT_INT(placement_capacity(&(Placement){path, 3, 0}, source, NULL), 8);
}

TEST_MAIN(TEST(block_and_cyclic_use_the_first_hosts), TEST(random_is_a_seeded_permutation_of_hosts),
          TEST(host_files_are_read_as_people_write_them), TEST(bad_host_files_are_refused_by_line),
          TEST(capacity_is_what_fills_the_platform))
