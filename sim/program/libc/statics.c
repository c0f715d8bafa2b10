/* The functions that keep a position or a result in static memory. */
#include "sim/program/libc/replacements.h"

#include <time.h>

typedef struct {
  char *next_token;
  struct tm date;
  char date_text[26]; /* as asctime_r requires */
} Statics;

static Statics *
statics(void)
{
  return rank_part(rank_current(), PART_STATICS, sizeof(Statics), NULL);
}

static char *
rank_strtok(char *text, const char *separators)
{
  return strtok_r(text, separators, &statics()->next_token);
}

static struct tm *
rank_gmtime(const time_t *moment)
{
  return gmtime_r(moment, &statics()->date);
}

static struct tm *
rank_localtime(const time_t *moment)
{
  tzset();
  return localtime_r(moment, &statics()->date);
}

static char *
rank_asctime(const struct tm *date)
{
  return asctime_r(date, statics()->date_text);
}

static char *
rank_ctime(const time_t *moment)
{
  return rank_asctime(rank_localtime(moment));
}

const Replacement static_replacements[] = {
    REPLACE("strtok", rank_strtok),       REPLACE("gmtime", rank_gmtime),
    REPLACE("localtime", rank_localtime), REPLACE("asctime", rank_asctime),
    REPLACE("ctime", rank_ctime),         {0},
};
