#pragma once

#include "model/orr-type.h"

/* Ports and couplings. Each of these lists ends with a comma. */

/* The choices of a port's "direction". */
typedef enum
{
  ORR_PORT_INPUT,
  ORR_PORT_OUTPUT
} OrrPortDirection;

extern const OrrType orr_port_type;
extern const OrrType orr_coupling_type;

#define ORR_COUPLING_TYPES &orr_port_type, &orr_coupling_type,

/* What any model may hold, and what only the root and a coupled model may. */
#define ORR_COUPLING_PARTS "port",
#define ORR_COUPLED_PARTS "coupling",

/* clang-format off */

/* Where a model lies in the coupling editor. */
#define COUPLING_DIAGRAM_ROWS \
  { "box-x", N_("Box X"), N_("Where its box is in the coupling editor; at 0, 0 it is placed automatically"), \
    ORR_KIND_REAL, .min = -1e7, .max = 1e7, .flags = ORR_PROPERTY_DIAGRAM | ORR_PROPERTY_UNLISTED }, \
  { "box-y", N_("Box Y"), N_("The same, downward"), \
    ORR_KIND_REAL, .min = -1e7, .max = 1e7, .flags = ORR_PROPERTY_DIAGRAM | ORR_PROPERTY_UNLISTED },

/* clang-format on */
