#include "base/orr-path.h"
#include "orr-compat.h"
#include "orr-launch-bar.h"
#include "orr-window-live.h"
#include "orr-window-private.h"
#include "project/orr-history.h"

#include <glib/gi18n.h>

/* Starting the user's own CD++ on the model. */

#define USUAL_STOP_TIME "00:01:00:000"

typedef enum
{
  FIELD_PROGRAM,
  FIELD_UNTIL,
  FIELD_EVENTS,
  FIELD_LOG,
  N_FIELDS
} Field;

/* What a window keeps. */
typedef struct
{
  OrrLaunchBar *bar;
  char *answers[N_FIELDS]; /* the last for this project; or all NULL */
  GtkEditable *rows[N_FIELDS];
} Launching;

/* A launch in the making, which may take an export. */
typedef struct
{
  OrrProject *project; /* a copy, or NULL if the model is a file */
  char *model, *answers[N_FIELDS];
  OrrTime until;
  OrrLosses *losses;
  OrrLaunch *launch;
} Preparation;

static Launching *
get_launching (gpointer window)
{
  return g_object_get_data (window, "launching");
}

static void
clear_answers (char **answers)
{
  for (Field field = 0; field < N_FIELDS; field++)
    g_clear_pointer (&answers[field], g_free);
}

static void
launching_free (gpointer self)
{
  clear_answers (((Launching *) self)->answers);
  g_free (self);
}

static void
preparation_free (gpointer data)
{
  Preparation *self = data;

  g_clear_pointer (&self->launch, orr_launch_free);
  g_clear_pointer (&self->project, orr_project_free);
  orr_losses_free (self->losses);
  clear_answers (self->answers);
  g_free (self->model);
  g_free (self);
}

static void
prepare (gpointer data, OrrJob *job, GError **error)
{
  Preparation *self = data;
  OrrLaunchOrder order = { self->answers[FIELD_PROGRAM], self->model, self->until,
                           self->answers[FIELD_EVENTS], self->answers[FIELD_LOG] };

  if ((self->launch = orr_launch_new (self->project, &order, self->losses, error)))
    orr_launch_remember_program (self->launch);
  if (self->launch && !orr_job_check (job, NULL))
    g_clear_pointer (&self->launch, orr_launch_free);
}

static void
on_prepared (gpointer window, gpointer data, const GError *error)
{
  Preparation *self = data;
  g_autoptr (GError) failure = NULL;

  if (self->launch)
    orr_launch_bar_start (get_launching (window)->bar, g_steal_pointer (&self->launch), self->losses,
                          &failure);
  if (error || failure)
    orr_show_error (window, _("Could Not Start CD++"), error ? error->message : failure->message);
}

/* Relative paths start from the document's folder. */
static char *
resolve_answer (OrrWindow *self, Field field)
{
  const char *answer = get_launching (self)->answers[field];
  g_autofree char *folder = orr_path_dup_folder (orr_project_get_origin (orr_window_get_project (self)));

  if (!*answer || field == FIELD_UNTIL)
    return NULL;
  if (g_str_has_prefix (answer, "~/"))
    return g_build_filename (g_get_home_dir (), answer + 2, NULL);
  return field == FIELD_PROGRAM && !strchr (answer, '/') ? g_strdup (answer)
                                                         : g_canonicalize_filename (answer, folder);
}

static gboolean
read_stop_time (const char *text, OrrTime *until)
{
  *until = ORR_TIME_END;
  return !*text || orr_time_parse (text, until, NULL);
}

static void
launch (OrrWindow *self)
{
  const OrrProject *project = orr_window_get_project (self);
  Preparation *preparation = g_new0 (Preparation, 1);

  preparation->model = g_strdup (orr_launch_get_model_file (project));
  preparation->project = preparation->model ? NULL : orr_project_copy (project);
  preparation->losses = orr_losses_new ();
  read_stop_time (get_launching (self)->answers[FIELD_UNTIL], &preparation->until);
  for (Field field = 0; field < N_FIELDS; field++)
    preparation->answers[field] = resolve_answer (self, field);
  orr_worker_run (self->worker, _("Starting CD++"),
                                   &(OrrChore){ prepare, on_prepared, self, preparation, preparation_free });
}

static void
on_answer (OrrWindow *self, const char *answer)
{
  Launching *launching = get_launching (self);

  g_clear_weak_pointer (&self->question);
  if (!g_str_equal (answer, "start"))
    return;
  clear_answers (launching->answers);
  for (Field field = 0; field < N_FIELDS; field++)
    launching->answers[field] = g_strstrip (g_strdup (gtk_editable_get_text (launching->rows[field])));
  launch (self);
}

static void
check_rows (OrrWindow *self)
{
  GtkEditable **rows = get_launching (self)->rows;
  OrrTime until;
  gboolean has_time = read_stop_time (gtk_editable_get_text (rows[FIELD_UNTIL]), &until);
  const char *program = gtk_editable_get_text (rows[FIELD_PROGRAM]);

  orr_set_style (rows[FIELD_UNTIL], "error", !has_time);
  if (self->question)
    adw_message_dialog_set_response_enabled (self->question, "start",
                                             has_time && program[strspn (program, " \t")]);
}

