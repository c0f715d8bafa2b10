/* A program configures argp by defining variables that libc has too. In an executable its own take
 * the place of libc's; in a rank's copy they do not, so their values are carried over. */
#include "sim/program/libc/replacements.h"

#include <argp.h>
#include <dlfcn.h>

#define ADOPT(copy, variable) ((variable) = *(__typeof__(variable) *) dlsym(copy, #variable))

static error_t
rank_argp_parse(const struct argp *parser, int argc, char **argv, unsigned flags, int *index,
                void *input)
{
  Dl_info unused;
  void *copy = NULL;

  dladdr1(rank_current()->copy.descriptor, &unused, &copy, RTLD_DL_LINKMAP);
  ADOPT(copy, argp_program_version);
  ADOPT(copy, argp_program_version_hook);
  ADOPT(copy, argp_program_bug_address);
  ADOPT(copy, argp_err_exit_status);
  return argp_parse(parser, argc, argv, flags, index, input);
}

const Replacement argp_replacements[] = {
    REPLACE("argp_parse", rank_argp_parse),
    {0},
};
