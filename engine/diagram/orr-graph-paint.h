#pragma once

#include "diagram/orr-diagram-pick.h"

#include "diagram/orr-plotter.h"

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

/* Draws what lies within @view, whose corner goes to the origin. */
void orr_graph_paint (OrrPlotter *pen, const OrrDiagram *diagram, const OrrGraphMarks *marks, OrrArea view);

/* Draws all of it in its own coordinates, without a grid. */
void orr_graph_print (OrrPlotter *pen, const OrrDiagram *diagram);
