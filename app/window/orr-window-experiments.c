#include "orr-window-experiments.h"

#include "base/orr-output.h"
#include "model/orr-edit.h"
#include "model/orr-experiment-edit.h"
#include "model/orr-experiment-types.h"
#include "orr-compat.h"
#include "orr-experiments-page.h"
#include "orr-keys.h"
#include "sim/orr-sim.h"

#include <glib/gi18n.h>

/* The Experiments page, its commands, and the window in which one of its runs is watched. */

#define PAGE "experiments"
#define WATCHER "orr-watcher"
#define WATCHED "orr-watched"

static OrrExperimentsPage *
get_page (OrrWindow *self)
{
  return ORR_EXPERIMENTS_PAGE (gtk_stack_get_child_by_name (self->editors, PAGE));
}

static const OrrMeans *
get_means (OrrWindow *self)
{
  return orr_means_view_get (orr_experiments_page_get_view (get_page (self)));
}

static void
update_actions (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  gboolean can_run = project && orr_sim_has_behavior (orr_project_get_document (project));
  gboolean is_free = project && orr_window_get_free_document (self);

  orr_window_enable (self, "add-experiment", can_run && is_free);
  orr_window_enable (self, "run-experiment", can_run);
  orr_window_enable (self, "remove-experiment",
                     is_free && orr_experiments_page_get_experiment (get_page (self)));
  orr_window_enable (self, "watch-replication export-means export-replications", project && get_means (self));
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_DOCUMENT)
    update_actions (self);
}

static void
add_experiment (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OrrDocument *document = orr_window_get_free_document (self);

  orr_window_show_editor (self, PAGE);
  if (document)
    orr_experiments_page_choose (get_page (self), orr_experiment_add (document)->id);
}

static void
remove_experiment (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OrrNode *experiment = orr_experiments_page_get_experiment (get_page (self));
  g_autofree char *name = experiment ? g_strdup (orr_node_get (experiment, "name")->text) : NULL;

  if (!experiment || !orr_window_get_free_document (self))
    return;
  orr_edit_remove (orr_window_get_free_document (self), experiment);
  orr_window_offer_undo (self, _("Deleted “%s”"), name);
}

static void
run_experiment (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_window_show_editor (self, PAGE);
  orr_experiments_page_toggle (get_page (self));
}

/* The window that showed the last run, unless someone has made it their own since. */
static OrrWindow *
find_watcher (OrrWindow *self)
{
  GList *link = g_list_find (gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self))),
                             g_object_get_data (G_OBJECT (self), WATCHER));
  OrrProject *project = link ? orr_window_get_project (link->data) : NULL;

  return project && orr_project_is_untitled (project) && !orr_project_is_modified (project) &&
                 g_strcmp0 (g_object_get_data (link->data, WATCHED), orr_project_get_origin (project)) == 0
             ? link->data
             : NULL;
}

static void
watch_replication (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_experiments_page_open_run (get_page (self), &error);
  OrrWindow *watcher = find_watcher (self);

  if (!project)
    {
      orr_show_error (self, _("The Run Cannot Be Shown"), error->message);
      return;
    }
  if (!watcher)
    {
      watcher = orr_window_new (gtk_window_get_application (self));
      orr_keys_attach (GTK_WINDOW (watcher));
      orr_window_attach_driving (watcher);
      g_object_set_data (self, WATCHER, watcher);
    }
  g_object_set_data_full (G_OBJECT (watcher), WATCHED, g_strdup (orr_project_get_origin (project)), g_free);
  orr_worker_open_project (watcher->worker, project);
  gtk_window_present (GTK_WINDOW (watcher));
  g_action_group_activate_action (G_ACTION_GROUP (watcher), "run", NULL);
}

static void
on_row_activated (OrrWindow *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "watch-replication", NULL);
}

static void
save_table (OrrWindow *self, GString *(*write) (const OrrMeans *means), const char *path)
{
  g_autoptr (GString) table = get_means (self) ? write (get_means (self)) : NULL;
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;

  if (table && orr_output_save (path, table->str, table->len, &error))
    orr_session_notify (self->session, _("Exported “%s”"), name);
  else if (error)
    orr_show_error (self, _("The Table Was Not Exported"), error->message);
}

static void
save_means (gpointer self, const char *path)
{
  save_table (self, orr_means_write, path);
}

static void
save_replications (gpointer self, const char *path)
{
  save_table (self, orr_means_write_runs, path);
}

static void
export_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean of_means = orr_action_is (action, "export-means");
  g_autofree char *path = orr_window_suggest_path (self, of_means ? "-means.csv" : "-runs.csv");

  orr_choose_target (self, of_means
                     ? _("Export the Means")
                     : _("Export the Replications"), path, of_means ? save_means : save_replications);
}

void
orr_window_init_experiments (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-experiment", add_experiment }, { "remove-experiment", remove_experiment },
    { "run-experiment", run_experiment }, { "watch-replication", watch_replication },
    { "export-means", export_table },     { "export-replications", export_table },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "panes/1", "win.show-editor::experiments", N_("Show the Experiments"), "<Control>7", TRUE },
    { N_("run/5/Experiments"), "win.add-experiment", N_("New Experiment") },
    { N_("run/5/Experiments"), "win.run-experiment", N_("Start or Stop the Experiment") },
    { N_("run/5/Experiments"), "win.watch-replication", N_("Watch the Selected Replication") },
    { N_("run/5/Experiments"), "win.export-means", N_("Export the Experiment’s Means…") },
    { N_("run/5/Experiments"), "win.export-replications", N_("Export the Experiment’s Replications…") },
    { N_("run/5/Experiments"), "win.remove-experiment", N_("Delete the Experiment") },
  };
  /* clang-format on */
  OrrExperimentsPage *page = orr_experiments_page_new (self->session);

  orr_window_add_editor (self, PAGE, _("Experiments"), GTK_WIDGET (page));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (page, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (orr_means_view_get_table (orr_experiments_page_get_view (page)), "activated",
                           G_CALLBACK (on_row_activated), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
