MPICC = mpicc
CFLAGS = -O2

measure: measure.c
	$(MPICC) $(CFLAGS) -o $@ measure.c
