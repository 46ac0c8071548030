#include "orr-window-robots.h"

#include "base/orr-error.h"
#include "base/orr-problems.h"
#include "model/orr-posing.h"
#include "orr-compat.h"
#include "orr-window-editing.h"
#include "orr-window-library.h"
#include "orr-window-private.h"
#include "project/orr-outfit.h"
#include "project/orr-project-edit.h"
#include "project/orr-robot.h"

#include <glib/gi18n.h>

typedef struct
{
  char *path;
  OrrVec point;
  OrrRobot *robot;
} Arrival;

static void
arrival_free (gpointer data)
{
  Arrival *arrival = data;

  g_free (arrival->path);
  g_clear_pointer (&arrival->robot, orr_robot_free);
  g_free (arrival);
}

static void
read_robot (gpointer data, OrrJob *job, GError **error)
{
  ((Arrival *) data)->robot = orr_robot_read (((Arrival *) data)->path, job, error);
}

/* Selected, it shows its sliders and the handle of its tool. */
static void
present (OrrWindow *self, const OrrNode *robot, const GPtrArray *problems)
{
  orr_session_select (self->session, robot, ORR_NONE);
  if (orr_problems_count (problems, ORR_SEVERITY_WARNING) > 0)
    orr_session_notify (self->session, "%s",
                        _("Parts of the robot could not be imported; Problems lists them"));
}

static void
on_read (gpointer owner, gpointer data, const GError *failure)
{
  OrrWindow *self = owner;
  const Arrival *arrival = data;
  OrrProject *project = orr_window_get_project (self);
  g_autoptr (GError) error = failure ? g_error_copy (failure) : NULL;
  const OrrNode *robot =
      error ? NULL
            : orr_project_add_robot (project, arrival->robot,
                                     orr_document_get_root (orr_project_get_document (project)),
                                     arrival->point, &error);

  if (robot)
    {
      present (self, robot, orr_robot_get_problems (arrival->robot));
      orr_window_show_editor (self, "scene");
      orr_scene_view_frame_selection (self->scene);
    }
  else if (!g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    orr_show_error (self, _("Could Not Add the Robot"), error->message);
}

void
orr_window_add_robot (OrrWindow *self, const char *path, OrrVec point)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_strdup_printf (_("Reading %s"), name);
  Arrival arrival = { g_canonicalize_filename (path, NULL), point };

  orr_worker_run (
      self->worker, title,
      &(OrrChore){ read_robot, on_read, self, g_memdup2 (&arrival, sizeof arrival), arrival_free });
}

static void
on_chosen (gpointer data, const char *path)
{
  OrrWindow *self = data;

  orr_window_add_robot (self, path, orr_scene_view_get_floor_center (self->scene));
}

static void
choose_robot (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_choose_file (self, _("Add Robot"), ORR_FILES_ROBOT,
                            orr_project_get_path (orr_window_get_project (self)), on_chosen);
}

static void
on_opened (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  const OrrNode *root = orr_document_get_root (orr_project_get_document (project));

  if (orr_project_get_robot_counts (project))
    present (self, orr_node_find_child (root, &orr_model_type), orr_project_get_read_problems (project));
}

/* The arm that is selected, or a part of which is, if it can be made a robot; or NULL. */
static const OrrNode *
find_bare_arm (OrrWindow *self)
{
  const OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *arm = document ? orr_posing_find_arm (orr_session_get_selection (self->session)) : NULL;

  return orr_outfit_applies (document, arm) ? arm : NULL;
}

static void
make_robot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *arm = find_bare_arm (self);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;

  if (!arm)
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  orr_outfit_robot (&edit, orr_library_pane_get_stock (orr_window_get_library (self)), arm, &error);
  orr_window_finish_edit (self, &edit, error);
  if (!error)
    orr_scene_view_frame_selection (self->scene);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  orr_window_enable (self, "make-robot", find_bare_arm (self) != NULL);
  if (what & ORR_CHANGED_PROJECT)
    orr_window_enable (self, "add-robot", orr_window_get_project (self) != NULL);
}

void
orr_window_init_robots (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-robot", choose_robot }, { "make-robot", make_robot } };
  static const OrrMenuEntry entries[] = {
    { "add/3", "win.add-robot", N_("Add Robot…") },
      { N_("edit/4/_Component"), "win.make-robot", N_("Make a Pick-and-Place Robot") },
    };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
}
