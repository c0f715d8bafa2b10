/* The functions that keep a position or a result in static memory. */
#include "sim/program/libc/replacements.h"

#include <search.h>
#include <time.h>

typedef struct {
  char *next_token;
  struct tm date;
  char date_text[26]; /* as asctime_r requires */
  struct hsearch_data table;
} Statics;

static void
statics_clear(gpointer data)
{
  hdestroy_r(&((Statics *) data)->table);
}

static Statics *
statics(void)
{
  return rank_part(rank_current(), PART_STATICS, sizeof(Statics), statics_clear);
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

static int
rank_hcreate(size_t size)
{
  return hcreate_r(size, &statics()->table);
}

static ENTRY *
rank_hsearch(ENTRY item, ACTION action)
{
  ENTRY *found;
  return hsearch_r(item, action, &found, &statics()->table) != 0 ? found : NULL;
}

static void
rank_hdestroy(void)
{
  hdestroy_r(&statics()->table);
}

const Replacement static_replacements[] = {
    REPLACE("strtok", rank_strtok),
    REPLACE("gmtime", rank_gmtime),
    REPLACE("localtime", rank_localtime),
    REPLACE("asctime", rank_asctime),
    REPLACE("ctime", rank_ctime),
    REPLACE("hcreate", rank_hcreate),
    REPLACE("hsearch", rank_hsearch),
    REPLACE("hdestroy", rank_hdestroy),
    {0},
};
