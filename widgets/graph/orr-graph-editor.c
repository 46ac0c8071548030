#include "orr-graph-view-private.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define MARGIN 4
#define LEAST_WIDTH 130

static gboolean
holds_focus (OrrGraphView *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  return focus && gtk_widget_is_ancestor (focus, self->editor);
}

static void
close_editor (OrrGraphView *self)
{
  if (!self->editor)
    return;
  if (holds_focus (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  g_clear_pointer (&self->editor, gtk_widget_unparent);
  g_clear_handle_id (&self->focus_check, g_source_remove);
  self->entry = self->complaint = NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The owner may answer by opening another editor, so this one stands aside while it is asked. */
static gboolean
submit (OrrGraphView *self)
{
  OrrItem *item = orr_diagram_find (self->diagram, self->edited);
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  g_autoptr (GtkWidget) editor = g_object_ref (self->editor);
  g_autoptr (GError) error = NULL;
  gboolean accepted =
      !item || !self->handlers->edited || self->handlers->edited (self->owner, item, text, &error);

  if (self->editor != editor)
    return TRUE;
  if (accepted)
    close_editor (self);
  else
    {
      gtk_label_set_text (GTK_LABEL (self->complaint), error ? error->message : "");
      gtk_widget_set_visible (self->complaint, error != NULL);
      gtk_widget_add_css_class (self->entry, "error");
    }
  return accepted;
}

void
orr_graph_view_end_edit (OrrGraphView *self, gboolean accept)
{
  if (self->editor && !(accept && submit (self)))
    close_editor (self);
}

static gboolean
check_focus (gpointer data)
{
  OrrGraphView *self = data;

  self->focus_check = 0;
  if (self->editor && !holds_focus (self))
    orr_graph_view_end_edit (self, TRUE);
  return G_SOURCE_REMOVE;
}

/* GTK is still moving the focus when it says so. */
static void
on_focus_leave (OrrGraphView *self)
{
  if (!self->focus_check && self->editor)
    self->focus_check = g_idle_add_full (G_PRIORITY_HIGH, check_focus, self, NULL);
}

static gboolean
on_key (OrrGraphView *self, guint key)
{
  if (key == GDK_KEY_Escape)
    close_editor (self);
  return key == GDK_KEY_Escape;
}

static void
on_activate (OrrGraphView *self)
{
  self->is_entering = TRUE;
  submit (self);
  self->is_entering = FALSE;
}

gboolean
orr_graph_view_is_entering (OrrGraphView *self)
{
  return self->is_entering;
}

void
orr_graph_view_edit_in (OrrGraphView *self, const OrrItem *item, GtkEntry *entry, GtkWidget *helper)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  close_editor (self);
  orr_graph_view_reveal (self, item);
  self->edited = item->id;
  self->entry = GTK_WIDGET (entry);
  self->complaint = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 28, "xalign", 0.0,
                                  "visible", FALSE, NULL);
  self->editor = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (self->editor, "editor");
  gtk_widget_add_css_class (self->complaint, "error");
  gtk_box_append (GTK_BOX (self->editor), self->entry);
  gtk_box_append (GTK_BOX (self->editor), self->complaint);
  if (helper)
    gtk_box_append (GTK_BOX (self->editor), helper);
  g_signal_connect_object (entry, "activate", G_CALLBACK (on_activate), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->editor, focus);
  gtk_widget_add_controller (self->editor, keys);
  gtk_widget_set_parent (self->editor, GTK_WIDGET (self));
  gtk_widget_grab_focus (self->entry);
}

void
orr_graph_view_edit (OrrGraphView *self, const OrrItem *item, const char *text, GtkWidget *helper)
{
  GtkEntry *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "xalign", 0.5, "width-chars", 8,
                                  "max-width-chars", 12, NULL);

  orr_set_accessible_name (entry, _("Name"));
  orr_graph_view_edit_in (self, item, entry, helper);
}

/* The entry lies over the middle of its item, as far as the whole stays in sight. */
void
orr_graph_editor_allocate (OrrGraphView *self)
{
  const OrrItem *item = self->editor ? orr_diagram_find (self->diagram, self->edited) : NULL;
  int right = gtk_widget_get_width (GTK_WIDGET (self)) - MARGIN;
  int bottom = gtk_widget_get_height (GTK_WIDGET (self)) - MARGIN;
  GtkAllocation place;
  int least, line;
  OrrSpot middle;

  if (!item)
    return;
  middle = orr_graph_view_to_pixel (self, orr_item_get_middle (item));
  gtk_widget_measure (self->editor, GTK_ORIENTATION_HORIZONTAL, -1, &least, &place.width, NULL, NULL);
  place.width = MAX (least, MIN (MAX (place.width, LEAST_WIDTH), right - MARGIN));
  gtk_widget_measure (self->editor, GTK_ORIENTATION_VERTICAL, place.width, &least, &place.height, NULL, NULL);
  place.height = MAX (least, MIN (place.height, bottom - MARGIN));
  gtk_widget_measure (self->entry, GTK_ORIENTATION_VERTICAL, -1, NULL, &line, NULL, NULL);
  place.x = (int) fmax (MARGIN, fmin (middle.x - place.width / 2.0, right - place.width));
  place.y = (int) fmax (MARGIN, fmin (middle.y - line / 2.0 - MARGIN, bottom - place.height));
  gtk_widget_size_allocate (self->editor, &place, -1);
}
