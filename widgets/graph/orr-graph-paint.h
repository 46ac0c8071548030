#pragma once

#include "diagram/orr-diagram-pick.h"

#include <gtk/gtk.h>

/* What the user's hand adds to the picture of a diagram. */
typedef struct
{
  OrrDiagramHit hover;
  OrrArea band;
  OrrArea guides[2];

  /* While an edge is being drawn: */
  OrrItem *anchor;        /* its end that stays */
  OrrDiagramEdge *lifted; /* the edge that it replaces, or NULL */
  GHashTable *targets;    /* the items that it may lead to */
  OrrItem *target;        /* the one that it would */
  gboolean creates;       /* it would make a new box */
  OrrSpot loose_end;      /* otherwise, where the pointer hovers */
  GArray *draft;          /* its path, or empty */
  const char *hint;       /* or NULL */
  char *refusal;          /* why it cannot end at the pointer, or NULL */
} OrrGraphMarks;

typedef struct _OrrGraphPainter OrrGraphPainter;

/* It takes its colours and font from @widget, which is borrowed. */
OrrGraphPainter *orr_graph_painter_new (GtkWidget *widget);
void orr_graph_painter_free (OrrGraphPainter *self);

/* Draws what lies within @view, whose corner goes to the origin of @cr. */
void orr_graph_painter_paint (OrrGraphPainter *self, cairo_t *cr, const OrrDiagram *diagram,
                              const OrrGraphMarks *marks, OrrArea view, double zoom);
