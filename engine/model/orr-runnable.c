#include "model/orr-runnable.h"

#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-types.h"

gboolean
orr_node_is_in_definition (const OrrNode *self)
{
  while (self && !(self->type == &orr_model_type && orr_component_is_definition (self)))
    self = self->parent;
  return self != NULL;
}

static gboolean
holds_behavior (const OrrNode *model)
{
  for (const OrrNode *node = model; node; node = orr_node_walk (node, model))
    if (orr_node_gives_behavior (node) ||
        (node->type == &orr_model_type && orr_node_get (node, "instance-of")->id))
      return TRUE;
  return FALSE;
}

const OrrNode *
orr_node_find_runnable (const OrrNode *self)
{
  const OrrNode *own = orr_node_get_model (self);
  const OrrNode *found = NULL;

  if (orr_node_is_in_definition (own))
    return NULL;
  for (const OrrNode *model = own; model && orr_node_is_model (model); model = model->parent)
    if (found          ? model->type == &orr_model_type && *orr_node_get (model, "count")->text != '\0'
        : model == own ? holds_behavior (model)
                       : orr_model_has_behavior (model))
      found = model;
  return found;
}
