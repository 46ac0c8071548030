#include "formats/bake/orr-bake-pen.h"

#include "formats/bake/orr-bake-pool.h"
#include "formats/bake/orr-bake-store.h"

/* Well short of the half turn at which a viewer could go either way. */
#define MAX_TURN (G_PI / 2)

OrrVec
orr_bake_measure_turn (OrrQuat from, OrrQuat to)
{
  OrrQuat turn = orr_quat_multiply (orr_quat_conjugate (from), to);
  OrrVec axis = { turn.x, turn.y, turn.z };

  return orr_vec_scale (orr_vec_normalize (axis),
                        copysign (2 * atan2 (orr_vec_length (axis), fabs (turn.w)), turn.w));
}

static gboolean
are_equal (OrrBakeValue a, OrrBakeValue b)
{
  return orr_vec_equal (a.vec, b.vec) && a.parts[3] == b.parts[3];
}

static OrrBakeTrack **
get_track (const OrrBakePen *self, OrrBakeProperty property)
{
  return &orr_bake_get_node (self->bake, self->node)->tracks[property];
}

static void
store_block (OrrBakePen *self, OrrBakeProperty property, guint n_keys)
{
  OrrBakeTrack *track = *get_track (self, property);
  OrrBakeLink *link = orr_bake_pool_allocate (self->bake->pool, sizeof *link);

  link->slab = orr_bake_pool_get_slab (self->bake->pool);
  link->offset =
      orr_bake_store_put (self->bake->store, self->pending[property], n_keys * sizeof (OrrBakeKey));
  *(track->last ? &track->last->next : &track->first) = link;
  track->last = link;
}

static void
append_key (OrrBakePen *self, OrrBakeProperty property, OrrBakeKey key)
{
  OrrBakeTrack *track = *get_track (self, property);

  self->pending[property][track->n_keys++ % ORR_BAKE_BLOCK_KEYS] = key;
  self->bake->n_keys++;
  if (track->n_keys % ORR_BAKE_BLOCK_KEYS == 0)
    store_block (self, property, ORR_BAKE_BLOCK_KEYS);
}

/* A track begins only when its property first changes, from @start. */
static OrrBakeTrack *
need_track (OrrBakePen *self, OrrBakeProperty property, OrrBakeValue start)
{
  OrrBakeTrack **track = get_track (self, property);

  if (*track)
    return *track;
  *track = orr_bake_pool_allocate (self->bake->pool, sizeof **track);
  (*track)->only_jumps = TRUE;
  self->pending[property] = g_new (OrrBakeKey, ORR_BAKE_BLOCK_KEYS);
  append_key (self, property, (OrrBakeKey){ 0, start });
  return *track;
}

static void
restart (OrrBakeCurve *curve, OrrBakeKey key)
{
  *curve = (OrrBakeCurve){ key, key, { -INFINITY, -INFINITY, -INFINITY }, { INFINITY, INFINITY, INFINITY } };
}

static void
add_key (OrrBakePen *self, OrrBakeProperty property, OrrBakeKey key)
{
  OrrBakeCurve *curve = &self->curves[property];
  OrrBakeTrack *track = need_track (self, property, curve->key.value);
  const double *before = curve->key.value.parts;
  double *parts = key.value.parts;

  if (property == ORR_BAKE_ROTATION &&
      orr_vec_dot (curve->key.value.vec, key.value.vec) + before[3] * parts[3] < 0)
    key.value.quat = (OrrQuat){ -parts[0], -parts[1], -parts[2], -parts[3] };

  /* A node that came late was still until then. */
  if (track->n_keys == 1 && curve->key.time > 0)
    append_key (self, property, curve->key);
  track->only_jumps &= key.time == curve->key.time || are_equal (key.value, curve->key.value);
  append_key (self, property, key);
  restart (curve, key);
}

/* Going evenly the short way is a straight line in these coordinates too. */
static OrrBakeValue
measure (const OrrBakeCurve *curve, OrrBakeProperty property, OrrBakeValue value)
{
  return (OrrBakeValue){ .vec = property == ORR_BAKE_ROTATION
                                    ? orr_bake_measure_turn (curve->key.value.quat, value.quat)
                                    : orr_vec_sub (value.vec, curve->key.value.vec) };
}

static gboolean
allows (const OrrBakeCurve *curve, OrrBakeValue change, double span)
{
  for (guint i = 0; i < 3; i++)
    if (change.parts[i] < curve->low[i] * span || change.parts[i] > curve->high[i] * span)
      return FALSE;
  return TRUE;
}

