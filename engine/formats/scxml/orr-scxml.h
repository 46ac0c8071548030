#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "model/orr-document.h"

/* Machines as a W3C state chart that runs, with ECMAScript for its data. See docs/exports.md. */

/* Of a scene with more, only the first machine of each kind is written. */
#define ORR_SCXML_MAX_MACHINES 1000

typedef struct
{
  const OrrDocument *document;
  const char *origin;   /* the file that messages name, and the chart is called after */
  const OrrNode *model; /* the model or root whose machines are written, with all those inside it */
  guint32 entity;       /* which of the models that are made from it, or ORR_NONE for the first */
  OrrLosses *losses;    /* may be NULL */
} OrrScxmlRequest;

/* Fails if there is no machine. */
gboolean orr_scxml_save (const OrrScxmlRequest *request, const char *path, OrrJob *job, GError **error);
