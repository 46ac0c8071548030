#include "orr-tree-view-private.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

/* The entry's own padding, so that the text stays where the label had it. */
#define INSET 5

void
orr_tree_view_rename (OrrTreeView *self, const OrrNode *node)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  if (!self->listing || orr_type_find (node->type, "name") < 0)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  orr_tree_view_set_cursor (self, node);
  if (self->cursor != node->id)
    return;
  g_set_weak_pointer (&self->rename.old_focus, focus);
  self->rename.id = node->id;
  gtk_editable_set_text (GTK_EDITABLE (self->rename.entry), orr_node_get (node, "name")->text);
  orr_set_style (self->rename.entry, "error", FALSE);
  gtk_widget_show (self->rename.entry);
  gtk_widget_grab_focus (self->rename.entry);
}

void
orr_tree_view_place_entry (OrrTreeView *self)
{
  const OrrTreeRow *row = self->rename.id ? orr_tree_view_find_row (self, self->rename.id) : NULL;
  graphene_rect_t title;
  GtkRequisition least;
  int x;

  if (!row || !gtk_widget_compute_bounds (row->title, GTK_WIDGET (self), &title))
    return;
  x = (int) title.origin.x - INSET;
  gtk_widget_get_preferred_size (self->rename.entry, &least, NULL);
  gtk_widget_size_allocate (self->rename.entry,
                            &(GtkAllocation){ x, orr_tree_view_row_to_y (self, row->index),
                                              MAX (least.width, self->width - ORR_TREE_MARGIN - x),
                                              MAX (least.height, self->row_height) },
                            -1);
}

/* The keys go back to where they were, so that adding a model from the scene does not take them from it. */
void
orr_tree_view_stop_renaming (OrrTreeView *self)
{
  GtkWidget *old = self->rename.old_focus;

  if (!self->rename.id)
    return;
  self->rename.id = 0;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->rename.entry &&
      !(old && gtk_widget_get_mapped (old) && !GTK_IS_EDITABLE (old) &&
        !gtk_widget_is_ancestor (old, GTK_WIDGET (self)) && gtk_widget_grab_focus (old)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_hide (self->rename.entry);
}

static gboolean
apply (OrrTreeView *self, OrrId id)
{
  const OrrNode *node = orr_tree_view_lookup (self, id);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;

  if (!node || orr_document_is_editing (orr_session_get_document (self->session)))
    return TRUE;
  edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  if (orr_tree_edit_rename (&edit, node, gtk_editable_get_text (GTK_EDITABLE (self->rename.entry)), &error))
    return TRUE;
  orr_session_notify (self->session, "%s", error->message);
  return FALSE;
}

static void
on_activate (OrrTreeView *self)
{
  if (apply (self, self->rename.id))
    orr_tree_view_stop_renaming (self);
  else
    orr_set_style (self->rename.entry, "error", TRUE);
}

static void
hide_entry (gpointer data)
{
  g_autoptr (OrrTreeView) self = data;

  if (self->rename.entry && !self->rename.id)
    gtk_widget_hide (self->rename.entry);
}

/* GTK is still moving the focus, and hiding the entry now would move it again. */
static void
on_focus_left (OrrTreeView *self)
{
  OrrId id = self->rename.id;
  GtkWidget *focus = id ? gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))) : NULL;

  /* The entry keeps the focus of a window that is only inactive, as it is for a moment when a menu closes. */
  if (!id || (focus && gtk_widget_is_ancestor (focus, self->rename.entry)))
    return;
  self->rename.id = 0;
  apply (self, id);
  g_source_set_priority (
      g_main_context_find_source_by_id (NULL, g_idle_add_once (hide_entry, g_object_ref (self))),
      G_PRIORITY_HIGH);
}

static gboolean
on_escape (GtkWidget *entry, GVariant *arguments, gpointer self)
{
  orr_tree_view_stop_renaming (self);
  return TRUE;
}

void
orr_tree_view_init_rename (OrrTreeView *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->rename.entry =
      g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 2, "name", "tree-name", NULL);
  orr_set_accessible_name (self->rename.entry, _("Name"));
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                          gtk_callback_action_new (on_escape, self, NULL)));
  g_signal_connect_swapped (self->rename.entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (self->rename.entry, focus);
  gtk_widget_add_controller (self->rename.entry, keys);
  gtk_widget_set_parent (self->rename.entry, GTK_WIDGET (self));
}
