#include "cells/orr-swath-kernels.h"

#define VECTOR_LANES 2
#define TARGET

#ifdef __SSE2__
#define GATHER_SIGNS(mask) __builtin_ia32_movmskpd ((Vector) (mask))
#else
#define GATHER_SIGNS(mask) (((mask)[0] & 1) | ((mask)[1] & 2))
#endif

#include "cells/orr-swath-loops.h"

const OrrSwathKernels orr_swath_kernels_portable = { combine, choose, less, equal, count };
