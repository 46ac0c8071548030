#pragma once

#include "model/orr-document.h"

typedef struct
{
  OrrChangeFunc on_change;
  OrrStepFunc on_step;
  gpointer data;
} OrrListener;

struct _OrrDocument
{
  GPtrArray *registry;
  OrrNode *root;
  GHashTable *nodes; /* a set; a node starts with its id */
  GArray *listeners;
  struct _OrrTransaction *open;
  GArray *marks; /* guint: how many changes came before each open transaction */
  GPtrArray *undo, *redo;
  guint64 last_revision;
  GArray *tallies;
  GData *attachments;
};

void orr_document_init_history (OrrDocument *self);
void orr_document_clear_history (OrrDocument *self);

/* Alters the nodes and tells the listeners, without recording anything. An import can overtake the history,
 * for instance by bringing back a model that was deleted. A change that no longer fits is then passed over,
 * with FALSE. */
gboolean orr_document_make (OrrDocument *self, const OrrChange *change);

/* For a reader that fills a new document, which has no history and no listeners yet. */

/* Takes @node, and puts it last. Its id need not be known yet. */
void orr_document_append (OrrNode *parent, OrrNode *node);

/* Lets @node be found by its id, which must be free. */
void orr_document_index (OrrDocument *self, OrrNode *node);
