/* C++'s standard streams are bound to the FILEs that there were at start-up. These rebind them. */
#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

void cxx_streams_write_to(FILE *output, FILE *errors);
void cxx_streams_read_from(FILE *input);

G_END_DECLS
