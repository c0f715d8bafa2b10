/* Part of mpi.h: starting, ending and asking about MPI. */

FENCEPOST_MPI(int, Init, (int *argc, char ***argv));
FENCEPOST_MPI(int, Init_thread, (int *argc, char ***argv, int required, int *provided));
FENCEPOST_MPI(int, Finalize, (void) );
FENCEPOST_MPI(int, Initialized, (int *flag));
FENCEPOST_MPI(int, Finalized, (int *flag));
FENCEPOST_MPI(int, Abort, (MPI_Comm comm, int code));
FENCEPOST_MPI(int, Query_thread, (int *provided));
FENCEPOST_MPI(int, Is_thread_main, (int *flag));
FENCEPOST_MPI(int, Get_version, (int *version, int *subversion));
FENCEPOST_MPI(int, Get_library_version, (char *version, int *length));
FENCEPOST_MPI(int, Get_processor_name, (char *name, int *length));
FENCEPOST_MPI(int, Get_hw_resource_info, (MPI_Info * hw_info));
FENCEPOST_MPI(int, Pcontrol, (const int level, ...));

FENCEPOST_MPI(double, Wtime, (void) );
FENCEPOST_MPI(double, Wtick, (void) );

FENCEPOST_MPI(int, Alloc_mem, (MPI_Aint size, MPI_Info info, void *base));
FENCEPOST_MPI(int, Free_mem, (void *base));
FENCEPOST_MPI(int, Get_address, (const void *location, MPI_Aint *address));
FENCEPOST_MPI(MPI_Aint, Aint_add, (MPI_Aint base, MPI_Aint displacement));
FENCEPOST_MPI(MPI_Aint, Aint_diff, (MPI_Aint first, MPI_Aint second));

FENCEPOST_MPI(MPI_Fint, Comm_c2f, (MPI_Comm handle));
FENCEPOST_MPI(MPI_Comm, Comm_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Errhandler_c2f, (MPI_Errhandler handle));
FENCEPOST_MPI(MPI_Errhandler, Errhandler_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Group_c2f, (MPI_Group handle));
FENCEPOST_MPI(MPI_Group, Group_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Info_c2f, (MPI_Info handle));
FENCEPOST_MPI(MPI_Info, Info_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Message_c2f, (MPI_Message handle));
FENCEPOST_MPI(MPI_Message, Message_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Op_c2f, (MPI_Op handle));
FENCEPOST_MPI(MPI_Op, Op_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Request_c2f, (MPI_Request handle));
FENCEPOST_MPI(MPI_Request, Request_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Session_c2f, (MPI_Session handle));
FENCEPOST_MPI(MPI_Session, Session_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Type_c2f, (MPI_Datatype handle));
FENCEPOST_MPI(MPI_Datatype, Type_f2c, (MPI_Fint integer));
FENCEPOST_MPI(MPI_Fint, Win_c2f, (MPI_Win handle));
FENCEPOST_MPI(MPI_Win, Win_f2c, (MPI_Fint integer));

/* Fencepost's own: the rank computes for so many simulated seconds. */
int MPIX_Compute(double seconds);
int PMPIX_Compute(double seconds);
