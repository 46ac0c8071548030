#pragma once

#include "model/orr-document.h"
#include "project/orr-asset.h"
#include "scene/orr-look.h"

typedef void (*OrrWantedFunc) (const OrrRecipe *recipe, gpointer data);

/* The palettes, meshes and pictures that a document refers to, each read once. */
typedef struct
{
  OrrAssetTables tables;
  GHashTable *failures; /* a message for each path */

  /* Private. */
  GHashTable *read;    /* an OrrAsset for each recipe */
  GHashTable *awaited; /* the recipes that were passed on */
  OrrWantedFunc wanted;
  gpointer wanted_data;
} OrrAssets;

OrrAssets *orr_assets_new (void);

/* The same meshes, for another thread. */
OrrAssets *orr_assets_copy (const OrrAssets *self);
void orr_assets_free (OrrAssets *self);

/* From now on, meshes and pictures are not read here. Each is passed once to @wanted, which must not touch
 * the project; a placeholder stands in until the result is put. NULL ends that. */
void orr_assets_delegate (OrrAssets *self, OrrWantedFunc wanted, gpointer data);
void orr_assets_put (OrrAssets *self, OrrAsset *asset);

/* A new reference to the mesh, which is read here and now if need be. It suits OrrSimOptions. */
OrrMesh *orr_assets_require_mesh (const OrrRecipe *recipe, gpointer self, GError **error);

/* Reads those that are new. */
void orr_assets_update (OrrAssets *self, const OrrDocument *document);

/* The same for one node, without what it holds. */
void orr_assets_update_node (OrrAssets *self, const OrrNode *node);

/* Reads again the meshes and pictures whose files have changed, come or gone. */
void orr_assets_follow_files (OrrAssets *self);

/* The same, with those whose reading was cancelled, and forgets the palettes. No stage may be using them. */
void orr_assets_refresh (OrrAssets *self);

/* Reads it if need be. NULL if that fails. */
const GArray *orr_assets_get_palette (OrrAssets *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrAssets, orr_assets_free)
