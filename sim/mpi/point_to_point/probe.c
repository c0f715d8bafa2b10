/* Probes, and the messages that matched probes claim. */
#include "sim/mpi/point_to_point/probe.h"

#include "sim/mpi/requests/status.h"
#include "sim/runtime/arbiter.h"

typedef struct {
  Comm *comm;
  Envelope pattern;
  gboolean from_nobody; /* MPI_PROC_NULL */
} Probe;

/* What an MPI_Message names. */
typedef struct {
  Comm *comm;
  Arrival *arrival;
} Claim;

static int
arg_probe(Call *call, int source, int tag, MPI_Comm comm, Probe *probe)
{
  PROPAGATE(arg_comm(call, comm, &probe->comm));
  PROPAGATE(arg_pattern(call, probe->comm, source, tag));
  probe->pattern = p2p_call_pattern(probe->comm, source, tag);
  probe->from_nobody = source == MPI_PROC_NULL;
  return MPI_SUCCESS;
}

static gboolean
probe_succeeds(gconstpointer data)
{
  const Probe *probe = data;

  return probe->from_nobody || p2p_probe(probe->comm->process, probe->pattern) != NULL;
}

static void
probe_wait(Probe *probe)
{
  if (arbiter != NULL && !probe->from_nobody)
    arbiter->probe(probe->comm->process, &probe->pattern, TRUE);
  transport_wait(probe->comm->process->endpoint, probe_succeeds, probe);
}

static gboolean
probe_test(Probe *probe)
{
  transport_poll(probe->comm->process->endpoint, POLL_BOUNDED);
  if (arbiter != NULL && !probe->from_nobody)
    return arbiter->probe(probe->comm->process, &probe->pattern, FALSE);
  return probe_succeeds(probe);
}

/* Of a probe that succeeds. NULL for MPI_PROC_NULL. */
static Arrival *
probe_report(const Probe *probe, MPI_Status *status)
{
  if (probe->from_nobody) {
    status_write(status, &STATUS_OF_PROC_NULL);
    return NULL;
  }

  Process *process = probe->comm->process;
  Arrival *arrival = p2p_probe(process, probe->pattern);
  const ArrivalInfo *info = p2p_arrival_info(arrival);
  endpoint_begin_op(process->endpoint);
  ENDPOINT_EMIT(process->endpoint, EVENT_MATCH,
                event.match = (MatchEvent){info->sender, info->send_op, TRUE});
  status_write(status, &(Status){.source = info->envelope.source,
                                 .tag = (int) info->envelope.tag,
                                 .bytes = info->length});
  return arrival;
}

static void
claim_free(gpointer data)
{
  Claim *claim = data;

  comm_unref(claim->comm);
  g_free(claim->arrival);
  g_free(claim);
}

static MPI_Message
probe_claim(const Probe *probe, MPI_Status *status)
{
  Arrival *arrival = probe_report(probe, status);
  if (arrival == NULL)
    return MPI_MESSAGE_NO_PROC;

  Claim *claim = g_new(Claim, 1);
  *claim = (Claim){comm_ref(probe->comm), arrival};
  p2p_claim(probe->comm->process, arrival);
  return handle_new(probe->comm->process, HANDLE_MESSAGE, claim, claim_free);
}

int
PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status)
{
  BEGIN_CALL();
  Probe probe;
  TRY(arg_probe(call, source, tag, comm, &probe));
  probe_wait(&probe);
  probe_report(&probe, status);
  return MPI_SUCCESS;
}
MPI_ALIAS(Probe);

int
PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  Probe probe;
  TRY(arg_probe(call, source, tag, comm, &probe));
  TRY(arg_pointer(call, flag, "flag"));
  *flag = probe_test(&probe);
  if (*flag)
    probe_report(&probe, status);
  return MPI_SUCCESS;
}
MPI_ALIAS(Iprobe);

int
PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status)
{
  BEGIN_CALL();
  Probe probe;
  TRY(arg_probe(call, source, tag, comm, &probe));
  TRY(arg_pointer(call, message, "message"));
  probe_wait(&probe);
  *message = probe_claim(&probe, status);
  return MPI_SUCCESS;
}
MPI_ALIAS(Mprobe);

int
PMPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
             MPI_Status *status)
{
  BEGIN_CALL();
  Probe probe;
  TRY(arg_probe(call, source, tag, comm, &probe));
  TRY(arg_pointer(call, flag, "flag"));
  TRY(arg_pointer(call, message, "message"));
  *flag = probe_test(&probe);
  *message = *flag ? probe_claim(&probe, status) : MPI_MESSAGE_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Improbe);

int
arg_matched(Call *call, void *address, gint64 count, MPI_Datatype datatype,
            const MPI_Message *message, P2pCall *p2p)
{
  *p2p = (P2pCall){P2P_MODE_RECEIVE, .comm = comm_world(call->process), .peer = MPI_PROC_NULL};
  PROPAGATE(arg_pointer(call, message, "message"));
  if (*message != MPI_MESSAGE_NO_PROC) {
    const Claim *claim = handle_find(call->process, HANDLE_MESSAGE, *message);
    if (claim == NULL)
      return arg_bad_handle(call, MPI_ERR_REQUEST, "message",
                            *message == MPI_MESSAGE_NULL ? "MPI_MESSAGE_NULL" : NULL);

    const Envelope *envelope = &p2p_arrival_info(claim->arrival)->envelope;
    p2p->comm = claim->comm;
    p2p->peer = envelope->source;
    p2p->tag = (int) envelope->tag;
    call_report_to(call, claim->comm->errhandler, claim->comm->handle);
  }
  return arg_buffer(call, address, count, datatype, &p2p->buffer);
}

int
receive_matched(Call *call, const P2pCall *p2p, MPI_Message *message, Request **request)
{
  MPI_Message handle = *message;
  Claim *claim = handle_find(call->process, HANDLE_MESSAGE, handle);

  *message = MPI_MESSAGE_NULL;
  if (claim == NULL)
    return p2p_call_start(call, p2p, request);
  *request = p2p_call_receive_claimed(p2p, g_steal_pointer(&claim->arrival));
  handle_remove(call->process, handle);
  claim_free(claim);
  return MPI_SUCCESS;
}
