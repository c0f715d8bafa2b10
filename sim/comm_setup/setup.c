#include "sim/comm_setup/setup.h"

#include "sim/nbc_schedules/library_collectives.h"

typedef struct {
  Setup *setup;
  Request *operation;
} Awaited;

static void
destroy_setup(Request *request)
{
  Setup *setup = (Setup *) request;

  g_clear_pointer(&setup->unidentified, comm_unref);
  comm_unref(setup->among);
  g_free(setup);
}

static const RequestClass setup_class = {.kind = REQUEST_COLLECTIVE, .destroy = destroy_setup};

gpointer
setup_new(gsize size, Comm *among, Comm **made)
{
  Setup *setup = g_malloc0(size);

  request_init(&setup->request, &setup_class, among->process);
  setup->among = comm_ref(among);
  setup->made = made;
  setup->pending = 1; /* the phase itself, until setup_then */
  setup->buffers = g_ptr_array_new_with_free_func(g_free);
  if (made != NULL)
    *made = NULL;
  return setup;
}

gpointer
setup_buffer(Setup *setup, gsize count, gsize size)
{
  gpointer buffer = g_malloc0_n(count, size);

  g_ptr_array_add(setup->buffers, buffer);
  return buffer;
}

static void
count_down(Setup *setup)
{
  if (--setup->pending > 0)
    return;
  setup->pending = 1;
  if (setup->request.status.error != MPI_SUCCESS)
    setup_finish(setup);
  else
    setup->next(setup);
}

static void
on_operation_finished(gpointer data)
{
  const Awaited *awaited = data;
  Setup *setup = awaited->setup;

  if (awaited->operation->status.error != MPI_SUCCESS)
    setup->request.status.error = awaited->operation->status.error;
  request_release(awaited->operation);
  count_down(setup);
}

void
setup_await(Setup *setup, Request *operation)
{
  Awaited *awaited = setup_buffer(setup, 1, sizeof *awaited);

  *awaited = (Awaited){setup, operation};
  setup->pending++;
  request_then(operation, (Callback){on_operation_finished, awaited});
}

Request *
setup_then(Setup *setup, Phase next)
{
  Request *request = &setup->request;

  setup->next = next;
  count_down(setup);
  return request;
}

void
setup_finish(Setup *setup)
{
  g_clear_pointer(&setup->buffers, g_ptr_array_unref);
  request_finish(&setup->request);
}

void
setup_send_across(Setup *setup, gboolean from_here, void *data, gsize length)
{
  const int own_role = setup->among->rank == 0 ? MPI_ROOT : MPI_PROC_NULL;

  setup_await(setup, library_bcast(setup->among, data, length, from_here ? own_role : 0));
}

/* The collectives start together, not one after another: the program may start its own on the same
 * communicator as soon as an MPI_Comm_idup returns, and all ranks must see one order. */
void
setup_agree_on_id(Setup *setup)
{
  Comm *among = setup->among;
  const gboolean inter = comm_is_inter(among);
  const gboolean chosen_here = !inter || comm_is_low_side(among);

  if (chosen_here && among->rank == 0)
    setup->id = comm_new_id(among->process);
  if (inter)
    setup_send_across(setup, chosen_here, &setup->id, sizeof setup->id);
  if (chosen_here)
    setup_await(setup,
                library_bcast(inter ? among->local : among, &setup->id, sizeof setup->id, 0));
}

static void
assign_id(Setup *setup)
{
  if (setup->unidentified != NULL)
    comm_assign_id(setup->unidentified, setup->id);
  setup_finish(setup);
}

Request *
setup_identify(Comm *among, Comm *comm)
{
  Setup *setup = setup_new(sizeof *setup, among, NULL);

  setup->unidentified = comm != NULL ? comm_ref(comm) : NULL;
  setup_agree_on_id(setup);
  return setup_then(setup, assign_id);
}
