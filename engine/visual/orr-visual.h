#pragma once

#include "visual/orr-machine.h"
#include "visual/orr-wiring.h"

/* Every model's visual states and variables over a trace. It is a cache, filled from the first row on as far
 * as anyone asks. An edit throws away only what it knows of the model concerned. */
typedef struct _OrrVisual OrrVisual;

/* All three are borrowed. */
OrrVisual *orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology);
void orr_visual_free (OrrVisual *self);

/* Goes on with @trace, which extends its own. That one must still be there. */
void orr_visual_extend (OrrVisual *self, const OrrTrace *trace, const OrrTopology *topology);

/* The model of @trace that @node is named for, or ORR_NONE. @names is from orr_blueprint_index_names(). */
guint32 orr_visual_find_model (const OrrTrace *trace, GHashTable *names, const OrrNode *node);

/* Must be told of every change, just after it is made. It only takes note. */
void orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change);

/* Goes through the rows before @row, if it has not yet. */
void orr_visual_advance (OrrVisual *self, OrrRow row);

/* Lets expressions read @values rather than seek some of their own, until others are lent, or NULL. */
void orr_visual_lend_values (OrrVisual *self, const OrrValues *values);

/* How many rows every machine has gone through. */
OrrRow orr_visual_get_row (OrrVisual *self);

OrrWiring *orr_visual_get_wiring (OrrVisual *self);

/* NULL if none is needed. It is borrowed until a change upsets it. */
const OrrRoster *orr_visual_get_roster (OrrVisual *self);
/* The model of the trace that @member shows, or ORR_NONE. */
guint32 orr_visual_get_member_model (OrrVisual *self, const OrrMember *member);

/* The model of the trace that @node shows, or ORR_NONE. */
guint32 orr_visual_get_model (OrrVisual *self, OrrId node);

/* By the key of an entity, or by a model, for the first that is made from it. NULL for a model that needs
 * none. Ask again after a change to that model or to one of its parts. */
const OrrMachine *orr_visual_get_machine (OrrVisual *self, OrrId key);

/* The same, and quicker, for the key of a member. */
const OrrMachine *orr_visual_get_own_machine (OrrVisual *self, OrrId key);

/* How often a rule or an animation has matched. */
guint64 orr_visual_count_firings (OrrVisual *self, const OrrNode *trigger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrVisual, orr_visual_free)
