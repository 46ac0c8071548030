#include "model/orr-chain.h"

/* Damped least squares. Joints are scaled so that one unit of each moves the tip by about the chain's length.
 */

#define N_ROWS 6
#define MAX_ROUNDS 200
#define MAX_STRIDE 0.25 /* in those units; longer ones could leap to another solution */
#define EXACT 1e-10     /* of the chain's length */
#define CLOSE 1e-6      /* likewise */
#define NUDGE 0.05
#define N_STARTS 24

typedef struct
{
  const OrrChain *chain;
  const OrrChainGoal *goal;
  guint n_rows;
  double length;
} Problem;

/* What is left to do at some values, and how each joint would change that, as shares of the chain's length.
 */
typedef struct
{
  double values[ORR_CHAIN_MAX_JOINTS];
  double miss[N_ROWS];
  double distance;
  double effects[ORR_CHAIN_MAX_JOINTS][N_ROWS];
} Trial;

void
orr_chain_init (OrrChain *self)
{
  self->n_links = 0;
  self->end = ORR_POSE_IDENTITY;
}

void
orr_chain_add_pose (OrrChain *self, OrrPose pose)
{
  self->end = orr_pose_compose (self->end, pose);
}

gboolean
orr_chain_add_joint (OrrChain *self, const OrrJoint *joint)
{
  if (self->n_links == ORR_CHAIN_MAX_JOINTS)
    return FALSE;
  self->links[self->n_links++] = (OrrChainLink){ self->end, *joint };
  self->end = ORR_POSE_IDENTITY;
  return TRUE;
}

/* @frames gets the frame of each joint. */
static OrrPose
walk (const OrrChain *self, const double *values, OrrPose *frames)
{
  OrrPose pose = ORR_POSE_IDENTITY;

  for (guint i = 0; i < self->n_links; i++)
    {
      frames[i] = orr_pose_compose (pose, self->links[i].before);
      pose = orr_pose_compose (frames[i], orr_joint_get_pose (&self->links[i].joint, values[i]));
    }
  return orr_pose_compose (pose, self->end);
}

OrrPose
orr_chain_get_tip (const OrrChain *self, const double *values)
{
  OrrPose frames[ORR_CHAIN_MAX_JOINTS];

  return walk (self, values, frames);
}

double
orr_chain_get_length (const OrrChain *self)
{
  double length = 0;

  for (guint i = 0; i < self->n_links; i++)
    {
      OrrVec next = i + 1 < self->n_links
                        ? orr_pose_apply (self->links[i + 1].before, self->links[i + 1].joint.pivot)
                        : self->end.position;

      length += orr_vec_length (orr_vec_sub (next, self->links[i].joint.pivot));
    }
  return length > 1e-9 ? length : 1;
}

static Problem
make_problem (const OrrChain *chain, const OrrChainGoal *goal)
{
  return (Problem){ chain, goal, goal->is_level ? 6 : 3, orr_chain_get_length (chain) };
}

static double
get_unit (const Problem *self, guint link)
{
  return self->chain->links[link].joint.kind == ORR_JOINT_REVOLUTE ? 1 / ORR_DEGREE : self->length;
}

static void
store_rows (double *rows, OrrVec shift, OrrVec turn)
{
  memcpy (rows, (double[]){ shift.x, shift.y, shift.z, turn.x, turn.y, turn.z }, N_ROWS * sizeof *rows);
}

static void
evaluate (const Problem *self, Trial *trial)
{
  OrrPose frames[ORR_CHAIN_MAX_JOINTS], tip = walk (self->chain, trial->values, frames);
  OrrQuat turn = orr_quat_multiply (self->goal->pose.rotation, orr_quat_conjugate (tip.rotation));
  double squares = 0;

  store_rows (trial->miss,
              orr_vec_scale (orr_vec_sub (self->goal->pose.position, tip.position), 1 / self->length),
              orr_vec_scale ((OrrVec){ turn.x, turn.y, turn.z }, turn.w < 0 ? -1 : 1));
  for (guint row = 0; row < self->n_rows; row++)
    squares += trial->miss[row] * trial->miss[row];
  trial->distance = sqrt (squares);
  for (guint i = 0; i < self->chain->n_links; i++)
    {
      const OrrJoint *joint = &self->chain->links[i].joint;
      OrrVec axis = orr_quat_apply (frames[i].rotation, joint->axis);
      OrrVec lever = orr_vec_sub (tip.position, orr_pose_apply (frames[i], joint->pivot));

      if (joint->kind == ORR_JOINT_PRISMATIC)
        store_rows (trial->effects[i], axis, (OrrVec){ 0 });
      else
        store_rows (trial->effects[i], orr_vec_scale (orr_vec_cross (axis, lever), 1 / self->length),
                    orr_vec_scale (axis, 0.5));
    }
}

/* Gaussian elimination, which needs no pivoting for a positive definite matrix. Its last column becomes the
 * solution. */
static void
eliminate (double matrix[N_ROWS][N_ROWS + 1], guint n)
{
  for (guint pivot = 0; pivot < n; pivot++)
    for (guint row = 0; row < n; row++)
      {
        double factor = matrix[row][pivot] / matrix[pivot][pivot];

        for (guint column = pivot; row != pivot && column <= n; column++)
          matrix[row][column] -= factor * matrix[pivot][column];
      }
  for (guint row = 0; row < n; row++)
    matrix[row][n] /= matrix[row][row];
}

