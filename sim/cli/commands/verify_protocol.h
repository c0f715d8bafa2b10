/* `simulate verify --protocol`. */
#pragma once

#include "sim/study/input/options.h"

#define VERIFY_PROTOCOL_RANKS "2,3,4,8"
#define VERIFY_PROTOCOL_ORDERS 500000

/* `lists` name protocols or files, and `orders` may be NULL. Returns the exit status. */
int verify_protocols(const Options *options, char *const *lists, const char *orders,
                     GError **error);
