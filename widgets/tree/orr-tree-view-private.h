#pragma once

#include "orr-tree-row.h"
#include "orr-tree-view.h"

#define ORR_TREE_MARGIN 4

struct _OrrTreeView
{
  GtkWidget parent_instance;
  GtkAdjustment *hadjustment, *vadjustment;

  OrrSession *session;
  OrrListing *listing; /* NULL until there is a project */
  GPtrArray *rows;     /* OrrTreeRow, in no order */
  int row_height;
  int width, height; /* that the rows were chosen for */
  guint first_level; /* the one at the left edge, which is further in when the rows in view are deep */
  gboolean is_updating;

  OrrId cursor;          /* the row with the keyboard's focus, which keeps its widget wherever it is */
  OrrId anchor;          /* where a range starts */
  gboolean keeps_place;  /* the next selection is made here, and is no reason to scroll */
  gboolean cursor_moved; /* its node has, in the document */
  gboolean is_hovered;
  double pointer_x, pointer_y;

  struct
  {
    GtkWidget *entry;
    OrrId id;
    GtkWidget *old_focus; /* weak */
  } rename;

  struct
  {
    OrrId id; /* the row that was pressed, or 0 */
    gboolean is_active;
    gboolean selects_on_release;
    guint tick;
    gint64 last_tick;
    OrrId parent, before; /* of the drop */
    gboolean is_onto, is_allowed;
    guint row;
    gint64 since; /* it has had that parent */
  } drag;
};

/* NULL for 0, or if it has gone. */
const OrrNode *orr_tree_view_lookup (OrrTreeView *self, OrrId id);

/* NULL if it has no widgets now. */
OrrTreeRow *orr_tree_view_find_row (OrrTreeView *self, OrrId id);

/* Between pixels of the widget and rows from the top of the listing. */
double orr_tree_view_y_to_row (OrrTreeView *self, double y);
int orr_tree_view_row_to_y (OrrTreeView *self, guint row);

/* NULL above and below the rows. */
const OrrNode *orr_tree_view_get_node_at (OrrTreeView *self, double y);

/* How many steps from the left edge a node of that level is. */
guint orr_tree_view_get_indent (OrrTreeView *self, guint level);

/* Brings the rows up to date. */
void orr_tree_view_update (OrrTreeView *self);
void orr_tree_view_size_allocate (GtkWidget *widget, int width, int height, int baseline);

/* An update must follow. */
void orr_tree_view_scroll_to (OrrTreeView *self, guint row);

/* Opens its ancestors, and scrolls to it. */
void orr_tree_view_set_cursor (OrrTreeView *self, const OrrNode *node);
void orr_tree_view_set_open (OrrTreeView *self, const OrrNode *node, gboolean open, gboolean deep);

/* Selects as a click with these modifiers does. */
void orr_tree_view_choose (OrrTreeView *self, const OrrNode *node, GdkModifierType modifiers);

void orr_tree_view_init_input (OrrTreeView *self);
void orr_tree_view_init_drag (OrrTreeView *self);
void orr_tree_view_init_rename (OrrTreeView *self);
void orr_tree_view_init_probe (OrrTreeView *self);

void orr_tree_view_draw_drop (OrrTreeView *self, GtkSnapshot *snapshot);
void orr_tree_view_place_entry (OrrTreeView *self);

/* Ends renaming without effect. */
void orr_tree_view_stop_renaming (OrrTreeView *self);
