#include "orr-coupling-editor-private.h"

#include <glib/gi18n.h>

/* The levels between the top and the nearest few are left out of the breadcrumb. */
#define MAX_CRUMBS 4

G_DEFINE_FINAL_TYPE (OrrCouplingEditor, orr_coupling_editor, ADW_TYPE_BIN)

static guint changed_signal;

static const OrrNode *
lookup (OrrCouplingEditor *self, OrrId id)
{
  return orr_document_lookup (orr_session_get_document (self->session), id);
}

static gboolean
is_on_show (OrrCouplingEditor *self)
{
  return self->session && orr_session_get_project (self->session) &&
         gtk_widget_get_mapped (GTK_WIDGET (self));
}

const OrrNode *
orr_coupling_editor_get_scope (OrrCouplingEditor *self)
{
  return is_on_show (self) && self->has_scope ? lookup (self, self->scope) : NULL;
}

static void
on_crumb_clicked (OrrCouplingEditor *self, GtkWidget *button)
{
  const OrrNode *node = lookup (self, *(const OrrId *) g_object_get_data (G_OBJECT (button), "node"));

  if (node)
    orr_coupling_editor_enter (self, node);
}

static void
prepend_crumb (OrrCouplingEditor *self, const OrrNode *node, gboolean is_skipped)
{
  const char *name = is_skipped ? "…" : node->parent ? orr_node_get (node, "name")->text : _("Whole scene");
  g_autofree char *id = g_strconcat ("crumb:", name, NULL);
  GtkWidget *label = orr_make_label (name, node->id == self->scope ? "heading" : "dim-label");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "name", id,
                                    "focus-on-click", FALSE, NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 24);
  g_object_set_data_full (G_OBJECT (button), "node", g_memdup2 (&node->id, sizeof node->id), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_crumb_clicked), self);
  if (node->id != self->scope)
    gtk_box_prepend (GTK_BOX (self->crumbs), orr_make_label ("›", "dim-label"));
  gtk_box_prepend (GTK_BOX (self->crumbs), button);
}

static void
update_crumbs (OrrCouplingEditor *self, const OrrNode *scope)
{
  guint count = 0;

  orr_box_clear (self->crumbs);
  for (const OrrNode *node = scope; node; node = node->parent, count++)
    if (!node->parent || count < MAX_CRUMBS)
      prepend_crumb (self, node, node->parent && node->parent->parent && count == MAX_CRUMBS - 1);
}

static char *
describe_status (const OrrSchematic *schematic)
{
  if (schematic->n_shown < schematic->n_models)
    return g_strdup_printf (_("Showing %'u of %'u models. Select another in the tree to see it."),
                               schematic->n_shown, schematic->n_models);
  return g_strdup (_("Drag from port to port to couple them. Double-click to add a model."));
}

static void
rebuild (OrrCouplingEditor *self, const OrrNode *scope)
{
  OrrDiagram *diagram = orr_diagram_new ();
  g_autofree char *status = NULL;

  g_clear_pointer (&self->schematic, orr_schematic_free);
  self->schematic = orr_schematic_new (orr_project_get_stage (orr_session_get_project (self->session)), scope,
                                       orr_session_get_subject (self->session), diagram);
  self->is_stale = FALSE;
  orr_graph_view_set_diagram (self->view, diagram, scope->id);
  update_crumbs (self, scope);
  status = describe_status (self->schematic);
  orr_update_label (self->status, status);
  gtk_widget_set_visible (self->legend, self->schematic->n_logged_wires > 0);
  gtk_widget_set_visible (self->empty, self->schematic->n_models == 0);
}

/* What only the log has is no node, and stays selected for as long as no node is. */
static void
mark_selection (OrrCouplingEditor *self)
{
  const GPtrArray *items = orr_graph_view_get_diagram (self->view)->items;

  for (guint i = 0; i < items->len; i++)
    {
      OrrItem *item = items->pdata[i];
      const OrrMeaning *meaning = orr_schematic_find (self->schematic, item);
      const OrrNode *node = meaning->node ? lookup (self, meaning->node) : NULL;
      gboolean is_selected = node && orr_session_is_selected (self->session, node);

      /* The socket of a pill may be picked in its place, but is not marked along with it. */
      if (is_selected ? meaning->id == item->id : node || orr_session_get_selection (self->session))
        orr_item_set_flag (item, ORR_ITEM_SELECTED, is_selected);
    }
}

static const OrrNode *
follow_selection (OrrCouplingEditor *self)
{
  const OrrNode *selection = orr_session_get_selection (self->session);
  const OrrNode *scope = orr_coupling_editor_get_scope (self);
  OrrId selected = selection ? selection->id : 0;

  if (!scope || selected != self->followed)
    scope = orr_schematic_choose_scope (orr_session_get_document (self->session), scope, selection);
  self->followed = selected;
  self->scope = scope->id;
  self->has_scope = TRUE;
  return scope;
}

