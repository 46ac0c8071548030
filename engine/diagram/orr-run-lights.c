#include "diagram/orr-run-lights.h"

#include "sim/orr-sim.h"

OrrItem *
orr_run_lights_show (OrrDiagram *diagram, OrrMoment moment, guint32 entity, gboolean shows_step)
{
  const OrrRunStep *step =
      entity != ORR_NONE && orr_moment_exists (moment, entity) ? orr_moment_get_step (moment, entity) : NULL;
  OrrItem *state = step ? orr_diagram_find (diagram, step->state) : NULL;
  OrrItem *transition = step ? orr_diagram_find (diagram, step->transition) : NULL;

  orr_diagram_clear_flags (diagram, ORR_ITEM_LIT);
  if (state)
    state->flags |= ORR_ITEM_LIT;
  if (transition && shows_step)
    transition->flags |= ORR_ITEM_LIT;
  return transition;
}

void
orr_run_lights_offer (OrrDiagram *diagram, const GArray *options)
{
  orr_diagram_clear_flags (diagram, ORR_ITEM_READY);
  for (guint i = 0; options && i < options->len; i++)
    {
      const OrrOption *option = &g_array_index (options, OrrOption, i);
      OrrItem *item = orr_diagram_find (diagram, option->transition);

      if (item && option->verdict == ORR_VERDICT_ENABLED)
        item->flags |= ORR_ITEM_READY;
    }
}

void
orr_run_lights_blame (OrrDiagram *diagram, const OrrDocument *document, const OrrEnding *ending)
{
  orr_diagram_clear_flags (diagram, ORR_ITEM_BLAMED);
  for (guint i = 0; ending && ending->culprits && i < ending->culprits->len; i++)
    {
      const OrrNode *node =
          orr_document_lookup (document, g_array_index (ending->culprits, OrrCulprit, i).node);
      OrrId id = !node ? 0 : node->type == &orr_flow_type ? orr_node_get (node, "state")->id : node->id;
      OrrItem *item = orr_diagram_find (diagram, id);

      if (!item)
        continue;
      item->flags |= ORR_ITEM_BLAMED;
      g_free (item->tooltip);
      item->tooltip = g_strdup (ending->message);
    }
}
