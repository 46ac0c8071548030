#include "project/orr-project-private.h"

/* Each of these is NULL when out of date, and depends on those above it. */
struct _OrrDerived
{
  OrrClock *clock;
  OrrVisual *visual;
  OrrStage *stage;
  OrrFrame *frame;
  gboolean frame_is_current;
  OrrId preview;
};

void
orr_project_restage (OrrProject *self)
{
  g_clear_pointer (&self->derived->frame, orr_frame_free);
  g_clear_pointer (&self->derived->stage, orr_stage_free);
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

  orr_project_restage (self);
  if (self->derived->visual && !orr_visual_follow (self->derived->visual, self->document, change))
    g_clear_pointer (&self->derived->visual, orr_visual_free);
  if (change->type == &orr_playback_type)
    g_clear_pointer (&self->derived->clock, orr_clock_free);
}

void
orr_project_init_derived (OrrProject *self)
{
  self->derived = g_new0 (struct _OrrDerived, 1);
  orr_document_listen (self->document, on_change, self);
}

void
orr_project_free_derived (OrrProject *self)
{
  orr_project_drop_derived (self);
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
  self->derived->frame_is_current &= self->derived->preview == state;
  self->derived->preview = state;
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

  self->derived->frame_is_current &=
      playhead.time == self->playhead.time && playhead.row == self->playhead.row;
  self->playhead = playhead;
}

const OrrClock *
orr_project_get_clock (OrrProject *self)
{
  const OrrNode *playback = orr_project_get_setting (self, &orr_playback_type);

  if (!self->derived->clock)
    self->derived->clock =
        orr_clock_new (self->replay->trace, (OrrPace) orr_node_get (playback, "pace")->integer,
                       orr_node_get (playback, "duration")->real);
  return self->derived->clock;
}

OrrVisual *
orr_project_get_visual (OrrProject *self)
{
  if (!self->derived->visual)
    self->derived->visual = orr_visual_new (self->document, self->replay->trace, self->replay->topology);
  return self->derived->visual;
}

const OrrStage *
orr_project_get_stage (OrrProject *self)
{
  if (self->derived->stage)
    return self->derived->stage;
  orr_assets_update (self->assets, self->document);
  self->derived->stage = orr_stage_new (&(OrrStageInputs){
      .document = self->document,
      .trace = self->replay->trace,
      .topology = self->replay->topology,
      .survey = self->replay->survey,
      .clock = orr_project_get_clock (self),
      .visual = orr_project_get_visual (self),
      .theme = orr_theme_get (self->dark),
      .assets = &self->assets->tables,
  });
  return self->derived->stage;
}

const OrrFrame *
orr_project_get_frame (OrrProject *self)
{
  if (!self->derived->frame)
    {
      self->derived->frame = orr_frame_new (orr_project_get_stage (self));
      self->derived->frame_is_current = FALSE;
    }
  self->derived->frame->preview = self->derived->preview;
  if (!self->derived->frame_is_current)
    orr_frame_seek (self->derived->frame, self->playhead);
  self->derived->frame_is_current = TRUE;
  return self->derived->frame;
}
