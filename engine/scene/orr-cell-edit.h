#pragma once

#include "model/orr-tree-edit.h"
#include "scene/orr-stage.h"

/* One step: adds a cell space on the floor of @parent, at @point of the world or in the nearest free place.
 */
gboolean orr_cells_add_space (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, GError **error);

/* The same, with @side cells each way. */
gboolean orr_cells_add_square (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, guint side,
                               GError **error);

/* Edits of cell spaces. Each @actor has cells, and is not looked at again once the document has changed. */

/* The middle of a cell's base, in the world. */
OrrVec orr_cell_get_world (const OrrActor *actor, guint32 cell);

/* Within a transaction. A cell that comes back to its place leaves nothing in the document. */
void orr_cell_set_world (OrrDocument *document, const OrrActor *actor, guint32 cell, OrrVec position);

/* The node that says where @cell was moved to, or NULL. */
const OrrNode *orr_cell_find_moved (const OrrActor *actor, guint32 cell);

/* The same within a transaction, where it inserts one if need be. */
const OrrNode *orr_cell_ensure_moved (OrrDocument *document, const OrrActor *actor, guint32 cell);

/* One step: puts @cell back in its place, or every cell for ORR_NONE. Returns how many had been moved. */
guint orr_cells_put_back (OrrDocument *document, const OrrActor *actor, guint32 cell);

/* One step: moves the slice on by @count, as far as there is room. A whole space is first cut across its last
 * coordinate. FALSE if nothing changes. */
gboolean orr_cells_step_slice (OrrDocument *document, const OrrActor *actor, int count);

/* One step: spreads the cells along the middle of the top of @target, over its top, or through its body. */
void orr_cells_align_to (OrrDocument *document, const OrrActor *actor, const OrrActor *target,
                         OrrCellAlignment alignment);

/* One step: adds a value look for @value, or if that is of type NONE for the first value that has none. */
const OrrNode *orr_cells_add_look (OrrDocument *document, const OrrActor *actor, OrrValue value);

/* One step: adds a value look for each value that has none, or for each band of a scale. Returns how many. */
guint orr_cells_propose_looks (OrrDocument *document, const OrrActor *actor);
