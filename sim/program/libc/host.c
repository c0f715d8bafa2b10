/* Programs that group their ranks by host name must see the simulated hosts. */
#include "sim/program/libc/replacements.h"

#include <errno.h>
#include <sys/utsname.h>

static int
rank_gethostname(char *name, size_t size)
{
  g_autofree char *host = process_host_name(rank_current()->process);
  if (g_strlcpy(name, host, size) < size)
    return 0;
  errno = ENAMETOOLONG;
  return -1;
}

static int
rank_uname(struct utsname *names)
{
  const int failure = uname(names);
  if (failure == 0)
    rank_gethostname(names->nodename, sizeof names->nodename);
  return failure;
}

const Replacement host_replacements[] = {
    REPLACE("gethostname", rank_gethostname),
    REPLACE("uname", rank_uname),
    {0},
};
