/* What the tests of platforms share. */
#pragma once

#include "sim/platform/platform.h"
#include "tests/support/child.h"
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PLATFORM(body) "<platform version='4.1'>\n" body "\n</platform>\n"
#define ZONE(routing, body) PLATFORM("<zone id='z' routing='" routing "'>\n" body "\n</zone>")
#define CLUSTER(id, attributes)                                                                    \
  "<cluster id='" id "' prefix='" id "' suffix='' speed='1Gf' " attributes "/>"
#define COSTS " bw='1GBps' lat='1us' "
#define HOST(id) "<host id='" id "' speed='1Gf'/>"
#define ROUTE(from, to, link) "<route src='" from "' dst='" to "'><link_ctn id='" link "'/></route>"

/* `platform` is a name or, if it has a tag in it, a file's text. */
static inline PlatformSource *
open_platform(const char *platform, GError **error)
{
  if (*platform != '\0' && strchr(platform, '<') == NULL)
    return platform_source_open(platform, error);
  scratch_write("p.xml", platform);
  g_autofree char *path = g_build_filename(scratch_folder(), "p.xml", NULL);
  return platform_source_open(path, error);
}

/* `assignments` is "name=value name=value". */
static inline Platform *
try_platform(const char *platform, const char *assignments, GError **error)
{
  g_autoptr(PlatformSource) source = open_platform(platform, error);
  g_auto(GStrv) words = g_strsplit_set(assignments, "= ", -1);
  Settings settings;

  settings_init(&settings);
  for (char **word = words; *word != NULL; word += 2)
    CU_ASSERT(settings_set(&settings, word[0], word[1], NULL));
  return source != NULL ? platform_load(source, &settings, error) : NULL;
}

static inline Platform *
load_platform(const char *platform, const char *assignments)
{
  GError *error = NULL;
  Platform *loaded = try_platform(platform, assignments, &error);
  g_assert_no_error(error);
  return loaded;
}

/* Runs `check` on each row of the array, each in its own process. */
#define EACH_IN_CHILD(check, rows)                                                                 \
  for (gsize row = (scratch_folder(), 0); row < G_N_ELEMENTS(rows); row++)                         \
  in_child(check, &(rows)[row])
