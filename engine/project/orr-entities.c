#include "project/orr-entities.h"

GPtrArray *
orr_entities_list_nodes (const OrrDocument *document, const OrrType *type)
{
  const OrrNode *root = orr_document_get_root (document);
  GPtrArray *nodes = g_ptr_array_new ();

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == type)
      g_ptr_array_add (nodes, (gpointer) node);
  return nodes;
}

guint32
orr_entities_find_key (const OrrTrace *trace, OrrId key)
{
  for (guint32 i = 0; key && trace->run && i < trace->run->entities->len; i++)
    if (orr_run_get_entity (trace->run, i)->key == key)
      return i;
  return ORR_NONE;
}

/* Parents come before their children, so the later of two is never the other's ancestor. */
static guint32
find_common_ancestor (const OrrTrace *trace, guint32 a, guint32 b)
{
  while (a != b && a != ORR_NONE && b != ORR_NONE)
    if (a > b)
      a = orr_trace_get_model (trace, a)->parent;
    else
      b = orr_trace_get_model (trace, b)->parent;
  return a == b ? a : 0;
}

guint32
orr_entities_find_nearest (const OrrTrace *trace, OrrId model, guint32 near)
{
  guint32 best = ORR_NONE, best_ancestor = 0;

  for (guint32 i = 0; trace->run && i < trace->run->entities->len; i++)
    {
      guint32 ancestor;

      if (!orr_run_entity_is_from (orr_run_get_entity (trace->run, i), model))
        continue;
      if (near == ORR_NONE || near == i)
        return i;
      ancestor = find_common_ancestor (trace, i, near);
      if (best == ORR_NONE || ancestor > best_ancestor)
        {
          best = i;
          best_ancestor = ancestor;
        }
    }
  return best;
}

guint32
orr_entities_find_twin (const OrrTrace *trace, guint32 entity, int direction)
{
  guint32 count = trace->run->entities->len, step = direction > 0 ? 1 : count - 1;

  for (guint32 i = (entity + step) % count; i != entity; i = (i + step) % count)
    if (orr_run_get_entity (trace->run, i)->body == orr_run_get_entity (trace->run, entity)->body)
      return i;
  return ORR_NONE;
}
