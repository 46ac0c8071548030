#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "model/orr-edit.h"
#include "model/orr-posing.h"
#include "model/orr-snap.h"
#include "model/orr-transform.h"
#include "orr-cli.h"
#include "orr-script.h"
#include "project/orr-addition.h"
#include "project/orr-project-city.h"
#include "project/orr-robot.h"
#include "project/orr-vehicles.h"
#include "scene/orr-arrange.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-footing.h"

#include <glib/gi18n.h>

static GPtrArray *
list_movable (OrrEditScript *self, GError **error)
{
  if (!orr_script_require_models (self, error))
    return NULL;
  for (guint i = 0; i < self->nodes->len; i++)
    if (orr_placement_is_locked (self->nodes->pdata[i]))
      {
        orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                  _("“%s” is locked"), orr_node_get (self->nodes->pdata[i], "name")->text);
        return NULL;
      }
  return orr_transform_list_movable (self->nodes);
}

static OrrVec
find_pivot (const GPtrArray *models)
{
  OrrVec sum = { 0 };

  for (guint i = 0; i < models->len; i++)
    sum = orr_vec_add (sum, orr_placement_get_world (models->pdata[i]).position);
  return orr_vec_scale (sum, 1.0 / models->len);
}

static gboolean
transform (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  g_autoptr (GPtrArray) models = list_movable (self, error);
  g_autoptr (GArray) joints = NULL;
  OrrVec amount;

  if (!models || !orr_script_read_vector (self->words, &amount, error))
    return FALSE;
  if (g_str_equal (self->verb, "scale") && MIN (amount.x, MIN (amount.y, amount.z)) <= 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("factors must be greater than 0"));
  joints = orr_snap_list_joints (document, models);
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  if (g_str_equal (self->verb, "move"))
    orr_transform_move (document, models, amount);
  else if (g_str_equal (self->verb, "rotate"))
    orr_transform_turn (document, models, find_pivot (models), orr_quat_from_degrees (amount));
  else
    orr_transform_scale (document, models, (OrrPose){ find_pivot (models), ORR_QUAT_IDENTITY }, amount);
  orr_snap_settle (document, models, joints, 0);
  orr_document_commit (document);
  return TRUE;
}

static gboolean
align (OrrEditScript *self, GError **error)
{
  g_autoptr (GPtrArray) models = list_movable (self, error);
  int axis = models ? orr_script_choose (self->words[0], "x|y|z", error) : -1;
  int side = axis >= 0 ? orr_script_choose (self->words[1], "min|center|max", error) : -1;

  if (side >= 0)
    orr_arrange_align (orr_script_get_document (self), orr_project_get_stage (self->project), models,
                       (guint) axis, (OrrAlignment) side);
  return side >= 0;
}

static gboolean
distribute (OrrEditScript *self, GError **error)
{
  g_autoptr (GPtrArray) models = list_movable (self, error);
  int axis = models ? orr_script_choose (self->words[0], "x|y|z", error) : -1;

  if (axis >= 0)
    orr_arrange_distribute (orr_script_get_document (self), orr_project_get_stage (self->project), models,
                            (guint) axis);
  return axis >= 0;
}

static gboolean
drop (OrrEditScript *self, GError **error)
{
  g_autoptr (GPtrArray) models = list_movable (self, error);

  if (models)
    orr_footing_drop (orr_script_get_document (self), orr_project_get_frame (self->project), models);
  return models != NULL;
}

static gboolean
read_unit (const char *word, double *metres, GError **error)
{
  for (const OrrUnit *unit = orr_units; unit->symbol; unit++)
    if (g_str_equal (unit->symbol, word))
      {
        *metres = unit->metres;
        return TRUE;
      }
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” is not a unit of length, such as m, mm or in"), word);
}

static gboolean
import_city (OrrEditScript *self, const char *path, const OrrNode *parent, GError **error)
{
  g_autoptr (OrrCityArrival) arrival = orr_city_arrival_new (self->project, path);

  if (*self->settings || parent->parent)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     _("a city takes no settings, and its parent must be the scene"));
  if (!orr_city_arrival_read (arrival, self->job, error))
    return FALSE;
  orr_tell_problems (orr_city_arrival_get_problems (arrival));
  g_ptr_array_unref (orr_project_add_city (self->project, arrival));
  return TRUE;
}

static gboolean
add_vehicles (OrrEditScript *self, GError **error)
{
  return orr_edit_add_vehicles (orr_script_get_document (self), error);
}

static gboolean
read_import_option (OrrAddition *addition, const char *setting, GError **error)
{
  static const OrrShape shapes[] = { ORR_SHAPE_MESH, ORR_SHAPE_FLOOR_PLAN, ORR_SHAPE_BACKDROP,
                                     ORR_SHAPE_TERRAIN };
  g_autofree char *name = g_strndup (setting, strcspn (setting, "="));
  const char *value = setting + strlen (name) + (strchr (setting, '=') != NULL);
  int choice;

  switch (orr_script_choose (name, "as|up|unit|width|height", error))
    {
    case 0:
      choice = orr_script_choose (value, "mesh|floor-plan|backdrop|terrain", error);
      addition->shape = shapes[MAX (choice, 0)];
      return choice >= 0;
    case 1:
      choice = orr_script_choose (value, "x|y|z", error);
      addition->up = (OrrUpAxis) (ORR_UP_X + choice);
      return choice >= 0;
    case 2:
      return read_unit (value, &addition->unit, error);
    case 3:
      return orr_script_read_number (value, &addition->width, error);
    case 4:
      return orr_script_read_number (value, &addition->height, error);
    default:
      return FALSE;
    }
}

