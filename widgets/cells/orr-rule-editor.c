#include "orr-rule-editor-private.h"

#include "base/orr-array.h"
#include "model/orr-cell-parts.h"
#include "model/orr-rule-edit.h"
#include "model/orr-tree-edit.h"
#include "orr-cell-inquiry.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (OrrRuleEditor, orr_rule_editor, GTK_TYPE_BOX)

static const OrrNode *
look_up (OrrRuleEditor *self, OrrId id)
{
  const OrrDocument *document = self->session ? orr_session_get_document (self->session) : NULL;

  return document && id ? orr_document_lookup (document, id) : NULL;
}

const OrrNode *
orr_rule_editor_get_text (OrrRuleEditor *self)
{
  const OrrNode *node = look_up (self, self->text);

  return node && orr_node_is_rule_text (node) && node->parent->id == self->space ? node : NULL;
}

/* What is open */

static void
fill_chooser (OrrRuleEditor *self, const OrrNode *space)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->titles)), present = GTK_INVALID_LIST_POSITION;
  gboolean is_same = TRUE;

  g_array_set_size (self->listed, 0);
  for (guint i = 0; space && i < orr_node_count_children (space); i++)
    {
      const OrrNode *node = orr_node_get_child (space, i);
      char *title;

      if (!orr_node_is_rule_text (node))
        continue;
      title = g_strdup_printf (node->type == &orr_cell_macro_type ? "#macro(%s)" : "%s",
                               orr_node_get (node, "name")->text);
      is_same &= g_strcmp0 (gtk_string_list_get_string (self->titles, titles->len), title) == 0;
      present = node->id == self->text ? titles->len : present;
      g_ptr_array_add (titles, title);
      g_array_append_val (self->listed, node->id);
    }
  self->is_filling = TRUE;
  if (!is_same || n_old != titles->len)
    gtk_string_list_splice (self->titles, 0, n_old, (const char *const *) titles->pdata);
  gtk_drop_down_set_selected (self->chooser, present);
  self->is_filling = FALSE;
}

/* The rules that most cells follow, or else any text. */
static OrrId
choose_text (OrrRuleEditor *self, const OrrNode *space)
{
  const OrrNode *node = look_up (self, orr_node_get (space, "rules")->id);

  node = node && node->parent == space ? node : orr_node_find_child (space, &orr_cell_rules_type);
  node = node ? node : orr_node_find_child (space, &orr_cell_macro_type);
  return node ? node->id : 0;
}

static void
refresh (OrrRuleEditor *self, gboolean is_another)
{
  const OrrNode *space = look_up (self, self->space);

  if (!orr_rule_editor_get_text (self))
    {
      self->text = space ? choose_text (self, space) : 0;
      is_another = TRUE;
    }
  fill_chooser (self, space);
  gtk_widget_set_sensitive (GTK_WIDGET (self), self->text != 0);
  orr_rule_editor_load (self, is_another);
}

static void
open_text (OrrRuleEditor *self, OrrId space, OrrId text)
{
  if (space == self->space && text == self->text)
    return;
  orr_rule_editor_apply (self);
  self->space = space;
  self->text = text;
  refresh (self, TRUE);
  orr_rule_view_light (self->view, 0, 0, FALSE);
}

/* The editor turns to the rule that fired, but never while it is being used. */
static void
light_rule (OrrRuleEditor *self, gboolean may_turn)
{
  OrrCellAnswer answer = gtk_widget_get_mapped (GTK_WIDGET (self)) && !self->is_typed
                             ? orr_cell_inquiry_ask (orr_cell_inquiry_get (self->session))
                             : (OrrCellAnswer){ 0 };
  const OrrRuleTrial *rule = answer.account ? orr_cell_account_get_rule (answer.account) : NULL;
  OrrRulePlace place = rule ? rule->place : (OrrRulePlace){ 0 };
  const OrrNode *node = rule ? look_up (self, place.text->id) : NULL;

  if (answer.serial == self->lit_serial && may_turn)
    return;
  self->lit_serial = answer.serial;
  may_turn &= !gtk_widget_get_focus_child (GTK_WIDGET (self));
  if (node && may_turn && node->parent->id == self->space)
    open_text (self, self->space, node->id);
  orr_rule_view_light (self->view, place.start, node && node->id == self->text ? place.end : place.start,
                       may_turn);
}

static void
follow_firing (OrrRuleEditor *self)
{
  light_rule (self, TRUE);
}

static void
on_map (OrrRuleEditor *self)
{
  refresh (self, FALSE);
  follow_firing (self);
}

