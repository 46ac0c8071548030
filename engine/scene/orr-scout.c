#include "base/orr-array.h"
#include "scene/orr-envelope.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-scout-private.h"

static void
territory_init (OrrTerritory *self)
{
  *self = (OrrTerritory){ orr_bounds_new (), g_array_new (FALSE, TRUE, sizeof (guint8)),
                          orr_array_new (sizeof (guint32), NULL), orr_array_new (sizeof (guint32), NULL) };
}

static void
territory_clear (OrrTerritory *self)
{
  orr_bounds_free (self->bounds);
  g_array_unref (self->marks);
  g_array_unref (self->stale);
  g_array_unref (self->restless);
}

OrrScout *
orr_scout_new (const OrrFrame *frame)
{
  OrrScout *self = g_new0 (OrrScout, 1);

  self->frame = frame;
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    territory_init (&self->territories[kind]);
  self->carried_cables = orr_array_new (sizeof (guint32), NULL);
  self->rovers = orr_rovers_new ();
  return self;
}

void
orr_scout_free (OrrScout *self)
{
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    territory_clear (&self->territories[kind]);
  g_clear_pointer (&self->itinerary, orr_itinerary_free);
  g_array_unref (self->carried_cables);
  orr_rovers_free (self->rovers);
  g_free (self);
}

static void
forget (OrrScout *self, OrrDrawnKind kind)
{
  territory_clear (&self->territories[kind]);
  territory_init (&self->territories[kind]);
  if (kind == ORR_DRAWN_CABLE)
    g_array_set_size (self->carried_cables, 0);
  else
    self->n_counted = 0;
}

static void
forget_all (OrrScout *self)
{
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    forget (self, kind);
  orr_rovers_free (self->rovers);
  self->rovers = orr_rovers_new ();
  g_clear_pointer (&self->itinerary, orr_itinerary_free);
}

/* An item that it does not know yet will be stale when it does. */
static void
doubt (OrrTerritory *self, guint32 item)
{
  if (item >= self->marks->len || *orr_territory_get_marks (self, item) & ORR_MARK_STALE)
    return;
  *orr_territory_get_marks (self, item) |= ORR_MARK_STALE;
  g_array_append_val (self->stale, item);
}

void
orr_scout_follow (OrrScout *self, OrrStageNews news)
{
  if (news.wires_or_cells)
    forget (self, ORR_DRAWN_CABLE);
  for (guint i = 0; i < news.actors->len; i++)
    {
      guint32 actor = g_array_index (news.actors, guint32, i);

      if (self->itinerary && orr_itinerary_is_upset_by (self->itinerary, actor))
        forget_all (self);
      if (actor < self->territories[ORR_DRAWN_ACTOR].marks->len &&
          orr_scout_has_mark (self, actor, ORR_MARK_OPEN))
        orr_rovers_doubt_all (self->rovers);
      doubt (&self->territories[ORR_DRAWN_ACTOR], actor);
    }
}

static void
doubt_with_parts (OrrScout *self, guint32 actor)
{
  if (orr_stage_get_actor (self->frame->stage, actor)->is_made)
    return;
  doubt (&self->territories[ORR_DRAWN_ACTOR], actor);
  for (guint32 part = ORR_NONE; (part = orr_stage_find_part (self->frame->stage, actor, part)) != ORR_NONE;)
    doubt_with_parts (self, part);
}

static void
note_growth (guint32 actor, OrrGrowth growth, gpointer data)
{
  OrrScout *self = data;
  OrrTerritory *actors = &self->territories[ORR_DRAWN_ACTOR];

  if (growth & ORR_GROWTH_RANGE && actor < actors->marks->len &&
      !orr_scout_has_mark (self, actor, ORR_MARK_ROVING))
    doubt_with_parts (self, actor);
  if (growth & ORR_GROWTH_BERTH)
    doubt (actors, actor);
  if (growth & ORR_GROWTH_REACH)
    orr_rovers_doubt (self->rovers, actor);
  self->has_new_ranges |= growth & ORR_GROWTH_RANGE;
}

static void
read_run (OrrScout *self)
{
  if (!self->itinerary)
    self->itinerary = orr_itinerary_new (self->frame->stage);
  self->has_new_ranges = FALSE;
  orr_itinerary_read (self->itinerary, self->frame->playhead.time, note_growth, self);
  for (guint i = 0; self->has_new_ranges && i < self->carried_cables->len; i++)
    doubt (&self->territories[ORR_DRAWN_CABLE], g_array_index (self->carried_cables, guint32, i));
  if (!orr_scout_has_rovers (self) &&
      !orr_box_is_empty (orr_itinerary_get_berth (self->itinerary, ORR_WORLD)->origins))
    orr_rovers_doubt_all (self->rovers);
}

