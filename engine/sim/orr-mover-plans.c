#include "sim/orr-mover-private.h"

#include "base/orr-problems.h"
#include "model/orr-names.h"
#include "model/orr-placement.h"

typedef struct
{
  OrrMover *mover;
  const OrrNode *body;
  OrrMotionPlan *plan;
  GPtrArray *problems;
} Planner;

static void
add_part (OrrMotionPlan *plan, const OrrNode *part)
{
  if (part->type == &orr_joint_type)
    g_array_append_vals (plan->joints, &(OrrJointPlan){ part, orr_joint_read (part) }, 1);
  else if (part->type == &orr_point_type)
    {
      OrrVec point = orr_vec_load (orr_node_get (part, "position")->vector);

      g_array_append_val (plan->points, point);
    }
}

OrrMotionPlan *
orr_mover_get_plan (OrrMover *self, const OrrNode *body)
{
  OrrMotionPlan *plan = g_hash_table_lookup (self->plans, body);

  if (plan)
    return plan;
  plan = g_new0 (OrrMotionPlan, 1);
  plan->floor = orr_placement_is_platform (body) ? ORR_PLATFORM_HEIGHT : 0;
  plan->joints = orr_array_new (sizeof (OrrJointPlan), NULL);
  plan->points = orr_array_new (sizeof (OrrVec), NULL);
  plan->variables = g_ptr_array_new ();
  plan->flows = orr_array_new (sizeof (OrrFlowPlan), NULL);
  plan->controllers = orr_array_new (sizeof (OrrControllerPlan), NULL);
  for (guint i = 0; i < orr_node_count_children (body); i++)
    add_part (plan, orr_node_get_child (body, i));
  g_hash_table_insert (self->plans, (gpointer) body, plan);
  return plan;
}

void
orr_motion_plan_free (OrrMotionPlan *self)
{
  g_array_unref (self->joints);
  g_array_unref (self->points);
  g_ptr_array_unref (self->variables);
  g_array_unref (self->flows);
  g_array_unref (self->controllers);
  g_free (self);
}

guint
orr_motion_plan_count_tracks (const OrrMotionPlan *self)
{
  return ORR_FIRST_JOINT + self->joints->len + self->variables->len;
}

guint
orr_motion_plan_find_joint (const OrrMotionPlan *self, const OrrNode *joint)
{
  for (guint i = 0; i < self->joints->len; i++)
    if (g_array_index (self->joints, OrrJointPlan, i).node == joint)
      return ORR_FIRST_JOINT + i;
  return ORR_NONE;
}

static void
refuse (Planner *self, const OrrNode *part, const char *property, const char *message)
{
  OrrProblem *problem =
      orr_problems_add (self->problems, ORR_SEVERITY_ERROR, NULL, part->line, "%s", message);

  problem->node = part->id;
  problem->property = property;
}

static const OrrNode *
follow (Planner *self, const OrrNode *part, const char *property)
{
  return orr_document_lookup (self->mover->host.population->document, orr_node_get (part, property)->id);
}

static gboolean
is_blank (const OrrNode *part, const char *property)
{
  const char *text = orr_node_get (part, property)->text;

  return text[strspn (text, " \t\r\n")] == '\0';
}

static gboolean
may_compare (const OrrNode *part, const char *property)
{
  return strpbrk (orr_node_get (part, property)->text, "<>") != NULL;
}

/* NULL if it is blank or faulty. */
static const OrrExpr *
compile (Planner *self, const OrrNode *part, const char *property)
{
  const OrrMoverHost *host = &self->mover->host;

  return is_blank (part, property) ? NULL
                                   : host->compile (part, property, ORR_EXPR_TYPE (ORR_EXPR_ANY), host->data);
}

/* The track that a flow or a controller names in @property, or ORR_NONE. */
static guint
find_track (Planner *self, const OrrNode *part, const char *property, int *axis)
{
  const OrrExpr *expr = compile (self, part, property);
  const OrrSymbol *place = expr ? orr_expr_get_place (expr, axis) : NULL;
  const OrrNode *owner =
      place ? orr_document_lookup (self->mover->host.population->document, place->owner) : NULL;
  guint index;

  if (!expr && !is_blank (part, property))
    return ORR_NONE;
  if (place && (place->role == ORR_NAME_POSITION || place->role == ORR_NAME_ROTATION))
    return place->role == ORR_NAME_POSITION ? ORR_PLACING_POSITION : ORR_PLACING_ROTATION;
  if (place && place->role == ORR_NAME_JOINT)
    return ORR_FIRST_JOINT + place->slot;
  if (!owner || owner->type != &orr_variable_type ||
      (place->type.kind != ORR_EXPR_REAL && place->type.kind != ORR_EXPR_VECTOR))
    {
      refuse (self, part, property,
              _("Only a real or vector variable, a joint, position or rotation can change continuously"));
      return ORR_NONE;
    }
  if (!g_ptr_array_find (self->plan->variables, owner, &index))
    {
      index = self->plan->variables->len;
      g_ptr_array_add (self->plan->variables, (gpointer) owner);
    }
  return ORR_FIRST_JOINT + self->plan->joints->len + index;
}

