#include "base/orr-array.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-scout.h"

/* No two frames share a version, so that a sight cannot mistake a new one for one that was at its address. */
static void
advance_version (OrrFrame *self)
{
  static _Atomic guint64 latest;

  self->version = ++latest;
  orr_poser_seek (self->poser, self->values, self->playhead);
}

/* A stage gains actors as it is edited, and channels as a run goes on. */
static void
make_room (OrrFrame *self)
{
  g_ptr_array_set_size (self->drawings[ORR_DRAWN_ACTOR], (int) self->stage->actors->len);
  g_ptr_array_set_size (self->drawings[ORR_DRAWN_CABLE], (int) orr_stage_count_cables (self->stage));
  if (self->values->n_tracks != self->stage->in.trace->channels->len)
    self->values = orr_values_grow (self->values, self->stage->in.trace);
  orr_visual_lend_values (self->stage->in.visual, self->values);
}

OrrFrame *
orr_frame_new (const OrrStage *stage)
{
  OrrFrame *self = g_new0 (OrrFrame, 1);

  self->stage = stage;
  self->values = orr_values_new (stage->in.trace);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    self->drawings[kind] = g_ptr_array_new_with_free_func (g_free);
  self->easel = orr_easel_new ();
  self->poser = orr_poser_new (stage, TRUE);
  self->traffic = orr_traffic_new ();
  self->whole = orr_whole_new ();
  self->scout = orr_scout_new (self);
  make_room (self);
  return self;
}

void
orr_frame_free (OrrFrame *self)
{
  orr_visual_lend_values (self->stage->in.visual, NULL);
  orr_scout_free (self->scout);
  orr_whole_free (self->whole);
  orr_traffic_free (self->traffic);
  orr_poser_free (self->poser);
  orr_easel_free (self->easel);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    g_ptr_array_unref (self->drawings[kind]);
  orr_values_free (self->values);
  g_free (self);
}

void
orr_frame_seek (OrrFrame *self, OrrPlayhead playhead)
{
  self->playhead = playhead;
  orr_values_seek (self->values, self->stage->in.trace, playhead.row);
  orr_visual_lend_values (self->stage->in.visual, self->values);
  orr_visual_advance (self->stage->in.visual, playhead.row);
  advance_version (self);
}

void
orr_frame_follow (OrrFrame *self, OrrStageNews news)
{
  if (news.actors->len == 0 && !news.wires_or_cells &&
      self->values->n_tracks == self->stage->in.trace->channels->len)
    return;
  if (news.wires_or_cells)
    g_ptr_array_set_size (self->drawings[ORR_DRAWN_CABLE], 0);
  make_room (self);
  for (guint i = 0; i < news.actors->len; i++)
    {
      OrrDrawing *drawing = self->drawings[ORR_DRAWN_ACTOR]->pdata[g_array_index (news.actors, guint32, i)];

      if (drawing)
        drawing->tenure = ORR_LASTS_NO_LONGER;
    }
  orr_scout_follow (self->scout, news);
  orr_visual_advance (self->stage->in.visual, self->playhead.row);
  advance_version (self);
}

void
orr_frame_set_preview (OrrFrame *self, OrrId state)
{
  if (self->preview == state)
    return;
  self->preview = state;
  advance_version (self);
}

guint32
orr_frame_get_state (const OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  guint32 state = 0;

  if (!actor->machine || actor->cells)
    return 0;
  if (actor->machine->is_driven)
    return orr_machine_get_run_state (actor->machine, orr_frame_get_moment (self));
  orr_machine_get_states (actor->machine, self->playhead.row, &state);
  return state;
}

/* What a drawing that lasts for a state depends on, or ORR_NONE while none can last. */
static guint32
find_state (const OrrFrame *self, OrrDrawnKind kind, guint32 index)
{
  if (orr_frame_has_flights (self, kind, index))
    return ORR_NONE;
  if (kind == ORR_DRAWN_CABLE)
    return 0;
  return self->preview && orr_actor_find_look (orr_stage_get_actor (self->stage, index), self->preview)
             ? ORR_NONE
             : orr_frame_get_state (self, index);
}

static OrrDrawing *
draw (OrrFrame *self, OrrDrawnKind kind, guint32 index, OrrDrawing *old)
{
  const OrrActor *actor = kind == ORR_DRAWN_ACTOR ? orr_stage_get_actor (self->stage, index) : NULL;
  OrrTenure tenure = actor ? orr_frame_add_model (self, index) : orr_frame_add_cable (self, index);
  OrrDrawing *drawing = orr_easel_take (self->easel, old);

  if (tenure == ORR_LASTS_FOR_STATE)
    drawing->state = find_state (self, kind, index);
  drawing->tenure = drawing->state == ORR_NONE ? ORR_LASTS_FOR_VERSION : tenure;
  drawing->version = self->version;
  drawing->is_counted =
      actor && (drawing->n_pieces > 0 || !actor->is_made || orr_frame_get_stance (self, index).exists) &&
      orr_actor_has_shape (actor);
  drawing->is_space = actor && actor->cells && !orr_frame_get_stance (self, index).hidden;
  return drawing;
}

static gboolean
is_true (const OrrFrame *self, OrrDrawnKind kind, guint32 index, const OrrDrawing *drawing)
{
  return drawing->tenure == ORR_LASTS_FOR_EVER || drawing->version == self->version ||
         (drawing->tenure == ORR_LASTS_FOR_STATE && drawing->state == find_state (self, kind, index));
}

const OrrDrawing *
orr_frame_get_drawing (const OrrFrame *self, OrrDrawnKind kind, guint32 index)
{
  gpointer *kept = &self->drawings[kind]->pdata[index];

  /* Drawing fills a cache, and alters nothing that can be seen. */
  if (!*kept || !is_true (self, kind, index, *kept))
    *kept = draw ((OrrFrame *) self, kind, index, *kept);
  return *kept;
}
