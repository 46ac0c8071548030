#include "orr-membership.h"
#include "orr-tree-view-private.h"

#include "orr-session-news.h"
/* Coupled models open by themselves until the tree has this many rows. */
#define MAX_OPENED_ROWS 200

G_DEFINE_FINAL_TYPE_WITH_CODE (OrrTreeView, orr_tree_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

const OrrNode *
orr_tree_view_lookup (OrrTreeView *self, OrrId id)
{
  return self->listing ? orr_document_lookup (orr_session_get_document (self->session), id) : NULL;
}

guint
orr_tree_view_count_rows (OrrTreeView *self)
{
  return self->listing ? orr_listing_count (self->listing) : 0;
}

static void
on_scrolled (OrrTreeView *self)
{
  if (!self->is_updating)
    orr_tree_view_update (self);
}

void
orr_tree_view_set_cursor (OrrTreeView *self, const OrrNode *node)
{
  guint32 row;

  orr_listing_reveal (self->listing, node);
  row = orr_listing_find (self->listing, node);
  if (row != ORR_NONE)
    {
      self->cursor = node->id;
      orr_tree_view_scroll_to (self, row);
    }
  orr_tree_view_update (self);
}

void
orr_tree_view_set_open (OrrTreeView *self, const OrrNode *node, gboolean open, gboolean deep)
{
  orr_listing_set_open (self->listing, node, open, deep);
  orr_tree_view_update (self);
}

void
orr_tree_view_open_all (OrrTreeView *self, gboolean open)
{
  if (self->listing)
    orr_tree_view_set_open (self, orr_document_get_root (orr_session_get_document (self->session)), open,
                            TRUE);
}

void
orr_tree_view_search (OrrTreeView *self, const char *text)
{
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (!self->listing)
    return;
  orr_listing_search (self->listing, text);
  if (selection && !*text)
    orr_tree_view_set_cursor (self, selection);
  else
    {
      orr_tree_view_scroll_to (self, 0);
      orr_tree_view_update (self);
    }
}

gboolean
orr_tree_view_leaves_out (OrrTreeView *self, const OrrNode *node)
{
  return self->listing && !orr_listing_matches (self->listing, node) &&
         orr_listing_find (self->listing, node) == ORR_NONE;
}

static void
on_edited (OrrTreeView *self, const OrrChange *change)
{
  if (self->listing)
    orr_listing_follow (self->listing, change);
  if (change->kind == ORR_CHANGE_MOVE && change->id == self->cursor)
    self->cursor_moved = TRUE;
}

static void
on_reveal (OrrTreeView *self, const OrrNode *node)
{
  if (self->listing && node)
    orr_tree_view_set_cursor (self, node);
}

static void
reset (OrrTreeView *self)
{
  orr_tree_view_stop_renaming (self);
  g_clear_pointer (&self->listing, orr_listing_free);
  orr_tree_view_cancel_drag (self);
  self->listing = orr_listing_new (orr_session_get_document (self->session));
  self->cursor = self->anchor = 0;
  orr_tree_view_scroll_to (self, 0);
}

static void
show_states (OrrTreeView *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];

      if (orr_tree_view_lookup (self, row->id))
        orr_tree_row_show_state (row, self->session, orr_tree_view_lookup (self, row->id));
    }
}

static void
on_session_changed (OrrTreeView *self, OrrChanged what)
{
  const OrrNode *selection = orr_session_get_selection (self->session);
  gboolean follows = selection && (what & ORR_CHANGED_SELECTION) && !self->keeps_place;

  if (!self->rows)
    return;
  if ((what & ORR_CHANGED_PROJECT) || !self->listing)
    reset (self);
  if ((what & ORR_CHANGED_STRUCTURE) && orr_session_has_imported (self->session, what))
    orr_listing_unfold (self->listing, MAX_OPENED_ROWS);
  if (self->rename.id && (!orr_tree_view_lookup (self, self->rename.id) ||
                          (follows && (what & ORR_CHANGED_STRUCTURE) && selection->id != self->rename.id)))
    orr_tree_view_stop_renaming (self);
  if (follows)
    {
      self->anchor = selection->id;
      orr_tree_view_set_cursor (self, selection);
    }
  else if (self->cursor_moved && orr_tree_view_lookup (self, self->cursor))
    orr_tree_view_set_cursor (self, orr_tree_view_lookup (self, self->cursor));
  else if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION))
    orr_tree_view_update (self);
  else
    show_states (self);
  self->cursor_moved = FALSE;
}