/* @held has a bit for each joint that is to stay. */
static void
find_strides (const Problem *self, const Trial *at, double damping, guint held, double *strides)
{
  double matrix[N_ROWS][N_ROWS + 1] = { 0 };
  guint n = self->n_rows;

  for (guint row = 0; row < n; row++)
    {
      matrix[row][row] = damping;
      matrix[row][n] = at->miss[row];
      for (guint i = 0; i < self->chain->n_links; i++)
        for (guint column = 0; column < n && !(held >> i & 1); column++)
          matrix[row][column] += at->effects[i][row] * at->effects[i][column];
    }
  eliminate (matrix, n);
  for (guint i = 0; i < self->chain->n_links; i++)
    {
      strides[i] = 0;
      for (guint row = 0; row < n && !(held >> i & 1); row++)
        strides[i] += at->effects[i][row] * matrix[row][n];
    }
}

/* The joints that would go further into a limit. */
static guint
find_blocked (const Problem *self, const Trial *at, const double *strides)
{
  guint blocked = 0;

  for (guint i = 0; i < self->chain->n_links; i++)
    {
      const OrrJoint *joint = &self->chain->links[i].joint;

      if ((strides[i] < 0 && at->values[i] <= joint->low) || (strides[i] > 0 && at->values[i] >= joint->high))
        blocked |= 1u << i;
    }
  return blocked;
}

static void
set_value (const Problem *self, Trial *trial, guint link, double value)
{
  const OrrJoint *joint = &self->chain->links[link].joint;

  trial->values[link] = CLAMP (value, joint->low, joint->high);
}

static void
stride (const Problem *self, const Trial *at, double damping, Trial *next)
{
  double strides[ORR_CHAIN_MAX_JOINTS] = { 0 }, longest = MAX_STRIDE;
  guint held = 0, blocked;

  do
    {
      find_strides (self, at, damping, held, strides);
      held |= blocked = find_blocked (self, at, strides);
    }
  while (blocked != 0);
  for (guint i = 0; i < self->chain->n_links; i++)
    if (self->chain->links[i].joint.kind == ORR_JOINT_REVOLUTE)
      longest = MAX (longest, fabs (strides[i]));
  for (guint i = 0; i < self->chain->n_links; i++)
    set_value (self, next, i, at->values[i] + strides[i] * get_unit (self, i) * MAX_STRIDE / longest);
  evaluate (self, next);
}

static void
descend (const Problem *self, Trial *best)
{
  double damping = 1e-6;
  Trial next = { 0 };

  evaluate (self, best);
  for (guint round = 0; round < MAX_ROUNDS && best->distance > EXACT && damping < 1e4; round++)
    {
      stride (self, best, damping, &next);
      if (next.distance < best->distance * (1 - 1e-9))
        {
          *best = next;
          damping = MAX (damping / 10, 1e-12);
        }
      else
        damping *= 10;
    }
}

/* Takes @trial in place of @best if it leads somewhere clearly better. */
static void
try_from (const Problem *self, Trial *trial, Trial *best)
{
  descend (self, trial);
  if (trial->distance < best->distance * 0.99)
    *best = *trial;
}

/* A straight limb has no slope along itself, so it is bent a little: one way, the other, and then joint by
 * joint. */
static void
solve_near (const Problem *self, const double *values, Trial *best)
{
  guint n = self->chain->n_links;

  for (guint i = 0; i < n; i++)
    set_value (self, best, i, values[i]);
  descend (self, best);
  for (guint way = 0; way < 2 * (n + 1) && best->distance > CLOSE; way++)
    {
      Trial bent = { 0 };

      for (guint i = 0; i < n; i++)
        set_value (self, &bent, i,
                   values[i] +
                       (way < 2 || way / 2 == i + 1) * (way % 2 ? -NUDGE : NUDGE) * get_unit (self, i));
      try_from (self, &bent, best);
    }
}

static double
finish (const Problem *self, const Trial *best, double *values)
{
  memcpy (values, best->values, self->chain->n_links * sizeof *values);
  return best->distance * self->length;
}

double
orr_chain_measure (const OrrChain *self, const double *values, const OrrChainGoal *goal)
{
  Problem problem = make_problem (self, goal);
  Trial trial;

  memcpy (trial.values, values, self->n_links * sizeof *values);
  evaluate (&problem, &trial);
  return trial.distance * problem.length;
}

double
orr_chain_solve (const OrrChain *self, double *values, const OrrChainGoal *goal)
{
  Problem problem = make_problem (self, goal);
  Trial best;

  solve_near (&problem, values, &best);
  return finish (&problem, &best, values);
}

double
orr_chain_solve_anywhere (const OrrChain *self, double *values, const OrrChainGoal *goal)
{
  static const double primes[ORR_CHAIN_MAX_JOINTS] = { 2,  3,  5,  7,  11, 13, 17, 19,
                                                       23, 29, 31, 37, 41, 43, 47, 53 };
  Problem problem = make_problem (self, goal);
  Trial best, trial;

  solve_near (&problem, values, &best);
  for (guint start = 1; start <= N_STARTS && best.distance > CLOSE; start++)
    {
      /* Multiples of the roots of primes spread evenly over the joints' ranges. */
      for (guint i = 0; i < self->n_links; i++)
        {
          const OrrJoint *joint = &self->links[i].joint;
          double reach = G_PI * get_unit (&problem, i), share = fmod (start * sqrt (primes[i]), 1);

          trial.values[i] = isfinite (joint->low) ? joint->low + share * (joint->high - joint->low)
                                                  : values[i] + (2 * share - 1) * reach;
        }
      try_from (&problem, &trial, &best);
    }
  return finish (&problem, &best, values);
}
