/* Another job, as the sends, receives and computations of its ranks. */
#pragma once

#include "sim/base/units.h"

#define SCRIPT_ANY (-1)

typedef enum {
  SCRIPT_SEND,
  SCRIPT_RECEIVE,
  SCRIPT_COMPUTE,
} ScriptAction;

typedef struct {
  ScriptAction action;
  int rank;
  int peer, tag;  /* a receive's may be SCRIPT_ANY */
  guint64 amount; /* bytes, or a Time */
} ScriptStep;

/* `step` waits for the end of `required`, or only for its start. Both index the steps. */
typedef struct {
  guint step, required;
  gboolean only_started;
} ScriptDependency;

typedef struct Script {
  int ranks;
  GArray *steps, *dependencies;
} Script;

static inline void
script_free(Script *script)
{
  g_array_unref(script->steps);
  g_array_unref(script->dependencies);
  g_free(script);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
