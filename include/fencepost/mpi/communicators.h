/* Part of mpi.h: groups and communicators. */

/* Groups */
FENCEPOST_MPI(int, Group_size, (MPI_Group group, int *size));
FENCEPOST_MPI(int, Group_rank, (MPI_Group group, int *rank));
FENCEPOST_MPI(int, Group_translate_ranks,
              (MPI_Group group1, int n, const int *ranks1, MPI_Group group2, int *ranks2));
FENCEPOST_MPI(int, Group_compare, (MPI_Group group1, MPI_Group group2, int *result));
FENCEPOST_MPI(int, Group_free, (MPI_Group * group));
FENCEPOST_MPI(int, Group_union, (MPI_Group group1, MPI_Group group2, MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_intersection, (MPI_Group group1, MPI_Group group2, MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_difference, (MPI_Group group1, MPI_Group group2, MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_incl, (MPI_Group group, int n, const int *ranks, MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_excl, (MPI_Group group, int n, const int *ranks, MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_range_incl,
              (MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup));
FENCEPOST_MPI(int, Group_range_excl,
              (MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup));

/* Looking at communicators */
FENCEPOST_MPI(int, Comm_rank, (MPI_Comm comm, int *rank));
FENCEPOST_MPI(int, Comm_size, (MPI_Comm comm, int *size));
FENCEPOST_MPI(int, Comm_group, (MPI_Comm comm, MPI_Group *group));
FENCEPOST_MPI(int, Comm_get_parent, (MPI_Comm * parent));
FENCEPOST_MPI(int, Comm_test_inter, (MPI_Comm comm, int *flag));
FENCEPOST_MPI(int, Comm_remote_size, (MPI_Comm comm, int *size));
FENCEPOST_MPI(int, Comm_remote_group, (MPI_Comm comm, MPI_Group *group));
FENCEPOST_MPI(int, Comm_get_info, (MPI_Comm comm, MPI_Info *info_used));
FENCEPOST_MPI(int, Comm_compare, (MPI_Comm comm1, MPI_Comm comm2, int *result));
FENCEPOST_MPI(int, Comm_set_name, (MPI_Comm comm, const char *comm_name));
FENCEPOST_MPI(int, Comm_get_name, (MPI_Comm comm, char *name, int *resultlen));

/* Making and freeing them */
FENCEPOST_MPI(int, Comm_dup, (MPI_Comm comm, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Comm_dup_with_info, (MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Comm_idup, (MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request));
FENCEPOST_MPI(int, Comm_split, (MPI_Comm comm, int color, int key, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Comm_split_type,
              (MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Comm_create, (MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Comm_create_group, (MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Intercomm_create,
              (MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader,
               int tag, MPI_Comm *newintercomm));
FENCEPOST_MPI(int, Intercomm_merge, (MPI_Comm intercomm, int high, MPI_Comm *newintracomm));
FENCEPOST_MPI(int, Comm_set_info, (MPI_Comm comm, MPI_Info info));
FENCEPOST_MPI(int, Comm_free, (MPI_Comm * comm));
FENCEPOST_MPI(int, Comm_idup_with_info,
              (MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request));
FENCEPOST_MPI(int, Comm_disconnect, (MPI_Comm * comm));
