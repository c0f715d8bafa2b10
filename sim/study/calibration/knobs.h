/* The settings that calibration turns. */
#pragma once

#include "sim/study/calibration/study.h"

#define KNOBS_LIMIT 48
#define KNOB_MAX_TRIALS 8

typedef enum {
  KNOB_COST,   /* a time or a rate: every simulated time is piecewise linear in its cost */
  KNOB_EXTRA,  /* the latency of a class of links, whose cost is what it has over link.latency */
  KNOB_CAP,    /* nic.bandwidth: a cost, which has no slope until it is what limits a transfer */
  KNOB_STEP,   /* a threshold or a ratio, which has no slope and is tried at other values */
  KNOB_CHOICE, /* is tried at each of its values */
} KnobKind;

typedef struct {
  const Setting *setting;
  KnobKind kind;
  double start;         /* its cost before the fit; 0 for an effect that is off */
  double typical;       /* a cost that would be noticed */
  const char *values;   /* of a choice: "a|b|c" */
  const char *serves;   /* settings, as "a|b": while they are all off, it has no effect */
  gboolean is_optional; /* an effect that is kept only if the data need it */
  gboolean is_idle;     /* no row can depend on it */
} Knob;

static inline gboolean
knob_has_cost(const Knob *knob)
{
  return knob->kind != KNOB_STEP && knob->kind != KNOB_CHOICE;
}

typedef struct {
  Knob items[KNOBS_LIMIT];
  int count;
} Knobs;

/* Those that the study's network and platforms have, and that no Assignment in `held` names. */
Knobs knobs_of(const Study *study, const GPtrArray *held);

/* Seconds, or seconds per byte. Setting one rounds it to four digits. */
double knob_cost(const Knob *knob, const Settings *settings);
void knob_set_cost(const Knobs *knobs, const Knob *knob, Settings *settings, double cost);

gboolean knob_serves(const Knob *knob, const Knob *effect);
/* Whether all the effects that it serves are off. */
gboolean knob_is_unused(const Knob *knob, const Settings *settings);
/* Puts a number that has no cost back at its start. */
void knob_reset(const Knob *knob, Settings *settings);

/* Whether its value is `auto`, which is one of the others under a second name. */
gboolean knob_is_automatic(const Knob *knob, const Settings *settings);

/* Writes up to KNOB_MAX_TRIALS changed copies of the settings, and returns how many. */
int knob_trials(const Knobs *knobs, const Knob *knob, const Settings *settings, Settings *trials);
