#include "orr-session-private.h"

#include "project/orr-history.h"

#include <adwaita.h>

/* A few milliseconds' worth. */
#define ROWS_PER_SLICE 400000

G_DEFINE_FINAL_TYPE (OrrSession, orr_session, G_TYPE_OBJECT)

enum
{
  CHANGED,
  NOTICE,
  EDITED,
  REVEAL,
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
  G_GNUC_UNUSED g_autoptr (OrrReplay) old = orr_session_settle_history (self);
  OrrChanged what;

  if (self->pending & ORR_CHANGED_STRUCTURE)
    orr_session_forget_removed (self);
  what = self->pending;

  self->pending = 0;
  g_clear_handle_id (&self->flush_source, g_source_remove);
  if (!what || !self->project)
    return;

  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_GREW))
    {
      OrrVisual *visual = orr_project_get_visual (self->project);

      /* Most logs are done in one slice, and their lanes then never show half made. */
      orr_visual_advance (visual, ROWS_PER_SLICE);
      if (!self->states_source && orr_visual_get_row (visual) < orr_project_get_trace (self->project)->n_rows)
        self->states_source = g_idle_add (advance_states, self);
    }
  g_signal_emit (self, signals[CHANGED], 0, what);
  orr_session_wake (self);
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
  if (what & (ORR_CHANGED_REPLAY | ORR_CHANGED_GREW | ORR_CHANGED_SELECTION))
    self->found.model = 0;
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
  g_signal_emit (self, signals[EDITED], 0, change);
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

/* Views hold on to parts of a trace, so they are told at once, while the old one is still there. */
void
orr_session_set_project (OrrSession *self, OrrProject *project)
{
  g_autoptr (OrrProject) old = self->project;
  g_autoptr (OrrPilot) old_pilot = self->pilot;

  self->project = project;
  self->pilot = orr_pilot_new (project, &self->player);
  self->player = ORR_PLAYER_INIT;
  orr_session_select (self, NULL, ORR_NONE);
  self->subject = self->chosen = 0;
  if (orr_project_get_history (project))
    orr_history_set_waker (orr_project_get_history (project), (void (*) (gpointer)) orr_session_wake, self);
  orr_document_listen (orr_project_get_document (project), on_document_change, self);
  apply_theme (self);
  orr_session_changed (self, ORR_CHANGED_ALL);
  orr_session_flush (self);
}

void
orr_session_reveal (OrrSession *self, const OrrNode *node, const char *property)
{
  orr_session_select (self, node, ORR_NONE);
  orr_session_flush (self);
  g_signal_emit (self, signals[REVEAL], 0, node, property);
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
  g_clear_handle_id (&self->pilot_source, g_source_remove);
  g_clear_pointer (&self->pilot, orr_pilot_free);
  g_clear_pointer (&self->project, orr_project_free);
  g_hash_table_unref (self->selected);
  g_array_unref (self->selection);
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
  signals[EDITED] = g_signal_new ("edited", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("refused", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  /* Before an undo or a redo, for an editor that holds typing which the document lacks. */
  g_signal_new ("undoing", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  /* For places within a text: the OrrProblem whose node has just been revealed, or a node's id and a byte. */
  g_signal_new ("reveal-problem", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("reveal-text", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_UINT64, G_TYPE_UINT);
  g_signal_new ("hit", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  signals[REVEAL] = g_signal_new ("reveal", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
}

static void
orr_session_init (OrrSession *self)
{
  self->player = ORR_PLAYER_INIT;
  self->selection = g_array_new (FALSE, TRUE, sizeof (OrrId));
  self->selected = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->cell = ORR_NONE;
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (apply_theme), self,
                           G_CONNECT_SWAPPED);
}

OrrSession *
orr_session_new (void)
{
  return g_object_new (ORR_TYPE_SESSION, NULL);
}
