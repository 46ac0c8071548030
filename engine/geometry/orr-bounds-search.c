#include "geometry/orr-bounds-private.h"

/* Keeps a radius above the true one when it is rounded to a float. */
#define ROUNDING (1 + 0x1p-22)

static OrrBox
get_finite_box (const Pack *pack, guint lane)
{
  OrrSlimBox box = orr_lanes_get (&pack->lanes, lane);

  return (OrrBox){ { box.min[0], box.min[1], box.min[2] }, { box.max[0], box.max[1], box.max[2] } };
}

/* Of the sphere about @center that holds the spheres of @lanes. */
static float
enclose (const OrrBounds *self, guint32 index, guint lanes, OrrVec center)
{
  const Pack *pack = &self->packs[index];
  double radius = -1;

  ORR_FOR_LANES (lane, lanes & pack->used)
    if (self->radii[index][lane] >= 0)
      {
        OrrVec offset = orr_vec_sub (orr_box_get_center (get_finite_box (pack, lane)), center);
        double reach = orr_vec_length (offset) + self->radii[index][lane];

        radius = MAX (radius, reach);
      }
  return (float) (radius * ROUNDING);
}

static void
fit_spheres (OrrBounds *self, guint32 index)
{
  Pack *pack = &self->packs[index];
  float *radii = self->radii[index];

  if (pack->has_radii)
    return;
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    {
      OrrBox box = get_finite_box (pack, lane);

      if (pack->inner >> lane & 1)
        {
          fit_spheres (self, pack->refs[lane]);
          radii[lane] = enclose (self, pack->refs[lane], ALL_LANES, orr_box_get_center (box));
        }
      else
        radii[lane] =
            orr_box_is_empty (box) ? -1 : (float) (orr_vec_length (orr_box_get_size (box)) / 2 * ROUNDING);
    }
  if (pack->kind == KIND_HEAD)
    radii[CHILDREN_LANE] =
        enclose (self, index, MEMBER_LANES, orr_box_get_center (get_finite_box (pack, CHILDREN_LANE)));
  pack->has_radii = TRUE;
}

static void
prepare_spheres (OrrBounds *self)
{
  orr_bounds_refit (self);
  if (!self->radii)
    self->radii = g_malloc_n (self->room, sizeof *self->radii);
  fit_spheres (self, TOP);
}

double
orr_bounds_get_radius (OrrBounds *self, guint32 node, OrrBoundRole role)
{
  guint32 seat;

  g_return_val_if_fail (node == ORR_NONE || orr_bounds_has (self, node), -1);

  prepare_spheres (self);
  seat = orr_bounds_find_seat (self, node, role);
  return seat == ORR_NONE ? -1 : self->radii[seat / ORR_N_LANES][seat % ORR_N_LANES];
}

typedef struct
{
  const Pack *packs;
  const guint32 *preorder;
  float (*radii)[ORR_N_LANES]; /* NULL for boxes */
  gboolean tests_groups;
  OrrSieve sieve;
  OrrCatch *found;
} Culler;

static void
report (const Culler *self, guint32 index, guint lane, OrrOverlap verdict)
{
  const Pack *pack = &self->packs[index];
  OrrBox box = orr_slim_box_widen (orr_lanes_get (&pack->lanes, lane));
  OrrBoundRole role = ORR_BOUND_TOTAL;
  guint32 node = pack->refs[lane];

  if (!isfinite (box.min.x))
    return;
  if (pack->kind == KIND_HEAD && lane <= CHILDREN_LANE)
    {
      role = lane == OWN_LANE ? ORR_BOUND_OWN : ORR_BOUND_CHILDREN;
      node = pack->refs[OWN_LANE];
    }
  else if (pack->groups >> lane & 1)
    {
      role = self->packs[pack->head].layout == LAYOUT_OCTREE ? ORR_BOUND_REGION : ORR_BOUND_CHILDREN;
      node = ORR_NONE;
    }
  else if (pack->inner >> lane & 1)
    node = self->packs[node].refs[OWN_LANE];
  if (self->radii)
    box = (OrrBox){ orr_vec_madd (orr_box_get_center (box), (OrrVec){ 1, 1, 1 }, -self->radii[index][lane]),
                    orr_vec_madd (orr_box_get_center (box), (OrrVec){ 1, 1, 1 }, self->radii[index][lane]) };
  self->found->tested (node, role, box, self->radii != NULL, verdict, self->found->data);
}

static void take_lanes (const Culler *self, const Pack *pack, guint lanes);

static inline void
take (const Culler *self, const Pack *pack)
{
  if (pack->count > 0)
    orr_catch_add (self->found, self->preorder + pack->first, pack->count, TRUE);
  else
    take_lanes (self, pack, pack->used);
}

static void
take_lanes (const Culler *self, const Pack *pack, guint lanes)
{
  ORR_FOR_LANES (lane, lanes & ~pack->inner)
    orr_catch_add (self->found, &pack->refs[lane], 1, TRUE);
  ORR_FOR_LANES (lane, lanes & pack->inner)
    take (self, &self->packs[pack->refs[lane]]);
}

/* Algorithm 5 of GK-DEVS, for a node whose BS_T overlaps. BS_G, BS_M and the children's BS_T are tested in
 * one go, and the verdicts on the children count only where that on BS_M leaves them open. */
