#include "scene/orr-lookout.h"

#include "base/orr-array.h"
#include "collide/orr-broad-phase.h"
#include "collide/orr-strike.h"
#include "scene/orr-cull.h"
#include "scene/orr-drawing.h"
#include "scene/orr-stance.h"

#define FEW 256 /* colliders are quicker to go through than to search for */

/* What is traced of the touches in view: so many of them, with so many pairs of triangles in all. */
#define MOST_TRACED 32
#define MOST_PAIRS 4096

/* What is remembered of a shape that was in view, or near it. */
typedef struct
{
  guint32 actor;
  OrrSolid solid; /* whose tree it holds */
  OrrBox box;
  OrrColliderRules rules;
  guint64 look, move; /* in which it was last wanted, and last found changed */
  guint64 serial;     /* of the colliders when it was last read */
  guint32 update;     /* of the actor then */
  gboolean is_in_view;
  OrrEncounterKind kind; /* its gravest */
} Post;

/* Two shapes whose boxes overlap. */
typedef struct
{
  OrrEncounter encounter;
  OrrPairing pairing;
  gboolean meets, is_flush;
  Post *posts[2];
} Couple;

typedef struct _OrrWatch
{
  OrrBroadPhase *broad_phase;
  GPtrArray *by_actor; /* Post, or NULL */
  GPtrArray *posts, *couples;
  OrrItemSet *items;
  OrrCatch found;
  guint64 look; /* counts them */

  /* Of the last look. */
  const OrrFrame *frame;
  OrrNursery *nursery;
  guint64 version, serial;
  OrrFrustum frustum;
  gboolean is_partial;
} Watch;

static void
post_free (gpointer data)
{
  Post *self = data;

  if (self->solid.body.tree)
    orr_dop_tree_unref ((OrrDopTree *) self->solid.body.tree);
  g_free (self);
}

static void
couple_free (gpointer data)
{
  orr_encounter_forget_trace (&((Couple *) data)->encounter);
  g_free (data);
}

OrrLookout *
orr_lookout_new (void)
{
  OrrLookout *self = g_new (OrrLookout, 1);

  *self = (OrrLookout){ g_ptr_array_new (), orr_array_new (sizeof (OrrSensing), NULL), 0, g_new (Watch, 1) };
  *self->watch =
      (Watch){ orr_broad_phase_new (), g_ptr_array_new (), g_ptr_array_new_with_free_func (post_free),
               g_ptr_array_new_with_free_func (couple_free), orr_item_set_new () };
  return self;
}

void
orr_lookout_free (OrrLookout *self)
{
  Watch *watch = self->watch;

  orr_broad_phase_free (watch->broad_phase);
  g_ptr_array_unref (watch->by_actor);
  g_ptr_array_unref (watch->posts);
  g_ptr_array_unref (watch->couples);
  orr_item_set_free (watch->items);
  orr_catch_clear (&watch->found);
  g_free (watch);
  g_ptr_array_unref (self->encounters);
  g_array_unref (self->sensors);
  g_free (self);
}

static gboolean
is_same_solid (const OrrSolid *a, const OrrSolid *b)
{
  OrrQuat p = a->body.pose.rotation, q = b->body.pose.rotation;

  return a->body.tree == b->body.tree && a->primitive == b->primitive &&
         orr_vec_equal (a->body.scale, b->body.scale) &&
         orr_vec_equal (a->body.pose.position, b->body.pose.position) && p.x == q.x && p.y == q.y &&
         p.z == q.z && p.w == q.w;
}

static gboolean
is_same_rules (const OrrColliderRules *a, const OrrColliderRules *b)
{
  return a->kind == b->kind && a->groups == b->groups && a->mask == b->mask && a->clearance == b->clearance;
}

static void
move_post (Watch *self, Post *post, const OrrSolid *solid, const OrrColliderRules *rules)
{
  if (solid->body.tree)
    orr_dop_tree_ref ((OrrDopTree *) solid->body.tree);
  if (post->solid.body.tree)
    orr_dop_tree_unref ((OrrDopTree *) post->solid.body.tree);
  post->solid = *solid;
  post->box = orr_solid_get_box (solid);
  post->rules = *rules;
  post->move = self->look;
  orr_broad_phase_set (self->broad_phase, post->actor,
                       orr_box_pad (post->box, rules->clearance + ORR_TOUCH_TOLERANCE), rules->groups,
                       rules->mask);
}

