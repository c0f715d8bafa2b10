/* The real time that a stretch of a program's code takes, for compute=measured. */
#pragma once

#include "sim/base/units.h"

typedef struct {
  Time wall_start, cpu_start;
  Time overhead; /* what an empty stretch would read */
} CpuMeter;

void cpu_meter_init(CpuMeter *meter);
void cpu_meter_start(CpuMeter *meter);
/* Since the start, without the meter's own time and any for which other processes had the core. */
Time cpu_meter_read(const CpuMeter *meter);
