#include "scene/orr-stance.h"

#include "scene/orr-course.h"

#define PER_PAGE 64

typedef struct
{
  OrrStance stance;
  guint64 seek;     /* that it is of */
  gboolean is_open; /* it waits for what carries it */
} Known;

struct _OrrPoser
{
  const OrrStage *stage;
  gboolean binds;
  const OrrValues *values;
  OrrPlayhead playhead;
  guint64 seek;
  GPtrArray *pages;        /* of Known, for each actor; NULL until one of them is asked for */
  OrrLookahead *lookahead; /* NULL without a table */
};

OrrPoser *
orr_poser_new (const OrrStage *stage, gboolean binds)
{
  OrrPoser *self = g_new (OrrPoser, 1);

  *self = (OrrPoser){ stage, binds, .seek = 1, .pages = g_ptr_array_new_with_free_func (g_free) };
  if (stage->in.levers)
    self->lookahead = orr_lookahead_new (stage->in.trace, stage->in.levers);
  return self;
}

void
orr_poser_free (OrrPoser *self)
{
  g_clear_pointer (&self->lookahead, orr_lookahead_free);
  g_ptr_array_unref (self->pages);
  g_free (self);
}

void
orr_poser_seek (OrrPoser *self, const OrrValues *values, OrrPlayhead playhead)
{
  self->values = values;
  self->playhead = playhead;
  self->seek++;
}

static OrrMoment
get_moment (const OrrPoser *self)
{
  return (OrrMoment){ self->stage->in.trace, self->values, self->playhead.time };
}

static OrrCourse
get_course (const OrrPoser *self)
{
  return (OrrCourse){ self->lookahead, self->values, self->playhead.time };
}

/* Leaves @parts alone until the run has set them. */
static void
read_vector (const OrrPoser *self, guint32 channel, double *parts)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value =
      channel != ORR_NONE ? orr_moment_read_channel (get_moment (self), channel, &arena) : ORR_EXPR_NOTHING;

  if (value.kind == ORR_EXPR_VECTOR && isfinite (value.parts[0] + value.parts[1] + value.parts[2]))
    memcpy (parts, value.parts, 3 * sizeof *parts);
}

static double
read_joint (const OrrPoser *self, const OrrActorJoint *joint)
{
  g_auto (OrrArena) arena = { 0 };
  double value = joint->lever ? orr_course_read_joint (get_course (self), joint)
                 : joint->channel != ORR_NONE
                     ? orr_expr_get_real (orr_moment_read_channel (get_moment (self), joint->channel, &arena))
                     : NAN;

  return isfinite (value) ? value : joint->joint.start;
}

/* The document has the last word on a model that the run has left where it was. */
guint32
orr_stage_find_carrier (const OrrStage *self, const OrrActor *actor, guint32 parent)
{
  const OrrTrace *trace = self->in.trace;

  if (parent >= trace->models->len || parent == orr_trace_get_model (trace, actor->model)->parent)
    return actor->parent;
  return self->model_actors[parent];
}

static OrrBox
resize (OrrBox box, const double *from, const double *to)
{
  OrrVec factor = { to[0] / from[0], to[1] / from[1], to[2] / from[2] };

  return (OrrBox){ { box.min.x * factor.x, box.min.y * factor.y, box.min.z * factor.z },
                   { box.max.x * factor.x, box.max.y * factor.y, box.max.z * factor.z } };
}

OrrBound
orr_stage_read_unbound (const OrrStage *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self, index);
  OrrVec position = orr_stage_get_position (self, index);
  OrrBound bound = { { position.x, position.y, position.z } };

  memcpy (bound.rotation, orr_node_get (actor->node, "rotation")->vector, sizeof bound.rotation);
  return bound;
}

OrrBox
orr_actor_bind (const OrrActor *self, OrrPlayhead playhead, OrrBound *bound)
{
  OrrVec sides = orr_placement_get_size (self->source);
  const double size[] = { sides.x, sides.y, sides.z };

  memcpy (bound->size, size, sizeof size);
  orr_machine_apply_bindings (self->machine, playhead, bound);
  return self->is_platform || self->cells ? self->body : resize (self->body, size, bound->size);
}

/* Within its parent. */
static void
place (const OrrPoser *self, guint32 index, OrrStance *stance)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrBound bound = orr_stage_read_unbound (self->stage, index);

  read_vector (self, actor->position, bound.position);
  read_vector (self, actor->rotation, bound.rotation);
  if (self->lookahead)
    orr_course_place (get_course (self), self->stage, actor, &bound);
  if (self->binds && actor->machine && actor->machine->bindings->len > 0)
    {
      stance->body = orr_actor_bind (actor, self->playhead, &bound);
      stance->color = bound.color;
      stance->hidden |= bound.hidden;
    }
  stance->pose = (OrrPose){ orr_vec_load (bound.position), ORR_QUAT_IDENTITY };
  if (!orr_vec_equal (orr_vec_load (bound.rotation), (OrrVec){ 0 }))
    stance->pose.rotation = orr_quat_from_degrees (orr_vec_load (bound.rotation));
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    stance->pose = orr_pose_compose (stance->pose,
                                     orr_joint_get_pose (&orr_actor_get_joint (actor, i)->joint,
                                                         read_joint (self, orr_actor_get_joint (actor, i))));
}

