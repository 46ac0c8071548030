#include "base/orr-array.h"
#include "formats/bake/orr-bake-private.h"
#include "scene/orr-course.h"
#include "scene/orr-stance.h"

/* Of the tolerance, what the motion of models may use up; their shapes have the rest. */
#define MOTION_SHARE 0.75

/* Of that, what may be missed between samples; the rest is for leaving samples out. */
#define SAMPLING_SHARE 0.3

/* Off the middle, where a swing there and back, or a whole turn, would look like no motion. */
#define PROBE 0.41

/* A jump that no event causes is found to within this, both in simulated seconds and in those of animation;
 * but however fast that plays, samples stay the second of these apart. */
#define FINE_STEP 1e-4
#define FINEST_STEP 1e-6

/* One life of a model in one parent. */
typedef struct
{
  OrrBakePen pen;
  OrrBakeOutfit outfit;
  guint64 serial;
  guint32 carrier; /* an actor, or ORR_NONE */
  OrrPose pose;    /* in that, at the latest sample */
  double sampled;  /* when that was */

  /* Errors add up along a chain of parents, and a turn's grows with all that it swings. */
  double reach;
  guint chain; /* the most models that move by themselves, in any chain through this one */
} Life;

typedef struct
{
  Life *life;   /* NULL while it does not exist, and once it is known never to change */
  guint32 node; /* or ORR_NONE */
  guint64 look; /* the latest that it had */
} Role;

typedef struct _OrrBakeCast
{
  Role *roles;     /* for each actor */
  GArray *watched; /* guint32: the actors that may still change */
} Cast;

/* Where a model is at the end of a stretch. */
typedef struct
{
  guint32 actor;
  OrrPose pose;
} Goal;

void
orr_baker_open_cast (OrrBaker *self)
{
  self->cast = g_new (Cast, 1);
  *self->cast = (Cast){ g_new0 (Role, self->stage->actors->len + 1), orr_array_new (sizeof (guint32), NULL) };
  for (guint32 i = ORR_NONE; (i = orr_stage_walk (self->stage, i, ORR_NONE)) != ORR_NONE;)
    g_array_append_val (self->cast->watched, i);
}

static void
finish_life (Role *role)
{
  if (!role->life)
    return;
  orr_bake_pen_finish (&role->life->pen);
  orr_bake_outfit_finish (&role->life->outfit);
  g_clear_pointer (&role->life, g_free);
}

void
orr_baker_close_cast (OrrBaker *self)
{
  for (guint i = 0; i < self->stage->actors->len; i++)
    finish_life (&self->cast->roles[i]);
  g_free (self->cast->roles);
  g_array_unref (self->cast->watched);
  g_clear_pointer (&self->cast, g_free);
}

static Life *
get_life (const OrrBaker *self, guint32 actor)
{
  return actor != ORR_NONE ? self->cast->roles[actor].life : NULL;
}

static gboolean
moves_by_itself (const OrrBaker *self, const OrrActor *actor)
{
  return actor->position != ORR_NONE || actor->rotation != ORR_NONE || orr_actor_count_joints (actor) > 0 ||
         (actor->machine && actor->machine->carries) || orr_actor_has_course (actor, self->stage);
}

static guint64
find_serial (const OrrBaker *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  return actor->is_made && actor->model != ORR_NONE
             ? orr_moment_get_serial (orr_frame_get_moment (self->frame), actor->model)
             : 0;
}

static gboolean
is_living (const OrrBaker *self, guint32 actor, const OrrStance *stance)
{
  const Life *life = get_life (self, actor);

  return life && stance->exists && stance->parent == life->carrier &&
         find_serial (self, actor) == life->serial;
}

static OrrPose
find_local_pose (const OrrBaker *self, const OrrStance *stance)
{
  OrrPose parent = stance->parent != ORR_NONE ? orr_frame_get_pose (self->frame, stance->parent)
                                              : orr_baker_get_ground (self);

  return orr_pose_compose (orr_pose_invert (parent), stance->pose);
}

/* For each of its position and its rotation, in metres. */
static double
get_tolerance (const OrrBaker *self, const Life *life)
{
  return self->bake->tolerance * MOTION_SHARE / 2 / MAX (life->chain, 1);
}

