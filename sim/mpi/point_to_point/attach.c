/* Attaching, flushing and detaching the buffers of buffered sends. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/counted.h"
#include "sim/mpi/point_to_point/background.h"
#include "sim/mpi/requests.h"

static int
detach(Call *call, gconstpointer owner, void *buffer_addr, Count *size)
{
  PROPAGATE(arg_pointer(call, buffer_addr, "buffer_addr"));
  PROPAGATE(arg_pointer(call, size, "size"));
  *size = count_or_undefined(background_detach(call->process, owner, buffer_addr));
  return MPI_SUCCESS;
}

int
COUNTED(Buffer_attach)(void *buffer, Count size)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, background_attach(call, NULL, buffer, size));
}
COUNTED_ALIAS(Buffer_attach);

int
COUNTED(Buffer_detach)(void *buffer_addr, Count *size)
{
  BEGIN_CALL();
  return call_result(call, detach(call, NULL, buffer_addr, size));
}
COUNTED_ALIAS(Buffer_detach);

int
COUNTED(Comm_attach_buffer)(MPI_Comm comm, void *buffer, Count size)
{
  BEGIN_LOCAL_CALL();
  Comm *owner;
  TRY(arg_comm(call, comm, &owner));
  return call_result(call, background_attach(call, comm, buffer, size));
}
COUNTED_ALIAS(Comm_attach_buffer);

int
COUNTED(Comm_detach_buffer)(MPI_Comm comm, void *buffer_addr, Count *size)
{
  BEGIN_CALL();
  Comm *owner;
  TRY(arg_comm(call, comm, &owner));
  return call_result(call, detach(call, comm, buffer_addr, size));
}
COUNTED_ALIAS(Comm_detach_buffer);

int
COUNTED(Session_attach_buffer)(MPI_Session session, void *buffer, Count size)
{
  BEGIN_LOCAL_CALL();
  Session *owner;
  TRY(arg_session(call, session, &owner));
  return call_result(call, background_attach(call, session, buffer, size));
}
COUNTED_ALIAS(Session_attach_buffer);

int
COUNTED(Session_detach_buffer)(MPI_Session session, void *buffer_addr, Count *size)
{
  BEGIN_CALL();
  Session *owner;
  TRY(arg_session(call, session, &owner));
  return call_result(call, detach(call, session, buffer_addr, size));
}
COUNTED_ALIAS(Session_detach_buffer);

#if !LARGE_COUNTS
int
PMPI_Buffer_flush(void)
{
  BEGIN_CALL();
  background_flush(call->process, NULL);
  return MPI_SUCCESS;
}
MPI_ALIAS(Buffer_flush);

int
PMPI_Buffer_iflush(MPI_Request *request)
{
  BEGIN_CALL();
  TRY(arg_pointer(call, request, "request"));
  *request = request_publish(background_begin_flush(call->process, NULL), NULL);
  return MPI_SUCCESS;
}
MPI_ALIAS(Buffer_iflush);

int
PMPI_Comm_flush_buffer(MPI_Comm comm)
{
  BEGIN_CALL();
  Comm *owner;
  TRY(arg_comm(call, comm, &owner));
  background_flush(call->process, comm);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_flush_buffer);

int
PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request *request)
{
  BEGIN_CALL();
  Comm *owner;
  TRY(arg_comm(call, comm, &owner));
  TRY(arg_pointer(call, request, "request"));
  *request = request_publish(background_begin_flush(call->process, comm), owner);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_iflush_buffer);

int
PMPI_Session_flush_buffer(MPI_Session session)
{
  BEGIN_CALL();
  Session *owner;
  TRY(arg_session(call, session, &owner));
  background_flush(call->process, session);
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_flush_buffer);

int
PMPI_Session_iflush_buffer(MPI_Session session, MPI_Request *request)
{
  BEGIN_CALL();
  Session *owner;
  TRY(arg_session(call, session, &owner));
  TRY(arg_pointer(call, request, "request"));
  *request = request_publish(background_begin_flush(call->process, session), NULL);
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_iflush_buffer);
#endif
