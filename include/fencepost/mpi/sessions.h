/* Part of mpi.h: sessions. */

FENCEPOST_MPI(int, Session_init, (MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session));
FENCEPOST_MPI(int, Session_finalize, (MPI_Session * session));
FENCEPOST_MPI(int, Session_get_info, (MPI_Session session, MPI_Info *info_used));
FENCEPOST_MPI(int, Session_get_num_psets, (MPI_Session session, MPI_Info info, int *npset_names));
FENCEPOST_MPI(int, Session_get_nth_pset,
              (MPI_Session session, MPI_Info info, int n, int *pset_len, char *pset_name));
FENCEPOST_MPI(int, Session_get_pset_info,
              (MPI_Session session, const char *pset_name, MPI_Info *info));
FENCEPOST_MPI(int, Group_from_session_pset,
              (MPI_Session session, const char *pset_name, MPI_Group *newgroup));
FENCEPOST_MPI(int, Session_create_errhandler,
              (MPI_Session_errhandler_function * function, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Session_set_errhandler, (MPI_Session session, MPI_Errhandler errhandler));
FENCEPOST_MPI(int, Session_get_errhandler, (MPI_Session session, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Session_call_errhandler, (MPI_Session session, int code));
FENCEPOST_MPI(int, Comm_create_from_group,
              (MPI_Group group, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler,
               MPI_Comm *newcomm));
FENCEPOST_MPI(int, Intercomm_create_from_groups,
              (MPI_Group local_group, int local_leader, MPI_Group remote_group, int remote_leader,
               const char *stringtag, MPI_Info info, MPI_Errhandler errhandler,
               MPI_Comm *newintercomm));
