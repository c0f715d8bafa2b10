/* All ranks share one unbuffered stdout and one stderr, which hand each byte straight to the
 * running rank's unfinished line. That catches whatever in libc writes to them. */
#include "sim/program/libc/streams.h"

#include "sim/program/libc/cxx_streams.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/loops.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define STREAM_COUNT 3 /* arrays are indexed by descriptor */
#define LINE_LIMIT (16 * 1024 * 1024)

typedef struct {
  GString *unfinished[STREAM_COUNT];
  FILE *reopened[STREAM_COUNT]; /* where freopen or dup2 has sent it, for this rank */
} Streams;

static FILE *real[STREAM_COUNT];
/* The first is the input of all ranks but 0, and is empty. */
static FILE *shared[STREAM_COUNT];
/* Whose line was left open on each. The two share an entry when they lead to the same place. */
static const Rank *open_lines[STREAM_COUNT];
static gboolean outputs_are_one;

static void
streams_clear(gpointer data)
{
  Streams *streams = data;
  for (int descriptor = 0; descriptor < STREAM_COUNT; descriptor++) {
    if (streams->unfinished[descriptor] != NULL)
      g_string_free(streams->unfinished[descriptor], TRUE);
    g_clear_pointer(&streams->reopened[descriptor], fclose);
  }
}

static Streams *
streams_of(Rank *rank)
{
  return rank_part(rank, PART_STREAMS, sizeof(Streams), streams_clear);
}

static gboolean
is_output(int descriptor)
{
  return descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
}

/* 1 or 2 for the ranks' stdout or stderr, else 0. */
static int
output_number(const FILE *file)
{
  return file == shared[STDOUT_FILENO]   ? STDOUT_FILENO
         : file == shared[STDERR_FILENO] ? STDERR_FILENO
                                         : 0;
}

static const Rank **
open_line(int descriptor)
{
  return &open_lines[outputs_are_one ? STDERR_FILENO : descriptor];
}

/* Sends out the first `length` bytes of what the rank has written. */
static void
emit(Rank *rank, int descriptor, gsize length)
{
  GString *text = streams_of(rank)->unfinished[descriptor];
  if (length == 0)
    return;
  if (*open_line(descriptor) != NULL && *open_line(descriptor) != rank)
    fputc('\n', real[descriptor]);
  fwrite(text->str, 1, length, real[descriptor]);
  fflush(real[descriptor]);
  *open_line(descriptor) = text->str[length - 1] == '\n' ? NULL : rank;
  g_string_erase(text, 0, (gssize) length);
}

static void
emit_unfinished(Rank *rank, int descriptor)
{
  const GString *text = streams_of(rank)->unfinished[descriptor];
  if (text != NULL)
    emit(rank, descriptor, text->len);
}

static ssize_t
write_output(void *cookie, const char *bytes, size_t length)
{
  const int descriptor = GPOINTER_TO_INT(cookie);
  Rank *rank = rank_current();
  Streams *streams = streams_of(rank);

  loop_note_effect();
  if (streams->reopened[descriptor] != NULL)
    return (ssize_t) fwrite(bytes, 1, length, streams->reopened[descriptor]);
  if (streams->unfinished[descriptor] == NULL)
    streams->unfinished[descriptor] = g_string_new(NULL);

  GString *text = g_string_append_len(streams->unfinished[descriptor], bytes, (gssize) length);
  const char *last_newline = memrchr(bytes, '\n', length);
  if (last_newline != NULL)
    emit(rank, descriptor, text->len - (gsize) (bytes + length - (last_newline + 1)));
  else if (text->len > LINE_LIMIT)
    emit_unfinished(rank, descriptor);
  return (ssize_t) length;
}

static FILE *
input_of(Rank *rank)
{
  FILE *reopened = streams_of(rank)->reopened[STDIN_FILENO];
  if (reopened != NULL)
    return reopened;
  return rank->process->rank == 0 ? real[STDIN_FILENO] : shared[STDIN_FILENO];
}

