/* Follows the event stream, to begin and end the loans of a program's memory. */
#pragma once

#include "sim/program/job.h"

typedef struct Lending Lending;

/* Before the run, whose events must be over when this is freed. */
Lending *lending_new(Job *job);
void lending_free(Lending *lending);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lending, lending_free)
