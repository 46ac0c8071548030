#include "scene/orr-footing.h"

#include "model/orr-land.h"
#include "scene/orr-arrange.h"
#include "scene/orr-frame-private.h"

#include <glib/gi18n-lib.h>

#define SKY 1e6
#define TOUCHING 2e-3

/* How far towards its corners a model feels for support. Not all the way, or a neighbour would hold it up. */
#define REACH 0.45

typedef struct
{
  GHashTable *moving; /* of OrrNode, or NULL */
  OrrVec origin;
} Sounding;

/* A city's land counts as terrain. */
static OrrShape
get_shape (const OrrActor *actor)
{
  if (orr_node_is_land (actor->node))
    return ORR_SHAPE_TERRAIN;
  return actor->node->type == &orr_model_type ? (OrrShape) orr_node_get (actor->source, "shape")->integer
                                              : ORR_SHAPE_AUTOMATIC;
}

gboolean
orr_footing_is_scenery (const OrrFrame *frame, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);

  return !actor->cells && orr_actor_get_look (actor, orr_frame_get_state (frame, index))->is_scenery;
}

static gboolean
is_ground (const OrrActor *actor, gconstpointer unused)
{
  return actor->is_platform ||
         (orr_shape_is_scenery (get_shape (actor)) && get_shape (actor) != ORR_SHAPE_BACKDROP);
}

OrrVec
orr_footing_find_ground (const OrrFrame *frame, OrrRay ray, OrrVec floor)
{
  OrrHit hit = orr_frame_cast_among (frame, ray, is_ground, NULL);

  return hit.actor != ORR_NONE ? hit.point : floor;
}

static GHashTable *
make_set (const GPtrArray *models)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < models->len; i++)
    g_hash_table_add (set, models->pdata[i]);
  return set;
}

static gboolean
stays (const OrrActor *actor, const Sounding *sounding)
{
  for (const OrrNode *node = actor->node; node && sounding->moving; node = node->parent)
    if (g_hash_table_contains (sounding->moving, node))
      return FALSE;
  return TRUE;
}

static gboolean
is_terrain (const OrrActor *actor, gconstpointer sounding)
{
  return get_shape (actor) == ORR_SHAPE_TERRAIN && stays (actor, sounding);
}

/* A solid that the sounding starts within is no support: a model in a glass case drops to the floor. */
static gboolean
is_support (const OrrActor *actor, gconstpointer data)
{
  const Sounding *sounding = data;
  OrrVec at = orr_pose_apply (orr_pose_invert (actor->pose), sounding->origin);
  OrrBox body = actor->body;
  gboolean is_within = at.x >= body.min.x && at.x <= body.max.x && at.y >= body.min.y && at.y <= body.max.y &&
                       at.z >= body.min.z && at.z <= body.max.z;

  return get_shape (actor) != ORR_SHAPE_TERRAIN && (!is_within || get_shape (actor) == ORR_SHAPE_MESH) &&
         stays (actor, sounding);
}

/* The height of the first thing below @origin, or NAN. */
static double
sound (const OrrFrame *frame, OrrVec origin, OrrActorFilter filter, GHashTable *moving)
{
  OrrHit hit =
      orr_frame_cast_among (frame, (OrrRay){ origin, { 0, 0, -1 } }, filter, &(Sounding){ moving, origin });

  return hit.actor != ORR_NONE ? hit.point.z : NAN;
}

static double
sound_terrain (const OrrFrame *frame, OrrVec point, GHashTable *moving, double otherwise)
{
  /* Most scenes have no mesh from a file, and so no terrain. */
  double height = frame->stage->meshes->len > ORR_N_PRIMITIVES
                      ? sound (frame, (OrrVec){ point.x, point.y, SKY }, is_terrain, moving)
                      : NAN;

  return isnan (height) ? otherwise : height;
}

double
orr_footing_measure_terrain (const OrrFrame *frame, OrrVec point)
{
  return sound_terrain (frame, point, NULL, NAN);
}

double *
orr_footing_find_rises (const OrrFrame *frame, const GPtrArray *models, const OrrVec *feet, OrrVec shift)
{
  g_autoptr (GHashTable) moving = make_set (models);
  double *rises = g_new0 (double, models->len);

  for (guint i = 0; i < models->len; i++)
    {
      guint32 actor = orr_stage_find_actor (frame->stage, models->pdata[i]);
      double before = sound_terrain (frame, feet[i], moving, 0);

      if (fabs (feet[i].z - before) < TOUCHING && !orr_footing_is_scenery (frame, actor))
        rises[i] = sound_terrain (frame, orr_vec_add (feet[i], shift), moving, 0) - before;
    }
  return rises;
}

static double
find_rest (const OrrFrame *frame, const OrrNode *model, OrrBox box, GHashTable *moving)
{
  static const OrrVec feelers[] = { { 0, 0 }, { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
  const OrrNode *holder = model->parent;
  OrrVec middle = orr_box_get_center (box);
  OrrVec reach = orr_vec_scale (orr_box_get_size (box), REACH);
  double rest;

  while (orr_node_is_model (holder) && !orr_placement_is_platform (holder))
    holder = holder->parent;
  rest =
      holder->parent ? orr_placement_get_frame (holder).position.z : sound_terrain (frame, middle, moving, 0);
  for (guint i = 0; i < G_N_ELEMENTS (feelers); i++)
    rest = fmax (
        rest, sound (frame, orr_vec_add (middle, (OrrVec){ feelers[i].x * reach.x, feelers[i].y * reach.y }),
                     is_support, moving));
  return rest;
}

void
orr_footing_drop (OrrDocument *document, const OrrFrame *frame, const GPtrArray *models)
{
  g_autoptr (GHashTable) moving = make_set (models);
  g_autofree double *rises = g_new0 (double, models->len);

  for (guint i = 0; i < models->len; i++)
    {
      OrrBox box = orr_arrange_measure (frame->stage, models->pdata[i]);

      rises[i] = find_rest (frame, models->pdata[i], box, moving) - box.min.z;
    }
  orr_document_begin (document, _("Drop to the Floor"), ORR_ORIGIN_USER);
  for (guint i = 0; i < models->len; i++)
    orr_transform_shift (document, models->pdata[i], (OrrVec){ 0, 0, rises[i] });
  orr_document_commit (document);
}
