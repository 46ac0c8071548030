#include "cells/orr-swath-kernels.h"

#ifdef __x86_64__

#define VECTOR_LANES 4
#define TARGET __attribute__ ((target ("avx2,bmi")))
#define GATHER_SIGNS(mask) __builtin_ia32_movmskpd256 ((Vector) (mask))
#define GATHER_BYTES(mask) __builtin_ia32_pmovmskb256 (mask)

#include "cells/orr-swath-loops.h"

const OrrSwathKernels orr_swath_kernels_avx2 = { combine, choose, less, equal, count, within, tally };

#endif
