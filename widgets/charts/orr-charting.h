#pragma once

#include "model/orr-chart-types.h"
#include "orr-session.h"

#include <gtk/gtk.h>

/* Taking things to the Charts page, from anywhere in its window. */

/* A node; or else something of a model of the trace, or for ORR_NONE of the selected model or cell. */
typedef struct
{
  OrrId node;
  guint32 model;
  int shows;        /* an OrrShows, or -1 for the most telling */
  const char *name; /* interned, or NULL */
} OrrCargo;

/* Lets @row be dragged to the page as @cargo, or with NULL no longer. */
void orr_charting_offer (GtkWidget *row, const OrrCargo *cargo);
/* The same, for "state", "in.port", "out.port" or a variable of the selection. Its menu may take the item. */
void orr_charting_offer_value (GtkWidget *row, const char *name);
void orr_charting_append_item (GMenu *menu, GtkWidget *row);

/* For a view with a drag of its own, which is at a point of @source. TRUE if a drop there would chart. */
gboolean orr_charting_hover (GtkWidget *source, double x, double y);
void orr_charting_cancel (GtkWidget *source);
/* Ends it where it last hovered. A NULL @cargo is the selection. */
void orr_charting_drop (GtkWidget *source, const OrrCargo *cargo);
