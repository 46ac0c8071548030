#include "diagram/orr-diagram-layout.h"
#include "diagram/orr-machine-diagram.h"
#include "model/orr-rule-label.h"
#include "model/orr-transition-edit.h"
#include "orr-expression-entry.h"
#include "orr-machine-page-private.h"
#include "orr-menus.h"
#include "orr-port-picker.h"
#include "orr-ui.h"
#include "orr-why-menu.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

/* What the user does on the canvas, turned into edits. */

#define NEW_STATE_WIDTH 100
#define NEW_STATE_HEIGHT 44

static OrrDocument *
get_document (OrrMachinePage *self)
{
  return orr_session_get_document (self->session);
}

static OrrDiagram *
get_diagram (OrrMachinePage *self)
{
  return orr_graph_view_get_diagram (self->graph);
}

static const OrrNode *
get_node (OrrMachinePage *self, const OrrItem *item)
{
  return item && orr_machine_item_is_node (item) ? orr_document_lookup (get_document (self), item->id) : NULL;
}

/* NULL also while another view is in the middle of an edit. */
static const OrrNode *
get_free_model (OrrMachinePage *self)
{
  const OrrNode *model = orr_machine_page_get_model (self);

  return model && !orr_document_is_editing (get_document (self)) ? model : NULL;
}

static void
on_selected (gpointer owner, OrrItem *last)
{
  OrrMachinePage *self = owner;
  g_autoptr (GPtrArray) items = orr_diagram_list (get_diagram (self), ORR_ITEM_SELECTED);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  self->asked = NULL;
  if (last && g_ptr_array_remove (items, last))
    g_ptr_array_add (items, last);
  for (guint i = 0; i < items->len; i++)
    if (get_node (self, items->pdata[i]))
      g_ptr_array_add (nodes, (gpointer) get_node (self, items->pdata[i]));
  orr_session_select_all (self->session, nodes);
}

/* The picker closes when it has set the rule, or on Escape. */
static void
on_picker_closed (OrrMachinePage *self, GtkWidget *picker)
{
  if (gtk_widget_get_sensitive (picker))
    orr_graph_view_end_edit (self->graph, FALSE);
}

/* Typing makes way for the entry's own completions. */
static void
dismiss_picker (GtkWidget *picker)
{
  gtk_widget_set_sensitive (picker, FALSE);
  gtk_widget_hide (picker);
}

static void
drop_picker (GtkWidget *picker)
{
  dismiss_picker (picker);
  gtk_widget_unparent (picker);
}

static gboolean
enter_picker (GtkWidget *picker, guint key)
{
  return key == GDK_KEY_Down && gtk_widget_get_visible (picker) &&
         gtk_widget_child_focus (picker, GTK_DIR_TAB_FORWARD);
}

