#include "scene/orr-stage-components.h"

#include "model/orr-about-type.h"
#include "model/orr-connectors.h"

gboolean
orr_actor_is_component (const OrrActor *self)
{
  return self->node && self->source != self->node && orr_node_find_child (self->source, &orr_about_type) &&
         *orr_node_get (orr_node_find_child (self->source, &orr_about_type), "group")->text;
}

guint32
orr_stage_find_component (const OrrStage *self, guint32 actor)
{
  while (orr_stage_get_actor (self, actor)->is_inner)
    {
      actor = orr_stage_get_actor (self, actor)->parent;
      if (orr_actor_is_component (orr_stage_get_actor (self, actor)))
        return actor;
    }
  return ORR_NONE;
}

static gboolean
meet (const OrrDocument *document, const OrrNode *from, const OrrNode *to)
{
  g_autoptr (GArray) outputs = orr_connectors_list_own (document, from);
  g_autoptr (GArray) inputs = orr_connectors_list_own (document, to);

  for (guint i = 0; i < outputs->len; i++)
    for (guint j = 0; j < inputs->len; j++)
      {
        const OrrConnector *a = &g_array_index (outputs, OrrConnector, i),
                           *b = &g_array_index (inputs, OrrConnector, j);

        if (orr_connector_touches (a, b) && orr_connector_fits (a, b))
          return TRUE;
      }
  return FALSE;
}

gboolean
orr_stage_is_seamless (const OrrStage *self, guint32 from, guint32 to)
{
  if (orr_document_tally (self->in.document, orr_port_has_place) == 0)
    return FALSE;
  for (guint32 a = from; a != ORR_NONE; a = orr_stage_find_component (self, a))
    for (guint32 b = to; b != ORR_NONE; b = orr_stage_find_component (self, b))
      {
        const OrrActor *sender = orr_stage_get_actor (self, a), *receiver = orr_stage_get_actor (self, b);

        if (a == b ? from != to || a != from
                   : sender->node && receiver->node && meet (self->in.document, sender->node, receiver->node))
          return TRUE;
      }
  return FALSE;
}