static void
move (OrrBaker *self, Life *life, double now, OrrPose pose)
{
  double tolerance = get_tolerance (self, life) * (1 - SAMPLING_SHARE);

  orr_bake_pen_move (&life->pen, ORR_BAKE_TRANSLATION, life->sampled, now,
                     (OrrBakeValue){ .vec = pose.position }, tolerance);
  orr_bake_pen_move (&life->pen, ORR_BAKE_ROTATION, life->sampled, now,
                     (OrrBakeValue){ .quat = pose.rotation }, tolerance / life->reach);
  life->pose = pose;
  life->sampled = now;
}

/* Whether @pose is near to that much of the even way from the latest sample to @goal. */
static gboolean
is_on_the_way (const OrrBaker *self, const Goal *goal, OrrPose pose, double amount)
{
  const Life *life = get_life (self, goal->actor);
  OrrVec even = orr_vec_mix (life->pose.position, goal->pose.position, amount);
  OrrVec turn = orr_bake_measure_turn (life->pose.rotation, goal->pose.rotation);
  OrrVec slip = orr_vec_madd (orr_bake_measure_turn (life->pose.rotation, pose.rotation), turn, -amount);
  double error =
      MAX (orr_vec_length (orr_vec_sub (pose.position, even)), orr_vec_length (slip) * life->reach);

  return !(error > get_tolerance (self, life) * SAMPLING_SHARE || orr_vec_length (turn) > G_PI / 2);
}

/* Samples between two times, the more finely the more a model swerves. Those that do share their seeks. */
static void
follow (OrrBaker *self, const GArray *goals, OrrTime from, OrrTime to)
{
  OrrTime time = from + (OrrTime) ((double) (to - from) * PROBE);
  double start = orr_bake_get_seconds (self->bake, from), end = orr_bake_get_seconds (self->bake, to);
  double now = orr_bake_get_seconds (self->bake, time);
  g_autoptr (GArray) halfway = NULL;
  g_autoptr (GArray) onward = NULL;

  if (goals->len == 0 || time == from || end - start < FINEST_STEP ||
      MAX (end - start, (double) (to - from) / ORR_SECOND) < FINE_STEP)
    return;
  halfway = orr_array_new (sizeof (Goal), NULL);
  onward = orr_array_new (sizeof (Goal), NULL);
  orr_frame_seek (self->frame, orr_trace_locate_time (self->stage->in.trace, time));
  for (guint i = 0; i < goals->len; i++)
    {
      const Goal *goal = &g_array_index (goals, Goal, i);
      OrrStance stance = orr_frame_get_stance (self->frame, goal->actor);
      Goal probe = { goal->actor, find_local_pose (self, &stance) };

      if (!is_living (self, goal->actor, &stance))
        continue;
      if (is_on_the_way (self, goal, probe.pose, (now - start) / (end - start)))
        move (self, get_life (self, goal->actor), now, probe.pose);
      else
        {
          g_array_append_val (halfway, probe);
          g_array_append_vals (onward, goal, 1);
        }
    }
  follow (self, halfway, from, time);
  for (guint i = 0; i < halfway->len; i++)
    move (self, get_life (self, g_array_index (halfway, Goal, i).actor), now,
          g_array_index (halfway, Goal, i).pose);
  follow (self, onward, time, to);
}

void
orr_baker_follow_models (OrrBaker *self, OrrPlayhead from, OrrPlayhead to)
{
  g_autoptr (GArray) goals = orr_array_new (sizeof (Goal), NULL);

  orr_frame_seek (self->frame, to);
  for (guint i = 0; i < self->cast->watched->len; i++)
    {
      guint32 actor = g_array_index (self->cast->watched, guint32, i);
      OrrStance stance;

      if (!get_life (self, actor) || !moves_by_itself (self, orr_stage_get_actor (self->stage, actor)))
        continue;
      stance = orr_frame_get_stance (self->frame, actor);
      if (is_living (self, actor, &stance))
        g_array_append_vals (goals, &(Goal){ actor, find_local_pose (self, &stance) }, 1);
    }
  follow (self, goals, from.time, to.time);
}

