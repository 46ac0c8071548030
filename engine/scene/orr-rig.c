#include "scene/orr-rig.h"

#include "base/orr-array.h"
#include "model/orr-poses.h"
#include "model/orr-waypoints.h"
#include "scene/orr-reach.h"
#include "scene/orr-stance.h"

/* In pixels. The figures of joints lie outside the gizmo, each a step further than the one before. */
#define RADIUS (ORR_GIZMO_SIZE + 26)
#define STEP 34
#define KNOB_OFFSET 18
#define GRIP 9
#define TOOL_ARM 46

#define DEGREES_PER_SEGMENT 5

/* An axis is lengthened to make up for foreshortening, down to this. */
#define LEAST_SEEN 0.4

typedef struct
{
  OrrRig *rig;
  const OrrFrame *frame;
  const OrrView *view;
  guint32 index;
  const OrrActor *actor;
} Layout;

/* A joint's figure. All but @about is in the frame that the joint is given in. */
typedef struct
{
  OrrGrip about; /* what its grips share */
  OrrVec middle;
  OrrVec across; /* a unit vector, square to the axis; for an angle, where it is 0 */
  double pixel;  /* in metres */
  double radius; /* in pixels */
  double seen;   /* the share of its axis that is left by foreshortening */
} Figure;

OrrRig *
orr_rig_new (void)
{
  OrrRig *self = g_new (OrrRig, 1);

  *self = (OrrRig){ orr_array_new (sizeof (OrrStroke), NULL), orr_array_new (sizeof (OrrVec), NULL),
                    orr_array_new (sizeof (OrrGrip), NULL) };
  return self;
}

void
orr_rig_free (OrrRig *self)
{
  g_array_unref (self->strokes);
  g_array_unref (self->pixels);
  g_array_unref (self->grips);
  g_free (self);
}

/* @points are in @frame. A stroke that goes behind the camera is left out. */
static void
add_stroke (Layout *self, OrrStrokeKind kind, OrrPose frame, const OrrVec *points, guint n_points)
{
  OrrStroke stroke = { kind, self->rig->pixels->len, n_points };

  for (guint i = 0; i < n_points; i++)
    {
      OrrVec pixel = orr_view_project (self->view, orr_pose_apply (frame, points[i]));

      if (pixel.z <= 0)
        return;
      g_array_append_val (self->rig->pixels, pixel);
    }
  g_array_append_val (self->rig->strokes, stroke);
}

static void
add_line (Layout *self, OrrStrokeKind kind, OrrPose frame, OrrVec from, OrrVec to)
{
  add_stroke (self, kind, frame, (OrrVec[]){ from, to }, 2);
}

static void
add_grip (Layout *self, OrrGrip grip, OrrGripKind kind, OrrVec local)
{
  grip.kind = kind;
  grip.place = orr_pose_apply (grip.frame, local);
  grip.pixel = orr_view_project (self->view, grip.place);
  if (grip.pixel.z > 0)
    g_array_append_val (self->rig->grips, grip);
}

/* Where @value lies on the figure, @beyond pixels out from its arc or its rail. */
static OrrVec
locate (const Figure *figure, double value, double beyond)
{
  const OrrJoint *joint = &figure->about.joint;

  if (joint->kind == ORR_JOINT_PRISMATIC)
    return orr_vec_madd (orr_vec_madd (figure->middle, joint->axis, value), figure->across,
                         beyond * figure->pixel);
  return orr_vec_madd (figure->middle,
                       orr_quat_apply (orr_quat_from_axis (joint->axis, value * ORR_DEGREE), figure->across),
                       (figure->radius + beyond) * figure->pixel);
}

static void
add_arc (Layout *self, const Figure *figure)
{
  const OrrJoint *joint = &figure->about.joint;
  double span = figure->about.is_free ? 360 : MIN (joint->high - joint->low, 360);
  guint n_segments = (guint) (span / DEGREES_PER_SEGMENT) + 1;
  OrrVec points[360 / DEGREES_PER_SEGMENT + 3] = { figure->middle };

  for (guint i = 0; i <= n_segments; i++)
    points[i + 1] = locate (figure, joint->low + span * i / n_segments, 0);
  if (!figure->about.is_free)
    add_stroke (self, ORR_STROKE_SECTOR, figure->about.frame, points, n_segments + 2);
  add_stroke (self, figure->about.is_free ? ORR_STROKE_FREE : ORR_STROKE_RANGE, figure->about.frame,
              points + 1, n_segments + 1);
}

