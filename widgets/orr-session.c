#include "orr-session.h"

#include <adwaita.h>

/* A few milliseconds' worth. */
#define ROWS_PER_SLICE 400000

struct _OrrSession
{
  GObject parent_instance;
  OrrProject *project;
  OrrPlayer player;
  OrrId selection;
  guint32 cell;
  OrrChanged pending;
  guint flush_source;
  guint states_source;
};

G_DEFINE_FINAL_TYPE (OrrSession, orr_session, G_TYPE_OBJECT)

enum
{
  CHANGED,
  NOTICE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* The timeline wants every model's states over the whole run, which are worked out while nothing else is to
 * do. */
static gboolean
advance_states (gpointer data)
{
  OrrSession *self = data;
  OrrVisual *visual = orr_project_get_visual (self->project);
  OrrRow n_rows = orr_project_get_trace (self->project)->n_rows;

  orr_visual_advance (visual, orr_visual_get_row (visual) +
                                  MIN (ROWS_PER_SLICE, n_rows - orr_visual_get_row (visual)));
  if (orr_visual_get_row (visual) < n_rows)
    return G_SOURCE_CONTINUE;
  self->states_source = 0;
  orr_session_changed (self, ORR_CHANGED_STATES);
  return G_SOURCE_REMOVE;
}

void
orr_session_flush (OrrSession *self)
{
  OrrChanged what = self->pending;

  self->pending = 0;
  g_clear_handle_id (&self->flush_source, g_source_remove);
  if (!what || !self->project)
    return;
  if (self->selection && !orr_session_get_selection (self))
    {
      self->selection = 0;
      what |= ORR_CHANGED_SELECTION;
    }
  if (what & ORR_CHANGED_DOCUMENT)
    {
      OrrVisual *visual = orr_project_get_visual (self->project);

      /* Most logs are done in one slice, and their lanes then never show half made. */
      orr_visual_advance (visual, ROWS_PER_SLICE);
      if (!self->states_source && orr_visual_get_row (visual) < orr_project_get_trace (self->project)->n_rows)
        self->states_source = g_idle_add (advance_states, self);
    }
  g_signal_emit (self, signals[CHANGED], 0, what);
}

static gboolean
flush_when_idle (gpointer data)
{
  ORR_SESSION (data)->flush_source = 0;
  orr_session_flush (data);
  return G_SOURCE_REMOVE;
}

void
orr_session_changed (OrrSession *self, OrrChanged what)
{
  self->pending |= what;
  if (!self->flush_source)
    self->flush_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, flush_when_idle, self, NULL);
}

void
orr_session_watch (OrrSession *self, GCallback func, gpointer view)
{
  g_signal_connect_object (self, "changed", func, view, G_CONNECT_SWAPPED);
}

static void
apply_theme (OrrSession *self)
{
  if (self->project)
    orr_project_set_dark (self->project, adw_style_manager_get_dark (adw_style_manager_get_default ()));
  orr_session_changed (self, ORR_CHANGED_STATES);
}

static void
on_document_change (const OrrChange *change, gpointer self)
{
  orr_session_changed (self, change->kind == ORR_CHANGE_SET ? ORR_CHANGED_PROPERTIES : ORR_CHANGED_STRUCTURE);
}

OrrProject *
orr_session_get_project (OrrSession *self)
{
  return self->project;
}

OrrDocument *
orr_session_get_document (OrrSession *self)
{
  return self->project ? orr_project_get_document (self->project) : NULL;
}

/* Views hold on to parts of a trace, so these two tell them at once, while the old one is still there. */

void
orr_session_set_project (OrrSession *self, OrrProject *project)
{
  g_autoptr (OrrProject) old = self->project;

  self->project = project;
  self->player = ORR_PLAYER_INIT;
  self->selection = 0;
  self->cell = ORR_NONE;
  orr_document_listen (orr_project_get_document (project), on_document_change, self);
  apply_theme (self);
  orr_session_changed (self, ORR_CHANGED_ALL);
  orr_session_flush (self);
}

void
orr_session_set_replay (OrrSession *self, OrrReplay *replay)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));

  /* Views tell an edit from an import by their coming apart. */
  orr_session_flush (self);
  orr_project_set_replay (self->project, replay);

  /* Another log may number its cells differently. */
  if (!old->partial || !replay->partial)
    orr_session_select (self, orr_session_get_selection (self), ORR_NONE);
  orr_session_changed (self, ORR_CHANGED_REPLAY | ORR_CHANGED_PLAYHEAD);
  orr_session_flush (self);
}

OrrPlayer *
orr_session_get_player (OrrSession *self)
{
  return &self->player;
}

static void
pause_after_seek (OrrSession *self)
{
  orr_session_changed (self, self->player.direction ? ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER
                                                    : ORR_CHANGED_PLAYHEAD);
  self->player.direction = 0;
}

void
orr_session_seek (OrrSession *self, OrrTime time)
{
  orr_player_seek (self->project, time);
  pause_after_seek (self);
}

void
orr_session_seek_row (OrrSession *self, OrrRow row)
{
  orr_project_set_playhead (self->project, orr_trace_locate_row (orr_project_get_trace (self->project), row));
  pause_after_seek (self);
}

void
orr_session_select (OrrSession *self, const OrrNode *node, guint32 cell)
{
  if (self->selection == (node ? node->id : 0) && self->cell == cell)
    return;
  self->selection = node ? node->id : 0;
  self->cell = cell;
  orr_session_changed (self, ORR_CHANGED_SELECTION);
}

const OrrNode *
orr_session_get_selection (OrrSession *self)
{
  return self->project ? orr_document_lookup (orr_session_get_document (self), self->selection) : NULL;
}

guint32
orr_session_get_selected_actor (OrrSession *self)
{
  return self->project
             ? orr_stage_find_actor (orr_project_get_stage (self->project), orr_session_get_selection (self))
             : ORR_NONE;
}

guint32
orr_session_get_selected_cell (OrrSession *self)
{
  guint32 actor = self->cell != ORR_NONE ? orr_session_get_selected_actor (self) : ORR_NONE;
  const OrrCells *cells =
      actor != ORR_NONE ? orr_stage_get_actor (orr_project_get_stage (self->project), actor)->cells : NULL;

  return cells && self->cell < cells->grid.space->n_cells ? self->cell : ORR_NONE;
}

void
orr_session_notify (OrrSession *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_signal_emit (self, signals[NOTICE], 0, text);
}

static void
orr_session_finalize (GObject *object)
{
  OrrSession *self = ORR_SESSION (object);

  g_clear_handle_id (&self->flush_source, g_source_remove);
  g_clear_handle_id (&self->states_source, g_source_remove);
  g_clear_pointer (&self->project, orr_project_free);
  G_OBJECT_CLASS (orr_session_parent_class)->finalize (object);
}

static void
orr_session_class_init (OrrSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_session_finalize;
  signals[CHANGED] = g_signal_new ("changed", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[NOTICE] = g_signal_new ("notice", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
orr_session_init (OrrSession *self)
{
  self->player = ORR_PLAYER_INIT;
  self->cell = ORR_NONE;
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (apply_theme), self,
                           G_CONNECT_SWAPPED);
}

OrrSession *
orr_session_new (void)
{
  return g_object_new (ORR_TYPE_SESSION, NULL);
}
