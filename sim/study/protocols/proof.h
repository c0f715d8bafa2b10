/* Runs one test program under a protocol, in every order or in seeded ones. A flaw or a crash
 * leaves ranks half way, so this is for a process of its own. */
#pragma once

#include "sim/study/protocols/programs.h"

typedef struct {
  const Settings *settings; /* name the protocol */
  const TestProgram *program;
  guint64 order_limit;    /* of a search */
  const char *title;      /* of the timelines */
  char *const *timelines; /* NULL-ended files for a flaw; may be NULL */
} ProofRequest;

typedef struct {
  guint64 orders;
  gboolean was_cut; /* at the limit */
} ProofOutcome;

/* A flaw is an ERROR_FAILED, whose message has the program and the steps that show it. */
gboolean protocol_prove(const ProofRequest *request, ProofOutcome *outcome, GError **error);
