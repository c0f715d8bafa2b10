/* libc is not instrumented, so these say what its memory and string functions touch. */
#include "sim/program/accesses.h"
#include "sim/program/libc/replacements.h"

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
  LOADS(from, size);
  STORES(to, size);
  return memmove(to, from, size);
}

static void *
watched_memset(void *to, int byte, size_t size)
{
  STORES(to, size);
  return memset(to, byte, size);
}

static void
watched_bzero(void *to, size_t size)
{
  STORES(to, size);
  memset(to, 0, size);
}

static int
watched_memcmp(const void *one, const void *other, size_t size)
{
  LOADS(one, size);
  LOADS(other, size);
  return memcmp(one, other, size);
}

static size_t
watched_strlen(const char *text)
{
  const size_t length = strlen(text);
  LOADS(text, length + 1);
  return length;
}

static char *
watched_strcpy(char *to, const char *from)
{
  const size_t size = strlen(from) + 1;
  LOADS(from, size);
  STORES(to, size);
  return memcpy(to, from, size);
}

static char *
watched_strncpy(char *to, const char *from, size_t size)
{
  LOADS(from, bytes_read(from, size));
  STORES(to, size);
  return strncpy(to, from, size);
}

static char *
append(char *to, const char *from, size_t limit, Site site)
{
  const size_t kept = strlen(to);
  access_report(to, kept, MEMORY_LOAD, site);
  access_report(from, bytes_read(from, limit), MEMORY_LOAD, site);
  access_report(to + kept, strnlen(from, limit) + 1, MEMORY_STORE, site);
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
  access_report(one, MIN(alike + 1, limit), MEMORY_LOAD, site);
  access_report(other, MIN(alike + 1, limit), MEMORY_LOAD, site);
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
  LOADS(text, strlen(text) + 1);
  return strdup(text);
}

static void
watched_qsort(void *items, size_t count, size_t size, int (*order)(const void *, const void *))
{
  STORES(items, count > 1 ? count * size : 0);
  qsort(items, count, size, order);
}

const Replacement string_replacements[] = {
    REPLACE("memcpy", watched_memmove),
    REPLACE("memmove", watched_memmove),
    REPLACE("memset", watched_memset),
    REPLACE("bzero", watched_bzero),
    REPLACE("memcmp", watched_memcmp),
    REPLACE("strlen", watched_strlen),
    REPLACE("strcpy", watched_strcpy),
    REPLACE("strncpy", watched_strncpy),
    REPLACE("strcat", watched_strcat),
    REPLACE("strncat", watched_strncat),
    REPLACE("strcmp", watched_strcmp),
    REPLACE("strncmp", watched_strncmp),
    REPLACE("strdup", watched_strdup),
    REPLACE("qsort", watched_qsort),
    {0},
};
