/* MPI's predefined error classes, in words. */
#pragma once

typedef struct {
  const char *name; /* "MPI_ERR_COUNT" */
  const char *meaning;
} ErrorClass;

/* NULL unless it is a predefined class. */
const ErrorClass *error_class_find(int error_class);
