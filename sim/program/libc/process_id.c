/* Programs seed their generators and name their files by process id, so each rank has its own, the
 * same in every run. Where a program hands such an id back, it stands for the simulator. */
#include "sim/program/libc/replacements.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_ID 5000000 /* above Linux's highest, so that none names a real process */
#define PROC "/proc/"

static pid_t
rank_getpid(void)
{
  return rank_is_forked() ? getpid() : FIRST_ID + rank_current()->process->rank;
}

static pid_t
real_id(gint64 id)
{
  return id == FIRST_ID + rank_current()->process->rank ? getpid() : (pid_t) id;
}

static int
rank_kill(pid_t id, int signal_number)
{
  return kill(real_id(id), signal_number);
}

static int
rank_sched_getaffinity(pid_t id, size_t size, cpu_set_t *cores)
{
  return sched_getaffinity(real_id(id), size, cores);
}

static int
rank_sched_setaffinity(pid_t id, size_t size, const cpu_set_t *cores)
{
  return sched_setaffinity(real_id(id), size, cores);
}

/* The real name of a file in /proc/ID, or NULL for any other path. */
static char *
real_path(const char *path)
{
  if (path == NULL || !g_str_has_prefix(path, PROC) || !g_ascii_isdigit(path[strlen(PROC)]))
    return NULL;
  char *rest;
  const gint64 id = g_ascii_strtoll(path + strlen(PROC), &rest, 10);
  return g_strdup_printf(PROC "%d%s", real_id(id), rest);
}

static FILE *
rank_fopen(const char *path, const char *mode)
{
  g_autofree char *real = real_path(path);
  return fopen(real != NULL ? real : path, mode);
}

static int
rank_open(const char *path, int flags, mode_t mode)
{
  g_autofree char *real = real_path(path);
  return open(real != NULL ? real : path, flags, mode);
}

const Replacement process_id_replacements[] = {
    REPLACE("getpid", rank_getpid),
    REPLACE("kill", rank_kill),
    REPLACE("sched_getaffinity", rank_sched_getaffinity),
    REPLACE("sched_setaffinity", rank_sched_setaffinity),
    REPLACE("fopen", rank_fopen),
    REPLACE("open", rank_open),
    {0},
};
