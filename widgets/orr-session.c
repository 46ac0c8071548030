#include "orr-session.h"

#include "model/orr-transform.h"
#include "orr-membership.h"
#include "orr-session-news.h"
#include "project/orr-entities.h"
#include "project/orr-history.h"
#include "project/orr-pilot.h"

#include <adwaita.h>

/* A few milliseconds' worth. */
#define ROWS_PER_SLICE 400000

struct _OrrSession
{
  GObject parent_instance;
  OrrProject *project;
  OrrPlayer player;
  OrrPilot *pilot;
  GArray *selection;    /* OrrId */
  GHashTable *selected; /* the same, as a set of pointers into that array */
  OrrId subject;
  OrrId chosen; /* an entity's key */
  struct
  {
    OrrId model;
    guint32 entity;
  } found; /* the last answer of orr_session_find_entity() */
  guint32 cell;
  OrrChanged pending;
  guint flush_source;
  guint states_source;
  guint pilot_source;
};

G_DEFINE_FINAL_TYPE (OrrSession, orr_session, G_TYPE_OBJECT)

enum
{
  CHANGED,
  NOTICE,
  EDITED,
  REVEAL,
  HIT,
  REFUSED,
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

static void
forget_removed (OrrSession *self)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self);

  if (nodes->len < self->selection->len)
    orr_session_select_all (self, nodes);
}

static OrrChanged
translate_news (guint news)
{
  return (news & ORR_RUN_GREW ? ORR_CHANGED_GREW : 0) | (news & ORR_RUN_REPLACED ? ORR_CHANGED_REPLAY : 0) |
         (news & (ORR_RUN_GREW | ORR_RUN_REPLACED | ORR_PILOT_MOVED) ? ORR_CHANGED_PLAYHEAD : 0) |
         (news & (ORR_RUN_REPLACED | ORR_RUN_REFUSED | ORR_RUN_OUTLOOK | ORR_PILOT_STOPPED) ? ORR_CHANGED_RUN
                                                                                            : 0) |
         (news & (ORR_PILOT_STOPPED | ORR_HISTORY_TURNED) ? ORR_CHANGED_PLAYER | ORR_CHANGED_PLAYHEAD : 0);
}

static OrrHistory *
get_history (OrrSession *self)
{
  return self->project ? orr_project_get_history (self->project) : NULL;
}

/* No view may see a playhead before the document is as it was then. Returns what was played, which they may
 * still hold parts of; or NULL. */
static OrrReplay *
settle_history (OrrSession *self)
{
  OrrReplay *old;

  if (!get_history (self) || !(self->pending & (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_STRUCTURE)) ||
      (self->pending & (ORR_CHANGED_GREW | ORR_CHANGED_REPLAY)))
    return NULL;
  old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  orr_session_changed (self, translate_news (orr_pilot_settle (self->pilot)));
  return old;
}

void
orr_session_flush (OrrSession *self)
{
  G_GNUC_UNUSED g_autoptr (OrrReplay) old = settle_history (self);
  OrrChanged what;

  if (self->pending & ORR_CHANGED_STRUCTURE)
    forget_removed (self);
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

gboolean
orr_session_has_imported (OrrSession *self, OrrChanged what)
{
  return (what & (get_history (self) ? ORR_CHANGED_PROJECT : ORR_CHANGED_REPLAY)) != 0;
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

static void
set_cell (OrrSession *self, guint32 cell)
{
  if (self->cell != cell)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  self->cell = cell;
}

/* Views hold on to parts of a trace, so these two tell them at once, while the old one is still there. */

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
  if (get_history (self))
    orr_history_set_waker (get_history (self), (void (*) (gpointer)) orr_session_wake, self);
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
  if (old->trace->run)
    {
      orr_pilot_play (self->pilot, 0);
      orr_session_changed (self, ORR_CHANGED_PLAYER);
    }
  orr_project_set_replay (self->project, replay);

  /* Another log may number its cells differently. */
  if (!old->partial || !replay->partial)
    set_cell (self, ORR_NONE);
  orr_session_changed (self, ORR_CHANGED_REPLAY | ORR_CHANGED_PLAYHEAD);
  orr_session_flush (self);
}

OrrPlayer *
orr_session_get_player (OrrSession *self)
{
  return &self->player;
}

OrrPilot *
orr_session_get_pilot (OrrSession *self)
{
  return self->pilot;
}

gboolean
orr_session_is_playing (OrrSession *self)
{
  return (self->player.direction && !orr_pilot_is_rushing (self->pilot)) ||
         (get_history (self) && orr_history_is_moving (get_history (self)));
}

void
orr_session_advance (OrrSession *self, double seconds)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  guint news;

  orr_session_flush (self);
  news = orr_pilot_advance (self->pilot, seconds);
  orr_session_changed (self, translate_news (news) | (orr_pilot_is_busy (self->pilot) ? 0 : ORR_CHANGED_RUN));
  if (news & ORR_RUN_REFUSED)
    g_signal_emit (self, signals[REFUSED], 0);
  if ((news & ORR_PILOT_STOPPED) && orr_pilot_get_hit (self->pilot))
    g_signal_emit (self, signals[HIT], 0, orr_pilot_get_hit (self->pilot));
  orr_session_flush (self);
}

static gboolean
advance_when_due (gpointer data)
{
  OrrSession *self = data;

  if (!orr_session_is_playing (self))
    orr_session_advance (self, 0);
  self->pilot_source = 0;
  orr_session_wake (self);
  return G_SOURCE_REMOVE;
}

