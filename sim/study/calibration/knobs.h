/* The settings that calibration turns. */
#pragma once

#include "sim/study/calibration/study.h"

#define KNOBS_LIMIT 32
#define KNOB_MAX_TRIALS 4

typedef enum {
  KNOB_COST, /* a time or a rate: every simulated time is piecewise linear in its cost */
  KNOB_CAP,  /* nic.bandwidth: a cost, which has no slope until it is what limits a transfer */
  KNOB_STEP, /* a threshold, a ratio or a choice, which has no slope and is tried at other values */
} KnobKind;

typedef struct {
  const Setting *setting;
  KnobKind kind;
  double start;   /* its cost before the fit; 0 for an effect that is off */
  double typical; /* a cost that would be noticed */
} Knob;

typedef struct {
  Knob items[KNOBS_LIMIT];
  int count;
} Knobs;

/* Those that the study's network and platforms have, and that no Assignment in `held` names. */
Knobs knobs_of(const Study *study, const GPtrArray *held);

/* Seconds, or seconds per byte. Setting one rounds it to four digits. */
double knob_cost(const Knob *knob, const Settings *settings);
void knob_set_cost(const Knob *knob, Settings *settings, double cost);

/* Writes up to KNOB_MAX_TRIALS changed copies of the settings, and returns how many. */
int knob_trials(const Knobs *knobs, const Knob *knob, const Settings *settings, Settings *trials);
