/* Platforms as users really write them, well and badly. */

#include "sim/base/error.h"
#include "tests/unit/platform/platform_support.h"

#include <unistd.h>

#define LINK(id) "<link id='" id "' bandwidth='1GBps'/>"
#define PAIR HOST("a") HOST("b") LINK("l")
#define RANGE(attributes) PLATFORM(CLUSTER("n", attributes))
#define EIGHT(kind, parameters)                                                                    \
  RANGE(COSTS "radical='0-7' topology='" kind "' topo_parameters='" parameters "'")

typedef struct {
  const char *platform, *message;
} Mistake;

static void
check_error(const GError *error, const char *message)
{
  CU_ASSERT(g_error_matches(error, FENCEPOST_ERROR, ERROR_INPUT));
  ASSERT_CONTAINS(error != NULL ? error->message : NULL, message);
  CU_ASSERT(error != NULL && strchr(error->message, '\n') == NULL);
}

/* clang-format off */
static const Mistake found_on_reading[] = {
  {"", "p.xml:1: the file is empty"},
  {"/", "/: is a folder"},
  {"/dev/zero", "larger than the limit of 64 MiB"},
  {"fatree.xml", "did you mean 'fattree.xml'"},
  {"tours:4", "did you mean 'torus'"},
  {"torus:4,4", "as in torus:4x4x4"},
  {"torus:4x0", "positive"},
  {"torus:2x2x2x2x2x2x2x2x2", "up to 8"},
  {"star:", "as in star:64"},
  {"star:-1", "positive"},
  {"dragonfly:4x8", "expected 3"},
  {"star:1000000000", "too many hosts"},
  {"torus:65536x65536x99999999999999999999", "too many hosts"},
  {"torus:8x8x8x8x8x8x8x2", "links are too many"},
  {"dragonfly:1x2x10000", "links are too many"},
  {RANGE(COSTS "radical='0-32767' topology='FAT_TREE' topo_parameters='5;8,8,8,8,8;1,8,8,8,8;1,1,1,1,1'"),
   "minutes to wire"},
  {"<platform>\n<zone id='z' rou", "p.xml:2: not well-formed XML"},
  {"<platform>\n<zone id='z' routing='Full'>", "p.xml:2: not well-formed XML"},
  {"<!DOCTYPE platform [\n<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><platform>&b;</platform>",
   "p.xml:2: a platform may not declare an XML entity"},
  {"<html/>", "p.xml:1: a SimGrid platform begins with <platform>"},
  {"<platform version='3'/>", "simgrid_update_xml"},
  {PLATFORM(""), "no hosts"},
  {ZONE("Full", ""), "no hosts"},
  {ZONE("Ful", PAIR), "p.xml:2: routing=\"Ful\": unknown value 'Ful'; did you mean 'Full'"},
  {ZONE("Full", "<hots id='a'/>"), "p.xml:3: unknown element 'hots'"},
  {ZONE("Full", "<host id='a'\n sped='1Gf'\n/>"), "p.xml:3: unknown attribute 'sped'"},
  {ZONE("Full", "<host id='a'/>"), "p.xml:3: <host> needs the attribute speed"},
  {ZONE("Full", "<host id='a' speed='1GHz'/>"), "unknown unit 'GHz'"},
  {ZONE("Full", "<include file='b.xml'/>"), "<include>"},
  {ZONE("Full", HOST("a") "\n" HOST("a")), "p.xml:4: 'a' is declared twice, first on line 3"},
  {ZONE("Full", PAIR "\n" ROUTE("a", "c", "l")), "p.xml:4: dst=\"c\": there is no such host"},
  {ZONE("Full", PAIR "\n" ROUTE("a", "b", "m")), "p.xml:4: there is no link 'm'"},
  {ZONE("Full", PAIR "<link id='s' bandwidth='1GBps' sharing_policy='SPLITDUPLEX'/>"
        ROUTE("a", "b", "s")), "give direction"},
  {ZONE("Full", "<prop id='host.overhed' value='1us'/>" PAIR), "did you mean 'host.overhead'"},
  {ZONE("Full", "<prop id='host.overhead' value='soon'/>" PAIR), "p.xml:3: "},
  {ZONE("Full", PAIR "<host id='c' speed='1f'><prop id='host.poll' value='0'/></host>"),
   "holds for all hosts"},
  {PLATFORM(HOST("a")), "<host> cannot stand inside <platform>"},
  {PLATFORM(CLUSTER("a", COSTS "radical='0'") CLUSTER("b", COSTS "radical='0'")), "no route"},
  {RANGE("radical='0-7' bw='0GBps' lat='1us'"), "p.xml:2: bw=\"0GBps\": a bandwidth may not be zero"},
  {RANGE("radical='0-7' bw='nan' lat='1us'"), "not a number"},
  {RANGE("radical='0-7' bw='1e999Bps' lat='1us'"), "finite"},
  {RANGE("radical='0-7' bw='1GB/s' lat='1us'"), "p.xml:2: bw=\"1GB/s\": unknown unit 'GB/s'"},
  {RANGE("radical='0-7' bw='1GBps' lat='-1us'"), "negative"},
  {RANGE(COSTS "radical='0-7' bb_lat='1us'"), "zero bandwidth"},
  {RANGE(COSTS "radical='7-0'"), "rising ranges"},
  {RANGE(COSTS "radical='0-3,3'"), "'n3' is declared twice"},
  {RANGE(COSTS "radical='0-999999999'"), "p.xml:2: radical=\"0-999999999\": too many hosts"},
  {EIGHT("TORUS", "4,4"), "p.xml:2: the radical lists 8 hosts, but topo_parameters=\"4,4\" has 16"},
  {EIGHT("TORUS", "2,2"), "has 4"},
  {EIGHT("TORUS", "4x2"), "p.xml:2: topo_parameters=\"4x2\": a torus takes"},
  {EIGHT("FLAT", "4,2"), "need topology"},
  {EIGHT("FAT_TREE", "2;4,2;1,0;1,1"), "a fat tree takes"},
  {EIGHT("FAT_TREE", "3;4,2;1,2;1,1"), "a fat tree takes"},
  {EIGHT("DRAGONFLY", "2;1;2;2"), "a dragonfly takes"},
  {EIGHT("DRAGONFLY", "4,1;1,1;2,1;1"), "more groups than routers"},
};