static void
use_input(FILE *input)
{
  if (stdin != input) {
    stdin = input;
    cxx_streams_read_from(input);
  }
}

static void
use_outputs(FILE *const files[STREAM_COUNT])
{
  stdout = files[STDOUT_FILENO];
  stderr = files[STDERR_FILENO];
  cxx_streams_write_to(stdout, stderr);
}

void
streams_begin(void)
{
  struct stat output, errors;
  outputs_are_one = fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
                    output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
  real[STDIN_FILENO] = stdin;
  real[STDOUT_FILENO] = stdout;
  real[STDERR_FILENO] = stderr;
  shared[STDIN_FILENO] = fopen("/dev/null", "re");
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
    shared[descriptor] = fopencookie(GINT_TO_POINTER(descriptor), "w",
                                     (cookie_io_functions_t){.write = write_output});
    setvbuf(shared[descriptor], NULL, _IONBF, 0);
  }
  use_outputs(shared);
}

void
streams_end(void)
{
  /* The files that ranks left open. */
  fflush(NULL);
  use_input(real[STDIN_FILENO]);
  use_outputs(real);
  /* Our own messages come next. */
  if (*open_line(STDERR_FILENO) != NULL)
    fputc('\n', stderr);
  for (int descriptor = 0; descriptor < STREAM_COUNT; descriptor++) {
    g_clear_pointer(&shared[descriptor], fclose);
    open_lines[descriptor] = NULL;
  }
}

void
streams_attach(Rank *rank)
{
  *rank->copy.descriptor->input = input_of(rank);
  *rank->copy.descriptor->output = shared[STDOUT_FILENO];
  *rank->copy.descriptor->errors = shared[STDERR_FILENO];
}

void
streams_switch_to(Rank *rank)
{
  use_input(input_of(rank));
}

void
streams_flush(Rank *rank)
{
  emit_unfinished(rank, STDOUT_FILENO);
  emit_unfinished(rank, STDERR_FILENO);
}

/* ---- What would bypass the shared streams, or change them for all ranks ---- */

static ssize_t
rank_write(int descriptor, const void *bytes, size_t length)
{
  return is_output(descriptor) ? write_output(GINT_TO_POINTER(descriptor), bytes, length)
                               : write(descriptor, bytes, length);
}

static ssize_t
rank_writev(int descriptor, const struct iovec *pieces, int count)
{
  if (!is_output(descriptor))
    return writev(descriptor, pieces, count);
  ssize_t total = 0;
  for (int i = 0; i < count; i++)
    total += rank_write(descriptor, pieces[i].iov_base, pieces[i].iov_len);
  return total;
}

G_GNUC_PRINTF(2, 0)
static int
rank_vdprintf(int descriptor, const char *format, va_list arguments)
{
  return is_output(descriptor) ? vfprintf(shared[descriptor], format, arguments)
                               : vdprintf(descriptor, format, arguments);
}

G_GNUC_PRINTF(2, 3)
static int
rank_dprintf(int descriptor, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const int length = rank_vdprintf(descriptor, format, arguments);
  va_end(arguments);
  return length;
}

G_GNUC_PRINTF(3, 0)
static int
rank_vdprintf_chk(int descriptor, G_GNUC_UNUSED int level, const char *format, va_list arguments)
{
  return rank_vdprintf(descriptor, format, arguments);
}

G_GNUC_PRINTF(3, 4)
static int
rank_dprintf_chk(int descriptor, G_GNUC_UNUSED int level, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const int length = rank_vdprintf(descriptor, format, arguments);
  va_end(arguments);
  return length;
}

static ssize_t
rank_read(int descriptor, void *bytes, size_t length)
{
  return read(descriptor == STDIN_FILENO ? fileno(stdin) : descriptor, bytes, length);
}

static int
rank_fileno(FILE *file)
{
  return output_number(file) != 0 ? output_number(file) : fileno(file);
}

