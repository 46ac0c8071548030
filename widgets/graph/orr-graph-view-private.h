#pragma once

#include "diagram/orr-diagram-pick.h"
#include "diagram/orr-graph-paint.h"
#include "orr-graph-theme.h"
#include "orr-graph-view.h"

/* How far the pointer may miss, in pixels. */
#define ORR_GRAPH_REACH 6

typedef struct
{
  OrrSpot middle;
  double zoom;
  gboolean fitted; /* it follows the diagram and the widget's size */
} OrrViewport;

typedef enum
{
  ORR_DRAG_NONE,
  ORR_DRAG_PRESSED, /* but not moved yet */
  ORR_DRAG_PAN,
  ORR_DRAG_BAND,
  ORR_DRAG_MOVE,
  ORR_DRAG_BEND,
  ORR_DRAG_CONNECT
} OrrDragKind;

/* What a box or an edge was like before a drag. */
typedef struct
{
  OrrItem *item;
  OrrSpot spot;      /* its place, or its bend */
  gboolean was_kept; /* placed, or bent */
} OrrOriginal;

typedef struct
{
  OrrDragKind kind;
  OrrDiagramHit hit;
  OrrSpot start; /* on the diagram */
  GdkModifierType modifiers;
  GArray *originals;   /* OrrOriginal; for a band, what was selected */
  gboolean hands_free; /* an edge is being drawn with no button held */
  guint scroller;      /* a tick callback */
} OrrGraphDrag;

struct _OrrGraphView
{
  GtkWidget parent_instance;
  const OrrGraphHandlers *handlers;
  gpointer owner;
  OrrDiagram *diagram;
  OrrDiagram *waiting; /* for the end of a drag */
  guint64 topic;
  OrrViewport viewport;
  GHashTable *viewports; /* of other topics */
  OrrPlotter *pen;       /* made at the first picture, when the widget has its font */
  OrrGraphMarks marks;
  OrrGraphDrag drag;
  OrrItem *cursor; /* what the keys act on, if it is still selected */

  OrrSpot pointer; /* in pixels */
  gboolean has_pointer;
  OrrSpot menu_spot; /* on the diagram */
  gboolean has_menu_spot;
  OrrSpot pressed_at; /* in the widget */
  double pinch_zoom;

  GtkWidget *editor, *entry, *complaint;
  guint64 edited; /* the id of the item under the editor */
  gboolean is_entering;
  guint focus_check;
};

OrrSpot orr_graph_view_to_diagram (OrrGraphView *self, OrrSpot pixel);
OrrSpot orr_graph_view_to_pixel (OrrGraphView *self, OrrSpot spot);
OrrArea orr_graph_view_get_visible_area (OrrGraphView *self);
void orr_graph_view_pan (OrrGraphView *self, OrrSpot pixels);
void orr_graph_view_zoom_about (OrrGraphView *self, double factor, OrrSpot pixel);

/* Selects @item, which may be NULL, alone or as well, and tells the owner. */
void orr_graph_view_select (OrrGraphView *self, OrrItem *item, gboolean alone);
void orr_graph_view_tell_selection (OrrGraphView *self, OrrItem *last);
OrrItem *orr_graph_view_get_cursor (OrrGraphView *self);
void orr_graph_view_show_menu (OrrGraphView *self, OrrItem *item, OrrSpot pixel);

/* Shows a diagram that a drag has held back. */
void orr_graph_view_catch_up (OrrGraphView *self);

/* orr-graph-drag.c. The pointer and the keys both work through these. */
void orr_graph_drag_begin (OrrGraphView *self, OrrDragKind kind);
void orr_graph_drag_update (OrrGraphView *self, OrrSpot spot, gboolean snaps);
void orr_graph_drag_aim (OrrGraphView *self, OrrItem *target, OrrSpot spot);
void orr_graph_drag_end (OrrGraphView *self, gboolean accept);

/* What dragging @hit would do. */
OrrDragKind orr_graph_drag_choose (OrrGraphView *self, OrrDiagramHit hit);

void orr_graph_pointer_init (OrrGraphView *self);
void orr_graph_keys_init (OrrGraphView *self);

/* Takes from the window the keys that it has a use for just now. */
void orr_graph_keys_claim (OrrGraphView *self);
void orr_graph_probe_init (OrrGraphView *self);
void orr_graph_editor_allocate (OrrGraphView *self);
