#pragma once

#include "diagram/orr-schematic.h"
#include "visual/orr-wiring.h"

typedef struct
{
  OrrSchematic *schematic;
  OrrDiagram *diagram;
  const OrrStage *stage;
  OrrWiring *wiring;
  const OrrNode *scope;
  OrrIdMap ports; /* by the hash of an end: its index among the diagram's items */
  OrrIdMap wires; /* by the hash of both ends: the index of a coupling's edge */
  OrrIdMap links; /* by two ports of a run as their replicas all have them: that index plus one, or 0 */
} OrrSchematicBuilder;

/* Adds it to the box of @holder, or for the scope as a pill at the side, which is then the item returned. */
OrrItem *orr_schematic_add_port (OrrSchematicBuilder *self, const OrrNode *holder, OrrSide side, guint64 id,
                                 const char *text);
/* The same for a port of a child or of the scope, which @node declares unless it is NULL. */
OrrItem *orr_schematic_add_end (OrrSchematicBuilder *self, OrrEnd end, const OrrNode *node);
/* Where wires meet @item, which one of those gave. */
OrrItem *orr_schematic_get_socket (OrrItem *item);

/* Once the boxes have their ports. */
void orr_schematic_add_wires (OrrSchematicBuilder *self);

OrrMeaning *orr_schematic_add_meaning (OrrSchematic *self, guint64 id, OrrMeaningKind kind,
                                       const OrrNode *node, OrrEnd end);

/* Adds a box for the behaviour of @scope itself, if it has both that and children, or a coupling needs it. */
void orr_schematic_add_behavior (OrrSchematic *self, OrrDiagram *diagram, const OrrDocument *document,
                                 const OrrNode *scope);
/* The port of that box for @end, which is declared. */
OrrItem *orr_schematic_find_own_socket (const OrrDiagram *diagram, OrrEnd end);

/* Gives the boxes their places in the order of SELECT, where that plays a part. */
void orr_schematic_number (OrrDiagram *diagram, const OrrDocument *document, const OrrNode *scope);