static void
plan_flow (Planner *self, const OrrNode *node)
{
  OrrFlowPlan flow = { node, follow (self, node, "state") };
  guint place;

  flow.track = find_track (self, node, "of", &flow.axis);
  flow.rate = compile (self, node, "rate");
  flow.compares = may_compare (node, "rate");
  if (flow.track == ORR_NONE)
    return;
  ORR_PARTITION (place, self->plan->flows->len,
                 !flow.state || g_array_index (self->plan->flows, OrrFlowPlan, place).state);
  g_array_insert_val (self->plan->flows, place, flow);
}

static void
plan_subject (Planner *self, OrrControllerPlan *controller)
{
  const OrrNode *node = controller->node;
  int axis = -1;

  if (controller->drives == ORR_DRIVES_VARIABLE)
    {
      controller->variable = find_track (self, node, "variable", &axis);
      if (axis >= 0)
        refuse (self, node, "variable", _("A controller moves a whole vector, not one of its parts"));
    }
  else if (controller->drives == ORR_DRIVES_JOINT)
    {
      controller->joint = follow (self, node, "joint");
      if (controller->joint)
        controller->model = controller->joint->parent;
      else
        refuse (self, node, "joint", _("The controller has no joint to move"));
    }
  else
    controller->model = follow (self, node, "model");
  if (controller->model == self->body)
    controller->model = NULL;
}

static void
plan_law (Planner *self, OrrControllerPlan *controller)
{
  const OrrNode *node = controller->node;

  if (!is_blank (node, "plugin"))
    {
      controller->plugin = orr_plugins_find_controller (self->mover->host.plugins, node, self->problems);
      controller->speed = compile (self, node, "speed");
      return;
    }
  if (controller->law != ORR_LAW_PATH)
    controller->arc = compile (self, node, "arc");
  if (controller->law == ORR_LAW_TRAPEZOID)
    controller->acceleration = compile (self, node, "acceleration");
  if (controller->law != ORR_LAW_DYNAMIC)
    {
      controller->speed = compile (self, node, "speed");
      return;
    }
  controller->mass = compile (self, node, "mass");
  controller->stiffness = compile (self, node, "stiffness");
  controller->damping = compile (self, node, "damping");
  controller->force = compile (self, node, "force");
  controller->force_compares = may_compare (node, "force");
}

static void
plan_controller (Planner *self, const OrrNode *node)
{
  OrrControllerPlan controller = {
    node,
    orr_node_get (node, "name")->text,
    follow (self, node, "replaces"),
    .drives = (OrrDrives) orr_node_get (node, "drives")->integer,
    .law = (OrrLaw) orr_node_get (node, "law")->integer,
    .is_in_world = orr_node_get (node, "frame")->integer == ORR_GOALS_IN_WORLD,
    .is_level = orr_node_get (node, "level")->integer != 0,
    .tip = orr_vec_load (orr_node_get (node, "tip")->vector),
  };

  plan_subject (self, &controller);
  plan_law (self, &controller);
  if (controller.replaces && (controller.replaces == node || controller.replaces->parent != self->body))
    refuse (self, node, "replaces", _("A controller can stand in only for another of the same model"));
  if (controller.replaces)
    controller.when = compile (self, node, "when");
  g_array_append_val (self->plan->controllers, controller);
}

gboolean
orr_mover_prepare (OrrMover *self, const OrrNode *body, GPtrArray *problems)
{
  Planner planner = { self, body, orr_mover_get_plan (self, body), problems };

  for (guint i = 0; !planner.plan->is_prepared && i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);

      if (part->type == &orr_flow_type)
        plan_flow (&planner, part);
      else if (part->type == &orr_controller_type)
        plan_controller (&planner, part);
    }
  planner.plan->is_prepared = TRUE;
  return planner.plan->flows->len + planner.plan->controllers->len > 0;
}

gboolean
orr_mover_owns (OrrMover *self, const OrrNode *variable)
{
  return g_ptr_array_find (orr_mover_get_plan (self, variable->parent)->variables, variable, NULL);
}