static void
on_peers_changed (OrrTreeView *self)
{
  orr_session_flush (self->session);
  if (self->rows && self->listing)
    orr_tree_view_update (self);
}

void
orr_tree_view_set_session (OrrTreeView *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (orr_membership_of (session), "changed", G_CALLBACK (on_peers_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  if (orr_session_get_project (session))
    on_session_changed (self, ORR_CHANGED_ALL);
}

static void
orr_tree_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GTK_WIDGET_CLASS (orr_tree_view_parent_class)->snapshot (widget, snapshot);
  orr_tree_view_draw_drop (ORR_TREE_VIEW (widget), snapshot);
}

static gboolean
orr_tree_view_grab_focus (GtkWidget *widget)
{
  OrrTreeView *self = ORR_TREE_VIEW (widget);
  OrrTreeRow *row = self->cursor ? orr_tree_view_find_row (self, self->cursor) : NULL;

  return row && gtk_widget_grab_focus (row->box);
}

/* The whole tree is one stop for Tab. */
static gboolean
orr_tree_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_get_focus_child (widget) && orr_tree_view_grab_focus (widget);
}

static void
orr_tree_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  OrrTreeView *self = ORR_TREE_VIEW (object);

  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, id == PROP_HADJUSTMENT ? self->hadjustment : self->vadjustment);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
orr_tree_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  OrrTreeView *self = ORR_TREE_VIEW (object);

  if (id == PROP_HADJUSTMENT)
    g_set_object (&self->hadjustment, g_value_get_object (value));
  if (id != PROP_VADJUSTMENT)
    return;
  if (self->vadjustment)
    g_signal_handlers_disconnect_by_data (self->vadjustment, self);
  g_set_object (&self->vadjustment, g_value_get_object (value));
  if (self->vadjustment)
    g_signal_connect_object (self->vadjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                             G_CONNECT_SWAPPED);
}

static void
orr_tree_view_dispose (GObject *object)
{
  OrrTreeView *self = ORR_TREE_VIEW (object);

  g_clear_pointer (&self->listing, orr_listing_free);
  self->rename.id = 0;
  g_clear_weak_pointer (&self->rename.old_focus);
  g_clear_pointer (&self->rename.entry, gtk_widget_unparent);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_object (&self->hadjustment);
  g_clear_object (&self->vadjustment);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_tree_view_parent_class)->dispose (object);
}

static void
orr_tree_view_class_init (OrrTreeViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = orr_tree_view_get_property;
  object_class->set_property = orr_tree_view_set_property;
  object_class->dispose = orr_tree_view_dispose;
  widget_class->size_allocate = orr_tree_view_size_allocate;
  widget_class->snapshot = orr_tree_view_snapshot;
  widget_class->grab_focus = orr_tree_view_grab_focus;
  widget_class->focus = orr_tree_view_focus;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "modeltree");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE);
}

static void
orr_tree_view_init (OrrTreeView *self)
{
  /* There always is one row, to be measured. */
  OrrTreeRow *row = orr_tree_row_new (GTK_WIDGET (self));

  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_tree_row_free);
  g_ptr_array_add (self->rows, row);
  gtk_widget_set_child_visible (row->box, FALSE);
  self->row_height = 26;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE, TRUE, -1);
  orr_tree_view_init_input (self);
  orr_tree_view_init_drag (self);
  orr_tree_view_init_rename (self);
  orr_tree_view_init_probe (self);
}
