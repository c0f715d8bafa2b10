/* libc is not instrumented, so these say what its memory and string functions touch. */
#include "sim/program/libc/replacements.h"
#include "sim/program/libc/touch.h"

#include <stdlib.h>

/* The bytes that are read of a string, with its terminator, when at most `limit` may be. */
static size_t
bytes_read(const char *text, size_t limit)
{
  const size_t length = strnlen(text, limit);
  return length < limit ? length + 1 : limit;
}

static void *
watched_memmove(void *to, const void *from, size_t size)
{
  READS(from, size);
  WRITES(to, size);
  return memmove(to, from, size);
}

static void *
watched_mempcpy(void *to, const void *from, size_t size)
{
  READS(from, size);
  WRITES(to, size);
  return mempcpy(to, from, size);
}

static void
watched_bcopy(const void *from, void *to, size_t size)
{
  READS(from, size);
  WRITES(to, size);
  memmove(to, from, size);
}

static void *
watched_memchr(const void *bytes, int byte, size_t size)
{
  char *found = memchr(bytes, byte, size);
  READS(bytes, found != NULL ? (size_t) (found - (const char *) bytes) + 1 : size);
  return found;
}

static void *
watched_memset(void *to, int byte, size_t size)
{
  WRITES(to, size);
  return memset(to, byte, size);
}

static void
watched_bzero(void *to, size_t size)
{
  WRITES(to, size);
  memset(to, 0, size);
}

static int
watched_memcmp(const void *one, const void *other, size_t size)
{
  READS(one, size);
  READS(other, size);
  return memcmp(one, other, size);
}

static size_t
watched_strlen(const char *text)
{
  const size_t length = strlen(text);
  READS(text, length + 1);
  return length;
}

static char *
watched_strcpy(char *to, const char *from)
{
  const size_t size = strlen(from) + 1;
  READS(from, size);
  WRITES(to, size);
  return memcpy(to, from, size);
}

static char *
watched_stpcpy(char *to, const char *from)
{
  const size_t size = strlen(from) + 1;
  READS(from, size);
  WRITES(to, size);
  return (char *) mempcpy(to, from, size) - 1;
}

static char *
watched_strncpy(char *to, const char *from, size_t size)
{
  READS(from, bytes_read(from, size));
  WRITES(to, size);
  return strncpy(to, from, size);
}

static char *
append(char *to, const char *from, size_t limit, Site site)
{
  const size_t kept = strlen(to);
  touch(to, kept, MEMORY_LOAD, site);
  touch(from, bytes_read(from, limit), MEMORY_LOAD, site);
  touch(to + kept, strnlen(from, limit) + 1, MEMORY_STORE, site);
  return strncat(to, from, limit);
}

static char *
watched_strcat(char *to, const char *from)
{
  return append(to, from, strlen(from) + 1, __builtin_return_address(0));
}

static char *
watched_strncat(char *to, const char *from, size_t limit)
{
  return append(to, from, limit, __builtin_return_address(0));
}

static int
compare(const char *one, const char *other, size_t limit, Site site)
{
  size_t alike = 0;
  while (alike < limit && one[alike] == other[alike] && one[alike] != '\0')
    alike++;
  touch(one, MIN(alike + 1, limit), MEMORY_LOAD, site);
  touch(other, MIN(alike + 1, limit), MEMORY_LOAD, site);
  return alike < limit ? (guchar) one[alike] - (guchar) other[alike] : 0;
}

static int
watched_strcmp(const char *one, const char *other)
{
  return compare(one, other, G_MAXSIZE, __builtin_return_address(0));
}

static int
watched_strncmp(const char *one, const char *other, size_t limit)
{
  return compare(one, other, limit, __builtin_return_address(0));
}

static char *
watched_strdup(const char *text)
{
  READS(text, strlen(text) + 1);
  return strdup(text);
}

static void
watched_qsort(void *items, size_t count, size_t size, int (*order)(const void *, const void *))
{
  WRITES(items, count > 1 ? count * size : 0);
  /* The comparisons count themselves. Each level of merging moves all the items. */
  compute_count((Time) (count * g_bit_storage(count)) *
                (TOUCH_TIME + (Time) size * TOUCH_TIME_PER_BYTE));
  qsort(items, count, size, order);
}

const Replacement string_replacements[] = {
    REPLACE("memcpy", watched_memmove),
    REPLACE("memmove", watched_memmove),
    REPLACE("mempcpy", watched_mempcpy),
    REPLACE("bcopy", watched_bcopy),
    REPLACE("memchr", watched_memchr),
    REPLACE("memset", watched_memset),
    REPLACE("bzero", watched_bzero),
    REPLACE("memcmp", watched_memcmp),
    REPLACE("bcmp", watched_memcmp),
    REPLACE("memcmpeq", watched_memcmp),
    REPLACE("strlen", watched_strlen),
    REPLACE("strcpy", watched_strcpy),
    REPLACE("stpcpy", watched_stpcpy),
    REPLACE("strncpy", watched_strncpy),
    REPLACE("strcat", watched_strcat),
    REPLACE("strncat", watched_strncat),
    REPLACE("strcmp", watched_strcmp),
    REPLACE("strncmp", watched_strncmp),
    REPLACE("strdup", watched_strdup),
    REPLACE("qsort", watched_qsort),
    {0},
};