void
orr_session_wake (OrrSession *self)
{
  if (!self->pilot_source && !orr_session_is_playing (self) && orr_pilot_is_busy (self->pilot))
    self->pilot_source = g_timeout_add (orr_pilot_get_interval (self->pilot), advance_when_due, self);
}

void
orr_session_reset_run (OrrSession *self)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));

  orr_session_flush (self);
  orr_pilot_reset (self->pilot);
  orr_session_changed (self, translate_news (ORR_RUN_REPLACED | ORR_PILOT_STOPPED));
  orr_session_flush (self);
}

static void
pause_after_seek (OrrSession *self)
{
  orr_session_changed (self, self->player.direction ? ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER
                                                    : ORR_CHANGED_PLAYHEAD);
  orr_pilot_play (self->pilot, 0);
}

void
orr_session_seek (OrrSession *self, OrrTime time)
{
  orr_player_seek (self->project, time);
  if (get_history (self) && time >= orr_project_get_trace (self->project)->end)
    orr_history_go_live (get_history (self));
  else if (get_history (self))
    orr_history_hold (get_history (self));
  pause_after_seek (self);
}

void
orr_session_seek_row (OrrSession *self, OrrRow row)
{
  orr_project_set_playhead (self->project, orr_trace_locate_row (orr_project_get_trace (self->project), row));
  pause_after_seek (self);
}

static void
pass_on_focus (OrrSession *self)
{
  const OrrNode *selected = orr_session_get_selection (self);

  if (self->project)
    orr_project_set_focus (self->project, selected ? selected->id : 0, self->chosen);
}

void
orr_session_select_all (OrrSession *self, const GPtrArray *nodes)
{
  gboolean differs = nodes->len != self->selection->len;
  const OrrNode *model = nodes->len > 0 ? orr_node_get_model (nodes->pdata[nodes->len - 1]) : NULL;

  g_hash_table_remove_all (self->selected);
  g_array_set_size (self->selection, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    {
      OrrId *id = &g_array_index (self->selection, OrrId, i);

      differs |= *id != ((const OrrNode *) nodes->pdata[i])->id;
      *id = ((const OrrNode *) nodes->pdata[i])->id;
      g_hash_table_add (self->selected, id);
    }
  if (model)
    self->subject = model->id;
  pass_on_focus (self);
  if (differs)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  set_cell (self, ORR_NONE);
}

void
orr_session_select (OrrSession *self, const OrrNode *node, guint32 cell)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  if (node)
    g_ptr_array_add (nodes, (gpointer) node);
  if (!node || self->selection->len != 1 || !orr_session_is_selected (self, node))
    orr_session_select_all (self, nodes);
  set_cell (self, cell);
}

void
orr_session_toggle (OrrSession *self, const OrrNode *node)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self);

  if (!g_ptr_array_remove (nodes, (gpointer) node))
    g_ptr_array_add (nodes, (gpointer) node);
  orr_session_select_all (self, nodes);
}

gboolean
orr_session_is_selected (OrrSession *self, const OrrNode *node)
{
  return g_hash_table_contains (self->selected, &node->id);
}

static const OrrNode *
lookup (OrrSession *self, OrrId id)
{
  return self->project ? orr_document_lookup (orr_session_get_document (self), id) : NULL;
}

GPtrArray *
orr_session_list_selection (OrrSession *self)
{
  GPtrArray *nodes = g_ptr_array_sized_new (self->selection->len);

  for (guint i = 0; i < self->selection->len; i++)
    {
      const OrrNode *node = lookup (self, g_array_index (self->selection, OrrId, i));

      if (node)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  return nodes;
}

GPtrArray *
orr_session_list_movable (OrrSession *self)
{
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self);

  return orr_membership_is_read_only (orr_membership_of (self)) ? g_ptr_array_new ()
                                                                : orr_transform_list_movable (selection);
}

const OrrNode *
orr_session_get_selection (OrrSession *self)
{
  return self->selection->len > 0
             ? lookup (self, g_array_index (self->selection, OrrId, self->selection->len - 1))
             : NULL;
}

const OrrNode *
orr_session_get_subject (OrrSession *self)
{
  const OrrNode *node = lookup (self, self->subject);

  /* Its class may no longer be based on models. */
  return node && orr_node_is_model (node) ? node : NULL;
}

void
orr_session_choose_entity (OrrSession *self, OrrId key)
{
  if (self->chosen != key)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  self->chosen = key;
  pass_on_focus (self);
}

void
orr_session_select_actor (OrrSession *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (orr_project_get_stage (self->project), index);

  orr_session_select (self, actor->node, ORR_NONE);
  orr_session_choose_entity (self, actor->key);
}

OrrId
orr_session_get_chosen_key (OrrSession *self)
{
  return self->chosen;
}

guint32
orr_session_find_entity (OrrSession *self, const OrrNode *model)
{
  const OrrTrace *trace = model ? orr_project_get_trace (self->project) : NULL;

  if (!trace || !trace->run)
    return ORR_NONE;
  if (self->found.model != model->id)
    self->found.entity =
        orr_entities_find_nearest (trace, model->id, orr_entities_find_key (trace, self->chosen));
  self->found.model = model->id;
  return self->found.entity;
}

void
orr_session_reveal (OrrSession *self, const OrrNode *node, const char *property)
{
  orr_session_select (self, node, ORR_NONE);
  orr_session_flush (self);
  g_signal_emit (self, signals[REVEAL], 0, node, property);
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

  return cells && !cells->stand_in && self->cell < cells->grid.space->n_cells ? self->cell : ORR_NONE;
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
  signals[REFUSED] =
      g_signal_new ("refused", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[HIT] = g_signal_new ("hit", ORR_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                               1, G_TYPE_POINTER);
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
