#pragma once

#include "visual/orr-machine.h"
#include "visual/orr-wiring.h"

/* Every model's visual states and variables over a trace. It is a cache, filled from the first row on as far
 * as anyone asks. An edit throws away only what it knows of the model concerned. */
typedef struct _OrrVisual OrrVisual;

/* All three are borrowed. */
OrrVisual *orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology);
void orr_visual_free (OrrVisual *self);

/* The model of @trace that @node is named for, or ORR_NONE. @names is from orr_blueprint_index_names(). */
guint32 orr_visual_find_model (const OrrTrace *trace, GHashTable *names, const OrrNode *node);

/* Must be told of every change, just after it is made. It only takes note. */
void orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change);

/* Goes through the rows before @row, if it has not yet. */
void orr_visual_advance (OrrVisual *self, OrrRow row);

/* How many rows every machine has gone through. */
OrrRow orr_visual_get_row (OrrVisual *self);

OrrWiring *orr_visual_get_wiring (const OrrVisual *self);

/* The model of the trace that @node shows, or ORR_NONE. */
guint32 orr_visual_get_model (const OrrVisual *self, OrrId node);

/* NULL for a model that needs none. Ask again after a change to that model or to one of its parts. */
const OrrMachine *orr_visual_get_machine (OrrVisual *self, OrrId node);

/* How often a rule or an animation has matched. */
guint64 orr_visual_count_firings (OrrVisual *self, const OrrNode *trigger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrVisual, orr_visual_free)
