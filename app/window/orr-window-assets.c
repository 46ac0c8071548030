#include "base/orr-error.h"
#include "formats/citygml/orr-city.h"
#include "formats/urdf/orr-urdf.h"
#include "orr-asset-loader.h"
#include "orr-compat.h"
#include "orr-import-form.h"
#include "orr-window-cities.h"
#include "orr-window-ma.h"
#include "orr-window-private.h"
#include "orr-window-robots.h"

#include <glib/gi18n.h>

#define MAX_LISTED_FAILURES 4

/* What becomes of files once they are read. */
typedef struct
{
  OrrVec position;
  OrrId model; /* to resize, or 0 to add new ones */
} Goal;

typedef struct
{
  OrrWindow *window;
  Goal goal;
  GPtrArray *assets;
} Question;

static void
question_free (gpointer data, GClosure *closure)
{
  g_ptr_array_unref (((Question *) data)->assets);
  g_free (data);
}

/* One that is too large or too small for the view would be hard to find. */
static gboolean
needs_framing (OrrWindow *self, const OrrNode *model)
{
  double ratio = orr_vec_length (orr_vec_load (orr_node_get (model, "size")->vector)) /
                 orr_scene_view_get_camera (self->scene).distance;

  return ratio < 0.015 || ratio > 0.6;
}

static void
add_models (OrrWindow *self, const OrrAddition *additions, const GPtrArray *assets, OrrVec position)
{
  OrrProject *project = orr_window_get_project (self);
  g_autoptr (GPtrArray) models = orr_project_add_assets (
      project, additions, assets, orr_document_get_root (orr_project_get_document (project)),
      orr_project_find_place (project, additions, assets, position));

  orr_session_select_all (self->session, models);
  orr_window_show_editor (self, "scene");
  gtk_widget_grab_focus (GTK_WIDGET (orr_scene_view_get_viewport (self->scene)));
  if (needs_framing (self, models->pdata[0]))
    orr_scene_view_frame_selection (self->scene);
}

static void
on_accepted (AdwMessageDialog *dialog, const char *response, Question *question)
{
  OrrWindow *self = question->window;
  OrrDocument *document = orr_window_get_free_document (self);
  g_autofree OrrAddition *additions =
      orr_import_form_dup_additions (ORR_IMPORT_FORM (adw_message_dialog_get_extra_child (dialog)));
  const OrrNode *model = document ? orr_document_lookup (document, question->goal.model) : NULL;

  if (question->goal.model && model)
    orr_project_resize_model (orr_window_get_project (self), model, additions, question->assets->pdata[0]);
  else if (!question->goal.model && document)
    add_models (self, additions, question->assets, question->goal.position);
}

static char *
make_heading (const GPtrArray *assets, Goal goal)
{
  g_autofree char *name = g_filename_display_basename (((OrrAsset *) assets->pdata[0])->recipe->path);

  if (assets->len > 1)
    return g_strdup_printf (ngettext ("Add %u File", "Add %u Files", assets->len), assets->len);
  return g_strdup_printf (goal.model ? _("True Size of %s") : _("Add %s"), name);
}

