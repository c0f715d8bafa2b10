/* Part of mpi.h: point-to-point communication, requests and statuses. */

/* Probes */
FENCEPOST_MPI(int, Probe, (int source, int tag, MPI_Comm comm, MPI_Status *status));
FENCEPOST_MPI(int, Iprobe, (int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status));
FENCEPOST_MPI(int, Mprobe,
              (int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status));
FENCEPOST_MPI(int, Improbe,
              (int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
               MPI_Status *status));

/* Completing requests */
FENCEPOST_MPI(int, Wait, (MPI_Request * request, MPI_Status *status));
FENCEPOST_MPI(int, Test, (MPI_Request * request, int *flag, MPI_Status *status));
FENCEPOST_MPI(int, Request_get_status, (MPI_Request request, int *flag, MPI_Status *status));
FENCEPOST_MPI(int, Waitall, (int count, MPI_Request *requests, MPI_Status *statuses));
FENCEPOST_MPI(int, Testall, (int count, MPI_Request *requests, int *flag, MPI_Status *statuses));
FENCEPOST_MPI(int, Waitany, (int count, MPI_Request *requests, int *index, MPI_Status *status));
FENCEPOST_MPI(int, Testany,
              (int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status));
FENCEPOST_MPI(int, Waitsome,
              (int incount, MPI_Request *requests, int *outcount, int *indices,
               MPI_Status *statuses));
FENCEPOST_MPI(int, Testsome,
              (int incount, MPI_Request *requests, int *outcount, int *indices,
               MPI_Status *statuses));
FENCEPOST_MPI(int, Request_get_status_all,
              (int count, const MPI_Request *requests, int *flag, MPI_Status *statuses));
FENCEPOST_MPI(int, Request_get_status_any,
              (int count, const MPI_Request *requests, int *index, int *flag, MPI_Status *status));
FENCEPOST_MPI(int, Request_get_status_some,
              (int count, const MPI_Request *requests, int *outcount, int *indices,
               MPI_Status *statuses));

/* Starting, cancelling and freeing them */
FENCEPOST_MPI(int, Start, (MPI_Request * request));
FENCEPOST_MPI(int, Startall, (int count, MPI_Request *requests));
FENCEPOST_MPI(int, Cancel, (MPI_Request * request));
FENCEPOST_MPI(int, Request_free, (MPI_Request * request));

/* Generalized requests */
FENCEPOST_MPI(int, Grequest_start,
              (MPI_Grequest_query_function * query_fn, MPI_Grequest_free_function *free_fn,
               MPI_Grequest_cancel_function *cancel_fn, void *extra_state, MPI_Request *request));
FENCEPOST_MPI(int, Grequest_complete, (MPI_Request request));

/* Statuses */
FENCEPOST_MPI(int, Get_elements_x,
              (const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count));
FENCEPOST_MPI(int, Status_set_elements_x,
              (MPI_Status * status, MPI_Datatype datatype, MPI_Count count));
FENCEPOST_MPI(int, Test_cancelled, (const MPI_Status *status, int *flag));
FENCEPOST_MPI(int, Status_set_cancelled, (MPI_Status * status, int flag));
FENCEPOST_MPI(int, Status_get_source, (const MPI_Status *status, int *source));
FENCEPOST_MPI(int, Status_set_source, (MPI_Status * status, int source));
FENCEPOST_MPI(int, Status_get_tag, (const MPI_Status *status, int *tag));
FENCEPOST_MPI(int, Status_set_tag, (MPI_Status * status, int tag));
FENCEPOST_MPI(int, Status_get_error, (const MPI_Status *status, int *error));
FENCEPOST_MPI(int, Status_set_error, (MPI_Status * status, int error));

/* The buffers of buffered sends */
FENCEPOST_MPI(int, Buffer_flush, (void) );
FENCEPOST_MPI(int, Buffer_iflush, (MPI_Request * request));
FENCEPOST_MPI(int, Comm_flush_buffer, (MPI_Comm comm));
FENCEPOST_MPI(int, Comm_iflush_buffer, (MPI_Comm comm, MPI_Request *request));
FENCEPOST_MPI(int, Session_flush_buffer, (MPI_Session session));
FENCEPOST_MPI(int, Session_iflush_buffer, (MPI_Session session, MPI_Request *request));

/* Partitioned communication */
FENCEPOST_MPI(int, Psend_init,
              (const void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest,
               int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request));
FENCEPOST_MPI(int, Pready, (int partition, MPI_Request request));
FENCEPOST_MPI(int, Pready_range, (int partition_low, int partition_high, MPI_Request request));
FENCEPOST_MPI(int, Pready_list, (int length, const int array_of_partitions[], MPI_Request request));
FENCEPOST_MPI(int, Precv_init,
              (void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int source,
               int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request));
FENCEPOST_MPI(int, Parrived, (MPI_Request request, int partition, int *flag));
