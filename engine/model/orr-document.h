#pragma once

#include "model/orr-change.h"

/* What the user made: a tree of typed nodes, altered only by changes within a transaction. It belongs to one
 * thread. Hold ids, not node pointers, across a change. */
typedef struct _OrrDocument OrrDocument;

/* Called after each change. It must not alter the document. */
typedef void (*OrrChangeFunc) (const OrrChange *change, gpointer data);

/* Called with the changes (OrrChange) of each finished step, import, undo or redo. */
typedef void (*OrrStepFunc) (const GArray *changes, const char *label, OrrOrigin origin, gpointer data);

OrrDocument *orr_document_new (void);
/* The same nodes, without the history or the listeners. */
OrrDocument *orr_document_copy (const OrrDocument *self);
void orr_document_free (OrrDocument *self);
void orr_document_listen (OrrDocument *self, OrrChangeFunc func, gpointer data);
void orr_document_listen_to_steps (OrrDocument *self, OrrStepFunc func, gpointer data);

/* Drops the listeners of both kinds that have @data. */
void orr_document_unlisten (OrrDocument *self, gpointer data);

/* For what lives as long as the document, such as an index. A copy has none. */
GData **orr_document_get_attachments (const OrrDocument *self);

GPtrArray *orr_document_get_registry (const OrrDocument *self);
const OrrNode *orr_document_get_root (const OrrDocument *self);

guint orr_document_count_nodes (const OrrDocument *self);

/* How many nodes pass @test, which may look at a node's own type and values and nothing else. Only the first
 * call for each test walks the document; changes then keep the count. */
typedef gboolean (*OrrNodeTest) (const OrrNode *node);
guint orr_document_tally (const OrrDocument *self, OrrNodeTest test);

/* NULL if there is no such node. */
const OrrNode *orr_document_lookup (const OrrDocument *self, OrrId id);

/* A random id that no node has. */
OrrId orr_document_make_id (const OrrDocument *self);

/* @label names the step in the Undo menu. Transactions nest, and the outermost is the step. */
void orr_document_begin (OrrDocument *self, const char *label, OrrOrigin origin);
void orr_document_commit (OrrDocument *self);

/* Commits, as part of the step before if that had the same non-zero @gesture: a run of clicks on one spin
 * button undoes at once. */
void orr_document_commit_gesture (OrrDocument *self, guint64 gesture);

/* Takes back the innermost transaction. */
void orr_document_cancel (OrrDocument *self);

/* The same, but leaves it open: a drag starts from the press again at each motion. */
void orr_document_rewind (OrrDocument *self);
gboolean orr_document_is_editing (const OrrDocument *self);

/* Takes @node, and puts it before the child @before of @parent, or last for NULL. */
const OrrNode *orr_document_insert (OrrDocument *self, OrrNode *node, const OrrNode *parent,
                                    const OrrNode *before);

/* Removes what it holds too. */
void orr_document_remove (OrrDocument *self, const OrrNode *node);
void orr_document_move (OrrDocument *self, const OrrNode *node, const OrrNode *parent, const OrrNode *before);

/* @value is copied, and held within the property's range. */
void orr_document_set (OrrDocument *self, const OrrNode *node, const char *name, OrrDatum value);

/* Makes a change from elsewhere, which it takes. FALSE if that does not fit the document. */
gboolean orr_document_apply (OrrDocument *self, OrrChange change);

/* NULL when there is nothing to undo or redo. */
const char *orr_document_get_undo_label (const OrrDocument *self);
const char *orr_document_get_redo_label (const OrrDocument *self);
void orr_document_undo (OrrDocument *self);
void orr_document_redo (OrrDocument *self);

/* Names the present point in the history: undoing and redoing come back to the same number. It is 0 before
 * the first edit. */
guint64 orr_document_get_revision (const OrrDocument *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDocument, orr_document_free)
