#include "orr-demo.h"

#include "base/orr-error.h"
#include "orr-compat.h"
#include "orr-tiling.h"
#include "orr-window-world.h"
#include "project/orr-ownership.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-world.h"
#include "project/orr-vehicles.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

typedef struct
{
  const char *person, *model, *camera;
} Seat;

static const Seat seats[] = { { N_("Driver"), "car", "behind-car" },
                                { N_("Pilot"), "helicopter", "behind-helicopter" } };

typedef struct
{
  char *city;
  OrrAddress *address;
  GWeakRef second;
} Making;

static void
making_free (gpointer data)
{
  Making *making = data;

  g_free (making->city);
  orr_address_free (making->address);
  g_weak_ref_clear (&making->second);
  g_free (making);
}

static const OrrNode *
find_at_top (const OrrProject *project, const OrrType *type, const char *name)
{
  return orr_node_find_named_child (orr_document_get_root (orr_project_get_document (project)), type, name);
}

static void
make_world (gpointer data, OrrJob *job, GError **error)
{
  Making *making = data;
  g_autoptr (OrrProject) project = orr_project_new_watched (making->city, job, error);

  if (project && orr_project_load (project, job, error) &&
      ((find_at_top (project, &orr_model_type, seats[0].model) &&
        find_at_top (project, &orr_model_type, seats[1].model)) ||
       orr_edit_add_vehicles (orr_project_get_document (project), error)))
    orr_project_share (project, making->address, NULL, job, error);
}

static void
leave_seat (OrrWindow *self)
{
  self->seat = NULL;
}

static void
take_seat (OrrWorker *worker, OrrWindow *self)
{
  const Seat *seat = g_object_get_data (G_OBJECT (self), "orr-seat");
  const OrrNode *model = find_at_top (orr_window_get_project (self), &orr_model_type, seat->model);
  const OrrNode *camera = find_at_top (orr_window_get_project (self), &orr_camera_type, seat->camera);

  g_signal_handlers_disconnect_by_func (worker, take_seat, self);
  g_signal_connect_object (self->membership, "leaving", G_CALLBACK (leave_seat), self, G_CONNECT_SWAPPED);
  if (camera)
    orr_scene_view_look_through (self->scene, camera);
  if (model && orr_window_get_replica (self))
    orr_ownership_take (orr_membership_get_ownership (self->membership), model->id);
}

static void
enter (OrrWindow *self, const Seat *seat, const OrrAddress *address)
{
  g_object_set_data (G_OBJECT (self), "orr-seat", (gpointer) seat);
  self->seat = _(seat->person);
  g_signal_connect (self->worker, "opened", G_CALLBACK (take_seat), self);
  orr_window_join (self, address->location, self->seat);
}

static void
on_made (gpointer first, gpointer data, const GError *error)
{
  Making *making = data;
  g_autoptr (OrrWindow) second = g_weak_ref_get (&making->second);

  if (error)
    {
      if (second)
        gtk_window_close (GTK_WINDOW (second));
      if (!g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
        orr_show_error (first, _("Could Not Start the Demo"), error->message);
      return;
    }
  enter (first, &seats[0], making->address);
  if (second && second->worker)
    enter (second, &seats[1], making->address);
  gtk_window_present (first);
}

/* Takes @folder. */
static void
remove_folder (char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_remove (path);
    }
  g_rmdir (folder);
  g_free (folder);
}

void
orr_demo_start (OrrWindow *left, OrrWindow *right, const char *city)
{
  g_autoptr (GError) error = NULL;
  char *folder = g_dir_make_tmp ("orrery-demo-XXXXXX", &error);
  g_autofree char *path = NULL;
  Making *making;

  if (!folder)
    {
      orr_show_error (left, _("Could Not Start the Demo"), error->message);
      return;
    }
  g_signal_connect_swapped (g_application_get_default (), "shutdown", G_CALLBACK (remove_folder), folder);
  for (guint i = 0; i < G_N_ELEMENTS (seats); i++)
    {
      OrrWindow *window = i == 0 ? left : right;

      window->is_demo = TRUE;
      g_action_group_change_action_state (G_ACTION_GROUP (window), "show-tree",
                                          g_variant_new_boolean (FALSE));
      g_action_group_change_action_state (G_ACTION_GROUP (window), "show-inspector",
                                          g_variant_new_boolean (FALSE));
      orr_present_tiled (GTK_WINDOW (window), i, G_N_ELEMENTS (seats));
    }
  path = g_build_filename (folder, "demo.world", NULL);
  making = g_new0 (Making, 1);
  making->city = city ? g_strdup (city) : orr_dup_example_path ("city");
  making->address = orr_address_parse (path, NULL);
  g_weak_ref_init (&making->second, right);
  orr_worker_run (left->worker, _("Building the city"),
                                   &(OrrChore){ make_world, on_made, left, making, making_free });
}