/* Takes @assets. */
static void
ask (OrrWindow *self, GPtrArray *assets, Goal goal, const char *remarks)
{
  g_autofree char *heading = make_heading (assets, goal);
  AdwMessageDialog *dialog = orr_make_dialog (self, heading, remarks);
  Question question = { self, goal, assets };

  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (orr_import_form_new (assets)));
  adw_message_dialog_add_responses (dialog, "cancel",
                                    _("_Cancel"), "accept", goal.model ? _("_Resize") : _("_Add"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_data (dialog, "response::accept", G_CALLBACK (on_accepted),
                         g_memdup2 (&question, sizeof question), question_free, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
append_failure (GString *text, const OrrAsset *asset, guint number)
{
  g_autofree char *name = g_filename_display_basename (asset->recipe->path);
  g_autoptr (GString) message = g_string_new (asset->error->message);

  g_string_replace (message, asset->recipe->path, name, 1);
  if (number <= MAX_LISTED_FAILURES)
    g_string_append_printf (text, number > 0 ? "\n%s" : "%s",
                            number < MAX_LISTED_FAILURES ? message->str : "…");
}

static void
on_read (gpointer owner, GPtrArray *assets, gpointer goal)
{
  g_autoptr (GPtrArray) usable = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_asset_unref);
  g_autoptr (GString) failures = g_string_new (NULL);
  guint n_failures = 0;

  for (guint i = 0; i < assets->len; i++)
    {
      OrrAsset *asset = assets->pdata[i];

      if (g_error_matches (asset->error, ORR_ERROR, ORR_ERROR_CANCELLED))
        return;
      if (asset->error)
        append_failure (failures, asset, n_failures++);
      if (asset->mesh)
        g_ptr_array_add (usable, orr_asset_ref (asset));
    }
  if (usable->len > 0)
    ask (owner, g_steal_pointer (&usable), *(Goal *) goal, failures->str);
  else
    orr_show_error (owner, ngettext ("Could Not Read the File", "Could Not Read the Files", assets->len),
                    failures->str);
}

/* @shape is automatic to go by the names. */
static void
read_files (OrrWindow *self, const char *const *paths, guint n_paths, OrrShape shape, Goal goal)
{
  GPtrArray *recipes = orr_recipe_list_new ();

  if (!orr_window_get_project (self))
    orr_worker_open_empty (self->worker);
  for (guint i = 0; i < n_paths; i++)
    {
      g_autofree char *path = g_canonicalize_filename (paths[i], NULL);
      OrrRecipe recipe = orr_addition_get_recipe (&(OrrAddition){ path, shape });

      g_ptr_array_add (recipes, orr_recipe_copy (&recipe));
    }
  orr_worker_read_assets (self->worker, recipes, on_read, self, g_memdup2 (&goal, sizeof goal));
}

static OrrVec
find_middle (OrrWindow *self)
{
  return orr_window_get_project (self) ? orr_scene_view_get_floor_center (self->scene) : (OrrVec){ 0 };
}

static void
on_chosen (gpointer self, const char *path)
{
  read_files (self, &path, 1, GPOINTER_TO_UINT (g_object_get_data (self, "orr-chosen-shape")),
              (Goal){ find_middle (self) });
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const titles[] = { N_("Add Mesh"), N_("Add Floor Plan"), N_("Add Backdrop"),
                                                                                    N_("Add Terrain") };
  const char *name = g_action_get_name (G_ACTION (action)) + strlen ("add-");
  OrrShape shape = ORR_SHAPE_MESH;

  while (shape < ORR_SHAPE_TERRAIN && !g_str_equal (orr_shapes[shape].name, name))
    shape++;
  g_object_set_data (self, "orr-chosen-shape", GUINT_TO_POINTER (shape));
  orr_choose_file (self, _(titles[shape - ORR_SHAPE_MESH]),
                            shape == ORR_SHAPE_MESH ? ORR_FILES_MESH : ORR_FILES_IMAGE,
                            orr_project_get_path (orr_window_get_project (self)), on_chosen);
}

/* The parameter has a path on each line. */
static void
add_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) paths = g_strsplit (g_variant_get_string (parameter, NULL), "\n", -1);

  if (paths[0])
    read_files (self, (const char *const *) paths, g_strv_length (paths), ORR_SHAPE_AUTOMATIC,
                (Goal){ find_middle (self) });
}

/* FALSE unless a model that is made from a file is selected. */
static gboolean
get_selected_recipe (OrrWindow *self, OrrRecipe *recipe)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  return node && node->type == &orr_model_type && orr_recipe_from_node (node, recipe) && !recipe->geometry;
}

