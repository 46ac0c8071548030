#include "world/orr-extents.h"

#include "model/orr-geo-types.h"
#include "model/orr-index.h"
#include "model/orr-placement.h"

static gboolean
is_plain_shape (const OrrNode *node)
{
  return node->type == &orr_model_type && !orr_node_get (node, "definition")->integer &&
         !orr_node_get (node, "instance-of")->id && !*orr_node_get (node, "count")->text &&
         !*orr_node_get (node, "plugin")->text;
}

static gboolean
is_referred_to (OrrDocument *document, const OrrNode *model)
{
  g_autoptr (GPtrArray) referrers = orr_index_list_referrers (document, model->id);
  g_autoptr (GPtrArray) mentioners = orr_index_list_mentioners (document, orr_node_get (model, "name")->text);

  return referrers || mentioners;
}

/* A shape stands on its position or is centred there, and this covers both. */
static void
add_shape (OrrBox *box, const OrrNode *model)
{
  OrrVec size = orr_placement_get_size (model);

  orr_box_add_box (box, orr_placement_get_world (model),
                   (OrrBox){ { -size.x / 2, -size.y / 2, -size.z }, { size.x / 2, size.y / 2, size.z } });
}

gboolean
orr_extent_measure (OrrDocument *document, const OrrNode *node, OrrExtent *extent)
{
  OrrBox box = ORR_BOX_EMPTY;

  if (node->parent != orr_document_get_root (document) || !is_plain_shape (node))
    return FALSE;
  for (const OrrNode *part = node; part; part = orr_node_walk (part, node))
    {
      if (part->type == &orr_attribute_type)
        continue;
      if (!is_plain_shape (part) || is_referred_to (document, part))
        return FALSE;
      add_shape (&box, part);
    }
  *extent = (OrrExtent){ floor (box.min.x), floor (box.min.y), ceil (box.max.x), ceil (box.max.y) };
  return TRUE;
}

char *
orr_extent_format (OrrExtent self)
{
  return g_strdup_printf ("[%.0f, %.0f, %.0f, %.0f]", self.x0 + 0.0, self.y0 + 0.0, self.x1 + 0.0,
                          self.y1 + 0.0);
}

gboolean
orr_extent_parse (const char *text, OrrExtent *extent)
{
  double *parts[] = { &extent->x0, &extent->y0, &extent->x1, &extent->y1 };

  for (guint i = 0; text && i < G_N_ELEMENTS (parts); i++)
    {
      const char *start = text + strspn (text, "[, ");
      char *end;

      *parts[i] = g_ascii_strtod (start, &end);
      text = end > start && isfinite (*parts[i]) ? end : NULL;
    }
  return text != NULL;
}

gboolean
orr_extent_covers (OrrExtent self, OrrExtent other)
{
  return self.x0 <= other.x0 && self.y0 <= other.y0 && self.x1 >= other.x1 && self.y1 >= other.y1;
}

gboolean
orr_extent_meets (OrrExtent self, OrrExtent other)
{
  return self.x0 <= other.x1 && self.y0 <= other.y1 && self.x1 >= other.x0 && self.y1 >= other.y0;
}

/* A log moves any model that it names, and brings back those that it misses. */
static gboolean
plays_log (const OrrNode *root)
{
  const OrrNode *log = orr_node_find_child (root, &orr_log_type);

  return log && (*orr_node_get (log, "path")->text || *orr_node_get (log, "model")->text);
}

void
orr_extents_describe (OrrDocument *document, OrrFacts *facts)
{
  const OrrNode *root = orr_document_get_root (document);
  guint start = facts->items->len;
  OrrExtent extent;

  if (orr_node_count_children (root) < ORR_EXTENTS_THRESHOLD || plays_log (root))
    return;
  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_extent_measure (document, orr_node_get_child (root, i), &extent))
      {
        g_autofree char *text = orr_extent_format (extent);

        orr_facts_add (facts, orr_node_get_child (root, i)->id, ORR_FACT_EXTENT, text);
      }
  if (facts->items->len - start < ORR_EXTENTS_THRESHOLD)
    g_array_set_size (facts->items, start);
  else
    orr_facts_add (facts, root->id, ORR_FACT_BY_AREA, "true");
}
