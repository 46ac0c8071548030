#pragma once

#include "model/orr-document.h"
#include "trace/orr-topology.h"
#include "visual/orr-machine.h"

/* Every model's visual states over a trace: a cache that is thrown away when a rule changes. It is filled
 * from the first row on, as far as anyone asks. */
typedef struct _OrrVisual OrrVisual;

/* @trace is borrowed. Nothing of @document is kept. */
OrrVisual *orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology);
void orr_visual_free (OrrVisual *self);

/* The model of @trace that @node is named for, or ORR_NONE. @names is from orr_blueprint_index_names(). */
guint32 orr_visual_find_model (const OrrTrace *trace, GHashTable *names, const OrrNode *node);

/* Takes in a change that was just made to @document. FALSE if it cannot, and must be made anew. */
gboolean orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change);

/* Goes through the rows before @row, if it has not yet. */
void orr_visual_advance (OrrVisual *self, OrrRow row);

/* How many rows it has gone through. */
OrrRow orr_visual_get_row (const OrrVisual *self);

/* The model of the trace that @node shows, or ORR_NONE. */
guint32 orr_visual_get_model (const OrrVisual *self, OrrId node);

/* NULL for a model with no states and no animations. */
const OrrMachine *orr_visual_get_machine (const OrrVisual *self, OrrId node);

/* How often a rule or an animation has matched. */
guint64 orr_visual_count_firings (const OrrVisual *self, const OrrNode *trigger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrVisual, orr_visual_free)
