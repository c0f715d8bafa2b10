/* Writes control variables, and counts the packets that later calls send. */
#include "expect.h"

static int
write_setting(const char *name, const void *value)
{
  int index, count;
  MPI_T_cvar_handle handle;
  MPI_T_cvar_get_index(name, &index);
  MPI_T_cvar_handle_alloc(index, NULL, &handle, &count);
  const int outcome = MPI_T_cvar_write(handle, value);
  MPI_T_cvar_handle_free(&handle);
  return outcome;
}

/* As a tool does that knows no variable by name. */
static void
writable_integers_keep_a_number(void)
{
  int variables, written = 0;
  MPI_T_cvar_get_num(&variables);
  for (int index = 0; index < variables; index++) {
    int scope, count, before, after;
    MPI_Datatype datatype;
    MPI_T_cvar_handle handle;
    MPI_T_cvar_get_info(index, NULL, NULL, NULL, &datatype, NULL, NULL, NULL, NULL, &scope);
    if (scope == MPI_T_SCOPE_CONSTANT || datatype != MPI_INT)
      continue;
    MPI_T_cvar_handle_alloc(index, NULL, &handle, &count);
    MPI_T_cvar_read(handle, &before);
    MPI_T_cvar_write(handle, &(int){50});
    MPI_T_cvar_read(handle, &after);
    EXPECT(after == 50 && MPI_T_cvar_write(handle, &before) == MPI_SUCCESS);
    MPI_T_cvar_handle_free(&handle);
    written++;
  }
  EXPECT(written > 0);
}

static MPI_T_pvar_session session;
static MPI_T_pvar_handle packets;

static int
packets_since_last_asked(void)
{
  unsigned long long count;
  MPI_T_pvar_readreset(session, packets, &count);
  return (int) count;
}

int
main(int argc, char **argv)
{
  int provided, rank, index, count;
  char data[1000] = {0};
  MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_T_pvar_session_create(&session);
  MPI_T_pvar_get_index("network.packets_sent", MPI_T_PVAR_CLASS_COUNTER, &index);
  MPI_T_pvar_handle_alloc(session, index, NULL, &packets, &count);
  MPI_T_pvar_start(session, packets);

  EXPECT(write_setting("coll.radix", &(int){1}) == MPI_T_ERR_INVALID);
  EXPECT(write_setting("coll.select", &(int){1}) == MPI_T_ERR_CVAR_SET_NEVER);
  writable_integers_keep_a_number();

  EXPECT(write_setting("coll.segment", &(unsigned long long){100}) == MPI_SUCCESS);
  MPI_Bcast(data, sizeof data, MPI_CHAR, 0, MPI_COMM_WORLD);
  EXPECT(packets_since_last_asked() == (rank == 0 ? 10 : 0));

  /* Rank 0 sends ready and data; rank 1 answers clear, and its own message is still eager. */
  if (rank == 0)
    EXPECT(write_setting("p2p.eager", &(unsigned long long){999}) == MPI_SUCCESS);
  MPI_Sendrecv_replace(data, sizeof data, MPI_CHAR, !rank, 0, !rank, 0, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
  EXPECT(packets_since_last_asked() == 2);

  MPI_Comm parent;
  EXPECT(MPI_Comm_get_parent(&parent) == MPI_SUCCESS && parent == MPI_COMM_NULL);
  MPI_Finalize();
  return MPI_T_finalize();
}
