#pragma once

#include "model/orr-tree-edit.h"

/* Taking a definition from one document to another. Each edit is one step of undo, or part of the one that is
 * open. */

/* The copy of @definition of @source in @document. It is made if need be, with all that it needs. */
const OrrNode *orr_transplant (OrrDocument *document, const OrrDocument *source, const OrrNode *definition);

/* Whether @document has a copy, and an update would change it. */
gboolean orr_transplant_differs (const OrrDocument *document, const OrrDocument *source,
                                 const OrrNode *definition);

/* Makes the copy like @definition again. Overrides and couplings stay wherever a parameter or a port still
 * has its name, and the note tells of the rest. */
void orr_transplant_update (OrrTreeEdit *edit, const OrrDocument *source, const OrrNode *definition);

typedef struct
{
  const char *title;
  const char *group, *help; /* may be NULL */
} OrrCaption;

/* The name of the definition that has @title. */
char *orr_transplant_make_key (const char *title);

/* A new document in which @model is the component @key of the library. An instance's overrides become its
 * values.
 * @scratch is altered on the way, so it should be a copy. */
OrrDocument *orr_transplant_extract (OrrDocument *scratch, const OrrNode *model, const char *key,
                                     const OrrCaption *caption, GError **error);
