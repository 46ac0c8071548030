#pragma once

#include "diagram/orr-schematic.h"

OrrMeaning *orr_schematic_add_meaning (OrrSchematic *self, guint64 id, OrrMeaningKind kind,
                                       const OrrNode *node, OrrEnd end);

/* Adds a box for the behaviour of @scope itself, if it has both that and children, or a coupling needs it. */
void orr_schematic_add_behavior (OrrSchematic *self, OrrDiagram *diagram, const OrrDocument *document,
                                 const OrrNode *scope);
/* The port of that box for @end, which is declared. */
OrrItem *orr_schematic_find_own_socket (const OrrDiagram *diagram, OrrEnd end);

/* Gives the boxes their places in the order of SELECT, where that plays a part. */
void orr_schematic_number (OrrDiagram *diagram, const OrrDocument *document, const OrrNode *scope);