static void
add_sample (OrrBakePen *self, OrrBakeProperty property, OrrBakeKey sample, double tolerance)
{
  OrrBakeCurve *curve = &self->curves[property];
  OrrBakeValue change = measure (curve, property, sample.value);
  double leeway = tolerance / sqrt (3);
  double span = sample.time - curve->key.time;

  if (curve->sample.time > curve->key.time &&
      (!allows (curve, change, span) ||
       (property == ORR_BAKE_ROTATION && orr_vec_length (change.vec) > MAX_TURN)))
    {
      add_key (self, property, curve->sample);
      change = measure (curve, property, sample.value);
      span = sample.time - curve->key.time;
    }
  if (span <= 0 && orr_vec_length (change.vec) > tolerance)
    add_key (self, property, sample);
  for (guint i = 0; span > 0 && i < 3; i++)
    {
      curve->low[i] = MAX (curve->low[i], (change.parts[i] - leeway) / span);
      curve->high[i] = MIN (curve->high[i], (change.parts[i] + leeway) / span);
    }
  curve->sample = sample;
}

void
orr_bake_pen_move (OrrBakePen *self, OrrBakeProperty property, double since, double now, OrrBakeValue value,
                   double tolerance)
{
  OrrBakeKey latest = self->curves[property].sample;

  self->bake->n_samples++;
  if (are_equal (latest.value, value) ||
      !isfinite (value.parts[0] + value.parts[1] + value.parts[2] + value.parts[3]))
    return;
  if (latest.time < since)
    add_sample (self, property, (OrrBakeKey){ since, latest.value }, tolerance);
  add_sample (self, property, (OrrBakeKey){ now, value }, tolerance);
}

void
orr_bake_pen_set (OrrBakePen *self, OrrBakeProperty property, double now, guint32 whole)
{
  self->bake->n_samples++;
  if (self->wholes[property] == whole)
    return;
  need_track (self, property, (OrrBakeValue){ .whole = self->wholes[property] });
  append_key (self, property, (OrrBakeKey){ now, { .whole = whole } });
  self->wholes[property] = whole;
}

void
orr_bake_pen_start (OrrBakePen *self, OrrBake *bake, const OrrBakeNode *node, double now)
{
  *self = (OrrBakePen){ bake, orr_bake_add_node (bake, node) };
  restart (&self->curves[ORR_BAKE_TRANSLATION], (OrrBakeKey){ now, { .vec = node->pose.position } });
  restart (&self->curves[ORR_BAKE_ROTATION], (OrrBakeKey){ now, { .quat = node->pose.rotation } });
  restart (&self->curves[ORR_BAKE_SCALE], (OrrBakeKey){ now, { .vec = node->scale } });
  self->wholes[ORR_BAKE_COLOR] = node->color;
  self->wholes[ORR_BAKE_TEXT] = node->content;
  self->wholes[ORR_BAKE_VISIBLE] = node->visible && now == 0;
  orr_bake_get_node (bake, self->node)->visible = (gboolean) self->wholes[ORR_BAKE_VISIBLE];
  orr_bake_pen_set (self, ORR_BAKE_VISIBLE, now, node->visible != FALSE);
}

void
orr_bake_pen_finish (OrrBakePen *self)
{
  for (OrrBakeProperty property = 0; property < ORR_BAKE_N_CURVES; property++)
    if (!allows (&self->curves[property], (OrrBakeValue){ 0 }, 1))
      add_key (self, property, self->curves[property].sample);
  for (OrrBakeProperty property = 0; property < ORR_BAKE_N_PROPERTIES; property++)
    {
      const OrrBakeTrack *track = *get_track (self, property);

      if (track && track->n_keys % ORR_BAKE_BLOCK_KEYS > 0)
        store_block (self, property, track->n_keys % ORR_BAKE_BLOCK_KEYS);
      g_clear_pointer (&self->pending[property], g_free);
    }
}

gboolean
orr_bake_cursor_next (OrrBakeCursor *self, OrrBakeKey *key)
{
  if (self->index >= self->track->n_keys)
    return FALSE;
  if (self->index % ORR_BAKE_BLOCK_KEYS == 0)
    {
      self->link = self->index > 0 ? self->link->next : self->track->first;
      orr_bake_pool_visit (self->bake->pool, self->link->slab);
      orr_bake_store_read (self->bake->store, self->link->offset, self->block,
                           MIN (self->track->n_keys - self->index, ORR_BAKE_BLOCK_KEYS) *
                               sizeof (OrrBakeKey));
    }
  *key = self->block[self->index++ % ORR_BAKE_BLOCK_KEYS];
  return TRUE;
}
