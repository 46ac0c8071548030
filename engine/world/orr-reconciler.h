#pragma once

#include "model/orr-document.h"
#include "world/orr-facts.h"

/* Brings a document into line with facts, looking only at the objects that it is told of. An object that does
 * not fit yet, for want of a parent or a class, is tried again whenever the tree changes. */
typedef struct _OrrReconciler OrrReconciler;

/* The text of a fact, or NULL. */
typedef const char *(*OrrFactSource) (OrrId object, const char *name, gpointer data);

OrrReconciler *orr_reconciler_new (OrrDocument *document, OrrFactSource source, gpointer data);
void orr_reconciler_free (OrrReconciler *self);

/* Notes that the facts of @object may differ from its node. */
void orr_reconciler_touch (OrrReconciler *self, OrrId object);

/* The same for each node, and each object that did not fit. */
void orr_reconciler_touch_all (OrrReconciler *self);
gboolean orr_reconciler_has_work (const OrrReconciler *self);

/* Makes the changes as an import, so they cannot be undone. No transaction may be open. */
void orr_reconciler_run (OrrReconciler *self);

/* Gives the document the <class> nodes of @classes, which have no facts. No transaction may be open. */
void orr_reconciler_take_classes (OrrReconciler *self, const OrrDocument *classes);

/* Touches what someone else's @changes (OrrChange) may have given another class, or freed from a mapping. */
void orr_reconciler_follow (OrrReconciler *self, const GArray *changes);

/* Whether the changes that the document is telling of are this one's. */
gboolean orr_reconciler_is_running (const OrrReconciler *self);

/* Sentences (char *) about the facts that the document could not take, sorted. */
GPtrArray *orr_reconciler_list_misfits (const OrrReconciler *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrReconciler, orr_reconciler_free)