/* Brings what is known of a shape up to date. NULL if it has no solid. */
static Post *
read_post (Watch *self, guint32 index)
{
  const OrrStage *stage = self->frame->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  const OrrColliderRules *rules = orr_stage_get_collider_rules (stage, index);
  Post *post = self->by_actor->pdata[index];
  OrrSolid solid;

  if (post && post->serial == self->serial && post->update == actor->update &&
      orr_actor_is_placed_by_stage (actor) && actor->looks->len == 1)
    return post;
  if (!rules || !orr_frame_get_collider_solid (self->frame, index, self->nursery, &solid))
    {
      self->is_partial |= rules && orr_nursery_is_busy (self->nursery);
      return NULL;
    }
  if (!post)
    {
      g_ptr_array_add (self->posts, post = self->by_actor->pdata[index] = g_new0 (Post, 1));
      post->actor = index;
    }
  if (!post->move || !is_same_solid (&post->solid, &solid) || !is_same_rules (&post->rules, rules))
    move_post (self, post, &solid, rules);
  post->serial = self->serial;
  post->update = actor->update;
  return post;
}

/* Returns the room in which something that is out of view could meet it. */
static OrrBox
visit (Watch *self, guint32 actor)
{
  Post *post = self->by_actor->pdata[actor];
  OrrBox room;

  if ((post && post->look == self->look) || !(post = read_post (self, actor)))
    return ORR_BOX_EMPTY;
  post->look = self->look;
  post->kind = ORR_N_ENCOUNTER_KINDS;
  post->is_in_view = orr_frustum_test_box (&self->frustum, post->box, NULL) != ORR_DISJOINT;
  room = orr_box_pad (post->box, self->frame->stage->colliders->most_clearance + ORR_TOUCH_TOLERANCE);
  return post->is_in_view && orr_frustum_test_box (&self->frustum, room, NULL) != ORR_CONTAINED
             ? room
             : ORR_BOX_EMPTY;
}

static OrrBox
visit_listed (Watch *self, const GArray *actors)
{
  OrrBox room = ORR_BOX_EMPTY;

  for (guint i = 0; i < actors->len; i++)
    room = orr_box_unite (room, visit (self, g_array_index (actors, guint32, i)));
  return room;
}

static OrrBox
visit_within (Watch *self, const OrrFrustum *frustum)
{
  OrrBox room = ORR_BOX_EMPTY;

  orr_frame_cull (self->frame, ORR_DRAWN_ACTOR, frustum, ORR_CULL_AUTOMATIC, &self->found, self->items);
  for (guint32 actor; (actor = orr_item_set_take (self->items)) != ORR_NONE;)
    room = orr_box_unite (room, visit (self, actor));
  return room;
}

/* The shapes in view, and then those that could meet one of them. */
static void
gather (Watch *self, const OrrStageColliders *colliders)
{
  OrrFrustum around;
  OrrBox room;

  if (colliders->actors->len > 0 && self->by_actor->len < self->frame->stage->actors->len)
    g_ptr_array_set_size (self->by_actor, (int) self->frame->stage->actors->len);
  if (self->frustum.n_planes == 0 || colliders->actors->len <= FEW)
    {
      visit_listed (self, colliders->actors);
      return;
    }
  room = visit_listed (self, colliders->unseen);
  room = orr_box_unite (room, visit_within (self, &self->frustum));
  if (orr_box_is_empty (room))
    return;
  around = orr_frustum_from_box (room);
  visit_within (self, &around);
}

static gboolean
stands (const Watch *self, const Post *post)
{
  return post->look == self->look && post->move != self->look;
}

