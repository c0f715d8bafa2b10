/* Reads settings before MPI_Init, and counts the packets to the next rank by their device. */
#include "expect.h"

static void
read_setting(const char *name, void *value, MPI_T_enum *choices)
{
  int index, count;
  MPI_T_cvar_handle handle;
  EXPECT(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS);
  MPI_T_cvar_get_info(index, NULL, NULL, NULL, NULL, choices, NULL, NULL, NULL, NULL);
  MPI_T_cvar_handle_alloc(index, NULL, &handle, &count);
  MPI_T_cvar_read(handle, value);
  EXPECT(MPI_T_cvar_write(handle, value) == MPI_T_ERR_CVAR_SET_NEVER);
  MPI_T_cvar_handle_free(&handle);
}

static void
check_settings(void)
{
  double latency;
  int lock, length = 4;
  char name[4];
  MPI_T_enum choices;
  read_setting("link.latency", &latency, &choices);
  EXPECT(latency == 1e-6 && choices == MPI_T_ENUM_NULL);
  read_setting("rma.lock", &lock, &choices);
  MPI_T_enum_get_item(choices, lock, NULL, name, &length);
  EXPECT(strcmp(name, "pig") == 0);
}

static MPI_T_pvar_handle
watch(MPI_T_pvar_session session, const char *name, int class)
{
  int index, count;
  MPI_T_pvar_handle handle;
  EXPECT(MPI_T_pvar_get_index(name, class, &index) == MPI_SUCCESS);
  MPI_T_pvar_handle_alloc(session, index, NULL, &handle, &count);
  return handle;
}

static void
pass_on(int rank)
{
  char data[100] = {0};
  MPI_Sendrecv_replace(data, sizeof data, MPI_CHAR, (rank + 1) % 4, 0, (rank + 3) % 4, 0,
                       MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int
main(int argc, char **argv)
{
  int provided, rank;
  EXPECT(MPI_T_cvar_get_num(&provided) == MPI_T_ERR_NOT_INITIALIZED);
  MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
  check_settings();
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  MPI_T_pvar_session session;
  MPI_T_pvar_session_create(&session);
  MPI_T_pvar_handle packets = watch(session, "shm.packets_sent", MPI_T_PVAR_CLASS_COUNTER);
  MPI_T_pvar_handle bytes = watch(session, "network.bytes_sent", MPI_T_PVAR_CLASS_AGGREGATE);
  pass_on(rank);
  MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES);
  pass_on(rank);
  MPI_T_pvar_stop(session, bytes);
  pass_on(rank);

  unsigned long long value;
  MPI_T_pvar_read(session, bytes, &value);
  EXPECT(value == (rank % 2 == 1 ? 100 : 0));
  MPI_T_pvar_readreset(session, packets, &value);
  EXPECT(value == (rank % 2 == 0 ? 2 : 0));
  MPI_T_pvar_read(session, packets, &value);
  EXPECT(value == 0);
  MPI_T_pvar_session_free(&session);
  EXPECT(MPI_T_pvar_read(session, packets, &value) == MPI_T_ERR_INVALID_SESSION);
  MPI_Finalize();
  return MPI_T_finalize();
}
