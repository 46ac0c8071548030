#pragma once

#include "orr-charting.h"
#include "project/orr-export-order.h"

#include <gtk/gtk.h>

/* The document's charts, which share the playhead and one range of time. */
#define ORR_TYPE_CHART_PAGE (orr_chart_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrChartPage, orr_chart_page, ORR, CHART_PAGE, GtkBox)

OrrChartPage *orr_chart_page_new (OrrSession *session);

/* From all of the window of @tab, which shows the page. */
void orr_chart_page_accept_drops (OrrChartPage *self, GtkWidget *tab);

/* Charts @cargo, or for NULL the selection, on @chart, or for 0 on a new one. A notice says if it cannot. */
void orr_chart_page_add (OrrChartPage *self, const OrrCargo *cargo, OrrId chart);

/* Lists what there is to chart. */
void orr_chart_page_pick (OrrChartPage *self);

/* Of the chart that was last used, as it is shown. NULL if there is none. */
OrrExportOrder *orr_chart_page_order_export (OrrChartPage *self);
