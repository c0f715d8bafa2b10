/* What an MPI_File names, and what the calls that take one share. */
#pragma once

#include "sim/mpi/communicators.h"
#include "sim/mpi/io/storage.h"
#include "sim/mpi/io/view.h"
#include "sim/runtime/request.h"

typedef struct {
  Comm *comm; /* its own duplicate */
  StoredFile *stored;
  int amode;
  View view;
  gint64 pointer; /* the individual one, in elementary types */
  gboolean atomic;
  Errhandler *errhandler;
  Request *split; /* the split collective under way, or NULL */
} File;

void file_free(gpointer file);

/* Also sends the call's errors to the file. */
int arg_file(Call *call, MPI_File handle, File **file);
/* Refuses a file that was opened with MPI_MODE_SEQUENTIAL. */
int arg_random_access(Call *call, const File *file);
int arg_writable(Call *call, const File *file);
/* Records the errno, unless it is 0, and returns its class. */
int file_error(Call *call, int code, const char *name);

/* An operation of the current call that ends after so long, and needs no CPU meanwhile. */
Request *file_delay(Process *process, Time delay);
/* Waits for io.latency. */
void file_round_trip(Call *call);

/* What rank 0 does for all. It returns 0 or an errno, and may change the value. */
typedef int (*RootAction)(Call *call, File *file, gint64 *value);
/* A whole collective call: a barrier, the action, and a broadcast of its outcome and value. */
int file_at_root(Call *call, File *file, RootAction action, gint64 *value);