static void
drop_stale (Watch *self)
{
  for (guint i = self->couples->len; i-- > 0;)
    {
      const Couple *couple = self->couples->pdata[i];

      if (!stands (self, couple->posts[0]) || !stands (self, couple->posts[1]))
        g_ptr_array_remove_index_fast (self->couples, i);
    }
  for (guint i = self->posts->len; i-- > 0;)
    {
      const Post *post = self->posts->pdata[i];

      if (post->look == self->look)
        continue;
      orr_broad_phase_remove (self->broad_phase, post->actor);
      self->by_actor->pdata[post->actor] = NULL;
      g_ptr_array_remove_index_fast (self->posts, i);
    }
}

/* A sensor comes first. */
static void
add_new_couples (Watch *self)
{
  guint n_pairs;
  const OrrBoxPair *pairs = orr_broad_phase_take_pairs (self->broad_phase, &n_pairs);

  for (guint i = 0; i < n_pairs; i++)
    {
      Couple *couple = g_new0 (Couple, 1);
      Post *second = self->by_actor->pdata[pairs[i].second];
      guint side = second->rules.kind != ORR_COLLIDER_SOLID;

      couple->posts[side] = self->by_actor->pdata[pairs[i].first];
      couple->posts[!side] = second;
      g_ptr_array_add (self->couples, couple);
    }
}

static void
test_couple (Couple *self)
{
  const Post *a = self->posts[0], *b = self->posts[1];
  double clearance = self->pairing == ORR_PAIR_ALARM ? MAX (a->rules.clearance, b->rules.clearance) : 0;
  OrrEncounterKind kind = self->pairing == ORR_PAIR_FELT ? ORR_ENCOUNTER_SENSED : ORR_ENCOUNTER_TOUCH;
  OrrProximity found = { 0 };

  self->meets = orr_solid_touch (&a->solid, &b->solid, 0, &found);
  self->is_flush = self->meets && kind == ORR_ENCOUNTER_TOUCH && !orr_solid_overlaps (&a->solid, &b->solid);
  if (!self->meets && clearance > 0)
    {
      kind = ORR_ENCOUNTER_NEAR;
      self->meets = orr_solid_measure (&a->solid, &b->solid, clearance, &found);
    }
  orr_encounter_forget_trace (&self->encounter);
  self->encounter = (OrrEncounter){ kind,
                                    { a->actor, b->actor },
                                    { a->solid, b->solid },
                                    { found.points[0], found.points[1] },
                                    kind == ORR_ENCOUNTER_NEAR ? found.distance : 0,
                                    clearance };
}

/* A pair that stands still may yet begin or cease to count, when a run gives one of them another parent. */
static void
judge (OrrLookout *self, Couple *couple)
{
  const OrrFrame *frame = self->watch->frame;
  OrrEncounter *encounter = &couple->encounter;
  OrrPairing pairing = orr_frame_pair (frame, couple->posts[0]->actor, couple->posts[1]->actor);

  if (pairing != couple->pairing && pairing != ORR_PAIR_IGNORED)
    {
      couple->pairing = pairing;
      test_couple (couple);
      self->n_tests++;
    }
  if (pairing == ORR_PAIR_IGNORED || !couple->meets)
    return;

  /* Two that only rest on each other can still be too close. */
  if (couple->is_flush)
    encounter->kind = orr_frame_has_struck (frame, encounter->actors[0], encounter->actors[1])
                          ? ORR_ENCOUNTER_TOUCH
                          : ORR_ENCOUNTER_NEAR;
  if ((encounter->kind == ORR_ENCOUNTER_NEAR && encounter->clearance == 0) ||
      (encounter->kind == ORR_ENCOUNTER_TOUCH &&
       orr_frame_is_letting_go (frame, encounter->actors[0], encounter->actors[1])))
    return;
  g_ptr_array_add (self->encounters, encounter);
  for (guint side = 0; side < (encounter->kind == ORR_ENCOUNTER_SENSED ? 1 : 2); side++)
    couple->posts[side]->kind = MIN (couple->posts[side]->kind, encounter->kind);
}

