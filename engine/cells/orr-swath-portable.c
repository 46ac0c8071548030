#include "cells/orr-swath-kernels.h"

#define VECTOR_LANES 2
#define TARGET

#ifdef __SSE2__
#define GATHER_SIGNS(mask) __builtin_ia32_movmskpd ((Vector) (mask))
#define GATHER_BYTES(mask) __builtin_ia32_pmovmskb128 (mask)
#else
#define GATHER_SIGNS(mask) (((mask)[0] & 1) | ((mask)[1] & 2))
#define GATHER_BYTES(mask) (gather_word (((Mask) (mask))[0]) | gather_word (((Mask) (mask))[1]) << 8)

/* One multiplication moves a bit of each byte into the top one. */
static inline guint32
gather_word (gint64 bytes)
{
  return (guint32) ((GUINT64_FROM_LE ((guint64) bytes) & 0x8040201008040201u) * 0x0101010101010101u >> 56);
}
#endif

#include "cells/orr-swath-loops.h"

const OrrSwathKernels orr_swath_kernels_portable = { combine, choose, less, equal, count, within, tally };
