/* The timeline of one execution of a world, as text and as a trace. */
#pragma once

#include "sim/study/protocols/world.h"
#include "sim/trace/trace.h"

typedef struct Story Story;

/* Observes the world's new events. */
Story *story_new(World *world, EventStream *events, int ranks);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

/* A line for each step; of a long execution, the first ones. */
const char *story_text(const Story *story);
/* Once. Marks the flaw at the rank, unless that is -1. */
Trace *story_take_trace(Story *story, const char *flaw, int rank);
