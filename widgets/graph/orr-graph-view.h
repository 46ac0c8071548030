#pragma once

#include "diagram/orr-diagram.h"

#include <gtk/gtk.h>

/* Shows an OrrDiagram and lets the user work on it, by pointer or keys. It knows no document: a drag alters
 * only the diagram, and its owner hears of the result once, at the end. */
#define ORR_TYPE_GRAPH_VIEW (orr_graph_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrGraphView, orr_graph_view, ORR, GRAPH_VIEW, GtkWidget)

/* What the user asks for. One that is NULL is not offered. Each may set another diagram, which frees the
 * items that it was given. */
typedef struct
{
  /* The items with ORR_ITEM_SELECTED are others now; @last was picked last, and may be NULL. */
  void (*selected) (gpointer owner, OrrItem *last);

  /* A double click, or Enter. */
  void (*activate) (gpointer owner, OrrItem *item);

  /* A double click on nothing, or N. */
  void (*create) (gpointer owner, OrrSpot at);

  /* These OrrDiagramBox have new places. */
  void (*moved) (gpointer owner, const GPtrArray *boxes);

  /* An arrow has a new bend. */
  void (*bent) (gpointer owner, OrrDiagramEdge *edge);

  /* @edge is one whose end is being dragged, or NULL for a new one. The ends are boxes with ORR_ITEM_RIM, or
   * else a source port and one that is not, whichever way the user drags. An end is NULL over empty space,
   * @at. */
  gboolean (*can_connect) (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to);
  void (*connect) (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to, OrrSpot at);

  /* Why an edge with one end at @start cannot have the other at @over, or NULL. It is shown by the pointer.
   */
  const char *(*explain) (gpointer owner, OrrItem *start, OrrItem *over);

  /* F2, which usually leads to orr_graph_view_edit(). */
  void (*edit) (gpointer owner, OrrItem *item);

  /* The text that was typed. On an error the editor stays open and shows it. */
  gboolean (*edited) (gpointer owner, OrrItem *item, const char *text, GError **error);

  /* A new context menu. @item is selected by then, or NULL for empty space. */
  GMenu *(*make_menu) (gpointer owner, OrrItem *item);
} OrrGraphHandlers;

/* @handlers are static. @name is for screen readers.
 *
 * Its probe knows the places "box:TEXT", "rim:TEXT", "port:BOX:TEXT" ("in:" and "out:" for one side),
 * "edge:E", "head:E", "tail:E" and "spot:X Y", where E is an edge's text or "FROM>TO", and an end is "BOX" or
 * "BOX:PORT". It answers "diagram" with all items and tokens. */
OrrGraphView *orr_graph_view_new (const char *name, const OrrGraphHandlers *handlers, gpointer owner);

/* Takes a finished @diagram. Items stay selected by their ids. While @topic, such as the id of the model on
 * show, stays the same, so do pan and zoom; each topic remembers its own, and starts fitted. A drag holds a
 * new diagram of the same topic back until it ends. */
void orr_graph_view_set_diagram (OrrGraphView *self, OrrDiagram *diagram, guint64 topic);

/* The last that was set; never NULL. After changing flags, badges or tokens, call orr_graph_view_refresh().
 */
OrrDiagram *orr_graph_view_get_diagram (OrrGraphView *self);
void orr_graph_view_refresh (OrrGraphView *self);

/* Shows all of it, and goes on doing so until the user pans, zooms or edits. */
void orr_graph_view_fit (OrrGraphView *self);
void orr_graph_view_zoom (OrrGraphView *self, double factor);

/* Pans as little as brings @item into view. */
void orr_graph_view_reveal (OrrGraphView *self, const OrrItem *item);

/* Where something new should go: at the last context menu or the pointer, else in the middle of the view. */
OrrSpot orr_graph_view_get_target (OrrGraphView *self);

/* Starts an edge from a box or a port, for the arrow keys or a click to end. */
void orr_graph_view_begin_edge (OrrGraphView *self, OrrItem *from);

/* Opens an entry over @item, which must have an id. @helper, which may be NULL, is shown under it and is
 * dropped with it. */
void orr_graph_view_edit (OrrGraphView *self, const OrrItem *item, const char *text, GtkWidget *helper);
/* The same with an entry of the owner's, which is dropped too. */
void orr_graph_view_edit_in (OrrGraphView *self, const OrrItem *item, GtkEntry *entry, GtkWidget *helper);

/* For the handler "edited": whether the text came by Enter, rather than by the user's turning elsewhere. */
gboolean orr_graph_view_is_entering (OrrGraphView *self);

/* Closes that, as Enter or Escape would. */
void orr_graph_view_end_edit (OrrGraphView *self, gboolean accept);

/* A flat row of buttons that zoom out, in and to fit. */
GtkWidget *orr_graph_view_make_zoom_buttons (OrrGraphView *self);
