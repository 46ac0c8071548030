#include "project/orr-check-frame.h"

#include "scene/orr-leeway.h"
#include "scene/orr-stance.h"
#include "visual/orr-faults.h"

#include <glib/gi18n-lib.h>

/* An instance may have bindings besides those of its definition. */
static const OrrNode *
find_node (const OrrActor *actor, const OrrBinding *binding)
{
  const OrrNode *const owners[] = { actor->node, actor->source };

  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    for (guint k = 0; k < orr_node_count_children (owners[i]); k++)
      {
        const OrrNode *node = orr_node_get_child (owners[i], k);

        if (node->type == &orr_binding_type && orr_node_get (node, "property")->integer == binding->property)
          return node;
      }
  return NULL;
}

static gboolean
is_reported (const GPtrArray *problems, const OrrNode *node)
{
  for (guint i = 0; i < problems->len; i++)
    if (((const OrrProblem *) problems->pdata[i])->node == node->id)
      return TRUE;
  return FALSE;
}

/* Constants are checked with the document. Of replicas, the first stands for all. */
static void
check_binding (const OrrFrame *frame, guint32 index, const OrrBinding *binding, const char *file,
               GPtrArray *problems)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  g_autofree char *fault = binding->property != ORR_BOUND_COLOR && binding->property <= ORR_BOUND_HEADING &&
                                   !orr_expr_is_constant (binding->expression)
                               ? orr_machine_dup_binding_fault (actor->machine, binding, frame->playhead)
                               : NULL;
  const OrrNode *node = fault ? find_node (actor, binding) : NULL;
  g_autofree char *path = NULL;
  OrrProblem *problem;

  if (!node || is_reported (problems, node) || !orr_frame_get_stance (frame, index).exists)
    return;
  path = orr_frame_dup_path (frame, index);
  problem =
      orr_problems_add (problems, ORR_SEVERITY_WARNING, file, node->line,
                        _("%s: “%s” is not a finite number at this time, so the binding is skipped. %s"),
                           path, orr_node_get (node, "expression")->text, fault);
  problem->node = node->id;
  problem->property = "expression";
}

GPtrArray *
orr_check_frame (OrrProject *project)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  GPtrArray *problems = orr_problems_new ();

  for (guint32 i = 0; i < frame->stage->actors->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (frame->stage, i);

      /* Working out every replica's steady bindings again would hold up each pause of a crowd. */
      if (actor->hidden || !actor->machine || (i >= ORR_STAGE_CROWD && orr_actor_binds_steadily (actor)))
        continue;
      for (guint k = 0; k < actor->machine->bindings->len; k++)
        check_binding (frame, i, &g_array_index (actor->machine->bindings, OrrBinding, k),
                       orr_project_get_path (project), problems);
    }
  return problems;
}
