#include "model/orr-workplace.h"

#define TOP_OF_PART 1.05
#define MOST_LIFT 0.3
#define N_HEIGHTS 12
#define CLOSE 1e-6
#define MOST_STRETCH 0.75 /* of the chain's length; beyond that no wrist points down */
#define LEAST_DOWN 0.3    /* the cosine of the tilt of a tool that cannot be kept level */

/* Degrees from X. Parts then pass in front of the arm, along X. */
#define PICK_BEARING (-135)
#define DROP_BEARING (-45)

typedef struct
{
  const OrrArm *arm;
  OrrVec middle; /* of the circle that the two poses lie on */
  double radius, lift;
} Search;

static double
measure_change (const OrrChain *chain, const double *from, const double *to)
{
  double squares = 0;

  for (guint i = 0; i < chain->n_links; i++)
    squares += pow (to[i] - from[i], 2);
  return squares;
}

/* Takes @values to @goal, and gives those above it in @lifted. */
static gboolean
can_work (const Search *self, OrrChainGoal goal, double *values, double *lifted)
{
  const OrrChain *chain = &self->arm->limb.chain;

  if (orr_chain_solve (chain, values, &goal) > CLOSE ||
      orr_quat_apply (orr_chain_get_tip (chain, values).rotation, (OrrVec){ 0, 0, -1 }).z < LEAST_DOWN)
    return FALSE;
  memcpy (lifted, values, chain->n_links * sizeof *values);
  goal.pose.position.z += self->lift;
  return orr_chain_solve (chain, lifted, &goal) <= CLOSE;
}

/* Of the solutions for each way that the base and the tool may face, the nearest to @ease. */
static gboolean
find_pose (const Search *self, double bearing, const double *ease, OrrTaughtPose *pose, double *above)
{
  const OrrChain *chain = &self->arm->limb.chain;
  OrrVec way = { cos (bearing * ORR_DEGREE), sin (bearing * ORR_DEGREE), 0 };
  OrrVec at = orr_vec_madd (self->middle, way, self->radius);
  double least = INFINITY;

  *pose = (OrrTaughtPose){ { round (at.x * 100) / 100, round (at.y * 100) / 100, at.z }, chain->n_links };
  for (int side = -1; side <= 1; side += 2)
    for (guint half = 0; half < (self->arm->is_level ? 2 : 1); half++)
      {
        OrrQuat down = orr_quat_from_degrees ((OrrVec){ 180, 0, bearing + 180 * half });
        double seed[ORR_CHAIN_MAX_JOINTS], values[ORR_CHAIN_MAX_JOINTS], lifted[ORR_CHAIN_MAX_JOINTS];

        memcpy (seed, ease, sizeof seed);
        if (chain->links[0].joint.kind == ORR_JOINT_REVOLUTE &&
            fabs (orr_quat_apply (chain->links[0].before.rotation, chain->links[0].joint.axis).z) >
                LEAST_DOWN)
          seed[0] = side * bearing;
        memcpy (values, seed, sizeof seed);
        if (!can_work (self, (OrrChainGoal){ { pose->at, down }, self->arm->is_level }, values, lifted) ||
            measure_change (chain, seed, values) >= least)
          continue;
        least = measure_change (chain, seed, values);
        memcpy (pose->joints, values, chain->n_links * sizeof *values);
        memcpy (above, lifted, chain->n_links * sizeof *lifted);
      }
  return isfinite (least);
}

static gboolean
find_both (OrrWorkplace *self, const Search *search)
{
  const OrrJointChain *limb = &search->arm->limb;
  double ease[ORR_CHAIN_MAX_JOINTS] = { 0 }, above[ORR_CHAIN_MAX_JOINTS];

  for (guint i = 0; i < limb->chain.n_links; i++)
    {
      const OrrJoint *joint = &limb->chain.links[i].joint;

      ease[i] = isfinite (joint->low) ? (joint->low + joint->high) / 2 : limb->values[i];
    }
  if (!find_pose (search, PICK_BEARING, ease, &self->pick, self->start) ||
      !find_pose (search, DROP_BEARING, self->pick.joints, &self->drop, above))
    return FALSE;
  self->pick.at.z = self->drop.at.z = TOP_OF_PART;
  return TRUE;
}

gboolean
orr_workplace_find (OrrWorkplace *self, const OrrArm *arm)
{
  static const double shares[] = { 0.55, 0.45, 0.35 };
  const OrrChain *chain = &arm->limb.chain;
  double length = orr_chain_get_length (chain);
  OrrVec base = orr_pose_apply (chain->links[0].before, chain->links[0].joint.pivot);
  Search search = { arm, base, .lift = fmin (MOST_LIFT, round (length * 20) / 100) };

  /* An arm that stands higher has its work lower down. */
  for (guint step = 0; step <= N_HEIGHTS; step++)
    for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
      {
        *self = (OrrWorkplace){ round ((TOP_OF_PART + MOST_STRETCH * length) * step / N_HEIGHTS * 100) / 100,
                                round (length * 20) / 100, search.lift };
        search.middle.z = TOP_OF_PART - self->pedestal;
        search.radius = shares[i] * length;
        if (hypot (search.radius, search.middle.z + search.lift - base.z) < MOST_STRETCH * length &&
            find_both (self, &search))
          return TRUE;
      }
  *self = (OrrWorkplace){ .pick = { orr_chain_get_tip (chain, arm->limb.values).position, chain->n_links } };
  memcpy (self->start, arm->limb.values, chain->n_links * sizeof *self->start);
  memcpy (self->pick.joints, self->start, sizeof self->start);
  self->pedestal = fmax (TOP_OF_PART - self->pick.at.z, 0);
  self->girth = length / 5;
  self->pick.at.z += self->pedestal;
  self->drop = self->pick;
  return FALSE;
}
