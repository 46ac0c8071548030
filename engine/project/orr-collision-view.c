#include "project/orr-collision-view.h"

#include "collide/orr-proximity.h"
#include "scene/orr-shapes.h"

#define N_HEADINGS 16

typedef struct
{
  const OrrFrame *frame;
  const guint32 *actors;
  OrrVec point, normal;
  double reach; /* of what should be in view */
  OrrVec middles[2];
  guint smaller;
} Subject;

static guint32
find_actor (const OrrStage *stage, OrrId key)
{
  const OrrNode *node = stage->roster ? NULL : orr_document_lookup (stage->in.document, key);

  return stage->roster ? orr_roster_find_key (stage->roster, key)
         : node        ? orr_stage_find_actor (stage, node)
                       : ORR_NONE;
}

gboolean
orr_collision_find_actors (const OrrCollision *self, const OrrStage *stage, guint32 actors[2])
{
  for (guint i = 0; i < 2; i++)
    actors[i] = find_actor (stage, self->keys[i]);
  return actors[0] != ORR_NONE && actors[1] != ORR_NONE;
}

/* All of the smaller one, and enough of a much larger one to tell what it is. */
static gboolean
find_subject (Subject *self)
{
  OrrSolid solids[2];
  OrrProximity nearest;
  double sizes[2];

  for (guint i = 0; i < 2; i++)
    {
      if (!orr_frame_get_collider_solid (self->frame, self->actors[i], NULL, &solids[i]))
        return FALSE;
      sizes[i] = orr_vec_length (solids[i].body.scale);
      self->middles[i] = solids[i].body.pose.position;
    }
  if (!orr_solid_measure (&solids[0], &solids[1], INFINITY, &nearest))
    return FALSE;
  self->point = orr_proximity_get_point (&nearest);
  self->normal = nearest.normal;
  self->smaller = sizes[1] < sizes[0];
  self->reach = MIN (MAX (sizes[0], sizes[1]), 3 * MIN (sizes[0], sizes[1])) + nearest.distance;
  return TRUE;
}

/* From 0 to 1. The two themselves hide a point only by as much as it lies deep in them. */
static double
measure_sight (const Subject *self, OrrVec eye, OrrVec point)
{
  OrrVec along = orr_vec_sub (point, eye);
  OrrHit hit = orr_frame_cast (self->frame, (OrrRay){ eye, orr_vec_normalize (along) });
  double depth = orr_vec_length (along) - orr_vec_length (orr_vec_sub (hit.point, eye));

  if (hit.actor == ORR_NONE || depth <= 0)
    return 1;
  return (hit.actor == self->actors[0] || hit.actor == self->actors[1] ? 1 : 0.3) /
         (1 + 4 * depth / self->reach);
}

/* Whether one of the two is seen just beside the contact, as it is not from behind a thin wall. */
static gboolean
shows_side (const Subject *self, OrrVec eye, guint side)
{
  OrrVec inward = orr_vec_sub (self->middles[side], self->point);
  OrrVec aim =
      orr_vec_madd (self->point, orr_vec_normalize (inward), MIN (orr_vec_length (inward), self->reach / 4));

  return orr_frame_cast (self->frame, (OrrRay){ eye, orr_vec_normalize (orr_vec_sub (aim, eye)) }).actor ==
         self->actors[side];
}

/* A contact shows best from across its normal, with one body on each side. */
static double
judge (const Subject *self, const OrrCamera *camera, OrrVec preferred)
{
  OrrView view = orr_camera_get_view (camera, 1, 1);
  double sight = 2 * measure_sight (self, view.eye, self->point);

  for (int i = 0; i < 4; i++)
    sight += measure_sight (self, view.eye,
                            orr_vec_madd (self->point, i < 2 ? view.right : view.up,
                                          (i % 2 ? 0.1 : -0.1) * self->reach)) /
             2;
  sight +=
      2.5 * shows_side (self, view.eye, self->smaller) + 0.5 * shows_side (self, view.eye, !self->smaller);
  return sight - 1.5 * MAX (fabs (orr_vec_dot (view.forward, self->normal)) - 0.35, 0) +
         0.15 * orr_vec_dot (view.forward, preferred) - 0.008 * fabs (camera->pitch - 25);
}

OrrCamera
orr_collision_aim_camera (const OrrFrame *frame, const guint32 actors[2], OrrCamera camera)
{
  static const double pitches[] = { 25, 8, 50, 75, -20 };
  Subject subject = { frame, actors };
  OrrVec preferred = orr_camera_get_view (&camera, 1, 1).forward;
  OrrCamera tried = { .field = camera.field };
  double heading = camera.heading, best = -INFINITY;

  if (!find_subject (&subject))
    return camera;
  tried.target = subject.point;
  tried.distance = MAX (subject.reach / tan (orr_camera_get_field (&tried) / 2), 0.05);
  for (guint i = 0; i < G_N_ELEMENTS (pitches) * N_HEADINGS; i++)
    {
      double merit;

      tried.pitch = pitches[i / N_HEADINGS];
      tried.heading = remainder (heading + 360.0 * (i % N_HEADINGS) / N_HEADINGS, 360);
      if ((merit = judge (&subject, &tried, preferred)) > best)
        {
          best = merit;
          camera = tried;
        }
    }
  return camera;
}
