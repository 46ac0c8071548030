#include "orr-tree-view-private.h"

/* Coupled models open by themselves until the tree has this many rows. */
#define MAX_OPENED_ROWS 200

/* What indenting must leave of a row, in pixels. */
#define MIN_ROW_WIDTH 130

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

OrrTreeRow *
orr_tree_view_find_row (OrrTreeView *self, OrrId id)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (((OrrTreeRow *) self->rows->pdata[i])->id == id)
      return self->rows->pdata[i];
  return NULL;
}

static int
get_scroll (OrrTreeView *self)
{
  return self->vadjustment ? (int) gtk_adjustment_get_value (self->vadjustment) : 0;
}

double
orr_tree_view_y_to_row (OrrTreeView *self, double y)
{
  return (y + get_scroll (self) - ORR_TREE_MARGIN) / self->row_height;
}

int
orr_tree_view_row_to_y (OrrTreeView *self, guint row)
{
  return (int) row * self->row_height + ORR_TREE_MARGIN - get_scroll (self);
}

const OrrNode *
orr_tree_view_get_node_at (OrrTreeView *self, double y)
{
  double row = orr_tree_view_y_to_row (self, y);

  return self->listing && row >= 0 ? orr_listing_get (self->listing, (guint) row) : NULL;
}

guint
orr_tree_view_count_rows (OrrTreeView *self)
{
  return self->listing ? orr_listing_count (self->listing) : 0;
}

static guint
get_max_indent (OrrTreeView *self)
{
  return (guint) MAX (1, (gtk_widget_get_width (GTK_WIDGET (self)) - MIN_ROW_WIDTH) / ORR_TREE_INDENT);
}

guint
orr_tree_view_get_indent (OrrTreeView *self, guint level)
{
  return MIN (level - MIN (level, self->first_level), get_max_indent (self));
}

static void
choose_first_level (OrrTreeView *self, const GPtrArray *nodes)
{
  guint least = G_MAXUINT;
  guint most = 0;

  for (guint i = 0; i < nodes->len; i++)
    {
      guint level = orr_node_get_depth (nodes->pdata[i]);

      least = MIN (least, level);
      most = MAX (most, level);
    }
  self->first_level = most > get_max_indent (self) + 1 ? MIN (least, most - get_max_indent (self)) : 1;
}

/* The nodes in view, and in @first the row of the first. */
static GPtrArray *
list_nodes_in_view (OrrTreeView *self, guint *first)
{
  GPtrArray *nodes = g_ptr_array_new ();
  double end = orr_tree_view_y_to_row (self, gtk_widget_get_height (GTK_WIDGET (self)));

  *first = (guint) MAX (0, orr_tree_view_y_to_row (self, 0));
  for (const OrrNode *node = orr_listing_get (self->listing, *first); node && *first + nodes->len < end;
       node = orr_listing_get_next (self->listing, node))
    g_ptr_array_add (nodes, (gpointer) node);
  return nodes;
}

static void
show_row (OrrTreeView *self, const OrrNode *node, guint index)
{
  OrrTreeRow *row = orr_tree_view_find_row (self, node->id);
  double pointer = orr_tree_view_y_to_row (self, self->pointer_y);

  if (!row && !(row = orr_tree_view_find_row (self, 0)))
    g_ptr_array_add (self->rows, row = orr_tree_row_new (GTK_WIDGET (self)));
  row->id = node->id;
  row->index = index;
  orr_tree_row_show (row, self->session, self->listing, node,
                     orr_tree_view_get_indent (self, orr_node_get_depth (node)),
                     self->is_hovered && !self->drag.is_active && floor (pointer) == index);
  orr_set_style (row->box, "dragged", self->drag.is_active && orr_session_is_selected (self->session, node));
}

/* The cursor goes to the nearest ancestor with a row, or stays at its height if its node has gone. */
static guint32
settle_cursor (OrrTreeView *self)
{
  const OrrTreeRow *old = self->cursor ? orr_tree_view_find_row (self, self->cursor) : NULL;
  const OrrNode *node = orr_tree_view_lookup (self, self->cursor);
  guint count = orr_listing_count (self->listing);
  guint32 index = ORR_NONE;

  while (node && (index = orr_listing_find (self->listing, node)) == ORR_NONE)
    node = node->parent;
  if (!node && count > 0)
    node = orr_listing_get (self->listing, index = MIN (old ? old->index : 0, count - 1));
  self->cursor = node ? node->id : 0;
  return index;
}

