#include "scene/orr-tree-level.h"

#include "base/orr-array.h"

#include <glib/gi18n-lib.h>

/* Of one tree, which its instances share. */
typedef struct
{
  OrrDopTree *tree;
  guint level, n_nodes;
  GArray *ends;
} Edges;

static void
edges_free (gpointer data)
{
  Edges *self = data;

  orr_dop_tree_unref (self->tree);
  g_array_unref (self->ends);
  g_free (self);
}

OrrTreeLevel *
orr_tree_level_new (void)
{
  OrrTreeLevel *self = g_new0 (OrrTreeLevel, 1);

  self->parts = orr_array_new (sizeof (OrrTreeLevelPart), NULL);
  self->edges = g_hash_table_new_full (NULL, NULL, NULL, edges_free);
  return self;
}

void
orr_tree_level_free (OrrTreeLevel *self)
{
  g_array_unref (self->parts);
  g_hash_table_unref (self->edges);
  g_free (self);
}

/* From the @old ones, if they are there. */
static const Edges *
get_edges (OrrTreeLevel *self, GHashTable *old, const OrrDopTree *tree)
{
  guint level = MIN (self->level, orr_dop_tree_get_n_levels (tree) - 1);
  Edges *edges = g_hash_table_lookup (self->edges, tree);

  if (edges)
    return edges;
  if ((edges = g_hash_table_lookup (old, tree)) && edges->level == level)
    g_hash_table_steal (old, tree);
  else
    {
      edges = g_new (Edges, 1);
      *edges =
          (Edges){ orr_dop_tree_ref ((OrrDopTree *) tree), level, 0, orr_array_new (sizeof (OrrVec), NULL) };
      edges->n_nodes = orr_dop_tree_list_edges (tree, level, edges->ends);
    }
  g_hash_table_insert (self->edges, edges->tree, edges);
  return edges;
}

void
orr_tree_level_update (OrrTreeLevel *self, const OrrFrame *frame, guint32 actor, guint level,
                       OrrNursery *nursery)
{
  g_autoptr (GArray) shapes = orr_frame_list_shapes (frame, actor, ORR_NONE, nursery);
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_dop_tree_unref);
  g_autoptr (GHashTable) old = self->edges;

  self->edges = g_hash_table_new_full (NULL, NULL, NULL, edges_free);
  self->n_levels = 0;
  self->n_nodes = 0;
  for (guint i = 0; i < shapes->len; i++)
    {
      g_ptr_array_add (trees,
                       orr_stage_dup_tree (frame->stage, &g_array_index (shapes, OrrPlacedShape, i).solid));
      self->n_levels = MAX (self->n_levels, orr_dop_tree_get_n_levels (trees->pdata[i]));
    }
  self->level = MIN (level, MAX (self->n_levels, 1) - 1);
  g_array_set_size (self->parts, shapes->len);
  for (guint i = 0; i < shapes->len; i++)
    {
      const OrrBody *body = &g_array_index (shapes, OrrPlacedShape, i).solid.body;
      const Edges *edges = get_edges (self, old, trees->pdata[i]);

      g_array_index (self->parts, OrrTreeLevelPart, i) =
          (OrrTreeLevelPart){ { edges->tree, body->pose, body->scale }, edges->ends };
      self->n_nodes += edges->n_nodes;
    }
}

char *
orr_tree_level_describe (const OrrTreeLevel *self)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Level %u of %u · %lu node",
                                       "Level %u of %u · %lu nodes", (gulong) self->n_nodes),
                          self->level + 1, self->n_levels, (gulong) self->n_nodes);
}
