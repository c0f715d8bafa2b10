/* MPI's portable data representation: big-endian, with sizes that the standard fixes. */
#pragma once

#include "sim/runtime/datatype.h"

gint64 external32_size(const Datatype *type, gint64 count);
void external32_pack(TypedBuffer from, void *external);
void external32_unpack(const void *external, TypedBuffer to);
