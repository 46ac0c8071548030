#include "orr-window-ma.h"

#include "base/orr-error.h"
#include "orr-compat.h"
#include "orr-preferences.h"
#include "orr-window-private.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

#define SETTLE_MS 300

/* Watches the files of the model that the scene came from. */
typedef struct
{
  OrrWindow *window;
  GPtrArray *monitors;
  guint source;
} Watcher;

static void
watcher_free (gpointer data)
{
  Watcher *self = data;

  g_clear_handle_id (&self->source, g_source_remove);
  g_ptr_array_unref (self->monitors);
  g_free (self);
}

static void
monitor_free (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* Once it is saved, a scene is on its own. */
static const OrrMaOrigin *
get_origin (OrrWindow *window)
{
  OrrProject *project = orr_window_get_project (window);

  return project && !orr_project_get_path (project) ? orr_project_get_ma (project) : NULL;
}

/* FALSE if the model has no error. */
static gboolean
tell_first_error (OrrWindow *window)
{
  OrrProject *project = orr_window_get_project (window);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  orr_problems_append (problems, orr_project_get_read_problems (project));
  orr_project_locate_in_ma (project, problems);
  for (guint i = 0; i < problems->len; i++)
    {
      const OrrProblem *problem = problems->pdata[i];
      g_autofree char *name = g_filename_display_basename (problem->file ? problem->file : "");

      if (problem->severity < ORR_SEVERITY_ERROR)
        continue;
      orr_session_notify (window->session, "%s:%u:%u: %s", name, (guint) problem->line,
                          MAX (problem->column, 1), problem->message);
      return TRUE;
    }
  return FALSE;
}

static void watch (Watcher *self);

static gboolean
read_again (gpointer data)
{
  Watcher *self = data;
  const OrrMaOrigin *origin = get_origin (self->window);
  g_autofree char *path = origin ? g_strdup (origin->path) : NULL;
  g_autofree char *name = origin ? g_filename_display_basename (path) : NULL;
  g_autoptr (GError) error = NULL;

  if (origin && !orr_window_get_free_document (self->window))
    return G_SOURCE_CONTINUE;
  self->source = 0;
  if (!origin)
    return G_SOURCE_REMOVE;
  if (!orr_project_take_ma (orr_window_get_project (self->window), path, &error))
    orr_session_notify (self->window->session, _("Still showing the earlier model: %s"), error->message);
  else if (!tell_first_error (self->window))
    orr_session_notify (self->window->session, _("Reloaded %s"), name);
  watch (self);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (Watcher *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (!orr_preferences_get ("follow-log").integer ||
      (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CREATED))
    return;
  g_clear_handle_id (&self->source, g_source_remove);
  self->source = g_timeout_add (SETTLE_MS, read_again, self);
}

static void
watch (Watcher *self)
{
  const OrrMaOrigin *origin = get_origin (self->window);

  g_clear_handle_id (&self->source, g_source_remove);
  g_ptr_array_set_size (self->monitors, 0);
  for (guint i = 0; origin && i < origin->files->len; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (origin->files->pdata[i]);
      GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

      if (!monitor)
        continue;
      g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_file_changed), self);
      g_ptr_array_add (self->monitors, monitor);
    }
}

static Watcher *
get_watcher (OrrWindow *window)
{
  return g_object_get_data (G_OBJECT (window), "orr-ma-watcher");
}

/* Run is enabled only once the session has told of the new models. */
static void
start_running (OrrWindow *self)
{
  orr_session_flush (self->session);
  g_action_group_activate_action (G_ACTION_GROUP (self), "run", NULL);
}

static void
run_model (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrProject *project = orr_window_get_project (self);
  g_autofree char *path = g_strdup (orr_project_get_ma_path (project));
  g_autoptr (GError) error = NULL;

  if (!path || !orr_window_get_free_document (self))
    return;
  if (!orr_project_can_run (project) && !orr_project_take_ma (project, path, &error))
    orr_show_error (self, _("Could Not Read the Model"), error->message);
  else if (orr_project_can_run (project))
    start_running (self);
  else
    orr_session_notify (self->session, "%s",
                        _("All its models are C++ classes; give them transitions to run them"));
  watch (get_watcher (self));
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  OrrProject *project = orr_window_get_project (self);

  if (what & (ORR_CHANGED_PROJECT | ORR_CHANGED_REPLAY))
    orr_window_enable (self, "run-model", project && orr_project_get_replay (project)->model);
  if ((what & ORR_CHANGED_PROJECT) && get_watcher (self))
    watch (get_watcher (self));
}

static void
on_opened (OrrWindow *self)
{
  if (get_origin (self))
    tell_first_error (self);
}

static void
on_destroy (OrrWindow *self)
{
  g_object_set_data (G_OBJECT (self), "orr-ma-watcher", NULL);
}

void
orr_window_init_ma (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "run-model", run_model } };
  static const OrrMenuEntry entries[] = { { "file/3", "win.run-model", N_("Run the Log’s Model") } };
  Watcher watcher = { self, g_ptr_array_new_with_free_func (monitor_free) };

  g_object_set_data_full (G_OBJECT (self), "orr-ma-watcher", g_memdup2 (&watcher, sizeof watcher),
                          watcher_free);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  on_session_changed (self, ORR_CHANGED_ALL);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect (self, "unrealize", G_CALLBACK (on_destroy), NULL);
}
