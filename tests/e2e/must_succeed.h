#pragma once

#include "tests/support/command.h"
#include "tests/support/suite.h"

/* Runs a command that a test needs to have worked, such as a build, and shows its errors if not. */
#define MUST_SUCCEED(...)                                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr(Command) step = command_run(__VA_ARGS__);                                            \
    if (step->status != 0)                                                                         \
      g_printerr("%s", step->err);                                                                 \
    ASSERT_INT(step->status, 0);                                                                   \
  }                                                                                                \
  G_STMT_END
