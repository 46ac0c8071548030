#pragma once

#include "project/orr-why.h"

#include <gtk/gtk.h>

/* One step of a chain: of its main line, or behind a side cause. Its signal "toggled" comes when it is folded
 * or unfolded. */
#define ORR_TYPE_WHY_ROW (orr_why_row_get_type ())
G_DECLARE_FINAL_TYPE (OrrWhyRow, orr_why_row, ORR, WHY_ROW, GtkListBoxRow)

struct _OrrWhyRow
{
  GtkListBoxRow parent_instance;
  OrrWhyRow *effect;        /* the row that it is folded into; NULL on the main line */
  const OrrWhyCause *cause; /* which that row's step has */
  OrrWhyStep *step;         /* NULL until it is found */
  gboolean has_children;
  GtkWidget *time, *text, *detail, *toggle, *toggle_label, *arrow;
};

/* Both are NULL for the main line. */
OrrWhyRow *orr_why_row_new (OrrWhyRow *effect, const OrrWhyCause *cause);
/* Takes @step. */
void orr_why_row_set_step (OrrWhyRow *self, OrrWhyStep *step);

/* The causes of its step from this one on are folded into it. */
guint orr_why_row_get_first_folded (OrrWhyRow *self);
gboolean orr_why_row_is_unfolded (OrrWhyRow *self);
void orr_why_row_set_unfolded (OrrWhyRow *self, gboolean is_unfolded);
