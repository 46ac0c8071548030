#pragma once

#include "study/orr-design.h"

/* What the folder of a sweep is for, as the shard that started last saw it. It owns all of this. */
typedef struct
{
  OrrDesign *design;
  char *program; /* its version */
  guint64 digest;
  guint n_shards;

  /* How the model was opened. The paths are absolute. */
  char *file;
  char *model, *events; /* or NULL */
  GStrv settings;       /* or NULL */
  gboolean has_seed;    /* the design's was given, and is not the file's */
} OrrManifest;

OrrManifest *orr_manifest_load (const char *folder, GError **error);
/* Makes the folder if need be. It refuses one that a later version wrote. */
gboolean orr_manifest_save (const OrrManifest *self, const char *folder, GError **error);
void orr_manifest_free (OrrManifest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrManifest, orr_manifest_free)
