#pragma once

#include "base/orr-quantity.h"
#include "model/orr-field.h"

/* Nodes that are edited together. The last one leads: properties are rows of its type's table, and stand for
 * the like rows of the others. After a change to the document, refresh before reading; writing needs no
 * refresh. */
typedef struct _OrrTargets OrrTargets;

/* Within a step, inserts the node that a placeholder stood for. */
typedef const OrrNode *(*OrrMakeNodeFunc) (gpointer data);

OrrTargets *orr_targets_new (void);
void orr_targets_free (OrrTargets *self);

/* These refresh too. */
void orr_targets_set_nodes (OrrTargets *self, OrrDocument *document, const OrrNode *const *nodes,
                            guint count);

/* While there is no node, a new one of @type stands in, and the first edit calls @make. */
void orr_targets_set_placeholder (OrrTargets *self, const OrrType *type, OrrMakeNodeFunc make, gpointer data);
void orr_targets_refresh (OrrTargets *self);

/* Before any nodes are set: from now on each is seen as a node of @field's type, which holds its value. */
void orr_targets_set_field (OrrTargets *self, const OrrField *field);

guint orr_targets_count (const OrrTargets *self);

/* NULL if there is none. */
const OrrNode *orr_targets_get_leader (const OrrTargets *self);

/* The same for the same nodes. */
guint64 orr_targets_hash (const OrrTargets *self);

/* Whether all have @property and a use for it, and one value would make sense for all. */
gboolean orr_targets_share (const OrrTargets *self, const OrrProperty *property);

/* A bit for each part of a vector in which they differ; 1 if other values do. */
guint orr_targets_get_mixed (const OrrTargets *self, const OrrProperty *property);

/* One step of undo. */
void orr_targets_set (OrrTargets *self, const OrrProperty *property, OrrDatum value);

/* Changes a number, or one @part of a vector, of each node and holds it from @min to @max if those differ.
 * FALSE if some had to be held. It is one step, with @gesture as for orr_document_commit_gesture(). */
gboolean orr_targets_adjust (OrrTargets *self, const OrrProperty *property, guint part,
                             OrrAdjustment adjustment, double min, double max, guint64 gesture);

/* Text that takes effect as it is typed. Each version replaces the step of the one before, so that it starts
 * from the same document, and all undo at once. */
typedef struct
{
  gboolean has_step;
  guint64 revision; /* of the document after the last version */
} OrrDraft;

/* Call these before and after making a version. The first alone takes the draft back. */
void orr_draft_withdraw (OrrDraft *self, OrrDocument *document);
void orr_draft_note (OrrDraft *self, const OrrDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTargets, orr_targets_free)