/* It hangs under the entry without taking the keyboard, so that one may click or type. */
static void
offer_picker (OrrMachinePage *self, const OrrNode *rule, GtkWidget *entry)
{
  GtkWidget *picker = orr_port_picker_new (self->session, rule);
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_object_set (picker, "autohide", FALSE, "has-arrow", FALSE, NULL);
  gtk_popover_set_offset (GTK_POPOVER (picker), 0, 6);
  gtk_widget_set_parent (picker, gtk_widget_get_parent (entry));
  gtk_widget_add_controller (entry, keys);
  g_signal_connect_object (picker, "closed", G_CALLBACK (on_picker_closed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "changed", G_CALLBACK (dismiss_picker), picker, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "unmap", G_CALLBACK (drop_picker), picker, G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (enter_picker), picker, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (picker));
  gtk_widget_grab_focus (entry);
}

static void
edit_label (OrrMachinePage *self, const OrrItem *item, const OrrNode *rule)
{
  g_autofree char *text = orr_rule_label_format (rule);
  GtkWidget *entry = orr_expression_entry_new (self->session);

  orr_expression_entry_set_target (ORR_EXPRESSION_ENTRY (entry), rule, NULL);
  g_object_set (entry, "text", text, "placeholder-text",
                _("Pick or type a condition"), "max-width-chars",
                   (int) CLAMP (g_utf8_strlen (text, -1) + 4, 21, 60), NULL);
  orr_set_accessible_name (entry, _("Condition"));
  orr_graph_view_edit_in (self->graph, item, GTK_ENTRY (entry), NULL);
  offer_picker (self, rule, entry);
}

void
orr_machine_page_edit (OrrMachinePage *self, const OrrNode *node)
{
  const OrrItem *item;

  self->pending_label = 0;
  orr_session_select (self->session, node, ORR_NONE);
  orr_machine_page_flush (self);
  item = orr_diagram_find (get_diagram (self), node->id);
  if (item && node->type == &orr_rule_type)
    edit_label (self, item, node);
  else if (item && node->type == &orr_transition_type)
    orr_machine_page_edit_transition (self, item, node);
  else if (item)
    orr_graph_view_edit (self->graph, item, item->text, NULL);
}

static void
on_edit (gpointer owner, OrrItem *item)
{
  if (get_node (owner, item))
    orr_machine_page_edit (owner, get_node (owner, item));
}

static gboolean
on_edited (gpointer owner, OrrItem *item, const char *text, GError **error)
{
  OrrMachinePage *self = owner;
  const OrrNode *node = get_free_model (self) ? get_node (self, item) : NULL;
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  const OrrNode *rule;

  if (node && node->type == &orr_rule_type)
    orr_rule_label_set (get_document (self), node, text);
  else if (node && node->type == &orr_transition_type
               ? !orr_tree_edit_label (&edit, node, text, self->prefers_channel, error)
               : node && !g_str_equal (text, item->text) && !orr_tree_edit_rename (&edit, node, text, error))
    return FALSE;
  if (edit.note)
    orr_session_notify (self->session, "%s", edit.note);
  rule = orr_document_lookup (get_document (self), self->pending_label);
  if (rule && orr_graph_view_is_entering (self->graph))
    orr_machine_page_edit (self, rule);
  return TRUE;
}

static void
on_create (gpointer owner, OrrSpot at)
{
  OrrMachinePage *self = owner;
  const OrrNode *model = get_free_model (self);

  if (model)
    orr_machine_page_edit (
        self, orr_machine_diagram_add_state (
                  get_diagram (self), get_document (self), model,
                  orr_diagram_find_room (get_diagram (self), at, NEW_STATE_WIDTH, NEW_STATE_HEIGHT)));
}

void
orr_machine_page_add_state (OrrMachinePage *self)
{
  orr_graph_view_end_edit (self->graph, TRUE);
  orr_machine_page_flush (self);
  on_create (self, orr_graph_view_get_target (self->graph));
}

void
orr_machine_page_draw_arrow (OrrMachinePage *self, const OrrType *type, const OrrNode *from)
{
  OrrItem *item;

  orr_machine_page_flush (self);
  item = orr_diagram_find (get_diagram (self), from ? from->id : ORR_MACHINE_ANY_STATE);
  self->asked = item ? type : NULL;
  if (item)
    orr_graph_view_begin_edge (self->graph, item);
}

/* What the arrow that is being drawn is, or is to be. */
static const OrrType *
choose_type (OrrMachinePage *self, const OrrDiagramEdge *edge)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  const OrrNode *node = edge ? get_node (self, &edge->item) : NULL;
  const OrrNode *model = orr_machine_page_get_model (self);

  if (node || self->asked)
    return node ? node->type : self->asked;
  return model && orr_tree_edit_draws_transitions (&edit, model) ? &orr_transition_type : &orr_rule_type;
}

/* A drag has altered the diagram, which is made anew even if the document stays as it was. */
static void
on_moved (gpointer owner, const GPtrArray *boxes)
{
  OrrMachinePage *self = owner;

  if (get_free_model (self))
    orr_machine_diagram_move (get_diagram (self), get_document (self), get_free_model (self), boxes);
  self->is_stale = TRUE;
  orr_machine_page_flush (self);
}

