#include "model/orr-results.h"

static OrrResult *
find_or_add (GArray *results, GHashTable *places, const OrrNode *node)
{
  const char *name = orr_node_get (node, "name")->text;
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, name));

  if (place == 0)
    {
      g_array_append_vals (results, &(OrrResult){ name, orr_node_get (node, "unit")->text, node->id }, 1);
      g_hash_table_insert (places, (gpointer) name, GUINT_TO_POINTER (place = results->len));
    }
  return &g_array_index (results, OrrResult, place - 1);
}

GArray *
orr_results_collect (const OrrPopulation *population, OrrEvaluateFunc evaluate, gpointer data)
{
  GArray *results = g_array_new (FALSE, FALSE, sizeof (OrrResult));
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 entity = 0; entity < population->n_authored; entity++)
    {
      const OrrNode *body = orr_population_get (population, entity)->body;

      for (guint i = 0; i < orr_node_count_children (body); i++)
        {
          const OrrNode *node = orr_node_get_child (body, i);
          OrrExprValue value;

          if (node->type != &orr_result_type)
            continue;
          value = evaluate (entity, orr_node_get (node, "expression")->text, data);
          find_or_add (results, places, node)->value +=
              value.kind == ORR_EXPR_BOOLEAN ? (double) value.integer : orr_expr_get_real (value);
        }
    }
  return results;
}
