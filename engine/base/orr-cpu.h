#pragma once

#include <glib.h>

/* The vector instructions that a kernel is compiled for. Each includes those before it. */
typedef enum
{
  ORR_CPU_PORTABLE,
  ORR_CPU_AVX2,
  ORR_CPU_AVX512,
} OrrCpuLevel;

/* The best that this processor has, or the portable one if ORRERY_NO_SIMD is set. It is quick to ask. */
OrrCpuLevel orr_cpu_get_level (void);

/* For tests and benchmarks: sets the level of the whole process. FALSE if the processor lacks it. */
gboolean orr_cpu_set_level (OrrCpuLevel level);
