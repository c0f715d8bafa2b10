#include "sim/program/libc/replacements.h"

static char *
rank_strtok(char *text, const char *separators)
{
  return strtok_r(text, separators, rank_part(rank_current(), PART_STRTOK, sizeof(char *), NULL));
}

const Replacement strtok_replacements[] = {REPLACE("strtok", rank_strtok), {0}};
