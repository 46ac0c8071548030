#include "model/orr-find.h"

#include "base/orr-array.h"

static void
search (const OrrNode *node, const OrrFuzzy *query, guint limit, GArray *found)
{
  int name = orr_type_find (node->type, "name");
  int score =
      name >= 0 && *node->values[name].text ? orr_fuzzy_score (query, node->values[name].text, NULL) : 0;
  guint place;

  ORR_PARTITION (place, found->len, g_array_index (found, OrrFound, place).score >= score);
  if (score > 0 && place < limit)
    {
      g_array_insert_vals (found, place, &(OrrFound){ node, score }, 1);
      g_array_set_size (found, MIN (found->len, limit));
    }
  for (guint i = 0; i < orr_node_count_children (node); i++)
    search (orr_node_get_child (node, i), query, limit, found);
}

GArray *
orr_find_named (const OrrDocument *document, const OrrFuzzy *query, guint limit)
{
  GArray *found = orr_array_new (sizeof (OrrFound), NULL);

  search (orr_document_get_root (document), query, limit, found);
  return found;
}