/* Decides whether @index or its guests are rovers. */
static void
sort_out (OrrScout *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->frame->stage, index);
  const OrrBerth *berth = orr_itinerary_get_berth (self->itinerary, index);
  guint8 *marks = orr_territory_get_marks (&self->territories[ORR_DRAWN_ACTOR], index);
  gboolean is_open = berth && berth->is_busy && !actor->is_carried;
  gboolean roves = orr_scout_should_rove (self, index);
  gboolean roved = orr_scout_has_mark (self, index, ORR_MARK_ROVING);

  if (is_open != orr_scout_has_mark (self, index, ORR_MARK_OPEN))
    orr_rovers_doubt_all (self->rovers);
  *marks = (*marks & ~(ORR_MARK_OPEN | ORR_MARK_ROVING)) | (is_open ? ORR_MARK_OPEN : 0) |
           (roves ? ORR_MARK_ROVING : 0);
  if (roves != roved)
    doubt_with_parts (self, index);
  if (roves || roved || actor->has_lives)
    orr_rovers_enlist (self->rovers, index, roves);
}

/* Through its host, or as a part of a rover. */
static gboolean
is_found_otherwise (const OrrScout *self, guint32 index)
{
  const OrrStage *stage = self->frame->stage;

  if (orr_stage_get_actor (stage, index)->is_made)
    return TRUE;
  for (; index != ORR_NONE && orr_stage_get_actor (stage, index)->is_carried;
       index = orr_stage_get_actor (stage, index)->parent)
    if (orr_scout_has_mark (self, index, ORR_MARK_ROVING))
      return TRUE;
  return FALSE;
}

static void
take_in (OrrScout *self, OrrDrawnKind kind)
{
  OrrTerritory *territory = &self->territories[kind];
  guint32 first = territory->marks->len;

  g_array_set_size (territory->marks, self->frame->drawings[kind]->len);
  for (guint32 i = first; i < territory->marks->len; i++)
    {
      doubt (territory, i);
      if (kind == ORR_DRAWN_CABLE && orr_stage_carries_cable (self->frame->stage, i))
        g_array_append_val (self->carried_cables, i);
    }
}

static guint32
find_parent (const OrrScout *self, OrrDrawnKind kind, guint32 item)
{
  if (kind == ORR_DRAWN_CABLE)
    return ORR_NONE;
  return self->is_crowded ? orr_stage_get_actor (self->frame->stage, item)->parent
                          : orr_frame_get_stance (self->frame, item).parent;
}

static void
plant (OrrScout *self, OrrDrawnKind kind, guint32 item)
{
  OrrBounds *bounds = self->territories[kind].bounds;
  guint32 parent = find_parent (self, kind, item);

  if (parent != ORR_NONE && !orr_bounds_has (bounds, parent))
    plant (self, kind, parent);
  if (!orr_bounds_has (bounds, item))
    orr_bounds_add (bounds, item, parent);
  else if (orr_bounds_get_parent (bounds, item) != parent)
    orr_bounds_reparent (bounds, item, parent);
}

/* Of two that change places, one must first leave the other. */
static void
uproot (OrrScout *self, OrrDrawnKind kind, guint32 item)
{
  OrrBounds *bounds = self->territories[kind].bounds;

  if (orr_bounds_has (bounds, item) && orr_bounds_get_parent (bounds, item) != find_parent (self, kind, item))
    orr_bounds_reparent (bounds, item, ORR_NONE);
}

static gboolean
is_counted (const OrrScout *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->frame->stage, index);

  return orr_actor_has_shape (actor) &&
         (!actor->is_made || (!self->is_crowded && orr_frame_get_stance (self->frame, index).exists));
}

static OrrBox
find_bound (const OrrScout *self, OrrDrawnKind kind, guint32 item, gboolean *is_tight)
{
  *is_tight = TRUE;
  if (!self->is_crowded)
    return orr_frame_measure_item (self->frame, kind, item);
  if (kind == ORR_DRAWN_CABLE)
    return orr_envelope_find_cable (self->frame, self->itinerary, item);
  return orr_envelope_find (self->frame, self->itinerary, item,
                            self->itinerary && !orr_scout_has_mark (self, item, ORR_MARK_OPEN)
                                ? orr_itinerary_get_berth (self->itinerary, item)
                                : NULL,
                            is_tight);
}

