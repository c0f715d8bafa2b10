#include "sim/runtime/arbiter.h"

const Arbiter *arbiter;