static OrrStance
get_resting (const OrrActor *actor)
{
  return (OrrStance){ actor->pose,   actor->body,   0,
                      actor->parent, actor->hidden, actor->node && !actor->is_spare };
}

static Known *
get_known (OrrPoser *self, guint32 actor)
{
  gpointer *page;

  if (actor / PER_PAGE >= self->pages->len)
    g_ptr_array_set_size (self->pages, (int) (actor / PER_PAGE + 1));
  page = &self->pages->pdata[actor / PER_PAGE];
  if (!*page)
    *page = g_new0 (Known, PER_PAGE);
  return (Known *) *page + actor % PER_PAGE;
}

static OrrStance
work_out (OrrPoser *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrStance stance = get_resting (actor);
  OrrStance carrier;

  if (actor->has_lives && !orr_moment_exists (get_moment (self), actor->model))
    return (OrrStance){ actor->pose, actor->body, 0, actor->parent, .hidden = TRUE };
  place (self, index, &stance);
  if (actor->has_lives)
    stance.parent =
        orr_stage_find_carrier (self->stage, actor, orr_moment_get_parent (get_moment (self), actor->model));

  /* A run of an earlier edit may have put a model inside one that it now holds. */
  if (stance.parent != ORR_NONE && get_known (self, stance.parent)->is_open)
    stance.parent = ORR_NONE;
  if (stance.parent == ORR_NONE)
    return stance;
  carrier = orr_poser_get (self, stance.parent);
  stance.pose = orr_pose_compose (
      orr_actor_get_floor (orr_stage_get_actor (self->stage, stance.parent), carrier.pose), stance.pose);
  stance.hidden |= carrier.hidden && !actor->is_spare;
  stance.exists &= carrier.exists;
  return stance;
}

OrrStance
orr_poser_get (OrrPoser *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrStance stance;

  if (orr_actor_is_placed_by_stage (actor))
    return get_resting (actor);
  if (get_known (self, index)->seek == self->seek)
    return get_known (self, index)->stance;
  get_known (self, index)->is_open = TRUE;
  stance = work_out (self, index);
  *get_known (self, index) = (Known){ stance, self->seek };
  return stance;
}

OrrStance
orr_frame_get_stance (const OrrFrame *self, guint32 actor)
{
  return orr_poser_get (self->poser, actor);
}

OrrPose
orr_frame_get_pose (const OrrFrame *self, guint32 actor)
{
  return orr_frame_get_stance (self, actor).pose;
}

OrrPose
orr_frame_get_parent_frame (const OrrFrame *self, guint32 actor)
{
  guint32 parent = orr_frame_get_stance (self, actor).parent;

  return parent != ORR_NONE ? orr_actor_get_floor (orr_stage_get_actor (self->stage, parent),
                                                   orr_frame_get_pose (self, parent))
                            : ORR_POSE_IDENTITY;
}

double
orr_frame_read_joint (const OrrFrame *self, const OrrActorJoint *joint)
{
  return read_joint (self->poser, joint);
}

OrrPose
orr_frame_get_base (const OrrFrame *self, guint32 index, guint n_joints)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrPose pose = orr_frame_get_pose (self, index);

  for (guint i = orr_actor_count_joints (actor); i-- > n_joints;)
    {
      const OrrActorJoint *joint = orr_actor_get_joint (actor, i);

      pose = orr_pose_compose (pose, orr_joint_get_pose (&joint->joint, -orr_frame_read_joint (self, joint)));
    }
  return pose;
}

char *
orr_frame_dup_name (const OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  GString *name;

  if (!actor->is_made || !actor->has_lives)
    return orr_stage_dup_name (self->stage, index);
  name = g_string_new (NULL);
  orr_moment_append_name (orr_frame_get_moment (self), actor->model, name);
  return g_string_free (name, FALSE);
}

char *
orr_frame_dup_path (const OrrFrame *self, guint32 actor)
{
  GString *path = g_string_new (NULL);

  for (; actor != ORR_NONE; actor = orr_frame_get_stance (self, actor).parent)
    {
      g_autofree char *name = orr_frame_dup_name (self, actor);

      g_string_prepend (path->len > 0 ? g_string_prepend_c (path, '/') : path, name);
    }
  return g_string_free (path, FALSE);
}
