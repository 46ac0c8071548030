#pragma once

#include "base/orr-job.h"
#include "model/orr-document.h"

/* The files that a document needs. */

/* A property that names a file. */
typedef struct
{
  const OrrNode *node;
  const OrrProperty *property;
} OrrMention;

/* An OrrMention for each, in the order of the document. */
GArray *orr_belongings_list_mentions (const OrrDocument *document);

/* Borrowed, until the property is set. */
const char *orr_mention_get_path (OrrMention self);

/* Names @model, which may be NULL, if it was only found near the log: elsewhere it might not be. Within a
 * transaction. */
void orr_belongings_pin_model (OrrDocument *document, const char *model);

/* The sorted paths of the other files that reading @path as a @hint asks for, whether or not they exist: the
 * parts and the twin of a log, the macros and values of a model, the materials and textures of a mesh. */
GPtrArray *orr_belongings_list_companions (const char *path, OrrHint hint, OrrJob *job);
