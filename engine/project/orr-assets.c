#include "project/orr-assets.h"

#include "formats/cdpp/orr-pal.h"
#include "formats/mesh/orr-mesh-file.h"

OrrAssets *
orr_assets_new (void)
{
  OrrAssets *self = g_new (OrrAssets, 1);

  self->tables.palettes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->tables.meshes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) orr_mesh_unref);
  self->failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
orr_assets_free (OrrAssets *self)
{
  g_hash_table_unref (self->tables.palettes);
  g_hash_table_unref (self->tables.meshes);
  g_hash_table_unref (self->failures);
  g_free (self);
}

static gpointer
get (OrrAssets *self, OrrHint kind, const char *path)
{
  GHashTable *table = kind == ORR_HINT_PALETTE ? self->tables.palettes : self->tables.meshes;
  gpointer asset = g_hash_table_lookup (table, path);
  g_autoptr (GError) error = NULL;

  if (asset || !*path || g_hash_table_contains (self->failures, path))
    return asset;
  asset = kind == ORR_HINT_PALETTE ? (gpointer) orr_pal_read (path, &error)
                                   : (gpointer) orr_mesh_file_read (path, &error);
  g_hash_table_insert (asset ? table : self->failures, g_strdup (path),
                       asset ? asset : g_strdup (error->message));
  return asset;
}

void
orr_assets_update_node (OrrAssets *self, const OrrNode *node)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];

      if ((property->hint == ORR_HINT_PALETTE || property->hint == ORR_HINT_MESH) &&
          orr_node_uses (node, property))
        get (self, property->hint, node->values[i].text);
    }
}

void
orr_assets_update (OrrAssets *self, const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    orr_assets_update_node (self, node);
}

const GArray *
orr_assets_get_palette (OrrAssets *self, const char *path)
{
  return get (self, ORR_HINT_PALETTE, path);
}
