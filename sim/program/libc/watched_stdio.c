/* libc is not instrumented, so these say which of the program's memory its input and output touch.
 */
#include "sim/program/libc/replacements.h"
#include "sim/program/libc/touch.h"

#include <printf.h>

#define MOST_ARGUMENTS 32

/* Takes the next argument, and returns it if it is a string. */
static const char *
next_argument(va_list *arguments, int type)
{
  const int base = type & ~PA_FLAG_MASK;

  /* NOLINTBEGIN(bugprone-branch-clone): the types differ */
  if (type == PA_STRING)
    return va_arg(*arguments, const char *);
  if (type == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE))
    (void) va_arg(*arguments, long double);
  else if (type == PA_DOUBLE)
    (void) va_arg(*arguments, double);
  else if ((type & (PA_FLAG_PTR | PA_FLAG_LONG | PA_FLAG_LONG_LONG)) || base >= PA_STRING)
    (void) va_arg(*arguments, void *);
  else
    (void) va_arg(*arguments, int);
  /* NOLINTEND(bugprone-branch-clone) */
  return NULL;
}

/* With a precision a string needs no terminator, so its length is not known. */
static gboolean
bounds_a_string(const char *format)
{
  for (const char *dot = format; (dot = strchr(dot, '.')) != NULL; dot++)
    if (dot[1 + strspn(dot + 1, "0123456789*$")] == 's')
      return TRUE;
  return FALSE;
}

static void
report_strings(const char *format, va_list given, Site site)
{
  int types[MOST_ARGUMENTS];
  va_list arguments;

  loop_note_effect();
  if (strchr(format, 's') == NULL || bounds_a_string(format))
    return;
  const gsize count = parse_printf_format(format, MOST_ARGUMENTS, types);
  va_copy(arguments, given);
  for (gsize i = 0; i < MIN(count, MOST_ARGUMENTS); i++) {
    const char *text = next_argument(&arguments, types[i]);
    if (text != NULL)
      touch(text, strlen(text) + 1, MEMORY_LOAD, site);
  }
  va_end(arguments);
}

/* Defines `length` as what the call prints. */
#define PRINT(call)                                                                                \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  report_strings(format, arguments, __builtin_return_address(0));                                  \
  const int length = (call);                                                                       \
  va_end(arguments)

G_GNUC_PRINTF(1, 2)
static int
watched_printf(const char *format, ...)
{
  PRINT(vprintf(format, arguments));
  return length;
}

G_GNUC_PRINTF(2, 3)
static int
watched_fprintf(FILE *stream, const char *format, ...)
{
  PRINT(vfprintf(stream, format, arguments));
  return length;
}

G_GNUC_PRINTF(2, 3)
static int
watched_sprintf(char *to, const char *format, ...)
{
  PRINT(vsprintf(to, format, arguments));
  WRITES(to, (size_t) length + 1);
  return length;
}

G_GNUC_PRINTF(3, 4)
static int
watched_snprintf(char *to, size_t size, const char *format, ...)
{
  PRINT(vsnprintf(to, size, format, arguments));
  WRITES(to, MIN((size_t) length + 1, size));
  return length;
}

static int
watched_puts(const char *text)
{
  READS(text, strlen(text) + 1);
  return puts(text);
}

static int
watched_fputs(const char *text, FILE *stream)
{
  READS(text, strlen(text) + 1);
  loop_note_effect();
  return fputs(text, stream);
}

static size_t
watched_fwrite(const void *from, size_t size, size_t count, FILE *stream)
{
  READS(from, size * count);
  loop_note_effect();
  return fwrite(from, size, count, stream);
}

static size_t
read_items(void *to, size_t size, size_t count, FILE *stream, Site site)
{
  const size_t got = fread(to, size, count, stream);
  touch(to, size * got, MEMORY_STORE, site);
  return got;
}

static size_t
watched_fread(void *to, size_t size, size_t count, FILE *stream)
{
  return read_items(to, size, count, stream, __builtin_return_address(0));
}

static char *
read_line(char *to, int size, FILE *stream, Site site)
{
  if (fgets(to, size, stream) == NULL)
    return NULL;
  touch(to, strlen(to) + 1, MEMORY_STORE, site);
  return to;
}

static char *
watched_fgets(char *to, int size, FILE *stream)
{
  return read_line(to, size, stream, __builtin_return_address(0));
}

/* ---- The same under _FORTIFY_SOURCE, which adds a level of checking or the room in a buffer ----
 */

G_GNUC_PRINTF(2, 3)
static int
watched_printf_chk(G_GNUC_UNUSED int level, const char *format, ...)
{
  PRINT(vprintf(format, arguments));
  return length;
}

G_GNUC_PRINTF(3, 4)
static int
watched_fprintf_chk(FILE *stream, G_GNUC_UNUSED int level, const char *format, ...)
{
  PRINT(vfprintf(stream, format, arguments));
  return length;
}

G_GNUC_PRINTF(4, 5)
static int
watched_sprintf_chk(char *to, int level, size_t room, const char *format, ...)
{
  PRINT(__builtin___vsprintf_chk(to, level, room, format, arguments));
  WRITES(to, (size_t) length + 1);
  return length;
}

G_GNUC_PRINTF(5, 6)
static int
watched_snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...)
{
  PRINT(__builtin___vsnprintf_chk(to, size, level, room, format, arguments));
  WRITES(to, MIN((size_t) length + 1, size));
  return length;
}

static size_t
watched_fread_chk(void *to, G_GNUC_UNUSED size_t room, size_t size, size_t count, FILE *stream)
{
  return read_items(to, size, count, stream, __builtin_return_address(0));
}

static char *
watched_fgets_chk(char *to, G_GNUC_UNUSED size_t room, int size, FILE *stream)
{
  return read_line(to, size, stream, __builtin_return_address(0));
}

const Replacement stdio_replacements[] = {
    REPLACE("printf", watched_printf),     REPLACE("__printf_chk", watched_printf_chk),
    REPLACE("fprintf", watched_fprintf),   REPLACE("__fprintf_chk", watched_fprintf_chk),
    REPLACE("sprintf", watched_sprintf),   REPLACE("__sprintf_chk", watched_sprintf_chk),
    REPLACE("snprintf", watched_snprintf), REPLACE("__snprintf_chk", watched_snprintf_chk),
    REPLACE("fread", watched_fread),       REPLACE("__fread_chk", watched_fread_chk),
    REPLACE("fgets", watched_fgets),       REPLACE("__fgets_chk", watched_fgets_chk),
    REPLACE("puts", watched_puts),         REPLACE("fputs", watched_fputs),
    REPLACE("fwrite", watched_fwrite),     {0},
};
