#include "orr-window-comparing.h"

#include "base/orr-error.h"
#include "orr-compat.h"
#include "orr-rivalry-bar.h"
#include "orr-rivalry.h"
#include "orr-window-world.h"

#include "orr-twin-view.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

/* Showing a second run or log, and the commands that go with it. */

static GAction *
get_view_action (OrrWindow *self)
{
  return g_action_map_lookup_action (G_ACTION_MAP (self), "compare-view");
}

static gboolean
view_is (OrrWindow *self, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (get_view_action (self));

  return g_str_equal (g_variant_get_string (state, NULL), name);
}

static void
update (OrrWindow *self)
{
  OrrRivalry *rivalry = orr_rivalry_of (self->session);
  OrrSession *other = orr_rivalry_get_other (rivalry);
  const OrrDivergence *first = orr_rivalry_get_divergence (rivalry);
  OrrTwinView *twin = g_object_get_data (G_OBJECT (self), "twin");
  g_autofree char *title = other ? g_strdup_printf (_("B: %s"), orr_rivalry_get_name (rivalry, 1)) : NULL;

  if (!other && !view_is (self, "alone"))
    {
      g_action_change_state (get_view_action (self), g_variant_new_string ("alone"));
      return;
    }
  orr_window_enable (self, "compare-view swap-compared drop-compared", other != NULL);
  orr_window_enable (self, "first-difference", first && first->is_found);
  if (twin)
    orr_twin_view_set_title (twin, title);
}

static void
change_view (GSimpleAction *action, GVariant *state, gpointer data)
{
  OrrWindow *self = data;
  OrrSession *other = orr_rivalry_get_other (orr_rivalry_of (self->session));
  OrrTwinView *twin = g_object_steal_data (G_OBJECT (self), "twin");

  g_simple_action_set_state (action, state);
  if (twin)
    orr_twin_view_remove (twin);
  if (other && !view_is (self, "alone"))
    {

      twin = orr_twin_view_new (orr_scene_view_get_viewport (self->scene), other, view_is (self, "ghost"));
      g_object_set_data (G_OBJECT (self), "twin", twin);
    }
  update (self);
}

void
orr_window_show_rival (OrrWindow *self)
{
  if (view_is (self, "alone"))
    g_action_change_state (get_view_action (self), g_variant_new_string ("beside"));
}

static void
go_to_difference (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDivergence first = *orr_rivalry_get_divergence (orr_rivalry_of (self->session));
  const OrrTrace *trace = orr_project_get_trace (orr_window_get_project (self));
  const OrrStage *stage;
  const OrrChannel *channel;
  OrrEvent event;
  guint32 actor;

  orr_session_seek (self->session, first.time);
  if (first.rows[0] >= trace->n_rows)
    return;
  event = orr_trace_get_event (trace, first.rows[0]);
  channel = orr_trace_get_channel (trace, event.channel);
  stage = orr_project_get_stage (orr_window_get_project (self));
  if ((actor = stage->model_actors[channel->model]) == ORR_NONE)
    return;
  if (channel->on_cell)
    orr_session_select (self->session, orr_stage_get_actor (stage, actor)->node, event.cell);
  else
    orr_session_select_actor (self->session, actor);
}

static void
swap (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_rivalry_swap (orr_rivalry_of (ORR_WINDOW (self)->session));
}

static void
drop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_rivalry_end (orr_rivalry_of (ORR_WINDOW (self)->session));
}

typedef struct
{
  char *path;
  OrrTime until;
  OrrReplay *replay;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *self = data;

  g_free (self->path);
  g_clear_pointer (&self->replay, orr_replay_unref);
  g_free (self);
}

static void
open_other (gpointer data, OrrJob *job, GError **error)
{
  Opening *self = data;
  g_autoptr (OrrProject) project = orr_project_new (self->path, error);

  if (!project || !orr_project_load (project, job, error))
    return;
  if (orr_project_get_replay (project)->dialect || orr_project_has_run (project))
    self->replay = orr_replay_ref ((OrrReplay *) orr_project_get_replay (project));
  else
    orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s", _("is neither a log nor a recording"));
}

static void
on_other_opened (gpointer owner, gpointer data, const GError *error)
{
  OrrWindow *self = owner;
  Opening *opening = data;
  const GPtrArray *logs = orr_project_get_replay (orr_window_get_project (self))->logs;
  g_autofree char *own =
      logs && logs->len > 0 ? g_filename_display_basename (logs->pdata[0]) : g_strdup (_("This run"));
  g_autofree char *other = g_filename_display_basename (opening->path);

  if (error && !g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    orr_show_error (self, _("Nothing to Compare With"), error->message);
  if (error)
    return;
  orr_rivalry_begin (orr_rivalry_of (self->session), opening->replay, FALSE, own,
                     g_str_equal (own, other) ? opening->path : other);
  orr_window_show_rival (self);
}

static void
compare_with_path (gpointer self, const char *path)
{
  Opening *opening = g_new0 (Opening, 1);

  opening->path = g_strdup (path);
  orr_worker_run (ORR_WINDOW (self)->worker,
                  _("Reading the other run"),
                     &(OrrChore){ open_other, on_other_opened, self, opening, opening_free });
}

static void
compare_with (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_choose_file (self, _("Compare With"), ORR_FILES_OPENABLE,
                            orr_project_get_origin (orr_window_get_project (self)), compare_with_path);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  const OrrReplay *replay = orr_project_get_replay (orr_window_get_project (self));

  if (what & ORR_CHANGED_REPLAY)
    orr_window_enable (self, "compare-with",
                       (replay->dialect || replay->trace->run) && !orr_window_get_replica (self));
}

void
orr_window_init_comparing (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "compare-with", compare_with },
    { "compare-view", NULL, "s", "'alone'", change_view },
    { "first-difference", go_to_difference },
    { "swap-compared", swap },
    { "drop-compared", drop },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "file/3", "win.compare-with", N_("Compare With…") },
    { N_("run/3/Comparison"), "win.first-difference", N_("Jump to First Difference") },
    { N_("run/3/Comparison"), "win.compare-view::beside", N_("Show Both Runs Side by Side") },
    { N_("run/3/Comparison"), "win.compare-view::ghost", N_("Show the Other Run as a Ghost") },
    { N_("run/3/Comparison"), "win.compare-view::alone", N_("Hide the Other Run") },
    { N_("run/3/Comparison"), "win.swap-compared", N_("Swap the Two Runs") },
    { N_("run/3/Comparison"), "win.drop-compared", N_("Drop the Other Run") },
  };
  /* clang-format on */
  GtkWidget *notice = GTK_WIDGET (self->run_notice);

  orr_window_init_forking (self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_enable (self, "compare-with", FALSE);
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (notice)), orr_rivalry_bar_new (self->session),
                              notice);
  g_signal_connect_object (orr_rivalry_of (self->session), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);

  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  update (self);
}
