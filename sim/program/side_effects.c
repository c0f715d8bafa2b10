#include "sim/program/side_effects.h"

/* A function that is missing here costs only the skipping of idle turns. */
static const char harmless[] =
    "^(P?MPIX?_.*"
    /* What every program refers to. */
    "|_ITM_.*|__gmon_start__|__libc_start_main|__cxa_finalize|_IO_2_1_std.*|__stack_chk_.*"
    /* These have no effect, or one that a waiting loop cannot depend on. */
    "|__errno_location|(__isoc23_)?strto(u?ll?|d|f)|ato(i|ll?|f)|l?abs|strr?chr|strstr|fflush"
    "|(sqrt|pow|exp|log2?|sin|cos|fabs|floor|ceil|fmin|fmax|fmod)f?|malloc|calloc|free"
    "|sleep|usleep|nanosleep|sched_yield|exit|abort|__assert_fail"
    /* These call loop_note_effect, or read the simulated clock. */
    "|printf|fprintf|puts|putchar|fputs|fwrite|s?rand(om)?|[dls]rand48|sn?printf"
    "|mem(cpy|move|set|cmp)|strn?(cpy|cat|cmp)|strlen|time|clock|gettimeofday|clock_gettime)$";

gboolean
side_effects_are_seen(const Image *image)
{
  g_autoptr(GRegex) pattern = g_regex_new(harmless, G_REGEX_RAW, 0, NULL);
  g_autofree const char **names = image_list_imports(image);

  for (const char **name = names; *name != NULL; name++)
    if (!g_regex_match(pattern, *name, 0, NULL))
      return FALSE;
  return TRUE;
}
