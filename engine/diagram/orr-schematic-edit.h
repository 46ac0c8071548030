#pragma once

#include "diagram/orr-schematic.h"
#include "visual/orr-wiring.h"

/* The edits that are made on a schematic. Each is one step of undo, or part of the step that is open. */

/* Why the ports @a and @b, in either order, cannot be coupled; or NULL. */
const char *orr_schematic_refuse (const OrrSchematic *self, OrrWiring *wiring, const OrrMeaning *a,
                                  const OrrMeaning *b);

/* Couples them, in place of @replaced unless that is NULL. A new port is named after the other. NULL if it is
 * refused. */
const OrrNode *orr_schematic_couple (const OrrSchematic *self, OrrDocument *document, OrrWiring *wiring,
                                     const OrrMeaning *from, const OrrMeaning *to, const OrrNode *replaced);

/* Keeps the models of @boxes (OrrDiagramBox) where those are. */
void orr_schematic_pin (const OrrSchematic *self, OrrDocument *document, const GPtrArray *boxes);
void orr_schematic_place (OrrDocument *document, const OrrNode *model, OrrSpot at);

/* Leaves the children of the scope to automatic layout again. */
void orr_schematic_unpin (const OrrSchematic *self, OrrDocument *document);
