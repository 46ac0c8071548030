#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "model/orr-document.h"

/* What goes into a bundle. */
typedef struct
{
  const OrrDocument *document;
  const char *origin;    /* of its project */
  const char *model;     /* the .ma file that its log is played with, or NULL */
  const char *recording; /* that it plays, or NULL */
} OrrPackingList;

/* Writes the bundle @path. A file that is missing goes to @losses, which may be NULL. */
gboolean orr_packing_write (const OrrPackingList *list, const char *path, OrrLosses *losses, OrrJob *job,
                            GError **error);
