#include "sim/study/sweep/sweep.h"

const char *const check_names[] = {"memory", "calls", "off", NULL};