static void
on_session_changed (OrrRuleEditor *self, OrrChanged what)
{
  const OrrNode *selected = what & ORR_CHANGED_SELECTION ? orr_session_get_selection (self->session) : NULL;

  if (what & ORR_CHANGED_PROJECT)
    {
      self->is_typed = FALSE;
      self->text = 0;
    }
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (what & (ORR_CHANGED_STRUCTURE | ORR_CHANGED_PROPERTIES))
    refresh (self, FALSE);
  if (selected && orr_node_is_rule_text (selected))
    open_text (self, selected->parent->id, selected->id);
  light_rule (self, !(what & ORR_CHANGED_REPLAY));
}

void
orr_rule_editor_set_space (OrrRuleEditor *self, OrrId space)
{
  if (space != self->space)
    open_text (self, space, 0);
}

static void
on_chosen (OrrRuleEditor *self)
{
  guint index = gtk_drop_down_get_selected (self->chooser);

  if (self->is_filling || index >= self->listed->len)
    return;
  open_text (self, self->space, g_array_index (self->listed, OrrId, index));
  light_rule (self, FALSE);
}

/* Going to a place */

static void
go_to (OrrRuleEditor *self, guint start, guint end)
{
  orr_rule_view_select (self->view, start, end);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
open_node (OrrRuleEditor *self, const OrrNode *node)
{
  if (!node || !orr_node_is_rule_text (node))
    return FALSE;
  open_text (self, node->parent->id, node->id);
  refresh (self, FALSE);
  return self->draft != NULL;
}

static void
go_to_problem (OrrRuleEditor *self, const OrrNode *node, const OrrProblem *problem)
{
  const OrrRuleMark *mark =
      open_node (self, node) ? orr_rule_draft_find_problem (self->draft, problem) : NULL;

  if (mark)
    go_to (self, mark->start, mark->end);
}

static void
on_reveal (OrrRuleEditor *self, const OrrNode *node, const char *property)
{
  if (g_strcmp0 (property, "text") == 0)
    go_to_problem (self, node, NULL);
  else
    open_node (self, node);
}

static void
on_reveal_problem (OrrRuleEditor *self, const OrrProblem *problem)
{
  if (g_strcmp0 (problem->property, "text") == 0)
    go_to_problem (self, look_up (self, problem->node), problem);
}

static void
on_reveal_text (OrrRuleEditor *self, OrrId node, guint offset)
{
  if (!open_node (self, look_up (self, node)))
    return;
  light_rule (self, FALSE);
  go_to (self, offset, offset);
}

/* Commands */

static void
add_text (GtkWidget *widget, const char *action, GVariant *parameter)
{
  OrrRuleEditor *self = ORR_RULE_EDITOR (widget);
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *space = look_up (self, self->space);

  if (!space)
    return;
  orr_rule_editor_apply (self);
  open_node (self, g_str_equal (action, "rules.add-macro")
                       ? orr_edit_add_cell_word (document, space, &orr_cell_macro_type)
                       : orr_edit_add_cell_rules (document, space, "rules"));
  go_to (self, 0, 0);
}

static void
remove_text (GtkWidget *widget, const char *action, GVariant *parameter)
{
  OrrRuleEditor *self = ORR_RULE_EDITOR (widget);
  g_auto (OrrTreeEdit) edit = { orr_session_get_document (self->session) };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  orr_rule_editor_apply (self);
  if (!orr_rule_editor_get_text (self))
    return;
  g_ptr_array_add (nodes, (gpointer) orr_rule_editor_get_text (self));
  if (!orr_tree_edit_delete (&edit, nodes, &error) || edit.note)
    orr_session_notify (self->session, "%s", error ? error->message : edit.note);
}

static void
on_rename_shown (OrrRuleEditor *self)
{
  const OrrNode *node = orr_rule_editor_get_text (self);

  gtk_editable_set_text (GTK_EDITABLE (self->name), node ? orr_node_get (node, "name")->text : "");
}

static void
on_renamed (OrrRuleEditor *self)
{
  g_auto (OrrTreeEdit) edit = { orr_session_get_document (self->session) };
  const OrrNode *node = orr_rule_editor_get_text (self);
  g_autoptr (GError) error = NULL;

  if (node && !orr_tree_edit_rename (&edit, node, gtk_editable_get_text (GTK_EDITABLE (self->name)), &error))
    orr_session_notify (self->session, "%s", error->message);
  else
    gtk_menu_button_popdown (GTK_MENU_BUTTON (self->rename));
}

/* Widgets */

static GtkWidget *
make_menu_button (const char *icon, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "tooltip-text", tooltip, NULL);

  orr_set_accessible_name (button, tooltip);
  return button;
}