static void
add_joint_figure (Layout *self, const Figure *figure, double now)
{
  const OrrJoint *joint = &figure->about.joint;
  gboolean turns = joint->kind == ORR_JOINT_REVOLUTE;
  OrrPose frame = figure->about.frame;
  double beyond = (figure->radius + STEP) * figure->pixel / MAX (figure->seen, LEAST_SEEN);
  double length = turns ? beyond : MAX (beyond, joint->high + STEP * figure->pixel);
  OrrVec end = orr_vec_madd (figure->middle, joint->axis, length);

  if (turns)
    add_arc (self, figure);
  add_line (self, ORR_STROKE_AXIS, frame, orr_vec_madd (figure->middle, joint->axis, -STEP * figure->pixel),
            end);
  if (!turns)
    add_line (self, figure->about.is_free ? ORR_STROKE_FREE : ORR_STROKE_RANGE, frame,
              locate (figure, joint->low, 0), locate (figure, joint->high, 0));
  if (now != joint->start)
    add_line (self, ORR_STROKE_NEEDLE, frame, locate (figure, now, -KNOB_OFFSET / 2.0),
              locate (figure, now, KNOB_OFFSET / 2.0));
  add_line (self, ORR_STROKE_SPOKE, frame,
            turns ? figure->middle : locate (figure, joint->start, -KNOB_OFFSET),
            locate (figure, joint->start, KNOB_OFFSET));

  if (turns)
    add_grip (self, figure->about, ORR_GRIP_PIVOT, figure->middle);
  add_grip (self, figure->about, ORR_GRIP_AXIS, end);
  add_grip (self, figure->about, ORR_GRIP_LOW, locate (figure, joint->low, 0));
  add_grip (self, figure->about, ORR_GRIP_HIGH, locate (figure, joint->high, 0));
  add_grip (self, figure->about, ORR_GRIP_VALUE, locate (figure, joint->start, KNOB_OFFSET));
}

/* The part of @wish that is square to @axis, or failing that of X or Y, as a unit vector. */
static OrrVec
find_across (OrrVec axis, OrrVec wish)
{
  OrrVec across = orr_vec_madd (wish, axis, -orr_vec_dot (wish, axis));

  if (orr_vec_length (across) > 1e-6)
    return orr_vec_normalize (across);
  return find_across (axis, fabs (axis.x) < 0.9 ? (OrrVec){ 1, 0, 0 } : (OrrVec){ 0, 1, 0 });
}

/* From the pivot along the model itself, or for one that sits on its axis, along what it carries. */
static OrrVec
find_limb (const OrrActor *actor, const OrrJoint *joint)
{
  OrrVec own = orr_vec_sub (orr_box_get_center (actor->body), joint->pivot);
  OrrBox contents = actor->contents ? orr_box_tree_get_bounds (actor->contents) : ORR_BOX_EMPTY;

  return orr_box_is_empty (contents) || orr_vec_length (orr_vec_cross (own, joint->axis)) >
                                            orr_vec_length (orr_box_get_size (actor->body)) / 4
             ? own
             : orr_vec_sub (orr_box_get_center (contents), joint->pivot);
}

/* An angle is measured along the model itself, and a rail runs beside it, clear of the gizmo's arm. */
static void
add_joint (Layout *self, guint number)
{
  const OrrActorJoint *own = orr_actor_get_joint (self->actor, number);
  OrrJoint joint = own->joint;
  gboolean turns = joint.kind == ORR_JOINT_REVOLUTE;
  OrrPose frame = orr_frame_get_base (self->frame, self->index, number);
  Figure figure = { .middle = turns ? joint.pivot : orr_box_get_center (self->actor->body),
                    .radius = RADIUS + STEP * number };
  OrrVec middle = orr_pose_apply (frame, figure.middle);
  OrrVec sight =
      orr_quat_apply (orr_quat_conjugate (frame.rotation), orr_view_get_sight (self->view, middle));
  double depth = orr_view_project (self->view, middle).z;
  double offer =
      turns ? 90
            : ceil (fabs (orr_vec_dot (orr_box_get_size (self->actor->body), joint.axis)) * 10) / 10 + 0.5;

  if (depth <= 0)
    return;
  figure.pixel = 1 / orr_view_get_scale (self->view, depth);
  figure.seen = orr_vec_length (orr_vec_cross (sight, joint.axis));
  figure.across =
      find_across (joint.axis, turns ? find_limb (self->actor, &joint) : orr_vec_cross (sight, joint.axis));
  if (!turns)
    figure.middle = orr_vec_madd (figure.middle, figure.across, STEP * (number + 1) * figure.pixel);
  figure.about = (OrrGrip){ .node = own->node->id,
                            .frame = frame,
                            .joint = joint,
                            .is_free = isinf (joint.low),
                            .middle = orr_pose_apply (frame, figure.middle),
                            .miss = NAN };
  if (figure.about.is_free)
    {
      figure.about.joint.low = joint.start - offer;
      figure.about.joint.high = joint.start + offer;
    }
  add_joint_figure (self, &figure, orr_frame_read_joint (self->frame, own));
}

