#pragma once

#include "formats/cdpp/orr-ma-outline.h"
#include "model/orr-document.h"

/* A CD++ model as the nodes of a document; see docs/cdpp.md. */

/* Where those came from. */
typedef struct
{
  char *path;
  GPtrArray *files;    /* all that were read, the model first */
  char *events;        /* the one of those that gave the events, or NULL */
  GHashTable *sources; /* the id of rules or a macro to an OrrMaSource */
  gboolean lacks_include;
} OrrMaOrigin;

void orr_ma_origin_free (OrrMaOrigin *self);

/* Adds the faults in the rules of @document, each at its place in the files unless its text has been edited.
 */
void orr_ma_origin_check_rules (const OrrMaOrigin *self, const OrrDocument *document, GPtrArray *problems);

/* The next two work within a step. Between them, each component needs a model with its name. */

/* Takes out what an earlier import put in, and the models that do not suit @outline. */
void orr_ma_withdraw (OrrDocument *document, const OrrMaOutline *outline);

/* Gives those models their parts, and leaves their places, looks and the user's own parts as they are. */
OrrMaOrigin *orr_ma_import (OrrDocument *document, const OrrMaOutline *outline, GPtrArray *problems);

/* Whether an import made this part. */
gboolean orr_ma_has_made (const OrrNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMaOrigin, orr_ma_origin_free)
