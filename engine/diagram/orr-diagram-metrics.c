#include "diagram/orr-diagram-metrics.h"

#define DOT_SIZE 14
#define PILL_HEIGHT 28
#define BOLD_WIDENING 1.12

static double
measure_character (gunichar c)
{
  if (c >= 0x80)
    return g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) || !g_unichar_isalpha (c) ? 1.05 : 0.72;
  if (strchr ("iljtfrI.,:;!|'()[] -", (int) c))
    return 0.38;
  if (strchr ("mwMW%@", (int) c))
    return 1;
  return strchr ("=<>+#&", (int) c) ? 0.85 : g_ascii_isupper (c) ? 0.75 : 0.64;
}

static double
measure_up_to (const char *text, gboolean is_title, double limit)
{
  double size = is_title ? ORR_TITLE_SIZE * BOLD_WIDENING : ORR_SMALL_SIZE;
  double widest = 0;
  double line = 0;

  for (; text && *text && widest < limit; text = g_utf8_next_char (text))
    {
      line = *text == '\n' ? 0 : line + size * measure_character (g_utf8_get_char (text));
      widest = MAX (widest, line);
    }
  return MIN (ceil (widest), limit);
}

double
orr_diagram_measure_text (const char *text, gboolean is_title)
{
  return measure_up_to (text, is_title, ORR_MAX_TEXT_WIDTH);
}

static double
measure_name (const OrrItem *item, gboolean is_title)
{
  return measure_up_to (item->text, is_title, item->flags & ORR_ITEM_WHOLE ? INFINITY : ORR_MAX_TEXT_WIDTH);
}

guint
orr_item_count_lines (const OrrItem *self, const char *text)
{
  guint count = text && *text;

  for (const char *c = text; c && *c && (count < ORR_MAX_LINES || self->flags & ORR_ITEM_WHOLE); c++)
    count += *c == '\n';
  return count;
}

/* So that a box whose middle is on the grid has its sides there too. */
static double
round_up (double length)
{
  return ceil (length / (2 * ORR_DIAGRAM_GRID)) * 2 * ORR_DIAGRAM_GRID;
}

static void
measure_block (OrrDiagramBox *self, double text_width, double detail_height)
{
  double widths[2] = { 0 };
  guint counts[2] = { 0 };

  for (guint i = 0; self->ports && i < self->ports->len; i++)
    {
      const OrrDiagramPort *port = self->ports->pdata[i];

      widths[port->is_source] = fmax (widths[port->is_source], measure_name (&port->item, FALSE));
      counts[port->is_source]++;
    }
  self->width = round_up (fmax (100, fmax (text_width, widths[0] + widths[1] + 3 * ORR_PORT_INSET)));
  self->height =
      round_up (ORR_TITLE_HEIGHT + detail_height + MAX (counts[0], counts[1]) * ORR_PORT_PITCH + 10);
}

void
orr_diagram_box_measure (OrrDiagramBox *self)
{
  double detail_height = orr_item_count_lines (&self->item, self->detail) * ORR_LINE_HEIGHT;
  double width = 2 * ORR_BOX_PADDING + fmax (measure_name (&self->item, self->figure != ORR_FIGURE_PILL),
                                             orr_diagram_measure_text (self->detail, FALSE));

  switch (self->figure)
    {
    case ORR_FIGURE_CARD:
      self->width = round_up (MAX (width, 80));
      self->height = 44 + detail_height;
      break;
    case ORR_FIGURE_BLOCK:
      measure_block (self, width, detail_height);
      break;
    case ORR_FIGURE_PILL:
      self->width = round_up (width - 4);
      self->height = PILL_HEIGHT;
      break;
    case ORR_FIGURE_DOT:
      self->width = self->height = DOT_SIZE;
    }
}

OrrArea
orr_diagram_edge_measure_label (const OrrDiagramEdge *self)
{
  double width = orr_diagram_measure_text (self->item.text, FALSE) + 2 * ORR_LABEL_PADDING;

  if (*self->item.badge)
    width += orr_diagram_measure_text (self->item.badge, FALSE) + ORR_LABEL_PADDING;
  return orr_area_about ((OrrSpot){ 0 }, width,
                         ORR_LABEL_HEIGHT +
                             (MAX (orr_item_count_lines (&self->item, self->item.text), 1) - 1) *
                                 ORR_LINE_HEIGHT);
}
