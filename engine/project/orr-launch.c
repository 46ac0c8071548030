#include "project/orr-launch.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-process.h"
#include "formats/cdpp/orr-ma-writer.h"
#include "formats/log/orr-tail.h"
#include "sim/orr-sim.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

#define GROUP "cdpp"

struct _OrrLaunch
{
  char *folder; /* temporary */
  char *program, *model, *events, *log;
  OrrTime until;
  guint64 old_stamp;   /* of the log, before the start */
  OrrProcess *process; /* NULL until it starts */
  int status;
};

static char *
dup_settings_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "orrery", "cdpp.ini", NULL);
}

char *
orr_launch_recall_program (void)
{
  g_autofree char *path = dup_settings_path ();
  g_autoptr (GKeyFile) settings = g_key_file_new ();

  g_key_file_load_from_file (settings, path, G_KEY_FILE_NONE, NULL);
  return g_key_file_get_string (settings, GROUP, "program", NULL);
}

void
orr_launch_remember_program (const OrrLaunch *self)
{
  g_autofree char *path = dup_settings_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GKeyFile) settings = g_key_file_new ();

  g_key_file_set_string (settings, GROUP, "program", self->program);
  g_mkdir_with_parents (folder, 0700);
  g_key_file_save_to_file (settings, path, NULL);
}

const char *
orr_launch_get_model_file (const OrrProject *project)
{
  const char *origin = orr_project_get_origin (project);
  const char *log = orr_node_get (orr_project_get_setting (project, &orr_log_type), "path")->text;

  if (!orr_project_get_path (project) && orr_path_has_extension (origin, ".ma"))
    return orr_project_is_modified (project) ? NULL : origin;
  return *log && !orr_sim_has_behavior (orr_project_get_document (project))
             ? orr_project_get_replay (project)->model
             : NULL;
}

static gboolean
export_model (OrrLaunch *self, const OrrDocument *document, OrrLosses *losses, GError **error)
{
  g_autofree char *events = g_build_filename (self->folder, "model.ev", NULL);

  self->model = g_build_filename (self->folder, "model.ma", NULL);
  if (!orr_ma_write (document, self->model, losses, error))
    return FALSE;
  if (!self->events && g_file_test (events, G_FILE_TEST_EXISTS))
    self->events = g_steal_pointer (&events);
  return TRUE;
}

static gboolean
find_program (OrrLaunch *self, const char *name, GError **error)
{
  g_autofree char *found = g_find_program_in_path (name);

  if (!found)
    return orr_fail (error, ORR_ERROR_READ, name, 0, "%s",
                     g_file_test (name, G_FILE_TEST_EXISTS) && strchr (name, '/')
                     ? _("is not a program that you may run")
                     : _("there is no such program"));
  self->program = g_canonicalize_filename (found, NULL);
  return TRUE;
}

/* CD++ would write over whatever its log is named as. */
static gboolean
check_files (const OrrLaunch *self, GError **error)
{
  g_autofree char *folder = orr_path_dup_folder (self->log);
  GStatBuf status;
  g_autoptr (OrrLogFiles) old = NULL;

  if (self->events && g_access (self->events, R_OK) != 0)
    return orr_fail (error, ORR_ERROR_READ, self->events, 0, "%s", g_strerror (errno));
  if (g_stat (self->log, &status) != 0)
    return g_access (folder, W_OK) == 0 ||
           orr_fail (error, ORR_ERROR_WRITE, self->log, 0, "%s", g_strerror (errno));
  return status.st_size == 0 || (old = orr_log_files_find (self->log, FALSE, NULL)) ||
         orr_fail (error, ORR_ERROR_WRITE, self->log, 0, "%s",
                   _("is not a log, and CD++ would write over it; choose another name"));
}

OrrLaunch *
orr_launch_new (const OrrProject *project, const OrrLaunchOrder *order, OrrLosses *losses, GError **error)
{
  g_autoptr (OrrLaunch) self = g_new0 (OrrLaunch, 1);

  if (!find_program (self, order->program, error) ||
      !(self->folder = g_dir_make_tmp ("orrery-cdpp-XXXXXX", error)))
    return NULL;
  self->until = order->until;
  self->model = g_strdup (order->model);
  self->events = order->events ? g_canonicalize_filename (order->events, NULL) : NULL;
  self->log = order->log ? g_canonicalize_filename (order->log, NULL)
                         : g_build_filename (self->folder, "run.log", NULL);
  return check_files (self, error) &&
                 (self->model || export_model (self, orr_project_get_document (project), losses, error))
             ? g_steal_pointer (&self)
             : NULL;
}

