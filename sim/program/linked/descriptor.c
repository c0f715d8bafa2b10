#include "sim/program/linked/interface.h"

#include <unistd.h>

/* A program is a shared object, so that it can be loaded many times. Naming a loader lets it run
 * by itself too, as configure scripts require of a compiler's output. */
__attribute__((section(".interp"), used)) static const char loader[] = DYNAMIC_LOADER;

/* Defining these here also lets objects that were compiled for an executable, without -fPIC, use
 * them. They are weak because some programs bring their own getopt. */
extern struct _IO_FILE _IO_2_1_stdin_, _IO_2_1_stdout_, _IO_2_1_stderr_;
__attribute__((weak)) FILE *stdin = &_IO_2_1_stdin_;
__attribute__((weak)) FILE *stdout = &_IO_2_1_stdout_;
__attribute__((weak)) FILE *stderr = &_IO_2_1_stderr_;
__attribute__((weak)) char *optarg;
__attribute__((weak)) int optind = 1;
__attribute__((weak)) int opterr = 1;
__attribute__((weak)) int optopt = '?';

/* Weak, because CMake gives a project's libraries the same flags as its programs. */
__attribute__((weak)) MainFunction main;

const ProgramDescriptor fencepost_program = {
    PROGRAM_INTERFACE_VERSION, main, &stdin, &stdout, &stderr, &optarg, &optind, &opterr, &optopt,
};