static void
begin_life (OrrBaker *self, guint32 actor, guint32 parent, const OrrStance *stance)
{
  g_autofree char *name = orr_frame_dup_name (self->frame, actor);
  OrrBakeNode node = orr_bake_node_make (ORR_BAKE_MODEL, parent, actor, find_local_pose (self, stance));
  Life *life = g_new (Life, 1);

  node.name = orr_baker_keep_text (self, name);
  node.visible = !stance->hidden;
  node.has_cells = orr_stage_get_actor (self->stage, actor)->cells != NULL;
  *life = (Life){
    .serial = find_serial (self, actor), .carrier = stance->parent, .pose = node.pose, .sampled = self->now
  };
  orr_bake_pen_start (&life->pen, self->bake, &node, self->now);
  life->outfit = orr_bake_outfit_make (life->pen.node);
  self->cast->roles[actor].life = life;
  self->cast->roles[actor].node = life->pen.node;
}

static double
measure_reach (OrrBox body)
{
  return orr_box_is_bounded (body)
             ? orr_vec_length (orr_box_get_center (body)) + orr_vec_length (orr_box_get_size (body)) / 2
             : 0;
}

/* Returns its node, or ORR_NONE while it does not exist. */
static guint32
look_at (OrrBaker *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  Role *role = &self->cast->roles[index];
  OrrStance stance;
  guint32 parent;

  if (role->look == self->look || (role->look > 0 && !role->life && orr_actor_is_placed_by_stage (actor)))
    return role->node;
  role->look = self->look;
  role->node = role->life ? role->node : ORR_NONE;
  stance = orr_frame_get_stance (self->frame, index);
  parent = stance.exists && stance.parent != ORR_NONE ? look_at (self, stance.parent) : ORR_NONE;
  if (role->life &&
      (!is_living (self, index, &stance) || orr_bake_get_node (self->bake, role->node)->parent != parent))
    {
      orr_bake_pen_set (&role->life->pen, ORR_BAKE_VISIBLE, self->now, FALSE);
      finish_life (role);
      role->node = ORR_NONE;
    }
  if (!stance.exists)
    return ORR_NONE;
  if (!role->life)
    begin_life (self, index, parent, &stance);
  else if (moves_by_itself (self, actor))
    move (self, role->life, self->now, find_local_pose (self, &stance));
  role->life->reach = MAX (measure_reach (stance.body), 10 * self->bake->tolerance);
  role->life->chain = 0;
  orr_bake_pen_set (&role->life->pen, ORR_BAKE_VISIBLE, self->now, !stance.hidden);
  if (!orr_baker_dress_model (self, &role->life->outfit, index, stance.pose) &&
      orr_actor_is_placed_by_stage (actor))
    finish_life (role);
  return role->node;
}

/* Tells all that carries @actor how far it reaches, and how many of them move. */
static void
weigh_on_carriers (OrrBaker *self, guint32 actor)
{
  double reach = get_life (self, actor)->reach;
  guint chain = 0;

  for (guint32 i = actor; get_life (self, i); i = get_life (self, i)->carrier)
    chain += moves_by_itself (self, orr_stage_get_actor (self->stage, i));
  for (Life *life = get_life (self, actor); life; life = get_life (self, life->carrier))
    {
      life->reach = MAX (life->reach, reach);
      life->chain = MAX (life->chain, chain);
      reach += orr_vec_length (life->pose.position);
    }
}

void
orr_baker_look_at_models (OrrBaker *self)
{
  GArray *watched = self->cast->watched;
  guint n_kept = 0;

  for (guint i = 0; i < watched->len && self->bake->n_nodes <= ORR_BAKE_MAX_NODES; i++)
    {
      guint32 actor = g_array_index (watched, guint32, i);

      look_at (self, actor);
      if (get_life (self, actor) || !orr_actor_is_placed_by_stage (orr_stage_get_actor (self->stage, actor)))
        g_array_index (watched, guint32, n_kept++) = actor;
    }
  g_array_set_size (watched, n_kept);
  for (guint i = 0; i < watched->len; i++)
    if (get_life (self, g_array_index (watched, guint32, i)))
      weigh_on_carriers (self, g_array_index (watched, guint32, i));
  self->work += watched->len;
}
