#pragma once

#include "model/orr-tree-edit-private.h"

/* Bringing a clip into a document, once it is known where each of its tops goes. */

/* A copied node whose parent was not, and where it goes. */
typedef struct
{
  const OrrNode *node;
  const OrrNode *parent;
  const OrrNode *original; /* that it goes after, or NULL */
  OrrPose pose;            /* of a model, within that parent */
  gboolean keeps_names;    /* of the models in it, which expressions may use; set by orr_paste_graft() */
} OrrGraft;

typedef struct
{
  OrrTreeEdit *edit;
  OrrDocument *document;
  OrrDocument *clip;
  GPtrArray *tops;
  GArray *grafts;
  GHashTable *ids;    /* the new OrrId of each copied node of the clip */
  GPtrArray *dropped; /* nodes of the clip that depend on something that is not here */
  GPtrArray *missing; /* those things */
} OrrPaste;

/* Both are borrowed. The caller fills in the grafts. */
OrrPaste orr_paste_start (OrrTreeEdit *edit, OrrDocument *clip);
void orr_paste_clear (OrrPaste *self);

/* The node of the document that @node of the clip was copied from, if this is that document. */
const OrrNode *orr_paste_find_original (const OrrPaste *self, const OrrNode *node);

/* Within a step, which must be cancelled if this fails. */
gboolean orr_paste_graft (OrrPaste *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrPaste, orr_paste_clear)