static void
set_true_size (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) recipes = orr_recipe_list_new ();
  OrrRecipe recipe;
  Goal goal = { 0 };

  if (!get_selected_recipe (self, &recipe))
    return;
  goal.model = orr_session_get_selection (self->session)->id;
  recipe = orr_addition_get_recipe (&(OrrAddition){ recipe.path, recipe.shape, recipe.up });
  g_ptr_array_add (recipes, orr_recipe_copy (&recipe));
  orr_worker_read_assets (self->worker, g_steal_pointer (&recipes), on_read, self,
                          g_memdup2 (&goal, sizeof goal));
}

static OrrVec
find_drop_point (OrrWindow *self, double x, double y)
{
  GtkWidget *scene = GTK_WIDGET (self->scene);
  graphene_point_t point;

  if (gtk_widget_get_mapped (scene) &&
      gtk_widget_compute_point (GTK_WIDGET (self), scene, &GRAPHENE_POINT_INIT ((float) x, (float) y),
                                &point) &&
      gtk_widget_contains (scene, point.x, point.y))
    return orr_scene_view_get_floor_at (self->scene, point.x, point.y);
  return find_middle (self);
}

/* Meshes and pictures are added. Without any, the first file is opened, or if it is a robot, joins the scene.
 */
static gboolean
on_drop (OrrWindow *self, const GValue *value, double x, double y)
{
  g_autoptr (GPtrArray) addable = g_ptr_array_new ();
  const char *other = NULL;

  for (const GSList *link = g_value_get_boxed (value); link; link = link->next)
    {
      const char *path = g_file_peek_path (link->data);

      if (path && orr_addition_guess_shape (path) != ORR_SHAPE_AUTOMATIC)
        g_ptr_array_add (addable, (char *) path);
      else if (!other)
        other = path;
    }
  if (addable->len > 0)
    read_files (self, (const char *const *) addable->pdata, addable->len, ORR_SHAPE_AUTOMATIC,
                (Goal){ find_drop_point (self, x, y) });
  else if (other && orr_window_get_project (self) && orr_city_sniff (other))
    orr_window_add_city (self, other);
  else if (other && orr_window_get_project (self) && orr_urdf_sniff (other))
    orr_window_add_robot (self, other, find_drop_point (self, x, y));
  else if (other)
    orr_window_open (self, other);
  else
    orr_session_notify (self->session, "%s", _("Only files on this computer can be dropped here"));
  return addable->len > 0 || other;
}

/* Someone who comes back to the window may have saved a mesh in another program. */
static void
on_active_changed (OrrWindow *self)
{
  if (!gtk_window_is_active (GTK_WINDOW (self)) || !orr_window_get_project (self))
    return;
  orr_session_flush (self->session); /* by which a new project has its loader */
  orr_assets_follow_files (orr_project_get_assets (orr_window_get_project (self)));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  OrrRecipe recipe;

  if (what & ORR_CHANGED_PROJECT)
    orr_window_enable (self, "add-mesh add-floor-plan add-backdrop add-terrain",
                       orr_window_get_project (self) != NULL);
  orr_window_enable (self, "true-size", get_selected_recipe (self, &recipe));
}

void
orr_window_init_assets (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-mesh", choose_file },    { "add-floor-plan", choose_file }, { "add-backdrop", choose_file },
    { "add-terrain", choose_file }, { "add-files", add_files, "s" },   { "true-size", set_true_size },
  };
  static const OrrMenuEntry entries[] = {
    { "add/3", "win.add-mesh", N_("Add Mesh…"), "<Control>i" },
      { "add/3", "win.add-floor-plan", N_("Add Floor Plan…") },
        { "add/3", "win.add-backdrop", N_("Add Backdrop…") },
          { "add/3", "win.add-terrain", N_("Add Terrain…") },
            { "arrange/7", "win.true-size", N_("Set True Size…") },
          };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_init_cities (self);
  orr_window_init_ma (self);
  orr_window_init_robots (self);
  orr_asset_loader_attach (self->session, self->worker);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}