static const Mistake found_on_loading[] = {
  {ZONE("Vivaldi", HOST("a") HOST("b")), "no route from host 'a' to host 'b'"},
  /* SimGrid aborts on the first and throws on the others. */
  {ZONE("Full", PAIR ROUTE("a", "b", "l") "\n" ROUTE("b", "a", "l")), "p.xml:4: SimGrid cannot load"},
  {ZONE("Full", PAIR "\n" ROUTE("a", "b", "link_1")), "p.xml:4: SimGrid cannot load"},
  {ZONE("Full", HOST("a") "\n" CLUSTER("n", COSTS "radical='0'")), "p.xml:4: SimGrid cannot load"},
};
/* clang-format on */

static void
mistakes_are_named_with_their_lines(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(found_on_reading); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PlatformSource) source = open_platform(found_on_reading[i].platform, &error);
    CU_ASSERT_PTR_NULL(source);
    check_error(error, found_on_reading[i].message);
  }
}

static void
check_loading_fails(gconstpointer data)
{
  const Mistake *mistake = data;
  g_autoptr(GError) error = NULL;
  CU_ASSERT_PTR_NULL(try_platform(mistake->platform, "", &error));
  check_error(error, mistake->message);
}

static void
what_simgrid_refuses_is_an_error(void)
{
  EACH_IN_CHILD(check_loading_fails, found_on_loading);
}

static void
check_idle_pattern(G_GNUC_UNUSED gconstpointer data)
{
  g_autoptr(GError) error = NULL;
  CU_ASSERT_PTR_NULL(try_platform("star:2", "link.degraded=spine*", &error));
  check_error(error, "'spine*' matches no link");
}

static void
degrading_no_link_is_an_error(void)
{
  in_child(check_idle_pattern, NULL);
}

static char *
clean_copy(const char *text, const char *encoding)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "saved.xml", NULL);
  gsize length;
  g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
  Settings settings;

  settings_init(&settings);
  g_file_set_contents(path, bytes, (gssize) length, NULL);
  g_autoptr(PlatformSource) source = platform_source_open(path, NULL);
  return source != NULL ? platform_source_xml(source, &settings, NULL) : NULL;
}

