/* The real time that a stretch of a program's code takes, for compute=measured. */
#pragma once

#include "sim/base/units.h"

typedef struct {
  Time wall_start;
  Time cpu_sample, sampled_at; /* a reading of the CPU clock before the start, and its wall time */
  Time overhead;               /* what an empty stretch would read */
} CpuMeter;

void cpu_meter_init(CpuMeter *meter);
void cpu_meter_start(CpuMeter *meter);
/* Since the start, without the meter's own time and any for which other processes had the core. */
Time cpu_meter_read(const CpuMeter *meter);
