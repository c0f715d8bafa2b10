/* Sleeps and clocks, in simulated time. */
#include "sim/program/libc/replacements.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

/* Every run starts at midnight UTC on 1 January 2000, so that it repeats. */
#define START_OF_RUN 946684800
#define NS_PER_S 1000000000

static time_t
origin_of(clockid_t clock)
{
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI
             ? START_OF_RUN
             : 0;
}

static Time
read_clock(void)
{
  Rank *rank = rank_current();
  rank_look_at_clock(rank);
  return transport_now(rank->process->endpoint);
}

static int
rank_clock_gettime(clockid_t clock, struct timespec *result)
{
  const Time now = read_clock();
  *result = (struct timespec){origin_of(clock) + now / TIME_S, now % TIME_S / TIME_NS};
  return 0;
}

static int
rank_timespec_get(struct timespec *result, int base)
{
  return base == TIME_UTC && rank_clock_gettime(CLOCK_REALTIME, result) == 0 ? base : 0;
}

static int
rank_gettimeofday(struct timeval *result, struct timezone *zone)
{
  const Time now = read_clock();
  if (result != NULL)
    *result = (struct timeval){START_OF_RUN + now / TIME_S, now % TIME_S / TIME_US};
  if (zone != NULL)
    *zone = (struct timezone){0};
  return 0;
}

static time_t
rank_time(time_t *result)
{
  const time_t now = START_OF_RUN + read_clock() / TIME_S;
  if (result != NULL)
    *result = now;
  return now;
}

static clock_t
rank_clock(void)
{
  return read_clock() / (TIME_S / CLOCKS_PER_SEC);
}

/* A rank has its core to itself, so its CPU time is the time of the run. */
static int
rank_getrusage(int who, struct rusage *usage)
{
  const int failure = getrusage(who, usage);
  if (failure == 0 && who != RUSAGE_CHILDREN) {
    const Time now = read_clock();
    usage->ru_utime = (struct timeval){now / TIME_S, now % TIME_S / TIME_US};
    usage->ru_stime = (struct timeval){0};
  }
  return failure;
}

static clock_t
rank_times(struct tms *result)
{
  const clock_t ticks = read_clock() / (TIME_S / sysconf(_SC_CLK_TCK));
  if (result != NULL)
    *result = (struct tms){.tms_utime = ticks};
  return ticks;
}

static double
rank_omp_get_wtime(void)
{
  return time_to_seconds(read_clock());
}

static gint64
rank_steady_clock_now(void)
{
  return read_clock() / TIME_NS;
}

static gint64
rank_system_clock_now(void)
{
  return (gint64) START_OF_RUN * NS_PER_S + rank_steady_clock_now();
}

static Time
duration_of(gint64 seconds, gint64 nanoseconds)
{
  return CLAMP(seconds, -1, TIME_LIMIT / TIME_S) * TIME_S + nanoseconds * TIME_NS;
}

/* A loop may wait for something by sleeping for no time. */
static void
sleep_for(Time duration)
{
  Rank *rank = rank_current();
  rank_pass_time(rank, duration > 0 ? duration : rank_poll_time(rank));
}

static int
rank_clock_nanosleep(clockid_t clock, int flags, const struct timespec *length,
                     G_GNUC_UNUSED struct timespec *left)
{
  if (length->tv_sec < 0 || length->tv_nsec < 0 || length->tv_nsec >= NS_PER_S)
    return EINVAL;
  if (flags & TIMER_ABSTIME)
    sleep_for(duration_of(length->tv_sec - origin_of(clock), length->tv_nsec) -
              transport_now(rank_current()->process->endpoint));
  else
    sleep_for(duration_of(length->tv_sec, length->tv_nsec));
  return 0;
}

static int
rank_nanosleep(const struct timespec *length, struct timespec *left)
{
  const int failure = rank_clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
  if (failure != 0)
    errno = failure;
  return failure != 0 ? -1 : 0;
}

static unsigned
rank_sleep(unsigned seconds)
{
  sleep_for(duration_of(seconds, 0));
  return 0;
}

static int
rank_usleep(unsigned microseconds)
{
  sleep_for(microseconds * TIME_US);
  return 0;
}

/* With no descriptors to watch, select and poll are ways to sleep. */
static int
rank_select(int count, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *limit)
{
  const gboolean watches = count != 0 && (reading != NULL || writing != NULL || failing != NULL);
  if (watches || limit == NULL || limit->tv_sec < 0 || limit->tv_usec < 0)
    return select(count, reading, writing, failing, limit);

  sleep_for(duration_of(limit->tv_sec, MIN(limit->tv_usec, G_MAXINT) * 1000));
  *limit = (struct timeval){0};
  return 0;
}

static int
rank_poll(struct pollfd *descriptors, nfds_t count, int milliseconds)
{
  if (count > 0 || milliseconds < 0)
    return poll(descriptors, count, milliseconds);
  sleep_for(milliseconds * (TIME_S / 1000));
  return 0;
}

static int
rank_sched_yield(void)
{
  sleep_for(0);
  return 0;
}

const Replacement clock_replacements[] = {
    REPLACE("clock", rank_clock),
    REPLACE("clock_gettime", rank_clock_gettime),
    REPLACE("gettimeofday", rank_gettimeofday),
    REPLACE("getrusage", rank_getrusage),
    REPLACE("omp_get_wtime", rank_omp_get_wtime),
    REPLACE("time", rank_time),
    REPLACE("times", rank_times),
    REPLACE("timespec_get", rank_timespec_get),
    REPLACE("_ZNSt6chrono3_V212steady_clock3nowEv", rank_steady_clock_now),
    REPLACE("_ZNSt6chrono3_V212system_clock3nowEv", rank_system_clock_now),
    REPLACE("clock_nanosleep", rank_clock_nanosleep),
    REPLACE("nanosleep", rank_nanosleep),
    REPLACE("thrd_sleep", rank_nanosleep),
    REPLACE("sleep", rank_sleep),
    REPLACE("usleep", rank_usleep),
    REPLACE("select", rank_select),
    REPLACE("poll", rank_poll),
    REPLACE("sched_yield", rank_sched_yield),
    {0},
};