static void
renew (OrrScout *self, OrrDrawnKind kind, guint32 item)
{
  OrrTerritory *territory = &self->territories[kind];
  guint8 *marks = orr_territory_get_marks (territory, item);
  gboolean counts = kind == ORR_DRAWN_ACTOR && is_counted (self, item);
  gboolean is_tight;
  OrrBox box;

  self->n_counted += (guint) (counts - ((*marks & ORR_MARK_COUNTED) != 0));
  *marks = (*marks & (ORR_MARK_LISTED | ORR_MARK_ROVING | ORR_MARK_OPEN)) | (counts ? ORR_MARK_COUNTED : 0);
  if (kind == ORR_DRAWN_ACTOR && self->itinerary && is_found_otherwise (self, item))
    {
      orr_bounds_remove (territory->bounds, item);
      return;
    }
  box = find_bound (self, kind, item, &is_tight);
  *marks |= is_tight ? ORR_MARK_TIGHT : 0;
  plant (self, kind, item);
  if (orr_box_is_empty (box) || orr_box_is_bounded (box))
    {
      orr_bounds_set (territory->bounds, item, box);
      return;
    }
  if (!(*marks & ORR_MARK_LISTED))
    g_array_append_val (territory->restless, item);
  *marks |= ORR_MARK_RESTLESS | ORR_MARK_LISTED | ORR_MARK_TIGHT;
}

static void
measure_restless (OrrScout *self, OrrDrawnKind kind)
{
  OrrTerritory *territory = &self->territories[kind];
  guint n_kept = 0;

  for (guint i = 0; i < territory->restless->len; i++)
    {
      guint32 item = g_array_index (territory->restless, guint32, i);
      guint8 *marks = orr_territory_get_marks (territory, item);

      if (*marks & ORR_MARK_RESTLESS)
        {
          orr_bounds_set (territory->bounds, item, orr_frame_measure_item (self->frame, kind, item));
          g_array_index (territory->restless, guint32, n_kept++) = item;
        }
      else
        *marks &= (guint8) ~ORR_MARK_LISTED;
    }
  g_array_set_size (territory->restless, n_kept);
}

static void
survey (OrrScout *self, OrrDrawnKind kind)
{
  OrrTerritory *territory = &self->territories[kind];

  take_in (self, kind);
  for (guint32 i = 0; !self->is_crowded && i < territory->marks->len; i++)
    doubt (territory, i);
  for (guint i = 0; self->itinerary && kind == ORR_DRAWN_ACTOR && i < territory->stale->len; i++)
    sort_out (self, g_array_index (territory->stale, guint32, i));
  for (guint i = 0; i < territory->stale->len; i++)
    uproot (self, kind, g_array_index (territory->stale, guint32, i));
  for (guint i = 0; i < territory->stale->len; i++)
    renew (self, kind, g_array_index (territory->stale, guint32, i));
  g_array_set_size (territory->stale, 0);
  measure_restless (self, kind);
}

OrrBounds *
orr_scout_get_bounds (OrrScout *self, OrrDrawnKind kind)
{
  const OrrStage *stage = self->frame->stage;
  gboolean is_crowded = stage->actors->len >= ORR_STAGE_CROWD;

  if (self->version == self->frame->version)
    return self->territories[kind].bounds;
  if (self->is_crowded != is_crowded)
    forget_all (self);
  self->is_crowded = is_crowded;
  self->version = self->frame->version;
  if (is_crowded && stage->in.trace->run)
    read_run (self);
  for (OrrDrawnKind each = 0; each < ORR_N_DRAWN_KINDS; each++)
    survey (self, each);
  if (self->itinerary)
    orr_scout_move_rovers (self);
  return self->territories[kind].bounds;
}

gboolean
orr_scout_is_tight (const OrrScout *self, guint32 actor)
{
  return orr_scout_has_mark (self, actor, ORR_MARK_TIGHT);
}

guint
orr_scout_count_models (const OrrScout *self)
{
  return self->n_counted +
         (self->itinerary ? orr_itinerary_count_made (self->itinerary, self->frame->playhead.row) : 0);
}

/* A large space is not drawn as instances, and none need be drawn to know where it is. */
OrrBox
orr_frame_measure_item (const OrrFrame *self, OrrDrawnKind kind, guint32 index)
{
  OrrBox box = ORR_BOX_EMPTY;
  OrrStance stance;
  OrrExtent extent;

  if (kind != ORR_DRAWN_ACTOR || !orr_stage_get_actor (self->stage, index)->cells)
    return orr_drawing_measure (orr_frame_get_drawing (self, kind, index));
  stance = orr_frame_get_stance (self, index);
  extent = orr_extent_find (self->stage, index, stance.body);
  if (!stance.hidden)
    orr_box_add_box (&box, stance.pose, extent.box);
  return orr_box_is_bounded (box) ? orr_box_pad (box, extent.margin) : ORR_BOX_EMPTY;
}
