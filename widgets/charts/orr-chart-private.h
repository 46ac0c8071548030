#pragma once

#include "orr-chart-page.h"
#include "project/orr-drafter.h"

#include <adwaita.h>

/* One chart of the page. */
#define ORR_TYPE_CHART_CARD (orr_chart_card_get_type ())
G_DECLARE_FINAL_TYPE (OrrChartCard, orr_chart_card, ORR, CHART_CARD, AdwBin)

struct _OrrChartCard
{
  AdwBin parent_instance;
  OrrChartPage *page; /* NULL once it is retired */
  OrrId chart;
  GtkWidget *canvas, *adder;

  /* While it is busy, a thread has the drafter. */
  OrrDrafter *drafter;
  OrrJob job;
  gboolean is_busy, is_stale;
  guint rest; /* the source that ends the pause after a drawing */
  gint64 started;
  OrrTime planned_end, end;

  OrrPlot *plot; /* NULL until the first is drawn */
  OrrPlotter *pen;
  OrrPlotSheet sheet;
  GskRenderNode *picture; /* of all but the cursor; NULL when that must be painted again */

  double pointer_x;
  double dragged; /* how far a pan has gone */
  GActionMap *actions;
};

struct _OrrChartPage
{
  GtkBox parent_instance;
  OrrSession *session;
  GtkWidget *adder, *zoomers, *range, *whole, *scroller, *grid, *emptiness;
  GPtrArray *cards; /* OrrChartCard, in order */
  guint n_columns, layout_source;
  OrrId current; /* the chart that was last used */
  OrrId wanted;  /* one that is to be brought into view */
  gboolean is_zoomed;
  OrrTime from, until; /* while it is */

  GtkWidget *tab, *landing;
  GtkWidget *target; /* of a drag; weak */
};

OrrChartCard *orr_chart_card_new (OrrChartPage *page, OrrId chart);
/* Before it leaves the page. A thread may keep it for a while. */
void orr_chart_card_retire (OrrChartCard *self);
/* What it shows may be different. */
void orr_chart_card_refresh (OrrChartCard *self);
/* Only the range or the theme is. */
void orr_chart_card_repaint (OrrChartCard *self);
/* NULL if it has just been removed. */
const OrrNode *orr_chart_card_get_node (OrrChartCard *self);
void orr_chart_card_init_input (OrrChartCard *self);
/* Gives the button for it. */
GtkWidget *orr_chart_card_init_menu (OrrChartCard *self);
void orr_chart_card_pop_up_menu (OrrChartCard *self, double x, double y);

static inline gboolean
orr_chart_card_shows_time (OrrChartCard *self)
{
  return self->plot && self->plot->kind == ORR_PLOT_TIME && !orr_area_is_empty (self->sheet.field);
}

/* NULL for a viewer, and while a drag is editing. */
OrrDocument *orr_chart_page_get_free_document (OrrChartPage *self);
void orr_chart_page_add_topics (OrrChartPage *self, const GArray *topics, OrrId chart);
/* The run or log that is compared with, or NULL. */
OrrReplay *orr_chart_page_get_other (OrrChartPage *self, const char **name);

/* All the time that there is, and that which is shown. */
void orr_chart_page_get_whole (OrrChartPage *self, OrrTime *from, OrrTime *until);
void orr_chart_page_get_range (OrrChartPage *self, OrrTime *from, OrrTime *until);
/* About @time; or if that is out of view, the middle. A @factor of 0 shows the whole. */
void orr_chart_page_zoom (OrrChartPage *self, double factor, OrrTime time);
void orr_chart_page_pan (OrrChartPage *self, double share);
/* Keeps the range within the run, and with @follows the playhead within the range. */
void orr_chart_page_settle_range (OrrChartPage *self, gboolean follows);

void orr_chart_page_offer_probe (OrrChartPage *self);

/* A button that lists what could be added to @chart, or for 0 to a new one. */
GtkWidget *orr_chart_picker_new (OrrChartPage *page, OrrId chart);