static void
on_bent (gpointer owner, OrrDiagramEdge *edge)
{
  OrrMachinePage *self = owner;

  if (get_free_model (self))
    orr_machine_diagram_bend (get_diagram (self), get_document (self), get_free_model (self), edge);
}

static gboolean
can_connect (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to)
{
  return orr_machine_diagram_can_connect (choose_type (owner, edge), edge, from, to);
}

static const char *
explain (gpointer owner, OrrItem *start, OrrItem *over)
{
  return over->id == ORR_MACHINE_ANY_STATE ? _("An arrow leads to one state, not to any") : NULL;
}

static void
on_connect (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to, OrrSpot at)
{
  OrrMachinePage *self = owner;
  const OrrNode *model = get_free_model (self);
  const OrrNode *rule = model ? orr_machine_diagram_connect (get_diagram (self), get_document (self), model,
                                                             choose_type (self, edge), edge, from, to, at)
                              : NULL;

  self->asked = NULL;

  if (!rule || edge)
    return;
  orr_machine_page_edit (self, to ? rule
                                  : orr_document_lookup (get_document (self), orr_node_get (rule, "to")->id));
  self->pending_label = to ? 0 : rule->id;
}

#define SECTION ORR_MENU_APPEND_SECTION

static GMenu *
make_menu (gpointer owner, OrrItem *item)
{
  const OrrNode *node = get_node (owner, item);
  GMenu *menu = g_menu_new ();

  gboolean is_state = node && node->type == &orr_state_type;
  gboolean is_transition = node && node->type == &orr_transition_type;

  if (is_transition && item->flags & ORR_ITEM_READY)
    SECTION (menu, _("Take It Now"), "win.take-transition");
  if (is_state)
    SECTION (menu, _("Rename"), "win.edit-label", _("Start in This State"), "win.make-first");
  else if (node)
    SECTION (menu,
             is_transition ? _("Edit Label")
                           : _("Edit Condition"), "win.edit-label",
                                _("Try Earlier"), "win.try-earlier",
                                   _("Try Later"), "win.try-later", _("Route Automatically"), "win.unbend");
  if (is_transition && orr_node_get (node, "from")->id &&
      ((OrrDiagramEdge *) item)->from == ((OrrDiagramEdge *) item)->to)
    SECTION (menu, orr_node_get (node, "to")->id ? _("Stay in the State")
                                                 : _("Enter the State Again"), "win.toggle-staying");
  if (is_state || (item && item->id == ORR_MACHINE_ANY_STATE))
    SECTION (menu, _("Draw a Transition from Here"), "win.draw-transition",
                      _("Draw a Rule from Here"), "win.draw-rule", _("Add a Flow"), "win.add-flow");
  else if (!node)
    SECTION (menu, _("Add a State"), "win.add-state",
                      _("Add a State for Each Value…"), "win.propose-states",
                         _("Arrange Automatically"), "win.arrange-machine");
  if (orr_breakpoint_can_be_on (node))
    SECTION (menu, orr_breakpoint_find (node) ? _("Remove the Breakpoint")
                                              : _("Set a Breakpoint"), "win.toggle-breakpoint");
  if (node)
    SECTION (menu, _("Cut"), "win.cut",
                      _("Copy"), "win.copy", _("Duplicate"), "win.duplicate", _("Delete"), "win.delete");
  else
    SECTION (menu, _("Paste"), "win.paste");
  if (node)
    orr_why_menu_prepend (menu, ORR_MACHINE_PAGE (owner)->session);
  return menu;
}

const OrrGraphHandlers orr_machine_page_handlers = {
  .selected = on_selected,
  .activate = on_edit,
  .create = on_create,
  .moved = on_moved,
  .bent = on_bent,
  .can_connect = can_connect,
  .connect = on_connect,
  .explain = explain,
  .edit = on_edit,
  .edited = on_edited,
  .make_menu = make_menu,
};
