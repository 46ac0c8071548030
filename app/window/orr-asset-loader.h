#pragma once

#include "orr-worker.h"

/* From now on, the meshes and pictures that an edit of @session calls for are read by @worker. */
void orr_asset_loader_attach (OrrSession *session, OrrWorker *worker);

/* @assets (OrrAsset) are in the order of the recipes. Those that were cancelled say so in their errors. */
typedef void (*OrrAssetsFunc) (gpointer owner, GPtrArray *assets, gpointer data);

/* Reads @recipes (OrrRecipe), which it takes, with progress and Cancel. @data is freed with g_free(). */
void orr_worker_read_assets (OrrWorker *worker, GPtrArray *recipes, OrrAssetsFunc done, gpointer owner,
                             gpointer data);

static inline GPtrArray *
orr_recipe_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) orr_recipe_free);
}
