/* Runs part of a test in a process of its own, since a process can load only one platform. */
#pragma once

#include <glib.h>

/* The case fails if an assertion fails in `body`, or if the child dies. */
void in_child(void (*body)(gconstpointer data), gconstpointer data);