static gboolean
lacks_subject (OrrCouplingEditor *self, const OrrNode *scope)
{
  const OrrNode *subject = orr_session_get_subject (self->session);

  return subject && subject->parent == scope &&
         !orr_diagram_find (orr_graph_view_get_diagram (self->view), subject->id);
}

static void
update (OrrCouplingEditor *self, OrrChanged what)
{
  const OrrNode *scope;

  if (what & ORR_CHANGED_PROJECT)
    self->has_scope = FALSE;
  self->is_stale |= (what & ORR_CHANGED_REPLAY) != 0;
  if (!is_on_show (self))
    return;
  scope = follow_selection (self);
  if (self->is_stale || !self->schematic || self->schematic->scope != scope->id ||
      lacks_subject (self, scope))
    {
      rebuild (self, scope);
      what |= ORR_CHANGED_SELECTION;
    }
  if (what & ORR_CHANGED_SELECTION)
    {
      mark_selection (self);
      g_signal_emit (self, changed_signal, 0);
    }
  orr_schematic_animate (self->schematic, orr_graph_view_get_diagram (self->view),
                         orr_project_get_frame (orr_session_get_project (self->session)));
  orr_graph_view_refresh (self->view);
}

OrrItem *
orr_coupling_editor_pick (OrrCouplingEditor *self, const OrrNode *node)
{
  orr_session_select (self->session, node, ORR_NONE);
  if (!is_on_show (self))
    return NULL;
  self->followed = self->cursor = node ? node->id : 0;
  update (self, ORR_CHANGED_SELECTION);
  return node ? orr_diagram_find (orr_graph_view_get_diagram (self->view), node->id) : NULL;
}

/* On the way out, the model that was left is selected, which shows where one came from. */
void
orr_coupling_editor_enter (OrrCouplingEditor *self, const OrrNode *scope)
{
  const OrrNode *left = orr_coupling_editor_get_scope (self);

  while (left && left->parent != scope)
    left = left->parent;
  orr_graph_view_end_edit (self->view, TRUE);
  self->scope = scope->id;
  orr_coupling_editor_pick (self, left);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_edited (OrrCouplingEditor *self, const OrrChange *change)
{
  self->is_stale |= orr_schematic_depends_on (change);

  /* An undo may take away the scope itself. */
  if (change->kind == ORR_CHANGE_REMOVE && change->id == self->scope)
    self->scope = change->old_place.parent;
}

static void
on_reveal (OrrCouplingEditor *self, const OrrNode *node)
{
  const OrrItem *item;

  if (!is_on_show (self))
    return;
  self->followed = 0;
  update (self, ORR_CHANGED_SELECTION);
  item = orr_diagram_find (orr_graph_view_get_diagram (self->view), node->id);
  if (item)
    orr_graph_view_reveal (self->view, item);
}

static void
orr_coupling_editor_map (GtkWidget *widget)
{
  OrrCouplingEditor *self = ORR_COUPLING_EDITOR (widget);

  GTK_WIDGET_CLASS (orr_coupling_editor_parent_class)->map (widget);
  update (self, ORR_CHANGED_SELECTION);
}

static void
orr_coupling_editor_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (orr_coupling_editor_parent_class)->unmap (widget);
  g_signal_emit (widget, changed_signal, 0);
}

static gboolean
orr_coupling_editor_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ORR_COUPLING_EDITOR (widget)->view));
}

static void
orr_coupling_editor_dispose (GObject *object)
{
  OrrCouplingEditor *self = ORR_COUPLING_EDITOR (object);

  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_COUPLING_EDITOR);
  G_OBJECT_CLASS (orr_coupling_editor_parent_class)->dispose (object);
  g_clear_object (&self->session);
  g_clear_pointer (&self->schematic, orr_schematic_free);
}

static void
orr_coupling_editor_class_init (OrrCouplingEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_coupling_editor_dispose;
  widget_class->map = orr_coupling_editor_map;
  widget_class->unmap = orr_coupling_editor_unmap;
  widget_class->grab_focus = orr_coupling_editor_grab_focus;
  changed_signal = g_signal_new ("changed", ORR_TYPE_COUPLING_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-coupling-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, tools);
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, crumbs);
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, overlay);
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, empty);
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, status);
  gtk_widget_class_bind_template_child (widget_class, OrrCouplingEditor, legend);
}

static void
orr_coupling_editor_init (OrrCouplingEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = orr_graph_view_new (_("Couplings"), &orr_coupling_handlers, self);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->view));
  gtk_box_append (GTK_BOX (self->tools), orr_graph_view_make_zoom_buttons (self->view));
}

OrrCouplingEditor *
orr_coupling_editor_new (OrrSession *session)
{
  OrrCouplingEditor *self = g_object_new (ORR_TYPE_COUPLING_EDITOR, NULL);

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (update), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  return self;
}
