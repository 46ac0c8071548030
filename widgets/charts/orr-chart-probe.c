/* What the page tells the GUI tests. */

#include "orr-chart-private.h"

#include "base/orr-text.h"
#include "orr-probe.h"

static void
describe_series (GString *out, const OrrPlotSeries *series, OrrTime time)
{
  g_autofree char *value = orr_plot_series_describe (series, time);
  OrrSwing swing =
      series->waveform ? orr_waveform_measure (series->waveform, 0, ORR_TIME_END) : ORR_SWING_EMPTY;

  for (guint i = 0; i < series->points->len; i++)
    swing = orr_swing_cover (swing, orr_plot_series_get_point (series, i)->y);
  orr_text_append_json (g_string_append (out, "{\"name\":"), series->name);
  orr_text_append_json (g_string_append (out, ",\"value\":"), value ? value : "");
  g_string_append_printf (out, ",\"points\":%u,\"low\":%s,\"high\":%s}",
                          series->waveform ? orr_waveform_count (series->waveform) : series->points->len,
                          swing.low <= swing.high ? orr_number_format (swing.low).text : "null",
                          swing.low <= swing.high ? orr_number_format (swing.high).text : "null");
}

/* "charts" gives each as it is drawn, with its series at the playhead. */
static char *
answer (gpointer widget, const char *question)
{
  static const char *const kinds[] = { "time", "histogram", "breakdown" };
  OrrChartPage *self = widget;
  GString *out = g_str_equal (question, "charts") ? g_string_new ("[") : NULL;

  for (guint i = 0; out && i < self->cards->len; i++)
    {
      const OrrChartCard *card = self->cards->pdata[i];

      if (!card->plot)
        continue;
      orr_text_append_json (g_string_append (out, out->len > 1 ? ",{\"title\":" : "{\"title\":"),
                            card->plot->title);
      g_string_append_printf (out,
                              ",\"kind\":\"%s\",\"from_ns\":%" G_GINT64_FORMAT
                              ",\"until_ns\":%" G_GINT64_FORMAT ",\"series\":[",
                              kinds[card->plot->kind], card->sheet.from, card->sheet.until);
      for (guint j = 0; j < card->plot->series->len; j++)
        describe_series (g_string_append (out, j > 0 ? "," : ""), orr_plot_get_series (card->plot, j),
                         orr_project_get_playhead (orr_session_get_project (self->session)).time);
      g_string_append (out, "]}");
    }
  return out ? g_string_free (g_string_append_c (out, ']'), FALSE) : NULL;
}

/* "chart:N" is the middle of the Nth one's field, from 0, and "chart:new" is where a drop makes another. */
static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrChartPage *self = widget;
  const OrrChartCard *card;
  OrrSpot middle;
  guint32 index;

  *x = gtk_widget_get_width (widget) / 2.0;
  *y = gtk_widget_get_height (widget) - 24;
  if (!g_str_has_prefix (name, "chart:") || !orr_count_parse (orr_span (name + strlen ("chart:")), &index) ||
      index >= self->cards->len)
    return g_str_equal (name, "chart:new");
  card = self->cards->pdata[index];
  middle = orr_area_middle (orr_area_is_empty (card->sheet.field) ? card->sheet.area : card->sheet.field);
  return card->picture && gtk_widget_translate_coordinates (card->canvas, widget, middle.x, middle.y, x, y);
}

void
orr_chart_page_offer_probe (OrrChartPage *self)
{
  static const OrrProbe probe = { locate, answer };

  orr_probe_offer (self, &probe);
}