/* Someone at a terminal must see rank 0's prompts. */
static int
rank_fflush(FILE *file)
{
  const int descriptor = output_number(file);
  Rank *rank = rank_current();
  const GString *text = streams_of(rank)->unfinished[descriptor];
  const int saved_errno = errno;

  if (text != NULL && text->len > 0 && rank->process->rank == 0 && isatty(descriptor))
    emit_unfinished(rank, descriptor);
  errno = saved_errno;
  return fflush(file);
}

static int
rank_setvbuf(FILE *file, char *buffer, int mode, size_t size)
{
  return output_number(file) != 0 ? 0 : setvbuf(file, buffer, mode, size);
}

static void
rank_setbuffer(FILE *file, char *buffer, size_t size)
{
  rank_setvbuf(file, buffer, buffer != NULL ? _IOFBF : _IONBF, size);
}

static void
rank_setbuf(FILE *file, char *buffer)
{
  rank_setbuffer(file, buffer, BUFSIZ);
}

static void
rank_setlinebuf(FILE *file)
{
  rank_setvbuf(file, NULL, _IOLBF, 0);
}

/* The rank takes the file. */
static void
redirect(Rank *rank, int descriptor, FILE *file)
{
  FILE **reopened = &streams_of(rank)->reopened[descriptor];

  emit_unfinished(rank, descriptor);
  g_clear_pointer(reopened, fclose);
  *reopened = file;
  if (descriptor == STDIN_FILENO) {
    use_input(file);
    *rank->copy.descriptor->input = file;
  }
}

static FILE *
rank_freopen(const char *path, const char *mode, FILE *file)
{
  const int descriptor = output_number(file);
  if (descriptor == 0 && file != stdin)
    return freopen(path, mode, file);
  if (path == NULL)
    return file;

  FILE *opened = fopen(path, mode);
  if (opened == NULL)
    return NULL;
  redirect(rank_current(), descriptor, opened);
  return descriptor == STDIN_FILENO ? opened : file;
}

static int
rank_dup(int descriptor)
{
  FILE *reopened = is_output(descriptor) ? streams_of(rank_current())->reopened[descriptor] : NULL;
  return dup(reopened != NULL ? fileno(reopened) : descriptor);
}

/* A child that a rank has forked has its own descriptors, and may be about to exec. */
static int
rank_dup2(int from, int to)
{
  if (!is_output(to) || from == to || rank_is_forked())
    return dup2(from, to);

  const int copy = rank_dup(from);
  FILE *opened = copy >= 0 ? fdopen(copy, "w") : NULL;
  if (opened == NULL)
    return -1;
  setlinebuf(opened);
  redirect(rank_current(), to, opened);
  return to;
}

static int
rank_fclose(FILE *file)
{
  if (output_number(file) == 0 && file != stdin)
    return fclose(file);
  return rank_freopen("/dev/null", "r+", file) != NULL ? 0 : EOF;
}

/* It would give std::cout a buffer that all ranks share. */
static bool
rank_sync_with_stdio(void)
{
  return true;
}

const Replacement stream_replacements[] = {
    REPLACE("write", rank_write),
    REPLACE("writev", rank_writev),
    REPLACE("dprintf", rank_dprintf),
    REPLACE("vdprintf", rank_vdprintf),
    REPLACE("__dprintf_chk", rank_dprintf_chk),
    REPLACE("__vdprintf_chk", rank_vdprintf_chk),
    REPLACE("read", rank_read),
    REPLACE("fileno", rank_fileno),
    REPLACE("fflush", rank_fflush),
    REPLACE("setvbuf", rank_setvbuf),
    REPLACE("setbuffer", rank_setbuffer),
    REPLACE("setbuf", rank_setbuf),
    REPLACE("setlinebuf", rank_setlinebuf),
    REPLACE("freopen", rank_freopen),
    REPLACE("dup", rank_dup),
    REPLACE("dup2", rank_dup2),
    REPLACE("fclose", rank_fclose),
    REPLACE("_ZNSt8ios_base15sync_with_stdioEb", rank_sync_with_stdio),
    {0},
};