static void
a_file_is_the_same_however_it_was_saved(void)
{
#define PLAIN RANGE(COSTS "radical='0-7' router_id='caf\u00e9 &amp; co'")
  static const char *const variants[][2] = {
      {"\ufeff" PLAIN, "UTF-8"},
      {"\ufeff" PLAIN, "UTF-16LE"},
      {"\ufeff<?xml version='1.0' encoding='UTF-16'?>" PLAIN, "UTF-16BE"},
      {"<?xml version='1.0' encoding='ISO-8859-1'?>" PLAIN, "ISO-8859-1"},
      {"<?xml version='1.0' standalone='no'?>\r\n<!DOCTYPE platform SYSTEM 'simgrid.dtd'>\r\n" PLAIN
       "\r\n",
       "UTF-8"},
      {RANGE("bw='8 Gbps' lat='1e-6' radical='0 - 7' router_id='caf&#233; &#38; co'"), "UTF-8"},
  };
  g_autofree char *expected = clean_copy(PLAIN, "UTF-8");
  ASSERT_CONTAINS(expected, "router_id=\"caf\u00e9 &amp; co\"");
  for (gsize i = 0; i < G_N_ELEMENTS(variants); i++) {
    g_autofree char *copy = clean_copy(variants[i][0], variants[i][1]);
    ASSERT_CONTAINS(copy, expected);
  }
}

static void
properties_are_settings(void)
{
  g_autoptr(PlatformSource) source = open_platform(
      PLATFORM(
          "<config><prop id='nic.gap' value='7ns'/></config>"
          "<zone id='z' routing='Full'>" HOST(
              "a") "<prop id='host.overhead' value='3us'/><prop id='watts' value='90'/></zone>"),
      NULL);
  Settings settings;

  settings_init(&settings);
  CU_ASSERT(platform_source_apply(source, &settings, NULL));
  ASSERT_INT(settings.nic_gap, 7 * TIME_NS);
  ASSERT_INT(settings.host_overhead, 3 * TIME_US);
}

static void
check_profile_warning(G_GNUC_UNUSED gconstpointer data)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "warnings", NULL);
  FILE *log = fopen(path, "w");
  const int terminal = dup(STDERR_FILENO);

  dup2(fileno(log), STDERR_FILENO);
  load_platform(ZONE("Full", "<host id='a' speed='1f' state_file='failures'/>"), "");
  dup2(terminal, STDERR_FILENO);
  g_autofree char *warnings = scratch_read("warnings");
  ASSERT_CONTAINS(warnings, "p.xml:3: warning: state_file is ignored");
}

static void
a_profile_is_not_ignored_silently(void)
{
  scratch_folder();
  in_child(check_profile_warning, NULL);
}

static void
check_peers(G_GNUC_UNUSED gconstpointer data)
{
#define PEER(id, at)                                                                               \
  "<peer id='" id "' coordinates='" at "' speed='1f' bw_in='1GBps' bw_out='1GBps'/>"
  Platform *platform = load_platform(ZONE("Vivaldi", PEER("p10", "0 0 0") PEER("p9", "3 4 0")), "");
  ASSERT_CONTAINS(platform_host_name(platform, 0), "p9");
  ASSERT_INT(platform_route(platform, 0, 1).extra_latency, 5 * TIME_MS);
}

static void
hosts_go_by_number_and_distance_is_latency(void)
{
  scratch_folder();
  in_child(check_peers, NULL);
}

static void
all_that_is_listed_opens(void)
{
  g_autoptr(GPtrArray) entries = platform_catalogue();
  CU_ASSERT(entries->len >= 10);
  for (guint i = 0; i < entries->len; i++) {
    const PlatformEntry *entry = entries->pdata[i];
    g_autoptr(PlatformSource) source = platform_source_open(entry->name, NULL);
    CU_ASSERT(source != NULL && *entry->summary != '\0');
  }
}

TEST_MAIN(TEST(mistakes_are_named_with_their_lines), TEST(what_simgrid_refuses_is_an_error),
          TEST(degrading_no_link_is_an_error), TEST(a_file_is_the_same_however_it_was_saved),
          TEST(properties_are_settings), TEST(a_profile_is_not_ignored_silently),
          TEST(hosts_go_by_number_and_distance_is_latency), TEST(all_that_is_listed_opens))
