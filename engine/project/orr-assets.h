#pragma once

#include "model/orr-document.h"
#include "scene/orr-look.h"

/* The palettes and meshes that a document refers to, each read once. All three tables are keyed by path. */
typedef struct
{
  OrrAssetTables tables;
  GHashTable *failures; /* the message */
} OrrAssets;

OrrAssets *orr_assets_new (void);
void orr_assets_free (OrrAssets *self);

/* Reads those that are new. */
void orr_assets_update (OrrAssets *self, const OrrDocument *document);

/* The same for one node, without what it holds. */
void orr_assets_update_node (OrrAssets *self, const OrrNode *node);

/* Reads it if need be. NULL if that fails. */
const GArray *orr_assets_get_palette (OrrAssets *self, const char *path);