static void
fill_row (gpointer row, const char *path)
{
  gtk_editable_set_text (row, path);
}

static void
browse (GtkEditable *row)
{
  const char *title = adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row));
  const char *suggestion = g_object_get_data (G_OBJECT (row), "suggestion");

  if (suggestion)
    orr_choose_target (row, title, suggestion, fill_row);
  else
    orr_choose_file (row, title, ORR_FILES_ANY, gtk_editable_get_text (row), fill_row);
}

static char *
suggest_answer (Field field, const char *model)
{
  g_autofree char *stem = model ? orr_path_dup_stem (model) : NULL;
  g_autofree char *name = model ? g_strconcat (stem, ".ev", NULL) : NULL;
  g_autofree char *folder = model ? orr_path_dup_folder (model) : NULL;
  g_autofree char *events = model ? orr_path_resolve (folder, name) : NULL;

  if (field == FIELD_EVENTS && events && g_file_test (events, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&events);
  return field == FIELD_PROGRAM ? orr_launch_recall_program ()
         : field == FIELD_UNTIL ? g_strdup (USUAL_STOP_TIME)
                                : NULL;
}

static GtkWidget *
make_row (OrrWindow *self, Field field, const char *model)
{
  const char *titles[] = { _("CD++ program"), _("Stop time (empty for none)"),
                                                  _("Events file (optional)"),
                                                     _("Log to keep (optional)") };
  const char *last = get_launching (self)->answers[field];
  g_autofree char *text = last ? g_strdup (last) : suggest_answer (field, model);
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "title", titles[field], "text", text ? text : "",
                                 "activates-default", TRUE, NULL);
  GtkWidget *button =
      field == FIELD_UNTIL ? NULL : orr_make_icon_button ("document-open-symbolic", _("Choose…"));

  if (button)
    {
      gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (browse), row);
      adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), button);
    }
  if (field == FIELD_LOG)
    g_object_set_data_full (G_OBJECT (row), "suggestion", orr_window_suggest_path (self, ".log"), g_free);
  g_signal_connect_object (row, "changed", G_CALLBACK (check_rows), self, G_CONNECT_SWAPPED);
  return row;
}

static void
ask (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *model = orr_launch_get_model_file (orr_window_get_project (self));
  g_autofree char *name = model ? g_filename_display_basename (model) : NULL;
  g_autofree char *body =
      model ? g_strdup_printf (_("Your own CD++ runs “%s”, and its log plays here."), name)
            : g_strdup (_("Your own CD++ runs an exported copy of this scene, and its log plays here."));
  AdwMessageDialog *dialog = orr_make_dialog (self, _("Run in CD++"), body);
  GtkWidget *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "width-request", 400, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  for (Field field = 0; field < N_FIELDS; field++)
    {
      get_launching (self)->rows[field] = GTK_EDITABLE (make_row (self, field, model));
      gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (get_launching (self)->rows[field]));
    }
  adw_message_dialog_set_extra_child (dialog, list);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "start", _("_Start"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "start", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "start");
  orr_window_ask (self, dialog, on_answer);
  check_rows (self);
}

static void
rerun (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_launching (self)->answers[FIELD_PROGRAM])
    launch (self);
  else
    ask (action, parameter, self);
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_launch_bar_stop (get_launching (self)->bar);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (!(what & ORR_CHANGED_PROJECT))
    return;
  clear_answers (get_launching (self)->answers);
  orr_window_enable (self, "run-cdpp rerun-cdpp stop-cdpp",
                     !orr_project_get_history (orr_window_get_project (self)));
}

void
orr_window_init_launching (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "run-cdpp", ask },
                                          { "rerun-cdpp", rerun },
                                          { "stop-cdpp", stop } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { N_("run/4/Your Own CD++"), "win.run-cdpp", N_("Run in CD++…") },
    { N_("run/4/Your Own CD++"), "win.rerun-cdpp", N_("Run in CD++ Again") },
    { N_("run/4/Your Own CD++"), "win.stop-cdpp", N_("Stop CD++") },
  };
  /* clang-format on */
  Launching *launching = g_new0 (Launching, 1);
  GtkWidget *above = GTK_WIDGET (self->log_notice);

  launching->bar = ORR_LAUNCH_BAR (orr_launch_bar_new (self->session));
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (above)), GTK_WIDGET (launching->bar), above);
  g_object_set_data_full (G_OBJECT (self), "launching", launching, launching_free);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_enable (self, "run-cdpp rerun-cdpp stop-cdpp", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);

  /* A closed window may be disposed of only after the program has quit. */
  g_signal_connect_object (self, "unrealize", G_CALLBACK (orr_launch_bar_clear), launching->bar,
                           G_CONNECT_SWAPPED);
}
