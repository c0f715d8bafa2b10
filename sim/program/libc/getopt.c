/* libc's getopt hides its place within "-abc", and among the arguments that it is reordering. So
 * when a rank finds that another has used it meanwhile, its own calls so far are replayed. */
#include "sim/program/libc/replacements.h"

#include <getopt.h>

typedef int Parser(int argc, char *const *argv, const char *letters, const struct option *options,
                   int *index);

typedef struct {
  Parser *parser;
  int argc;
  char **argv;
  const char *letters;
  const struct option *options;
} Grammar;

/* A rank's pass over its arguments. */
typedef struct {
  char **original; /* argv, in its order before the pass; NULL between passes */
  int argc;
  GArray *positions; /* optind before each call, since a program may move it */
} Pass;

static const Pass *pass_in_libc;

static void
pass_clear(gpointer data)
{
  Pass *pass = data;
  g_clear_pointer(&pass->original, g_free);
  g_clear_pointer(&pass->positions, g_array_unref);
  if (pass_in_libc == pass)
    pass_in_libc = NULL;
}

/* A copy of the long options that writes none of the program's flags. */
static struct option *
options_without_flags(const struct option *options)
{
  if (options == NULL)
    return NULL;
  gsize count = 0;
  while (options[count].name != NULL)
    count++;
  struct option *copy = g_memdup2(options, (count + 1) * sizeof *options);
  for (gsize i = 0; i < count; i++)
    copy[i].flag = NULL;
  return copy;
}

static void
replay(const Pass *pass, const Grammar *grammar)
{
  g_autofree struct option *options = options_without_flags(grammar->options);

  opterr = 0;
  optind = 0;
  grammar->parser(1, grammar->argv, grammar->letters, options, NULL);
  if (pass->positions->len > 0)
    memcpy(grammar->argv, pass->original, pass->argc * sizeof(char *));
  for (guint i = 0; i < pass->positions->len; i++) {
    optind = g_array_index(pass->positions, int, i);
    grammar->parser(grammar->argc, grammar->argv, grammar->letters, options, NULL);
  }
  pass_in_libc = pass;
}

static int
next_option(const Grammar *grammar, int *index)
{
  Rank *rank = rank_current();
  const ProgramDescriptor *own = rank->copy.descriptor;
  Pass *pass = rank_part(rank, PART_GETOPT, sizeof *pass, pass_clear);

  if (pass->original == NULL || *own->optind == 0 || pass->argc != grammar->argc) {
    pass_clear(pass);
    pass->argc = grammar->argc;
    pass->original = g_memdup2(grammar->argv, pass->argc * sizeof(char *));
    pass->positions = g_array_new(FALSE, FALSE, sizeof(int));
  }
  if (pass_in_libc != pass)
    replay(pass, grammar);
  g_array_append_val(pass->positions, *own->optind);

  optind = *own->optind;
  opterr = *own->opterr;
  const int option =
      grammar->parser(grammar->argc, grammar->argv, grammar->letters, grammar->options, index);
  *own->optind = optind;
  *own->optarg = optarg;
  *own->optopt = optopt;
  if (option == -1)
    pass_clear(pass);
  return option;
}

static int
rank_getopt_long(int argc, char **argv, const char *letters, const struct option *options,
                 int *index)
{
  return next_option(&(Grammar){getopt_long, argc, argv, letters, options}, index);
}

static int
rank_getopt_long_only(int argc, char **argv, const char *letters, const struct option *options,
                      int *index)
{
  return next_option(&(Grammar){getopt_long_only, argc, argv, letters, options}, index);
}

static int
rank_getopt(int argc, char **argv, const char *letters)
{
  return rank_getopt_long(argc, argv, letters, NULL, NULL);
}

/* What getopt is in a strictly POSIX program: it stops at the first operand. */
static int
rank_posix_getopt(int argc, char **argv, const char *letters)
{
  const gboolean has_order = letters[0] == '+' || letters[0] == '-';
  g_autofree char *in_order = g_strconcat(has_order ? "" : "+", letters, NULL);
  return rank_getopt(argc, argv, in_order);
}

const Replacement getopt_replacements[] = {
    REPLACE("getopt", rank_getopt),
    REPLACE("getopt_long", rank_getopt_long),
    REPLACE("getopt_long_only", rank_getopt_long_only),
    REPLACE("__posix_getopt", rank_posix_getopt),
    {0},
};
