#include "project/orr-project-private.h"

/* Of a table that plays in real time. */
#define MAX_REAL_TIME (3600 * ORR_SECOND)

/* Each of these is NULL when out of date, and depends on those above it. */
struct _OrrDerived
{
  OrrClock *clock;
  OrrVisual *visual;
  OrrStage *stage;
  OrrFrame *frame;
  OrrId preview;
  OrrFocus focus;
  GArray *edited; /* OrrId: nodes that may name new assets */
};

void
orr_project_restage (OrrProject *self)
{
  g_clear_pointer (&self->derived->frame, orr_frame_free);
  g_clear_pointer (&self->derived->stage, orr_stage_free);
  g_array_set_size (self->derived->edited, 0);
}

void
orr_project_drop_derived (OrrProject *self)
{
  orr_project_restage (self);
  g_clear_pointer (&self->derived->visual, orr_visual_free);
  g_clear_pointer (&self->derived->clock, orr_clock_free);
}

static void
on_change (const OrrChange *change, gpointer data)
{
  OrrProject *self = data;
  struct _OrrDerived *derived = self->derived;

  if (derived->stage && derived->stage->actors->len >= ORR_STAGE_CROWD &&
      orr_stage_follow (derived->stage, change))
    g_array_append_val (derived->edited, change->id);
  else
    orr_project_restage (self);
  if (derived->visual)
    orr_visual_follow (derived->visual, self->document, change);
  if (change->type == &orr_simulation_type)
    orr_project_restage (self);
  if (change->type == &orr_playback_type || change->type == &orr_simulation_type)
    g_clear_pointer (&derived->clock, orr_clock_free);
}

void
orr_project_init_derived (OrrProject *self)
{
  self->derived = g_new0 (struct _OrrDerived, 1);
  self->derived->edited = g_array_new (FALSE, FALSE, sizeof (OrrId));
  orr_document_listen (self->document, on_change, self);
}

void
orr_project_free_derived (OrrProject *self)
{
  orr_project_drop_derived (self);
  g_array_unref (self->derived->edited);
  g_free (self->derived);
}

OrrAssets *
orr_project_get_assets (const OrrProject *self)
{
  return self->assets;
}

void
orr_project_set_preview (OrrProject *self, OrrId state)
{
  self->derived->preview = state;
}

void
orr_project_set_focus (OrrProject *self, OrrId selected, OrrId chosen)
{
  OrrFocus *focus = &self->derived->focus;

  *focus = (OrrFocus){ selected, chosen, chosen == focus->chosen ? focus->revealed : 0 };
}

void
orr_project_set_dark (OrrProject *self, gboolean dark)
{
  if (self->dark != dark)
    orr_project_restage (self);
  self->dark = dark;
}

OrrPlayhead
orr_project_get_playhead (const OrrProject *self)
{
  return self->playhead;
}

void
orr_project_set_playhead (OrrProject *self, OrrPlayhead playhead)
{
  g_return_if_fail (playhead.row <= self->replay->trace->n_rows);

  self->playhead = playhead;
}

/* A table is taken to be a recording of motion, unless it is very long or has been given a duration. */
static double
choose_duration (const OrrReplay *replay, const OrrNode *playback)
{
  g_autoptr (OrrNode) usual = orr_node_new (&orr_playback_type, 0);
  double duration = orr_node_get (playback, "duration")->real;
  OrrTime length = replay->trace->end - replay->trace->start;

  return replay->levers && length > 0 && length <= MAX_REAL_TIME &&
                 duration == orr_node_get (usual, "duration")->real
             ? (double) length / ORR_SECOND
             : duration;
}

const OrrClock *
orr_project_get_clock (OrrProject *self)
{
  const OrrNode *playback = orr_project_get_setting (self, &orr_playback_type);
  const OrrNode *simulation =
      self->derived->clock ? NULL : orr_project_get_setting (self, &orr_simulation_type);

  if (!self->derived->clock && self->world)
    self->derived->clock = orr_clock_new_real (self->replay->trace, 1);
  if (!self->derived->clock && self->replay->trace->run)
    self->derived->clock =
        orr_clock_new_real (self->replay->trace, simulation ? orr_node_get (simulation, "speed")->real : 1);
  if (!self->derived->clock)
    self->derived->clock =
        orr_clock_new (self->replay->trace, (OrrPace) orr_node_get (playback, "pace")->integer,
                       choose_duration (self->replay, playback));
  return self->derived->clock;
}

OrrVisual *
orr_project_get_visual (OrrProject *self)
{
  if (!self->derived->visual)
    self->derived->visual = orr_visual_new (self->document, self->replay->trace, self->replay->topology);
  return self->derived->visual;
}

static const OrrStage *
update_stage (OrrProject *self)
{
  struct _OrrDerived *derived = self->derived;
  OrrStageNews news;

  for (guint i = 0; i < derived->edited->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->document, g_array_index (derived->edited, OrrId, i));

      if (node)
        orr_assets_update_node (self->assets, node);
    }
  g_array_set_size (derived->edited, 0);
  orr_stage_set_focus (derived->stage, &derived->focus);
  news = orr_stage_update (derived->stage);
  if (derived->frame)
    orr_frame_follow (derived->frame, news);
  return derived->stage;
}

static OrrStageInputs
list_inputs (OrrProject *self)
{
  return (OrrStageInputs){
    .document = self->document,
    .trace = self->replay->trace,
    .topology = self->replay->topology,
    .survey = self->replay->survey,
    .clock = orr_project_get_clock (self),
    .visual = orr_project_get_visual (self),
    .theme = orr_theme_get (self->dark),
    .assets = &self->assets->tables,
    .levers = self->replay->levers,
  };
}

const OrrStage *
orr_project_get_stage (OrrProject *self)
{
  if (!self->derived->stage)
    {
      OrrStageInputs inputs = list_inputs (self);

      orr_assets_update (self->assets, self->document);
      self->derived->stage = orr_stage_new (&inputs);
    }
  return update_stage (self);
}

void
orr_project_extend_derived (OrrProject *self)
{
  struct _OrrDerived *derived = self->derived;
  OrrStageInputs inputs;

  g_clear_pointer (&derived->clock, orr_clock_free);
  if (derived->visual)
    orr_visual_extend (derived->visual, self->replay->trace, self->replay->topology);
  if (!derived->stage)
    return;
  inputs = list_inputs (self);
  orr_stage_extend (derived->stage, &inputs);
}

const OrrFrame *
orr_project_get_frame (OrrProject *self)
{
  const OrrStage *stage = orr_project_get_stage (self);
  OrrFrame *frame = self->derived->frame;
  gboolean is_new = frame == NULL;

  if (is_new)
    frame = self->derived->frame = orr_frame_new (stage);
  if (is_new || frame->playhead.time != self->playhead.time || frame->playhead.row != self->playhead.row)
    orr_frame_seek (frame, self->playhead);
  orr_frame_set_preview (frame, self->derived->preview);
  return frame;
}
