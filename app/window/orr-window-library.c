#include "orr-window-library.h"

#include "../orr-data.h"
#include "model/orr-connector-edit.h"
#include "model/orr-lineage.h"
#include "model/orr-parameters.h"

#include <glib/gi18n.h>

static const OrrStock *
get_stock (OrrWindow *self)
{
  return orr_library_pane_get_stock (orr_window_get_library (self));
}

/* NULL unless it is a model, and nothing else is editing. */
static const OrrNode *
get_model (OrrWindow *self)
{
  const OrrNode *node =
      orr_window_get_free_document (self) ? orr_session_get_selection (self->session) : NULL;

  return node && node->type == &orr_model_type ? node : NULL;
}

/* NULL, too, while something else is editing. */
static const OrrStockItem *
find_item (OrrWindow *self, GVariant *key)
{
  return orr_window_get_free_document (self)
             ? orr_stock_find (get_stock (self), g_variant_get_string (key, NULL), NULL)
             : NULL;
}

/* What the selection's definition was copied from, if it differs from that. */
static const OrrStockItem *
find_update (OrrWindow *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *model = get_model (self);
  const OrrStockItem *item =
      model && orr_node_find_child (orr_component_get_body (document, model), &orr_about_type)
          ? orr_stock_find_origin (get_stock (self), document, model, NULL)
          : NULL;

  return item && orr_transplant_differs (document, item->document, item->definition) ? item : NULL;
}

static void
show_library (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_window_show_browser (self, "library");
  gtk_widget_grab_focus (GTK_WIDGET (orr_window_get_library (self)));
}

/* Nothing goes into a definition of the library just because that is being read. */
static void
add_component (GSimpleAction *action, GVariant *key, gpointer data)
{
  OrrWindow *self = data;
  const OrrStockItem *item = find_item (self, key);
  const OrrNode *anchor = get_model (self), *realm = orr_connectors_find_realm (anchor);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;

  if (!item)
    return;
  if (anchor && (orr_component_is_definition (anchor) || (realm && orr_lineage_is_copy (realm))))
    anchor = NULL;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  orr_stock_item_add (item, &edit, anchor ? anchor->parent : orr_document_get_root (edit.document), anchor,
                      anchor ? orr_placement_get_world (anchor).position
                             : orr_scene_view_get_floor_center (self->scene),
                      &error);
  orr_window_finish_edit (self, &edit, error);
}

/* The first model with a machine in @model or in what that is made of, or NULL. */
static const OrrNode *
find_machine (const OrrDocument *document, const OrrNode *model)
{
  for (const OrrNode *node = model; node; node = orr_node_walk (node, model))
    if (orr_node_is_model (node) &&
        orr_node_find_child (orr_component_get_body (document, node), &orr_state_type))
      return orr_component_get_body (document, node);
  return NULL;
}

static void
open_definition (OrrWindow *self, const OrrNode *definition)
{
  const OrrNode *machine = find_machine (orr_session_get_document (self->session), definition);

  orr_window_show_browser (self, "models");
  orr_session_reveal (self->session, definition, NULL);
  if (!machine)
    return;
  orr_session_reveal (self->session, machine, NULL);
  orr_window_show_editor (self, "machine");
}

static void
open_component (GSimpleAction *action, GVariant *key, gpointer data)
{
  OrrWindow *self = data;
  const OrrStockItem *item = find_item (self, key);

  if (item)
    open_definition (
        self, orr_transplant (orr_session_get_document (self->session), item->document, item->definition));
}

static void
open_selected (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (get_model (self))
    open_definition (self,
                     orr_component_get_body (orr_session_get_document (self->session), get_model (self)));
}

static void
update_component (GSimpleAction *action, GVariant *key, gpointer self)
{
  const OrrStockItem *item = key ? find_item (self, key) : find_update (self);
  g_auto (OrrTreeEdit) edit = { NULL };

  if (!item)
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  orr_transplant_update (&edit, item->document, item->definition);
  orr_window_finish_edit (self, &edit, NULL);
}

static void
isolate (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GError) error = NULL;

  if (get_model (self) &&
      !orr_edit_isolate (orr_session_get_document (self->session), get_model (self), &error))
    orr_session_notify (self->session, "%s", error->message);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *model = get_model (self);
  g_autoptr (GArray) connectors = NULL;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  connectors = model ? orr_connectors_list_own (document, model) : NULL;
  orr_window_enable (self, "show-library", document != NULL);
  orr_window_enable (self, "save-component", model != NULL);
  orr_window_enable (self, "open-definition", model && orr_component_get_body (document, model) != model);
  orr_window_enable (self, "update-definition", find_update (self) != NULL);
  orr_window_enable (self, "disconnect-component", connectors && connectors->len > 0);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "panes/3", "win.show-library", N_("Show the Library"), "<Control><Shift>l", TRUE },
  { "add/2", "win.show-library", N_("Component from the Library…") },
  { N_("edit/4/_Component"), "win.open-definition", N_("Open the Definition") },
  { N_("edit/4/_Component"), "win.disconnect-component", N_("Disconnect") },
  { N_("edit/4/_Component"), "win.save-component", N_("Save to the Library…") },
  { N_("edit/4/_Component"), "win.update-definition", N_("Update from the Library") },
};

static const GActionEntry actions[] = {
  { "show-library", show_library }, { "add-component", add_component, "s" }, { "open-component", open_component, "s" },
  { "update-component", update_component, "s" }, { "update-definition", update_component },
  { "open-definition", open_selected }, { "disconnect-component", isolate },
};
/* clang-format on */

void
orr_window_init_library (OrrWindow *self)
{
  g_autofree char *folder = orr_data_dup_folder ("library");

  gtk_stack_add_titled (self->browser_pages, GTK_WIDGET (orr_library_pane_new (self->session, folder)),
                        "library", _("Library"));
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_init_own_components (self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
