#include "model/orr-component-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"
#include "orr-menus.h"
#include "orr-window-editing.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

#define FIRST_COUNT "3"
#define MAX_OFFERED 40

/* NULL unless it is a model, and nothing else is editing. */
static const OrrNode *
get_model (OrrWindow *self)
{
  const OrrNode *node =
      orr_window_get_free_document (self) ? orr_session_get_selection (self->session) : NULL;

  return node && node->type == &orr_model_type ? node : NULL;
}

/* The selected definition, or that of the selected instance; or NULL. */
static const OrrNode *
get_definition (OrrWindow *self)
{
  const OrrNode *body =
      get_model (self) ? orr_component_get_body (orr_session_get_document (self->session), get_model (self))
                       : NULL;

  return body && orr_component_is_definition (body) ? body : NULL;
}

static void
edit_component (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *model = get_model (self);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;

  if (!model)
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  if (orr_action_is (action, "make-definition"))
    orr_tree_edit_define (&edit, model, &error);
  else if (orr_action_is (action, "detach-instance"))
    orr_tree_edit_detach (&edit, model, &error);
  else if (*orr_node_get (model, "count")->text ||
           orr_tree_edit_replicate (&edit, model, FIRST_COUNT, NULL, &error))
    {
      orr_session_reveal (self->session, model, "count");
      return;
    }
  orr_window_finish_edit (self, &edit, error);
}

static void
instantiate (OrrWindow *self, const OrrNode *definition, const OrrNode *parent)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_window_get_project (self));
  g_autoptr (GError) error = NULL;

  orr_tree_edit_instantiate (&edit, definition, parent,
                             parent->parent ? orr_placement_get_frame (parent).position
                                            : orr_scene_view_get_floor_center (self->scene),
                             &error);
  orr_window_finish_edit (self, &edit, error);
}

static void
add_instance_of (GSimpleAction *action, GVariant *id, gpointer data)
{
  OrrWindow *self = data;
  const OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *definition =
      document ? orr_document_lookup (document, g_ascii_strtoull (g_variant_get_string (id, NULL), NULL, 16))
               : NULL;

  if (definition)
    instantiate (self, definition,
                 orr_tree_edit_find_home (document, orr_session_get_selection (self->session)));
}

static void
offer_definitions (OrrWindow *self, const OrrNode *root)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  guint count = 0;

  for (const OrrNode *node = root; node && count < MAX_OFFERED; node = orr_node_walk (node, root))
    if (orr_component_is_definition (node))
      {
        g_autoptr (GString) label = g_string_new (orr_node_get (node, "name")->text);
        g_autofree char *action = g_strdup_printf ("win.add-instance-of::%" G_GINT64_MODIFIER "x", node->id);

        g_string_replace (label, "_", "__", 0);
        g_menu_append (menu, label->str, action);
        count++;
      }
  if (count > 0)
    orr_menus_pop_up (GTK_WIDGET (self->toasts), G_MENU_MODEL (menu), 40, 40);
  else
    orr_session_notify (self->session, "%s",
                        _("There is no definition yet; select a model, and use Make a Definition"));
}

static void
add_instance (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_definition (self))
    instantiate (self, get_definition (self), get_model (self)->parent);
  else if (orr_window_get_free_document (self))
    offer_definitions (self, orr_document_get_root (orr_window_get_free_document (self)));
}

static void
go_to_definition (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_definition (self))
    orr_session_reveal (ORR_WINDOW (self)->session, get_definition (self), NULL);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrNode *model = get_model (self), *definition = get_definition (self);

  orr_window_enable (self, "make-definition", model && !definition);
  orr_window_enable (self, "go-to-definition detach-instance", definition && definition != model);
  orr_window_enable (self, "replicate", model && definition != model);
  orr_window_enable (self, "add-instance", orr_window_get_free_document (self) != NULL);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { N_("edit/4/_Component"), "win.make-definition", N_("Make a Definition") },
  { N_("edit/4/_Component"), "win.add-instance", N_("Add an Instance") },
  { N_("edit/4/_Component"), "win.go-to-definition", N_("Go to the Definition"), "F12" },
  { N_("edit/4/_Component"), "win.detach-instance", N_("Detach from the Definition") },
  { N_("edit/4/_Component"), "win.replicate", N_("Replicate") },
  { "add/2", "win.add-instance", N_("Instance of a Definition…") },
};

static const GActionEntry actions[] = {
  { "make-definition", edit_component }, { "detach-instance", edit_component }, { "replicate", edit_component },
  { "add-instance", add_instance }, { "add-instance-of", add_instance_of, "s" }, { "go-to-definition", go_to_definition },
};
/* clang-format on */

void
orr_window_init_components (OrrWindow *self)
{
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
