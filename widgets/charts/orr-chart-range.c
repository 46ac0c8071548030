/* The stretch of time that the charts show. */

#include "orr-chart-private.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

#define SHORTEST 100 /* nanoseconds */

void
orr_chart_page_get_whole (OrrChartPage *self, OrrTime *from, OrrTime *until)
{
  const OrrTrace *trace = orr_project_get_trace (orr_session_get_project (self->session));
  const OrrReplay *other = orr_chart_page_get_other (self, NULL);

  *from = other ? MIN (trace->start, other->trace->start) : trace->start;
  *until = other ? MAX (trace->end, other->trace->end) : trace->end;
}

void
orr_chart_page_get_range (OrrChartPage *self, OrrTime *from, OrrTime *until)
{
  *from = self->from;
  *until = self->until;
  if (!self->is_zoomed)
    orr_chart_page_get_whole (self, from, until);
}

static void
show_range (OrrChartPage *self)
{
  g_autofree char *text =
      g_strdup_printf (_("%s to %s"), orr_time_format (self->from).text, orr_time_format (self->until).text);

  orr_update_label (self->range, self->is_zoomed ? text : "");
  gtk_widget_set_sensitive (self->whole, self->is_zoomed);
  for (guint i = 0; i < self->cards->len; i++)
    {
      OrrChartCard *card = self->cards->pdata[i];

      orr_chart_card_repaint (card);
      if (!card->plot || card->plot->kind != ORR_PLOT_TIME)
        orr_chart_card_refresh (card);
    }
}

/* @shift and @length are not times, since they may be far beyond any. */
static void
set_range (OrrChartPage *self, OrrTime origin, double shift, double length)
{
  OrrTime first, last, from = 0, span = 0;

  orr_chart_page_get_whole (self, &first, &last);
  if (fmax (length, SHORTEST) < (double) (last - first))
    {
      span = (OrrTime) fmax (length, SHORTEST);
      from = origin + (OrrTime) CLAMP (shift, (double) (first - origin), (double) (last - span - origin));
    }
  if (from == self->from && from + span == self->until)
    return;
  self->is_zoomed = span > 0;
  self->from = from;
  self->until = from + span;
  show_range (self);
}

void
orr_chart_page_zoom (OrrChartPage *self, double factor, OrrTime time)
{
  OrrTime from, until;

  orr_chart_page_get_range (self, &from, &until);
  if (time < from || time > until)
    time = from + (until - from) / 2;
  set_range (self, time, factor > 0 ? (double) (from - time) / factor : 0,
             factor > 0 ? (double) (until - from) / factor : INFINITY);
}

void
orr_chart_page_pan (OrrChartPage *self, double share)
{
  if (self->is_zoomed)
    set_range (self, self->from, share * (double) (self->until - self->from),
               (double) (self->until - self->from));
}

void
orr_chart_page_settle_range (OrrChartPage *self, gboolean follows)
{
  OrrTime time = orr_project_get_playhead (orr_session_get_project (self->session)).time;
  double length = (double) (self->until - self->from);

  if (self->is_zoomed && follows && (time < self->from || time > self->until))
    set_range (self, time, -length * (time < self->from ? 0.9 : 0.1), length);
  else
    orr_chart_page_pan (self, 0);
}