static int
compare_encounters (gconstpointer first, gconstpointer second)
{
  const OrrEncounter *a = *(OrrEncounter *const *) first, *b = *(OrrEncounter *const *) second;

  if (a->kind != b->kind)
    return ORR_COMPARE (a->kind, b->kind);
  return a->actors[0] != b->actors[0] ? ORR_COMPARE (a->actors[0], b->actors[0])
                                      : ORR_COMPARE (a->actors[1], b->actors[1]);
}

static int
compare_sensors (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrSensing *) a)->actor, ((const OrrSensing *) b)->actor);
}

static void
list_sensors (OrrLookout *self)
{
  for (guint i = 0; i < self->watch->posts->len; i++)
    {
      const Post *post = self->watch->posts->pdata[i];

      if (post->is_in_view && post->rules.kind != ORR_COLLIDER_SOLID &&
          !orr_frame_get_stance (self->watch->frame, post->actor).hidden)
        g_array_append_vals (self->sensors,
                             &(OrrSensing){ post->actor, post->solid, post->rules.kind == ORR_COLLIDER_BEAM,
                                            post->kind == ORR_ENCOUNTER_SENSED },
                             1);
    }
  g_array_sort (self->sensors, compare_sensors);
}

void
orr_lookout_look (OrrLookout *self, const OrrFrame *frame, const OrrFrustum *frustum, OrrNursery *nursery)
{
  const OrrStageColliders *colliders = orr_stage_get_colliders (frame->stage);
  OrrFrustum bounds = frustum ? *frustum : (OrrFrustum){ 0 };
  Watch *watch = self->watch;

  if (watch->version == frame->version && !watch->is_partial && orr_frustum_equal (&bounds, &watch->frustum))
    return;
  watch->look++;
  watch->frame = frame;
  watch->nursery = nursery;
  watch->version = frame->version;
  watch->serial = colliders->serial;
  watch->frustum = bounds;
  watch->is_partial = FALSE;
  gather (watch, colliders);
  drop_stale (watch);
  add_new_couples (watch);
  g_ptr_array_set_size (self->encounters, 0);
  g_array_set_size (self->sensors, 0);
  for (guint i = 0; i < watch->couples->len; i++)
    {
      Couple *couple = watch->couples->pdata[i];

      if (couple->posts[0]->is_in_view || couple->posts[1]->is_in_view)
        judge (self, couple);
    }
  g_ptr_array_sort (self->encounters, compare_encounters);
  list_sensors (self);
}

OrrEncounterKind
orr_lookout_get_kind (const OrrLookout *self, guint32 actor)
{
  const Post *post = actor < self->watch->by_actor->len ? self->watch->by_actor->pdata[actor] : NULL;

  return post ? post->kind : ORR_N_ENCOUNTER_KINDS;
}

/* Whether the room that both of its shapes reach into may be in view. */
static gboolean
is_worth_tracing (const Watch *self, const Couple *couple)
{
  OrrBox a = couple->posts[0]->box, b = couple->posts[1]->box;
  OrrBox shared = { { MAX (a.min.x, b.min.x), MAX (a.min.y, b.min.y), MAX (a.min.z, b.min.z) },
                    { MIN (a.max.x, b.max.x), MIN (a.max.y, b.max.y), MIN (a.max.z, b.max.z) } };

  return couple->encounter.kind == ORR_ENCOUNTER_TOUCH &&
         orr_frustum_test_box (&self->frustum, orr_box_pad (shared, ORR_TOUCH_TOLERANCE), NULL) !=
             ORR_DISJOINT;
}

void
orr_lookout_trace (OrrLookout *self)
{
  Couple *chosen[MOST_TRACED];
  guint count = 0;

  for (guint i = 0; i < self->encounters->len; i++)
    {
      Couple *couple = self->encounters->pdata[i]; /* which starts with its encounter */

      if (count < MOST_TRACED && is_worth_tracing (self->watch, couple))
        chosen[count++] = couple;
      else
        orr_encounter_forget_trace (&couple->encounter);
    }
  for (guint i = 0; i < count; i++)
    orr_encounter_trace (&chosen[i]->encounter, self->watch->frame->stage,
                         MOST_PAIRS >> g_bit_storage (count) << 1);
}
