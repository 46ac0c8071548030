#include "base/orr-cpu.h"

static int chosen = -1;

static OrrCpuLevel
detect (void)
{
#ifdef __x86_64__
  if (!__builtin_cpu_supports ("avx2") || !__builtin_cpu_supports ("bmi"))
    return ORR_CPU_PORTABLE;
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq") &&
      __builtin_cpu_supports ("avx512vl"))
    return ORR_CPU_AVX512;
  return ORR_CPU_AVX2;
#else
  return ORR_CPU_PORTABLE;
#endif
}

OrrCpuLevel
orr_cpu_get_level (void)
{
  if (G_UNLIKELY (g_atomic_int_get (&chosen) < 0))
    g_atomic_int_set (&chosen, g_getenv ("ORRERY_NO_SIMD") ? ORR_CPU_PORTABLE : detect ());
  return g_atomic_int_get (&chosen);
}

gboolean
orr_cpu_set_level (OrrCpuLevel level)
{
  if (level > detect ())
    return FALSE;
  g_atomic_int_set (&chosen, level);
  return TRUE;
}