static OrrPose
get_floor (const Layout *self)
{
  return orr_actor_get_floor (self->actor, orr_frame_get_base (self->frame, self->index, 0));
}

/* @tool is in the frame of @about. The handle lies along its axis @along, and turns it about @across. */
static void
add_tool_arm (Layout *self, OrrGrip about, OrrGripKind kind, OrrPose tool, OrrVec along, OrrVec across)
{
  double depth = orr_view_project (self->view, about.middle).z;
  OrrVec end =
      orr_pose_apply (tool, orr_vec_scale (along, TOOL_ARM / orr_view_get_scale (self->view, depth)));

  about.joint.axis = orr_quat_apply (tool.rotation, across);
  add_line (self, ORR_STROKE_SPOKE, about.frame, tool.position, end);
  add_grip (self, about, kind, end);
}

/* The tip itself is moved while its controller is the @target, and otherwise the arm with it. */
static void
add_tip (Layout *self, const OrrNode *controller, guint32 end, OrrId target)
{
  OrrGrip about = { .node = controller->id, .frame = orr_frame_get_pose (self->frame, end), .miss = NAN };
  OrrVec tip = orr_vec_load (orr_node_get (controller, "tip")->vector), place;
  OrrPose tool = { orr_pose_apply (about.frame, tip), about.frame.rotation };

  if (controller->id == target || !orr_posing_find_tool (self->frame->stage->in.document, controller, &place))
    {
      add_grip (self, about, ORR_GRIP_TIP, tip);
      return;
    }
  about.middle = tool.position;
  about.frame = get_floor (self);
  tool = orr_pose_compose (orr_pose_invert (about.frame), tool);
  if (orr_node_get (controller, "level")->integer && orr_view_project (self->view, about.middle).z > 0)
    {
      add_tool_arm (self, about, ORR_GRIP_TILT, tool, (OrrVec){ 0, 0, -1 }, (OrrVec){ 1, 0, 0 });
      add_tool_arm (self, about, ORR_GRIP_SPIN, tool, (OrrVec){ 1, 0, 0 }, (OrrVec){ 0, 0, 1 });
    }
  add_grip (self, about, ORR_GRIP_TOOL, tool.position);
}

static void
add_pose (Layout *self, const OrrArm *arm, OrrGrip about, const OrrTaughtPose *pose)
{
  OrrVec world = orr_pose_apply (about.frame, pose->at);
  OrrJointChain limb = arm->limb;

  about.miss = orr_taught_pose_solve (pose, &limb.chain, arm->is_level, limb.values);
  add_line (self, ORR_STROKE_PLUMB, ORR_POSE_IDENTITY, world, (OrrVec){ world.x, world.y, 0 });
  if (about.miss > 0)
    add_line (self, ORR_STROKE_MISS, about.frame, orr_chain_get_tip (&limb.chain, limb.values).position,
              pose->at);
  add_grip (self, about, ORR_GRIP_POSE, pose->at);
}

static void
add_waypoints (Layout *self, OrrGrip about, const OrrNode *parameter)
{
  g_autoptr (GArray) list =
      orr_waypoints_read (self->frame->stage->in.document, self->actor->node, parameter);
  const OrrVec *points = (const OrrVec *) list->data;

  add_stroke (self, ORR_STROKE_PATH, about.frame, points, list->len);
  for (about.index = 0; about.index < list->len; about.index++)
    {
      if (about.index > 0)
        add_grip (self, about, ORR_GRIP_MIDWAY,
                  orr_vec_mix (points[about.index - 1], points[about.index], 0.5));
      add_grip (self, about, ORR_GRIP_WAYPOINT, points[about.index]);
    }
}

static void
add_parameters (Layout *self)
{
  const GPtrArray *parameters = self->actor->source->parameters;
  OrrArm arm;
  gboolean has_arm = parameters && orr_arm_read (&arm, self->frame->stage->in.document, self->actor->node);

  for (guint i = 0; parameters && i < parameters->len; i++)
    {
      const OrrNode *node = parameters->pdata[i];
      OrrGrip about = {
        .node = node->id, .owner = self->actor->node->id, .frame = get_floor (self), .miss = NAN
      };
      OrrTaughtPose pose;

      if (orr_parameter_is_path (node))
        add_waypoints (self, about, node);
      else if (has_arm && orr_parameter_is_pose (node) && orr_arm_get_pose (&arm, node, &pose))
        add_pose (self, &arm, about, &pose);
    }
}

