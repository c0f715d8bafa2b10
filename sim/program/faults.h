/* Surviving what ranks' code can do to the process: crashes, and endless loops under Ctrl-C. */
#pragma once

#include "sim/base/finding.h"
#include "sim/hosts/machine.h"

#define FAULT_FRAME_LIMIT 64
/* Stands for an address at which no memory can be, which the CPU does not report. */
#define FAULT_ADDRESS_WILD ((const void *) G_MAXSIZE)

typedef struct {
  int signal;          /* SIGINT for Ctrl-C; 0 if nothing happened */
  const void *address; /* that a bad access was to */
  int frame_count;
  Site frames[FAULT_FRAME_LIMIT]; /* innermost first */
} Fault;

/* As machine_run, but a crash gives MACHINE_STOPPED and Ctrl-C MACHINE_INTERRUPTED, whatever code
 * is running. After either, the machine can be asked about its state but not run again. */
MachineOutcome faults_run_machine(Machine *machine, Fault *fault);

/* From any stack, makes faults_run_machine return MACHINE_STOPPED. */
G_NORETURN void faults_abandon_run(void);