static void
show_rows (OrrTreeView *self)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self));
  guint32 cursor = settle_cursor (self);
  guint first;
  g_autoptr (GPtrArray) nodes = list_nodes_in_view (self, &first);

  choose_first_level (self, nodes);
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];

      if (row->id != self->cursor && row->box != focus &&
          !g_ptr_array_find (nodes, orr_tree_view_lookup (self, row->id), NULL))
        row->id = 0;
    }
  for (guint i = 0; i < nodes->len; i++)
    show_row (self, nodes->pdata[i], first + i);
  if (cursor != ORR_NONE && (cursor < first || cursor >= first + nodes->len))
    show_row (self, orr_tree_view_lookup (self, self->cursor), cursor);
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];

      /* The focus goes to another widget with each move, which is what makes a screen reader speak. */
      if (row->id && row->id == self->cursor && focus && focus != row->box && focus != self->rename.entry)
        {
          gtk_widget_set_child_visible (row->box, TRUE);
          gtk_widget_grab_focus (row->box);
        }
    }
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];

      if (row->id != self->cursor && !g_ptr_array_find (nodes, orr_tree_view_lookup (self, row->id), NULL))
        row->id = 0;
      gtk_widget_set_child_visible (row->box, row->id != 0);
    }
}

static void
update_adjustment (OrrTreeView *self)
{
  double page = gtk_widget_get_height (GTK_WIDGET (self));
  double upper =
      MAX (page, (double) orr_tree_view_count_rows (self) * self->row_height + 2 * ORR_TREE_MARGIN);

  if (self->vadjustment)
    gtk_adjustment_configure (self->vadjustment,
                              MIN (gtk_adjustment_get_value (self->vadjustment), upper - page), 0, upper,
                              self->row_height, page * 0.9, page);
}

static void
refresh (OrrTreeView *self)
{
  if (!self->listing || self->is_updating)
    return;
  self->is_updating = TRUE;
  update_adjustment (self);
  show_rows (self);
  self->is_updating = FALSE;
}

void
orr_tree_view_update (OrrTreeView *self)
{
  refresh (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
on_scrolled (OrrTreeView *self)
{
  if (!self->is_updating)
    orr_tree_view_update (self);
}

/* A far jump puts the row in the middle, where its neighbours show. */
static void
scroll_to (OrrTreeView *self, guint row)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  int top = orr_tree_view_row_to_y (self, row) - ORR_TREE_MARGIN;
  int bottom = top + self->row_height + 2 * ORR_TREE_MARGIN;
  int shift = top < 0 ? top : MAX (0, bottom - height);

  if (!self->vadjustment || height == 0)
    return;
  self->is_updating = TRUE;
  update_adjustment (self);
  gtk_adjustment_set_value (self->vadjustment,
                            get_scroll (self) + (ABS (shift) > height ? (top + bottom - height) / 2 : shift));
  self->is_updating = FALSE;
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
      scroll_to (self, row);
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
      scroll_to (self, 0);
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
  scroll_to (self, 0);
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
  if ((what & ORR_CHANGED_STRUCTURE) && (what & ORR_CHANGED_REPLAY))
    orr_listing_unfold (self->listing, MAX_OPENED_ROWS);
  if (self->rename.id && !orr_tree_view_lookup (self, self->rename.id))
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

void
orr_tree_view_set_session (OrrTreeView *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  if (orr_session_get_project (session))
    on_session_changed (self, ORR_CHANGED_ALL);
}

static void
orr_tree_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  OrrTreeView *self = ORR_TREE_VIEW (widget);
  int row_height;

  gtk_widget_measure (((OrrTreeRow *) self->rows->pdata[0])->box, GTK_ORIENTATION_VERTICAL, -1, &row_height,
                      NULL, NULL, NULL);
  if (row_height != self->row_height || width != self->width || height != self->height)
    {
      self->row_height = MAX (row_height, 1);
      self->width = width;
      self->height = height;
      refresh (self);
    }
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];
      GtkRequisition least;

      if (row->id == 0)
        continue;
      gtk_widget_get_preferred_size (row->box, &least, NULL);
      gtk_widget_size_allocate (row->box,
                                &(GtkAllocation){ 0, orr_tree_view_row_to_y (self, row->index),
                                                  MAX (width, least.width),
                                                  MAX (self->row_height, least.height) },
                                -1);
    }
  orr_tree_view_place_entry (self);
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
