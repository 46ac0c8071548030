#pragma once

#include "diagram/orr-diagram.h"

/* Traces the paths of @wires, which are edges between ports. Unless it @searches, each takes its first try.
 */
void orr_diagram_route_wires (OrrDiagram *self, const GPtrArray *wires, gboolean searches);