/* Returns the first that drives a chain, or NULL. */
static const OrrNode *
add_controllers (Layout *self, OrrId target, gboolean *has_path)
{
  const OrrNode *chain = NULL;

  for (guint i = 0; i < orr_node_count_children (self->actor->source); i++)
    {
      const OrrNode *node = orr_node_get_child (self->actor->source, i);
      guint32 end = node->type == &orr_controller_type
                        ? orr_reach_find_end (self->frame->stage, self->index, node)
                        : ORR_NONE;

      *has_path |= node->type == &orr_controller_type && orr_node_get (node, "law")->integer == ORR_LAW_PATH;
      if (end == ORR_NONE)
        continue;
      add_tip (self, node, end, target);
      chain = chain ? chain : node;
    }
  return chain;
}

static void
add_point (Layout *self, const OrrNode *node, OrrPose frame, const OrrNode *chain, gboolean is_target)
{
  OrrVec local = orr_vec_load (orr_node_get (node, "position")->vector);
  OrrVec world = orr_pose_apply (frame, local);
  OrrReach reach = { NAN };

  add_line (self, ORR_STROKE_PLUMB, ORR_POSE_IDENTITY, world, (OrrVec){ world.x, world.y, 0 });
  if (chain && orr_reach_try (self->frame->stage, self->index, chain, local, &reach) && is_target)
    {
      add_stroke (self, ORR_STROKE_BONES, frame, reach.bones, reach.n_bones);
      if (reach.miss > 0)
        add_line (self, ORR_STROKE_MISS, frame, reach.bones[reach.n_bones - 1], local);
    }
  add_grip (self, (OrrGrip){ .node = node->id, .frame = frame, .miss = reach.miss }, ORR_GRIP_POINT, local);
}

static void
add_points (Layout *self, const OrrNode *chain, gboolean has_path, OrrId target)
{
  const OrrNode *model = self->actor->source;
  OrrPose frame = orr_points_stay_behind (model) ? orr_frame_get_parent_frame (self->frame, self->index)
                                                 : get_floor (self);
  const OrrNode *last = NULL;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *node = orr_node_get_child (model, i);

      if (node->type != &orr_point_type)
        continue;
      if (last && has_path)
        add_line (self, ORR_STROKE_PATH, frame, orr_vec_load (orr_node_get (last, "position")->vector),
                  orr_vec_load (orr_node_get (node, "position")->vector));
      add_point (self, node, frame, chain, node->id == target);
      last = node;
    }
}

void
orr_rig_lay_out (OrrRig *self, const OrrFrame *frame, guint32 actor, OrrId target, const OrrView *view)
{
  Layout layout = { self, frame, view, actor };
  gboolean has_path = FALSE;
  const OrrNode *chain;

  g_array_set_size (self->strokes, 0);
  g_array_set_size (self->pixels, 0);
  g_array_set_size (self->grips, 0);
  if (actor == ORR_NONE || orr_frame_get_stance (frame, actor).hidden)
    return;
  layout.actor = orr_stage_get_actor (frame->stage, actor);
  for (guint i = 0; i < orr_actor_count_joints (layout.actor); i++)
    add_joint (&layout, i);
  add_parameters (&layout);
  chain = add_controllers (&layout, target, &has_path);
  add_points (&layout, chain, has_path, target);
}

const OrrGrip *
orr_rig_pick (const OrrRig *self, double x, double y)
{
  const OrrGrip *picked = NULL;
  double nearest = GRIP;

  /* Of two at one place, the later is drawn on top. */
  for (guint i = 0; i < self->grips->len; i++)
    {
      const OrrGrip *grip = &g_array_index (self->grips, OrrGrip, i);
      double distance = hypot (grip->pixel.x - x, grip->pixel.y - y);

      if (distance <= nearest + 1e-6)
        {
          nearest = distance;
          picked = grip;
        }
    }
  return picked;
}

const OrrGrip *
orr_rig_find (const OrrRig *self, OrrId node, OrrGripKind kind)
{
  for (guint i = 0; i < self->grips->len; i++)
    {
      const OrrGrip *grip = &g_array_index (self->grips, OrrGrip, i);

      if (grip->node == node && (kind == ORR_GRIP_NONE ? orr_grip_is_place (grip) : grip->kind == kind))
        return grip;
    }
  return NULL;
}
