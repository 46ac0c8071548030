#include "orr-tree-view-private.h"

/* Which rows are in view, and where. */

/* What indenting must leave of a row, in pixels. */
#define MIN_ROW_WIDTH 155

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
  gtk_widget_set_child_visible (row->box, TRUE);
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

/* Makes spares of the rows that are out of view, but for the cursor's and @kept. */
static void
release_rows (OrrTreeView *self, GPtrArray *in_view, const GtkWidget *kept)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      OrrTreeRow *row = self->rows->pdata[i];

      if (row->id != self->cursor && row->box != kept &&
          !g_ptr_array_find (in_view, orr_tree_view_lookup (self, row->id), NULL))
        row->id = 0;
    }
}

static void
show_rows (OrrTreeView *self)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self));
  guint32 cursor = settle_cursor (self);
  guint first;
  g_autoptr (GPtrArray) nodes = list_nodes_in_view (self, &first);

  choose_first_level (self, nodes);
  release_rows (self, nodes, focus);
  for (guint i = 0; i < nodes->len; i++)
    show_row (self, nodes->pdata[i], first + i);
  if (cursor != ORR_NONE && (cursor < first || cursor >= first + nodes->len))
    show_row (self, orr_tree_view_lookup (self, self->cursor), cursor);

  /* The focus goes to another widget with each move, which is what makes a screen reader speak. */
  if (focus && focus != self->rename.entry && self->cursor &&
      focus != orr_tree_view_find_row (self, self->cursor)->box)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  release_rows (self, nodes, NULL);
  for (guint i = 0; i < self->rows->len; i++)
    if (((OrrTreeRow *) self->rows->pdata[i])->id == 0)
      gtk_widget_set_child_visible (((OrrTreeRow *) self->rows->pdata[i])->box, FALSE);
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

/* A far jump puts the row in the middle, where its neighbours show. */
void
orr_tree_view_scroll_to (OrrTreeView *self, guint row)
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