static void
make_title (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = orr_make_label ("", NULL);

  gtk_expression_bind (
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT,
                                   gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"), "string"),
      label, "label", item);
  gtk_list_item_set_child (item, label);
}

static GtkWidget *
make_chooser (OrrRuleEditor *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (make_title), NULL);
  self->titles = gtk_string_list_new (NULL);
  self->chooser = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (self->titles), NULL));

  /* The list shows whole names, and the button as much as it has room for. */
  gtk_drop_down_set_list_factory (self->chooser, gtk_drop_down_get_factory (self->chooser));
  gtk_drop_down_set_factory (self->chooser, factory);
  gtk_widget_set_hexpand (GTK_WIDGET (self->chooser), TRUE);
  orr_set_accessible_name (self->chooser, _("Rules and macros"));
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (on_chosen), self);
  return GTK_WIDGET (self->chooser);
}

static GtkWidget *
make_tools (OrrRuleEditor *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *add = make_menu_button ("list-add-symbolic", _("Add Rules or a Macro"));
  GtkWidget *remove = orr_make_icon_button ("user-trash-symbolic", _("Remove This Text"));
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *popover;

  g_menu_append (menu, _("New Rules"), "rules.add");
  g_menu_append (menu, _("New Macro"), "rules.add-macro");
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (add), G_MENU_MODEL (menu));
  self->rename = make_menu_button ("document-edit-symbolic", _("Rename This Text"));
  popover = g_object_new (GTK_TYPE_POPOVER, "child", self->name = gtk_entry_new (), NULL);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (self->rename), popover);
  orr_set_accessible_name (self->name, _("New name"));
  g_signal_connect_swapped (popover, "map", G_CALLBACK (on_rename_shown), self);
  g_signal_connect_swapped (self->name, "activate", G_CALLBACK (on_renamed), self);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (remove), "rules.remove");
  gtk_widget_add_css_class (bar, "tools");
  gtk_box_append (GTK_BOX (bar), make_chooser (self));
  gtk_box_append (GTK_BOX (bar), add);
  gtk_box_append (GTK_BOX (bar), self->rename);
  gtk_box_append (GTK_BOX (bar), remove);
  return bar;
}

static GtkWidget *
make_text_page (OrrRuleEditor *self)
{
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *status = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  self->view = g_object_new (ORR_TYPE_RULE_VIEW, NULL);
  self->message = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "lines", 2, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE, NULL);
  self->remedy = g_object_new (GTK_TYPE_BUTTON, "focus-on-click", FALSE, "visible", FALSE, "valign",
                               GTK_ALIGN_CENTER, "tooltip-text", _("Alt+Enter"), NULL);
  gtk_widget_add_css_class (status, "status");
  gtk_box_append (GTK_BOX (status), self->message);
  gtk_box_append (GTK_BOX (status), self->remedy);
  gtk_box_append (GTK_BOX (page),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL));
  gtk_box_append (GTK_BOX (page), status);
  return page;
}

GtkWidget *
orr_rule_editor_new (OrrSession *session)
{
  OrrRuleEditor *self = g_object_new (ORR_TYPE_RULE_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  orr_rule_editor_init_typing (self);
  g_signal_connect_object (orr_cell_inquiry_get (session), "changed", G_CALLBACK (follow_firing), self,
                           G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (session, "reveal-problem", G_CALLBACK (on_reveal_problem), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal-text", G_CALLBACK (on_reveal_text), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  OrrRuleEditor *self = ORR_RULE_EDITOR (object);

  orr_rule_editor_clear_typing (self);
  self->is_filling = TRUE;
  g_clear_object (&self->session);
  g_clear_pointer (&self->listed, g_array_unref);
  G_OBJECT_CLASS (orr_rule_editor_parent_class)->dispose (object);
}

static void
orr_rule_editor_class_init (OrrRuleEditorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "rules.add", NULL, add_text);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "rules.add-macro", NULL, add_text);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "rules.remove", NULL, remove_text);
}

static void
orr_rule_editor_init (OrrRuleEditor *self)
{
  self->listed = orr_array_new (sizeof (OrrId), NULL);

  gtk_box_append (GTK_BOX (self), make_tools (self));
  gtk_box_append (GTK_BOX (self), make_text_page (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "rule-editor");
}
