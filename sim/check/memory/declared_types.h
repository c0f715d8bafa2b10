/* Whether a datatype agrees with the C type of the buffer that it is given for. */
#pragma once

#include "sim/check/memory/objects.h"

/* The buffer lies within the object. */
void declared_types_check(Checker *checker, int rank, CallEvent call, PinRole role,
                          TypedBuffer buffer, const Object *object);
