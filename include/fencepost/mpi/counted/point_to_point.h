/* Part of mpi.h, included twice: the point-to-point calls that have a large-count form. */

FENCEPOST_COUNTED(Send, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                         int tag, MPI_Comm comm));
FENCEPOST_COUNTED(Ssend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                          int tag, MPI_Comm comm));
FENCEPOST_COUNTED(Bsend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                          int tag, MPI_Comm comm));
FENCEPOST_COUNTED(Rsend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                          int tag, MPI_Comm comm));
FENCEPOST_COUNTED(Recv, (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int source,
                         int tag, MPI_Comm comm, MPI_Status *status));
FENCEPOST_COUNTED(Isend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                          int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Issend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                           int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Ibsend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                           int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Irsend, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest,
                           int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Irecv, (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int source,
                          int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Send_init, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                              int dest, int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Ssend_init, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                               int dest, int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Bsend_init, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                               int dest, int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Rsend_init, (const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                               int dest, int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Recv_init, (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int source,
                              int tag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Sendrecv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype, int dest,
                   int sendtag, void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                   int source, int recvtag, MPI_Comm comm, MPI_Status *status));
FENCEPOST_COUNTED(Sendrecv_replace,
                  (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest, int sendtag,
                   int source, int recvtag, MPI_Comm comm, MPI_Status *status));
FENCEPOST_COUNTED(Isendrecv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype, int dest,
                   int sendtag, void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                   int source, int recvtag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Isendrecv_replace,
                  (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype, int dest, int sendtag,
                   int source, int recvtag, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Mrecv, (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                          MPI_Message *message, MPI_Status *status));
FENCEPOST_COUNTED(Imrecv, (void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                           MPI_Message *message, MPI_Request *request));
FENCEPOST_COUNTED(Buffer_attach, (void *buffer, FENCEPOST_COUNT size));
FENCEPOST_COUNTED(Buffer_detach, (void *buffer_addr, FENCEPOST_COUNT *size));
FENCEPOST_COUNTED(Get_count,
                  (const MPI_Status *status, MPI_Datatype datatype, FENCEPOST_COUNT *count));
FENCEPOST_COUNTED(Get_elements,
                  (const MPI_Status *status, MPI_Datatype datatype, FENCEPOST_COUNT *count));
FENCEPOST_COUNTED(Status_set_elements,
                  (MPI_Status * status, MPI_Datatype datatype, FENCEPOST_COUNT count));
FENCEPOST_COUNTED(Comm_attach_buffer, (MPI_Comm comm, void *buffer, FENCEPOST_COUNT size));
FENCEPOST_COUNTED(Comm_detach_buffer, (MPI_Comm comm, void *buffer_addr, FENCEPOST_COUNT *size));
FENCEPOST_COUNTED(Session_attach_buffer, (MPI_Session session, void *buffer, FENCEPOST_COUNT size));
FENCEPOST_COUNTED(Session_detach_buffer,
                  (MPI_Session session, void *buffer_addr, FENCEPOST_COUNT *size));
