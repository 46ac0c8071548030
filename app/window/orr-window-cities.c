#include "orr-window-cities.h"

#include "base/orr-error.h"
#include "orr-compat.h"
#include "orr-window-private.h"
#include "project/orr-project-city.h"
#include "project/orr-vehicles.h"

#include <glib/gi18n.h>

static void
read_city (gpointer arrival, OrrJob *job, GError **error)
{
  orr_city_arrival_read (arrival, job, error);
}

static void
tell_of_problems (OrrWindow *self, const GPtrArray *problems)
{
  if (problems->len > 0)
    orr_session_notify (self->session, "%s", _("Problems lists what was not imported"));
}

static void
on_read (gpointer owner, gpointer arrival, const GError *error)
{
  OrrWindow *self = owner;

  if (error)
    {
      if (!g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
        orr_show_error (self, _("Could Not Add the City"), error->message);
      return;
    }
  g_ptr_array_unref (orr_project_add_city (orr_window_get_project (self), arrival));
  tell_of_problems (self, orr_city_arrival_get_problems (arrival));
  orr_window_show_editor (self, "scene");
  orr_scene_view_frame_all (self->scene, FALSE);
}

void
orr_window_add_city (OrrWindow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_strdup_printf (_("Reading %s"), name);

  orr_worker_run (self->worker, title,
                  &(OrrChore){ read_city, on_read, self,
                               orr_city_arrival_new (orr_window_get_project (self), path),
                               (GDestroyNotify) orr_city_arrival_free });
}

static void
on_chosen (gpointer self, const char *path)
{
  orr_window_add_city (self, path);
}

static void
choose_city (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_choose_file (self, _("Add City"), ORR_FILES_CITY, orr_project_get_path (orr_window_get_project (self)),
                            on_chosen);
}

static void
add_vehicles (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_window_get_free_document (self);
  g_autoptr (GError) error = NULL;

  if (!document)
    return;
  if (orr_edit_add_vehicles (document, &error))
    orr_session_select (
        self->session,
        orr_node_find_named_child (orr_document_get_root (document), &orr_camera_type, "behind-car"),
        ORR_NONE);
  else
    orr_show_error (self, _("Could Not Add the Vehicles"), error->message);
}

static void
on_opened (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  if (orr_project_get_city_counts (project))
    tell_of_problems (self, orr_project_get_read_problems (project));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    orr_window_enable (self, "add-city add-vehicles", orr_window_get_project (self) != NULL);
}

void
orr_window_init_cities (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-city", choose_city }, { "add-vehicles", add_vehicles } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "add/3", "win.add-city", N_("Add City…") },
    { "add/3", "win.add-vehicles", N_("Add Car and Helicopter") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
}
