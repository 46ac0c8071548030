#include "model/orr-measures.h"

#include "model/orr-machine-types.h"
#include "model/orr-run-types.h"

OrrMeasured
orr_node_get_measured (const OrrNode *node)
{
  if (node->type != &orr_variable_type ||
      !orr_node_uses (node, &node->type->properties[orr_type_find (node->type, "measure")]))
    return ORR_MEASURED_NOT;
  return (OrrMeasured) orr_node_get (node, "measure")->integer;
}

static gboolean
asks_for_statistics (const OrrNode *node)
{
  if (node->type == &orr_result_type)
    return strstr (orr_node_get (node, "expression")->text, "share") != NULL;
  return orr_node_get_measured (node) != ORR_MEASURED_NOT;
}

gboolean
orr_document_measures (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  /* Runs on many threads may share a document, so it cannot be asked to keep a tally. */
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (asks_for_statistics (node))
      return TRUE;
  return FALSE;
}

OrrTime
orr_document_get_warm_up (const OrrDocument *document)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);

  return settings ? (OrrTime) (orr_node_get (settings, "warm-up")->real * ORR_SECOND + 0.5) : 0;
}
