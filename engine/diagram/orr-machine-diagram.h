#pragma once

#include "diagram/orr-diagram.h"
#include "model/orr-document.h"

/* A model's states, transitions and rules as a diagram. Their items have their nodes' ids, and the rest have
 * these.
 */
enum
{
  ORR_MACHINE_ANY_STATE = 1,
  ORR_MACHINE_NOWHERE, /* where a rule without a state to go to leads */
  ORR_MACHINE_MARKER,  /* the dot of the first state */
  ORR_MACHINE_MARKER_ARROW
};

/* Finished. It is empty for a model with none of those and no flows. */
OrrDiagram *orr_machine_diagram_new (const OrrDocument *document, const OrrNode *model);

/* The edits that the canvas asks for. Each is one step of undo, and stores the places of all boxes as they
 * are shown, so that automatic layout does not shift them under the user's hand. */

const OrrNode *orr_machine_diagram_add_state (const OrrDiagram *self, OrrDocument *document,
                                              const OrrNode *model, OrrSpot at);

/* After @boxes have moved. The marker, let go over a state, makes that the first. */
void orr_machine_diagram_move (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                               const GPtrArray *boxes);
void orr_machine_diagram_bend (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                               const OrrDiagramEdge *edge);

/* @edge is NULL for a new arrow, which is a rule or a transition by its @type, and @to is NULL for a new
 * state @at. Returns the arrow's node, or NULL for the marker. */
gboolean orr_machine_diagram_can_connect (const OrrType *type, const OrrDiagramEdge *edge,
                                          const OrrItem *from, const OrrItem *to);
const OrrNode *orr_machine_diagram_connect (const OrrDiagram *self, OrrDocument *document,
                                            const OrrNode *model, const OrrType *type,
                                            const OrrDiagramEdge *edge, const OrrItem *from,
                                            const OrrItem *to, OrrSpot at);

static inline gboolean
orr_machine_item_is_node (const OrrItem *item)
{
  return item->id > ORR_MACHINE_MARKER_ARROW;
}

/* How many states, arrows and flows @model has. */
guint orr_machine_diagram_weigh (const OrrNode *model);
