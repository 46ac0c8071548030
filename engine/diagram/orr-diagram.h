#pragma once

#include "base/orr-color.h"
#include "geometry/orr-plane.h"

/* Boxes, their ports and the edges between them, for any editor that shows a graph. An editor builds one from
 * its document, and builds another after an edit: add the items, set their fields, then finish it. */

#define ORR_DIAGRAM_GRID 10

typedef enum
{
  ORR_ITEM_BOX,
  ORR_ITEM_PORT,
  ORR_ITEM_EDGE
} OrrItemKind;

typedef enum
{
  ORR_ITEM_SELECTED = 1 << 0,
  ORR_ITEM_LIT = 1 << 1, /* active at the playhead */
  ORR_ITEM_DIM = 1 << 2,
  ORR_ITEM_DASHED = 1 << 3,
  ORR_ITEM_FAULTY = 1 << 4,
  ORR_ITEM_FIXED = 1 << 5,   /* a box that cannot be moved; an edge that cannot be bent or attached anew */
  ORR_ITEM_RIM = 1 << 6,     /* a box whose rim starts edges */
  ORR_ITEM_FIRST = 1 << 7,   /* a box that automatic layout puts on the left */
  ORR_ITEM_LAST = 1 << 8,    /* and on the right */
  ORR_ITEM_STACKED = 1 << 9, /* a box that holds a diagram of its own */
  ORR_ITEM_ASIDE = 1 << 10,  /* a box that automatic layout puts above the rest */
  ORR_ITEM_READY = 1 << 11,  /* an edge that can be taken now */
  ORR_ITEM_BLAMED = 1 << 12, /* for how a run ended */
  ORR_ITEM_BREAK = 1 << 13,  /* it has a breakpoint */
  ORR_ITEM_OFFER = 1 << 14,  /* it is there to be edited, and is not printed */
  ORR_ITEM_WHOLE = 1 << 15,  /* it has room for all of its text, however long */
} OrrItemFlags;

/* What boxes, ports and edges begin with. Flags, badge, colour and glow may be changed at any time. */
typedef struct
{
  OrrItemKind kind;
  guint64 id; /* the editor's, unique in the diagram; 0 for none */
  OrrItemFlags flags;
  char *text;     /* never NULL */
  char *tooltip;  /* owned, or NULL */
  char badge[16]; /* such as a count */
  OrrColor color; /* 0 for plain */
  double glow;    /* from 0 to 1: it has just been used */
  gpointer data;  /* the editor's; not freed */
  OrrArea area;   /* all that it covers, once finished */
} OrrItem;

typedef enum
{
  ORR_FIGURE_CARD,  /* rounded, with its text in the middle */
  ORR_FIGURE_BLOCK, /* a title above rows of ports */
  ORR_FIGURE_PILL,  /* small; its ports, one to a side, show no names */
  ORR_FIGURE_DOT    /* a marker; unless placed, it keeps beside the box that its edge leads to */
} OrrFigure;

typedef struct
{
  OrrItem item;
  guint index;
  OrrFigure figure;
  char *detail;    /* smaller lines under its text; owned, or NULL */
  gboolean placed; /* by the editor; else it is laid out */
  OrrSpot at;      /* its middle */
  double width, height;
  GPtrArray *ports; /* OrrDiagramPort, each side from the top; or NULL */
} OrrDiagramBox;

typedef struct
{
  OrrItem item;
  OrrDiagramBox *box;
  gboolean is_source; /* on the right, where wires start; else on the left */
  OrrSpot at;
} OrrDiagramPort;

typedef struct
{
  OrrItem item;
  OrrItem *from, *to; /* both boxes, for an arrow; or both ports, for a wire */
  guint rank;         /* its precedence from 1, shown at its start; 0 for none */
  gboolean bent;      /* by the editor; else it is routed */
  OrrSpot bend;       /* how far its middle lies along and left of the straight line; for a loop, x and y */
  GArray *path;       /* OrrSpot */
  OrrArea label;      /* the room for its text; empty without any */
  OrrSpot anchor;     /* the spot of its path that the label belongs to */
} OrrDiagramEdge;

/* Something that travels along an edge. */
typedef struct
{
  const OrrDiagramEdge *edge;
  double along; /* from 0 to 1 */
  char *text;
  OrrColor color;
} OrrDiagramToken;

typedef struct
{
  GPtrArray *boxes, *edges;
  GPtrArray *items; /* those and the ports */
  GArray *tokens;
  GHashTable *ids;
} OrrDiagram;

OrrDiagram *orr_diagram_new (void);
void orr_diagram_free (OrrDiagram *self);

/* Texts are copied, and may be NULL. Items stay at their addresses. */
OrrDiagramBox *orr_diagram_add_box (OrrDiagram *self, guint64 id, OrrFigure figure, const char *text);
OrrDiagramPort *orr_diagram_add_port (OrrDiagram *self, OrrDiagramBox *box, guint64 id, gboolean is_source,
                                      const char *text);
OrrDiagramEdge *orr_diagram_add_edge (OrrDiagram *self, guint64 id, OrrItem *from, OrrItem *to,
                                      const char *text);

/* Sizes the boxes, lays out those that are not placed, and routes the edges. The result depends on nothing
 * but the diagram: not on fonts, nor on chance. */
void orr_diagram_finish (OrrDiagram *self);

/* Tokens come and go with the playhead, on a finished diagram. A @color of 0 is the accent. */
void orr_diagram_add_token (OrrDiagram *self, const OrrDiagramEdge *edge, double along, const char *text,
                            OrrColor color);
void orr_diagram_clear_tokens (OrrDiagram *self);

/* NULL if there is none. */
OrrItem *orr_diagram_find (const OrrDiagram *self, guint64 id);

/* A new array of the items that have @flag. */
GPtrArray *orr_diagram_list (const OrrDiagram *self, OrrItemFlags flag);
void orr_diagram_clear_flags (OrrDiagram *self, OrrItemFlags flags);
OrrArea orr_diagram_get_area (const OrrDiagram *self);

/* Gives every edge its path and its label a place, clear of boxes and other labels where it can. */
void orr_diagram_route (OrrDiagram *self);

/* How many labels cover a box or an earlier label. 0 for a diagram too large to search. */
guint orr_diagram_count_overlaps (const OrrDiagram *self);

/* Moves a box and its ports. Its edges wait for orr_diagram_route(). */
void orr_diagram_box_move (OrrDiagramBox *self, OrrSpot at);

/* The radius of its corners. */
double orr_diagram_box_get_radius (const OrrDiagramBox *self);

/* From its outline; negative inside. */
double orr_diagram_box_distance (const OrrDiagramBox *self, OrrSpot spot);

/* Whether it is a marker that routing places. */
static inline gboolean
orr_diagram_box_follows (const OrrDiagramBox *self)
{
  return self->figure == ORR_FIGURE_DOT && !self->placed;
}

/* The box that @self is or is on. NULL for an edge. */
OrrDiagramBox *orr_item_get_box (const OrrItem *self);

/* The middle of a box, a port, or an edge's label. */
OrrSpot orr_item_get_middle (const OrrItem *self);

static inline void
orr_item_set_flag (OrrItem *self, OrrItemFlags flag, gboolean applies)
{
  self->flags = applies ? self->flags | flag : self->flags & ~flag;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDiagram, orr_diagram_free)