static gboolean
import_robot (OrrEditScript *self, const char *path, const OrrNode *parent, GError **error)
{
  g_autoptr (OrrRobot) robot = NULL;

  if (*self->settings)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("a robot takes no settings, such as “%s”"), *self->settings);
  if (!(robot = orr_robot_read (path, self->job, error)))
    return FALSE;
  orr_tell_problems (orr_robot_get_problems (robot));
  return orr_project_add_robot (self->project, robot, parent, orr_placement_get_frame (parent).position,
                                error) != NULL;
}

static gboolean
reach (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  OrrVec goal;
  double miss;

  if (!orr_posing_find_tool (document, self->nodes->pdata[0], &goal))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("name a controller that drives a chain"));
  if (!orr_script_read_vector (self->words, &goal, error))
    return FALSE;
  orr_edit_begin (document, "%s", _("Move Tool"));
  miss = orr_posing_move_tool (document, self->nodes->pdata[0], goal);
  (miss > 0 ? orr_document_cancel : orr_document_commit) (document);
  return miss == 0 || orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                                _("that is out of reach by %s m"), orr_number_format_rounded (miss, 3).text);
}

static gboolean
import (OrrEditScript *self, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (self->words[0], NULL);
  const OrrNode *parent = self->nodes->pdata[0];
  OrrAddition addition = { .path = path };

  if (!orr_type_can_hold (parent->type, &orr_model_type))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("<%s> cannot be added to <%s>"), orr_model_type.name, parent->type->name);
  if (orr_city_sniff (path))
    return import_city (self, path, parent, error);
  if (orr_urdf_sniff (path))
    return import_robot (self, path, parent, error);
  for (char **setting = self->settings; *setting; setting++)
    if (!read_import_option (&addition, *setting, error))
      return FALSE;
  return orr_project_add_file (self->project, &addition, parent, orr_placement_get_frame (parent).position,
                               self->job, error) != NULL;
}

static const OrrActor *
get_actor (OrrEditScript *self, guint index)
{
  const OrrStage *stage = orr_project_get_stage (self->project);

  return orr_stage_get_actor (stage, orr_stage_find_actor (stage, self->nodes->pdata[index]));
}

static gboolean
require_space (OrrEditScript *self, GError **error)
{
  return orr_script_require_models (self, error) &&
         (get_actor (self, 0)->cells ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                    _("“%s” is not a cell space"), orr_node_get (self->nodes->pdata[0], "name")->text));
}

static gboolean
align_cells (OrrEditScript *self, GError **error)
{
  int alignment =
      require_space (self, error) ? orr_script_choose (self->words[0], "line|plane|box", error) : -1;

  if (alignment >= 0)
    orr_cells_align_to (orr_script_get_document (self), get_actor (self, 0), get_actor (self, 1),
                        (OrrCellAlignment) (ORR_CELLS_ON_LINE + alignment));
  return alignment >= 0;
}

static gboolean
propose_looks (OrrEditScript *self, GError **error)
{
  if (!require_space (self, error))
    return FALSE;
  orr_cells_propose_looks (orr_script_get_document (self), get_actor (self, 0));
  return TRUE;
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrVerb orr_scene_verbs[] = {
  { "move", N_("X Y Z MODEL…"), N_("Move them by metres along the world’s axes"), 3, 1, ORR_MANY, FALSE, transform },
  { "rotate", N_("X Y Z MODEL…"), N_("Turn them by degrees about their centre"), 3, 1, ORR_MANY, FALSE, transform },
  { "scale", N_("X Y Z MODEL…"), N_("Stretch them by factors about their centre"), 3, 1, ORR_MANY, FALSE, transform },
  { "align", N_("x|y|z min|center|max MODEL…"), N_("Line up those sides"), 2, 2, ORR_MANY, FALSE, align },
  { "distribute", N_("x|y|z MODEL…"), N_("Make the gaps between them equal"), 1, 3, ORR_MANY, FALSE, distribute },
  { "drop", N_("MODEL…"), N_("Stand them on the floor"), 0, 1, ORR_MANY, FALSE, drop },
  { "import", N_("FILE PARENT [as=mesh|floor-plan|backdrop|terrain] [unit=mm] [up=y] [width=M] [height=M]"),
    N_("Add a model from a mesh file, a picture or a URDF robot"), 1, 1, 1, TRUE, import },
  { "reach", N_("X Y Z CONTROLLER"), N_("Pose a chain with its tip at that place of the world"), 3, 1, 1, FALSE, reach },
  { "add-vehicles", "", N_("Put a car and a helicopter on free ground"), 0, 0, 0, FALSE, add_vehicles },
  { "align-cells", N_("line|plane|box SPACE MODEL"), N_("Spread the cells along, over or through a model"),
    1, 2, 2, FALSE, align_cells },
  { "propose-looks", N_("SPACE"), N_("Add a look for each value of its cells"), 0, 1, 1, FALSE, propose_looks },
  { 0 },
};
/* clang-format on */
