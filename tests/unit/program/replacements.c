/* The names by which a program can call a function of this system's libc. */
#include "sim/program/libc/replacements.h"

#include "tests/support/command.h"
#include "tests/support/suite.h"

/* A fortified function that takes its arguments in other places needs a replacement of its own. */
static gboolean
moves_arguments(const char *name)
{
  return g_regex_match_simple("(printf|fread|fgets).*_chk$", name, 0, 0);
}

static void
every_alias_in_libc_is_replaced(void)
{
  g_autoptr(Command) symbols = command_run(
      "nm -D --defined-only \"$(gcc -print-file-name=libc.so.6)\" | sed 's/.* //; s/@.*//'");
  g_auto(GStrv) names = g_strsplit(symbols->out, "\n", -1);
  g_autoptr(GRegex) decoration =
      g_regex_new("^__(isoc\\d+_)?|(_time64|64)?(_unlocked)?(_chk|_2)?$", 0, 0, NULL);
  int aliases = 0;

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *plain = g_regex_replace_literal(decoration, *name, -1, 0, "", 0, NULL);
    AnyFunction *expected = replacement_find(plain, TRUE), *found = replacement_find(*name, TRUE);
    if (expected == NULL || g_str_equal(plain, *name))
      continue;
    aliases++;
    if (found == NULL || (found != expected) != moves_arguments(*name))
      CU_ASSERT_STRING_EQUAL(*name, plain);
  }
  CU_ASSERT(aliases > 30);
}

static void
like_names_are_not_aliases(void)
{
  static const char *const names[] = {"pread64", "openat", "__openat_2", "timespec_getres",
                                      "log64x",  "64",     "__",         ""};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    CU_ASSERT(replacement_find(names[i], TRUE) == NULL);
}

TEST_MAIN(TEST(every_alias_in_libc_is_replaced), TEST(like_names_are_not_aliases))