static void
visit (const Culler *self, guint32 index, guint planes)
{
  const Pack *pack = &self->packs[index];
  guint32 cuts[ORR_N_LANES];
  guint passed =
      self->sieve.test (&self->sieve, &pack->lanes, self->radii ? self->radii[index] : NULL, planes, cuts);
  guint open = pack->used, tested = 0, skipped;

  if (pack->kind == KIND_HEAD)
    {
      OrrOverlap children = orr_lane_get_verdict (CHILDREN_LANE, passed, cuts);

      if (children == ORR_CONTAINED)
        take_lanes (self, pack, open & MEMBER_LANES);
      if (children != ORR_OVERLAPPING)
        open &= ~MEMBER_LANES;
      tested = 1U << CHILDREN_LANE;
    }
  skipped = self->tests_groups ? 0 : open & pack->groups;
  open &= ~skipped;
  tested |= open;
  self->found->n_tests += count_lanes (tested);
  if (G_UNLIKELY (self->found->tested))
    ORR_FOR_LANES (lane, tested)
      report (self, index, lane, orr_lane_get_verdict (lane, passed, cuts));
  ORR_FOR_LANES (lane, open & passed & ~pack->inner)
    orr_catch_add (self->found, &pack->refs[lane], 1, !cuts[lane]);
  ORR_FOR_LANES (lane, open & passed & pack->inner)
    {
      if (cuts[lane])
        visit (self, pack->refs[lane], cuts[lane]);
      else
        take (self, &self->packs[pack->refs[lane]]);
    }
  ORR_FOR_LANES (lane, skipped)
    visit (self, pack->refs[lane], planes);
}

static OrrOctree *
prepare_octree (OrrBounds *self)
{
  self->n_unseen = 0;
  if (self->octree)
    return self->octree;
  self->octree = orr_octree_new ();
  for (guint32 node = 0; node < self->seats->len; node++)
    if (orr_bounds_has (self, node))
      orr_octree_set (self->octree, node, orr_bounds_get_box (self, node, ORR_BOUND_OWN));
  return self->octree;
}

void
orr_bounds_cull (OrrBounds *self, const OrrFrustum *frustum, OrrCulling method, OrrCatch *found)
{
  Culler culler;

  self->method = method;
  if (method == ORR_CULL_OCTREE)
    {
      orr_octree_cull (prepare_octree (self), frustum, found);
      return;
    }
  orr_bounds_tick (self);
  if (method == ORR_CULL_SPHERES)
    prepare_spheres (self);
  culler = (Culler){ self->packs,
                     self->preorder,
                     method == ORR_CULL_SPHERES ? self->radii : NULL,
                     method == ORR_CULL_AUTOMATIC,
                     orr_sieve_make (frustum, ORR_SIEVE_FASTEST),
                     found };
  orr_catch_restart (found);
  if (method == ORR_CULL_NONE)
    take (&culler, &self->packs[TOP]);
  else
    visit (&culler, TOP, orr_frustum_get_planes (frustum));
}

typedef struct
{
  const Pack *packs;
  OrrRay ray;
  OrrNearFunc func;
  gpointer data;
  double limit;
} Caster;

static void
cast (Caster *self, const Pack *pack)
{
  double distances[ORR_N_LANES];
  guint lanes[ORR_N_LANES], count = 0;

  ORR_FOR_LANES (lane, pack->used)
    {
      OrrBox box = orr_slim_box_widen (orr_lanes_get (&pack->lanes, lane));
      double distance = orr_box_is_empty (box) ? INFINITY : orr_ray_hit_box (self->ray, box);
      guint place;

      if (isinf (distance))
        continue;
      for (place = count++; place > 0 && distances[place - 1] > distance; place--)
        {
          distances[place] = distances[place - 1];
          lanes[place] = lanes[place - 1];
        }
      distances[place] = distance;
      lanes[place] = lane;
    }
  for (guint i = 0; i < count && distances[i] <= self->limit; i++)
    if (pack->inner >> lanes[i] & 1)
      cast (self, &self->packs[pack->refs[lanes[i]]]);
    else
      self->limit = self->func (pack->refs[lanes[i]], self->data);
}

void
orr_bounds_cast (OrrBounds *self, OrrRay ray, OrrNearFunc func, gpointer data)
{
  if (self->method == ORR_CULL_OCTREE)
    {
      orr_octree_cast (prepare_octree (self), ray, func, data);
      return;
    }
  orr_bounds_refit (self);
  cast (&(Caster){ self->packs, ray, func, data, INFINITY }, &self->packs[TOP]);
}

static void
list_near (const Pack *packs, const Pack *pack, const OrrSlimBox *box, GArray *nodes)
{
  guint32 bits[ORR_N_LANES] = { 1, 2, 4, 8, 16, 32, 64, 128 }, near = 0;

  for (guint axis = 0; axis < 3; axis++)
    for (guint lane = 0; lane < ORR_N_LANES; lane++)
      bits[lane] &= -(guint32) ((pack->lanes.min[axis][lane] <= box->max[axis]) &
                                (pack->lanes.max[axis][lane] >= box->min[axis]));
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    near |= bits[lane];
  ORR_FOR_LANES (lane, near & pack->used)
    if (pack->inner >> lane & 1)
      list_near (packs, &packs[pack->refs[lane]], box, nodes);
    else
      g_array_append_val (nodes, pack->refs[lane]);
}

void
orr_bounds_list_near (OrrBounds *self, OrrBox box, GArray *nodes)
{
  OrrSlimBox slim = orr_slim_box_make (box);

  orr_bounds_refit (self);
  list_near (self->packs, &self->packs[TOP], &slim, nodes);
}
