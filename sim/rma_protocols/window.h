/* A window's life: creating and freeing it, its info, and its memory. */
#pragma once

#include "sim/rma_protocols/window_state.h"
#include "sim/runtime/info.h"

typedef struct {
  int flavor;
  void *base; /* of MPI_WIN_FLAVOR_CREATE */
  MPI_Aint size, unit;
  const Info *info;
} WindowSpec;

/* These three are collective, and block. */
int window_create(Comm *parent, const WindowSpec *spec, Window **created);
void window_set_info(Window *window, const Info *info);
void window_free(Window *window); /* once epoch_admit_free has passed */
/* Gives this rank so many notification counters, all zero. Collective too. */
int window_set_counters(Window *window, int count);

Info *window_get_info(const Window *window);
/* Takes over the string. */
void window_set_name(Window *window, char *name);

int window_attach(Window *window, void *base, gsize size);
int window_detach(Window *window, const void *base);
/* The window's memory, or its piece, at this address is the program's no more. Operations that
 * still come do no harm. */
void window_forsake(Process *process, WindowId id, const void *base);

/* Where the rank is blocked in a lock or fence protocol, or NULL. */
Site windows_waiting_site(const Process *process);

typedef struct {
  void *base;
  MPI_Aint size;
  int unit;
} WindowPart;

/* What this rank can load and store of a rank's part; for MPI_PROC_NULL, the first of those that is
 * not empty. Unless the window is shared, that is its own part and nothing of the others. */
WindowPart window_shared_part(const Window *window, int rank);
