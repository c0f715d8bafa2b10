#include "sim/mpi/io/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static GHashTable *open_files; /* by key */

/* ROMIO lets a name begin with its kind of file system. */
static const char *
path_of(const char *name)
{
  static const char *const prefixes[] = {"ufs:", "nfs:", "lustre:", "gpfs:"};

  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i]))
      return name + strlen(prefixes[i]);
  return name;
}

static int
open_flags(int amode)
{
  int flags = (amode & MPI_MODE_WRONLY) != 0 ? O_WRONLY : O_RDWR;

  if ((amode & MPI_MODE_RDONLY) != 0)
    flags = O_RDONLY;
  if ((amode & MPI_MODE_CREATE) != 0)
    flags |= O_CREAT | ((amode & MPI_MODE_EXCL) != 0 ? O_EXCL : 0);
  return flags | O_CLOEXEC;
}

int
storage_open(guint64 key, const char *name, int amode, StoredFile **file)
{
  const int descriptor = open(path_of(name), open_flags(amode), 0666);

  if (descriptor < 0)
    return errno;
  *file = g_new(StoredFile, 1);
  **file =
      (StoredFile){key, 1, descriptor, amode, g_canonicalize_filename(path_of(name), NULL), 0, 0};
  if (open_files == NULL)
    open_files = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_hash_table_insert(open_files, &(*file)->key, *file);
  return 0;
}

StoredFile *
storage_join(guint64 key)
{
  StoredFile *file = g_hash_table_lookup(open_files, &key);

  file->references++;
  return file;
}

void
storage_leave(StoredFile *file)
{
  if (--file->references > 0)
    return;
  g_hash_table_remove(open_files, &file->key);
  close(file->descriptor);
  g_free(file->path);
  g_free(file);
}

/* Another rank may have deleted the file since, so a name that is gone can still be right. */
gboolean
storage_is_named(const StoredFile *file, const char *name)
{
  g_autofree char *path = g_canonicalize_filename(path_of(name), NULL);
  struct stat named, opened;

  return g_str_equal(path, file->path) ||
         (stat(path, &named) == 0 && fstat(file->descriptor, &opened) == 0 &&
          named.st_dev == opened.st_dev && named.st_ino == opened.st_ino);
}

int
storage_delete(const char *name)
{
  return unlink(path_of(name)) == 0 ? 0 : errno;
}

int
storage_size(const StoredFile *file, gint64 *size)
{
  struct stat status;

  if (fstat(file->descriptor, &status) != 0)
    return errno;
  *size = status.st_size;
  return 0;
}

int
storage_move(const StoredFile *file, gboolean reads, gint64 offset, void *data, gint64 length,
             gint64 *moved)
{
  for (gint64 done = 0; done < length;) {
    char *rest = (char *) data + done;
    const ssize_t step = reads ? pread(file->descriptor, rest, length - done, offset + done)
                               : pwrite(file->descriptor, rest, length - done, offset + done);
    if (step == 0)
      break;
    if (step < 0 && errno != EINTR)
      return errno;
    done += MAX(step, 0);
    *moved += MAX(step, 0);
  }
  return 0;
}

Time
storage_book(StoredFile *file, const Settings *settings, Time now, gint64 bytes)
{
  if (bytes == 0)
    return settings->io_latency;
  file->busy_until = MAX(file->busy_until, now) + time_for_bytes(bytes, settings->io_bandwidth);
  return file->busy_until - now + settings->io_latency;
}

int
storage_error_class(int code)
{
  switch (code) {
  case ENOENT:
    return MPI_ERR_NO_SUCH_FILE;
  case EEXIST:
    return MPI_ERR_FILE_EXISTS;
  case EACCES:
  case EPERM:
    return MPI_ERR_ACCESS;
  case EROFS:
    return MPI_ERR_READ_ONLY;
  case ENOSPC:
    return MPI_ERR_NO_SPACE;
  case EDQUOT:
    return MPI_ERR_QUOTA;
  case ENAMETOOLONG:
  case ENOTDIR:
  case EISDIR:
  case ELOOP:
    return MPI_ERR_BAD_FILE;
  default:
    return MPI_ERR_IO;
  }
}
