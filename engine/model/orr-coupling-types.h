#pragma once

#include "model/orr-type.h"

/* Ports and couplings. Each of these lists ends with a comma. */

#define ORR_COUPLING_TYPES

/* What any model may hold, and what only the root and a coupled model may. */
#define ORR_COUPLING_PARTS
#define ORR_COUPLED_PARTS

/* Where a model lies in the coupling editor. */
#define COUPLING_DIAGRAM_ROWS
