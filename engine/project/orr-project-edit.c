#include "project/orr-project-edit.h"

#include "scene/orr-footing.h"

/* A second node may show the same model of the log, and that one is free to go. */
static gboolean
is_logged (const OrrNode *model, gpointer project)
{
  const OrrStage *stage;
  guint32 actor, logged;

  if (orr_project_get_trace (project)->models->len == 0 || orr_project_get_trace (project)->run)
    return FALSE;
  stage = orr_project_get_stage (project);
  actor = orr_stage_find_actor (stage, model);
  logged = actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->model : ORR_NONE;
  return logged != ORR_NONE && stage->model_actors[logged] == actor;
}

static OrrBox
measure_space (const OrrNode *space, gpointer project)
{
  const OrrStage *stage = orr_project_get_stage (project);
  guint32 actor = orr_stage_find_actor (stage, space);

  return actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->body : ORR_BOX_EMPTY;
}

static double
measure_terrain (OrrVec point, gpointer project)
{
  return orr_footing_measure_terrain (orr_project_get_frame (project), point);
}

OrrTreeEdit
orr_project_start_tree_edit (OrrProject *self)
{
  return (OrrTreeEdit){ orr_project_get_document (self), is_logged, measure_space, self, measure_terrain };
}