void
orr_launch_free (OrrLaunch *self)
{
  g_clear_pointer (&self->process, orr_process_free);
  if (self->folder)
    orr_path_remove_tree (self->folder);
  g_free (self->folder);
  g_free (self->program);
  g_free (self->model);
  g_free (self->events);
  g_free (self->log);
  g_free (self);
}

static void
add_option (GPtrArray *argv, const char *option, const char *value)
{
  if (value)
    g_ptr_array_add (argv, g_strconcat (option, value, NULL));
}

/* It runs in the model's folder, where CD++ looks for what the model includes. */
static GStrv
make_command (const OrrLaunch *self)
{
  GPtrArray *argv = g_ptr_array_new ();
  g_autofree char *model = g_path_get_basename (self->model);
  OrrDigits until = orr_time_format (self->until);

  add_option (argv, "", self->program);
  add_option (argv, "-m", model);
  add_option (argv, "-l", self->log);
  add_option (argv, "-e", self->events);
  add_option (argv, "-t", self->until != ORR_TIME_END ? until.text : NULL);
  g_ptr_array_add (argv, NULL);
  return (GStrv) g_ptr_array_free (argv, FALSE);
}

OrrFollower *
orr_launch_start (OrrLaunch *self, GError **error)
{
  g_auto (GStrv) argv = make_command (self);
  g_autofree char *folder = orr_path_dup_folder (self->model);
  g_autofree char *output = g_build_filename (self->folder, "output", NULL);
  g_autoptr (OrrFollower) follower = orr_follower_new (
      (OrrReplayRequest){ g_strdup (self->log), ORR_SOURCE_FILE, g_strdup (self->model) }, error);

  if (!follower)
    return NULL;
  orr_follower_skip_present (follower);
  self->old_stamp = orr_file_stamp (self->log);
  self->process = orr_process_start ((const char *const *) argv, folder, output, error);
  return self->process ? g_steal_pointer (&follower) : NULL;
}

void
orr_launch_stop (OrrLaunch *self)
{
  orr_process_stop (self->process);
}

gboolean
orr_launch_poll (OrrLaunch *self)
{
  return orr_process_poll (self->process, &self->status);
}

gboolean
orr_launch_has_log (const OrrLaunch *self)
{
  GStatBuf status;

  return g_stat (self->log, &status) == 0 &&
         (S_ISFIFO (status.st_mode) || (status.st_size > 0 && orr_file_stamp (self->log) != self->old_stamp));
}

gboolean
orr_launch_has_failed (const OrrLaunch *self)
{
  return !orr_process_was_stopped (self->process) && (self->status != 0 || !orr_launch_has_log (self));
}

char *
orr_launch_describe_end (const OrrLaunch *self)
{
  if (orr_process_was_stopped (self->process))
    return g_strdup (_("CD++ was stopped"));
  if (WIFSIGNALED (self->status))
    return g_strdup_printf (_("CD++ was ended by signal %d (%s)"), WTERMSIG (self->status),
                               g_strsignal (WTERMSIG (self->status)));
  if (self->status != 0)
    return g_strdup_printf (_("CD++ failed with exit status %d"), WEXITSTATUS (self->status));
  return g_strdup (orr_launch_has_failed (self) ? _("CD++ ended with exit status 0, but wrote no log")
                                                : _("CD++ finished with exit status 0"));
}

char *
orr_launch_describe_command (const OrrLaunch *self)
{
  g_auto (GStrv) argv = make_command (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **word = argv; *word; word++)
    {
      g_autofree char *shown = strpbrk (*word, " '\"$&;()") ? g_shell_quote (*word) : g_strdup (*word);

      g_string_append_printf (text, "%s%s", word == argv ? "" : " ", shown);
    }
  return g_utf8_make_valid (text->str, -1);
}

char *
orr_launch_take_output (OrrLaunch *self)
{
  return orr_process_take_output (self->process);
}
