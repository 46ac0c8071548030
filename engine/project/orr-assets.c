#include "project/orr-assets.h"

#include "base/orr-error.h"
#include "formats/cdpp/orr-pal.h"
#include "project/orr-assets-sweep.h"

/* The keys of the tables of meshes and of assets belong to the assets. */

OrrAssets *
orr_assets_new (void)
{
  OrrAssets *self = g_new0 (OrrAssets, 1);

  self->tables.palettes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->tables.meshes = g_hash_table_new (orr_recipe_hash, orr_recipe_equal);
  self->failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->read =
      g_hash_table_new_full (orr_recipe_hash, orr_recipe_equal, NULL, (GDestroyNotify) orr_asset_unref);
  self->awaited =
      g_hash_table_new_full (orr_recipe_hash, orr_recipe_equal, (GDestroyNotify) orr_recipe_free, NULL);
  return self;
}

static gboolean
was_cancelled (const OrrAsset *asset)
{
  return g_error_matches (asset->error, ORR_ERROR, ORR_ERROR_CANCELLED);
}

OrrAssets *
orr_assets_copy (const OrrAssets *self)
{
  g_autoptr (GList) assets = g_hash_table_get_values (self->read);
  OrrAssets *copy = orr_assets_new ();

  for (GList *link = assets; link; link = link->next)
    orr_assets_put (copy, link->data);
  return copy;
}

void
orr_assets_free (OrrAssets *self)
{
  g_hash_table_unref (self->tables.palettes);
  g_hash_table_unref (self->tables.meshes);
  g_hash_table_unref (self->failures);
  g_hash_table_unref (self->read);
  g_hash_table_unref (self->awaited);
  g_free (self);
}

void
orr_assets_delegate (OrrAssets *self, OrrWantedFunc wanted, gpointer data)
{
  self->wanted = wanted;
  self->wanted_data = data;
  g_hash_table_remove_all (self->awaited);
}

/* Terrain that lacks its texture has a fault in that property, rather than in its picture. */
static const char *
find_culprit (const OrrAsset *asset)
{
  return asset->mesh && *asset->recipe->texture ? asset->recipe->texture : asset->recipe->path;
}

static void
note_failure (OrrAssets *self, const OrrAsset *asset)
{
  if (asset->error && !asset->recipe->geometry)
    g_hash_table_insert (self->failures, g_strdup (find_culprit (asset)), g_strdup (asset->error->message));
}

void
orr_assets_put (OrrAssets *self, OrrAsset *asset)
{
  const OrrAsset *old = g_hash_table_lookup (self->read, asset->recipe);

  if (old && old->error)
    g_hash_table_remove (self->failures, find_culprit (old));
  note_failure (self, asset);
  g_hash_table_remove (self->awaited, asset->recipe);
  g_hash_table_replace (self->tables.meshes, asset->recipe, asset->mesh);
  g_hash_table_replace (self->read, asset->recipe, orr_asset_ref (asset));
}

static void
fetch (OrrAssets *self, const OrrRecipe *recipe)
{
  /* Polygons wait for no file, and are quick enough to show with the edit that brings them. */
  if (!self->wanted || recipe->geometry)
    {
      g_autoptr (OrrAsset) asset = orr_asset_read (recipe, NULL);

      orr_assets_put (self, asset);
    }
  else if (g_hash_table_add (self->awaited, orr_recipe_copy (recipe)))
    self->wanted (recipe, self->wanted_data);
}

OrrMesh *
orr_assets_require_mesh (const OrrRecipe *recipe, gpointer self, GError **error)
{
  const OrrAsset *known = g_hash_table_lookup (((OrrAssets *) self)->read, recipe);
  g_autoptr (OrrAsset) fresh = NULL;

  if (!known || was_cancelled (known))
    orr_assets_put (self, fresh = orr_asset_read (recipe, NULL));
  known = fresh ? fresh : known;
  if (known->mesh)
    return orr_mesh_ref (known->mesh);
  g_propagate_error (error, g_error_copy (known->error));
  return NULL;
}

const GArray *
orr_assets_get_palette (OrrAssets *self, const char *path)
{
  GArray *palette = g_hash_table_lookup (self->tables.palettes, path);
  g_autoptr (GError) error = NULL;

  if (palette || !*path || g_hash_table_contains (self->failures, path))
    return palette;
  if ((palette = orr_pal_read (path, &error)))
    g_hash_table_insert (self->tables.palettes, g_strdup (path), palette);
  else
    g_hash_table_insert (self->failures, g_strdup (path), g_strdup (error->message));
  return palette;
}

void
orr_assets_update_node (OrrAssets *self, const OrrNode *node)
{
  OrrRecipe recipe;

  if (orr_recipe_from_node (node, &recipe) && !g_hash_table_contains (self->read, &recipe))
    fetch (self, &recipe);
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].hint == ORR_HINT_PALETTE &&
        orr_node_uses (node, &node->type->properties[i]))
      orr_assets_get_palette (self, node->values[i].text);
}

void
orr_assets_update (OrrAssets *self, const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    orr_assets_update_node (self, node);
}

void
orr_assets_sweep (OrrAssets *self, const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer asset;
  OrrRecipe recipe;

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_recipe_from_node (node, &recipe))
      g_hash_table_add (used, g_hash_table_lookup (self->read, &recipe));
  for (g_hash_table_iter_init (&iter, self->read); g_hash_table_iter_next (&iter, NULL, &asset);)
    if (!g_hash_table_contains (used, asset))
      {
        g_hash_table_remove (self->tables.meshes, ((OrrAsset *) asset)->recipe);
        g_hash_table_iter_remove (&iter);
      }
}

void
orr_assets_follow_files (OrrAssets *self)
{
  g_autoptr (GList) assets = g_hash_table_get_values (self->read);

  for (GList *link = assets; link; link = link->next)
    if (orr_intake_is_stale (&((OrrAsset *) link->data)->intake))
      fetch (self, ((OrrAsset *) link->data)->recipe);
}

void
orr_assets_refresh (OrrAssets *self)
{
  g_autoptr (GList) assets = g_hash_table_get_values (self->read);

  g_hash_table_remove_all (self->tables.palettes);
  g_hash_table_remove_all (self->failures);
  for (GList *link = assets; link; link = link->next)
    {
      OrrAsset *asset = link->data;

      if (was_cancelled (asset) || orr_intake_is_stale (&asset->intake))
        fetch (self, asset->recipe);
      else
        note_failure (self, asset);
    }
}
