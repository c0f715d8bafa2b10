/* The file system: real files, and when an access to one ends.
 *
 * The ranks that open a file together share one descriptor, since a process may have only so many.
 * Functions that return an int give 0 or an errno. */
#pragma once

#include "sim/base/settings.h"

typedef struct {
  guint64 key;
  int references;
  int descriptor;
  int amode;
  char *path;            /* absolute */
  gint64 shared_pointer; /* in elementary types of the view */
  Time busy_until;
} StoredFile;

/* The other ranks find it by `key`. */
int storage_open(guint64 key, const char *name, int amode, StoredFile **file);
/* A new reference. */
StoredFile *storage_join(guint64 key);
void storage_leave(StoredFile *file);
gboolean storage_is_named(const StoredFile *file, const char *name);
int storage_delete(const char *name);

int storage_size(const StoredFile *file, gint64 *size);
/* Adds to `moved` the bytes that it moves, which are fewer than `length` at the end of the file. */
int storage_move(const StoredFile *file, gboolean reads, gint64 offset, void *data, gint64 length,
                 gint64 *moved);
/* Queues an access of so many bytes, and returns how long after `now` it ends. */
Time storage_book(StoredFile *file, const Settings *settings, Time now, gint64 bytes);

int storage_error_class(int code);
