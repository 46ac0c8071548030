#include "scene/orr-colormap.h"

#include "base/orr-array.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BACKGROUND_COLOR ORR_RGB (0xf1f2f5)

static void
entry_clear (gpointer data)
{
  g_free (((OrrLegendEntry *) data)->label);
}

OrrLegend *
orr_legend_new (const char *title)
{
  OrrLegend *self = g_new0 (OrrLegend, 1);

  self->title = g_strdup (title);
  self->entries = orr_array_new (sizeof (OrrLegendEntry), entry_clear);
  return self;
}

void
orr_legend_free (OrrLegend *self)
{
  g_free (self->title);
  g_array_unref (self->entries);
  g_free (self);
}

void
orr_legend_add (OrrLegend *self, OrrColor color, const char *label)
{
  g_array_append_vals (self->entries, &(OrrLegendEntry){ orr_text_dup_excerpt (orr_span (label), 24), color },
                       1);
}

/* All but the one that diverges get steadily darker, so they also read in grey. */
OrrColor
orr_scale_get_color (OrrColorScale scale, double position)
{
  static const guint32 stops[][5] = {
    [ORR_SCALE_SEA] = { 0xf2f8c8, 0x8fd4a8, 0x35a3b4, 0x2863a5, 0x16215c },
    [ORR_SCALE_COLD_HOT] = { 0x24509e, 0x7fb0dc, 0xf2f0ec, 0xee9468, 0xa81c2c },
    [ORR_SCALE_GREY] = { 0xf7f7f7, 0xc2c2c2, 0x8d8d8d, 0x585858, 0x232323 },
  };
  double scaled = CLAMP (position, 0, 1) * (G_N_ELEMENTS (stops[0]) - 1);
  guint stop = MIN ((guint) scaled, G_N_ELEMENTS (stops[0]) - 2);

  if (scale <= ORR_SCALE_SUNSET)
    return orr_color_scale (position);
  return orr_color_mix (ORR_RGB (stops[scale][stop]), ORR_RGB (stops[scale][stop + 1]), scaled - stop);
}

OrrColormap *
orr_colormap_new (const GArray *palette)
{
  OrrColormap *self = g_new0 (OrrColormap, 1);

  self->palette = palette;
  self->series = ORR_SERIES_EMPTY;
  return self;
}

void
orr_colormap_include (OrrColormap *self, const OrrSeries *series)
{
  orr_series_merge (&self->series, series);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const double *) a, *(const double *) b);
}

/* A power of ten that goes 20 to 200 times from @low to @high. Halving first avoids overflow. */
static double
choose_grain (double low, double high)
{
  return high > low ? pow (10, floor (log10 (high / 2 - low / 2)) - 1) : 1;
}

/* A few extremes would leave all other cells one colour. The inner marks then go to the 10th, 50th and 90th
 * percentiles of the values that are not background. */
static void
stretch_marks (OrrColormap *self)
{
  const OrrSeries *series = &self->series;
  double sorted[ORR_SERIES_SAMPLE];
  double inner[3], grain;
  guint count = 0;

  for (guint i = 0; i < series->n_sampled; i++)
    if (!orr_value_equal (orr_value_number (series->sample[i]), series->usual))
      sorted[count++] = series->sample[i];
  if (count < 20)
    return;
  qsort (sorted, count, sizeof *sorted, compare_numbers);
  grain = choose_grain (sorted[count / 10], sorted[count * 9 / 10]);
  for (guint i = 0; i < 3; i++)
    inner[i] =
        CLAMP (round (sorted[count * (1 + 4 * i) / 10] / grain) * grain, self->marks[0], self->marks[4]);
  if (inner[0] == inner[2] || inner[2] - inner[0] > (self->marks[4] - self->marks[0]) / 5)
    return;
  if (inner[1] == inner[0] || inner[1] == inner[2])
    inner[1] = (inner[0] + inner[2]) / 2;
  memcpy (self->marks + 1, inner, sizeof inner);
}

/* At round, even steps that cover the values. */
static void
place_marks (OrrColormap *self)
{
  static const double steps[] = { 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200 };
  const OrrSeries *series = &self->series;
  double low = series->low <= series->high ? series->low : 0;
  double high = series->low <= series->high ? series->high : 1;

  for (guint i = 0; i < G_N_ELEMENTS (steps) && (i == 0 || self->marks[ORR_SCALE_MARKS - 1] < high); i++)
    {
      double step = steps[i] * choose_grain (low, high);

      for (guint mark = 0; mark < ORR_SCALE_MARKS; mark++)
        self->marks[mark] = (floor (low / step) + mark) * step;
    }
  self->marks[0] = CLAMP (self->marks[0], -G_MAXDOUBLE, low);
  self->marks[ORR_SCALE_MARKS - 1] = CLAMP (self->marks[ORR_SCALE_MARKS - 1], high, G_MAXDOUBLE);
  if (!self->categorical)
    stretch_marks (self);
}

static double
find_rank (const OrrColormap *self, double number)
{
  guint step = 0;
  double length = self->choice.high / 2 - self->choice.low / 2;

  if (self->choice.has_range)
    return length != 0 ? CLAMP ((number / 2 - self->choice.low / 2) / length, 0, 1)
                       : number > self->choice.low;
  while (step + 2 < ORR_SCALE_MARKS && number >= self->marks[step + 1])
    step++;
  length = self->marks[step + 1] / 2 - self->marks[step] / 2;
  return (step + (length > 0 ? CLAMP ((number / 2 - self->marks[step] / 2) / length, 0, 1) : 0)) /
         (ORR_SCALE_MARKS - 1);
}

void
orr_colormap_finish (OrrColormap *self)
{
  const OrrSeries *series = &self->series;
  gboolean has_numbers = series->low <= series->high;
  guint n_colors = 0;

  /* A few whole numbers are usually states, and fractions a quantity. */
  self->categorical = !self->palette && (series->n_distinct <= ORR_MAX_CATEGORIES || !has_numbers);
  for (guint i = 0; i < MIN (series->n_distinct, ORR_MAX_CATEGORIES); i++)
    {
      OrrValue value = series->distinct[i];

      if (value.type == ORR_VALUE_NUMBER && value.number != floor (value.number) && series->n_distinct > 4)
        self->categorical = FALSE;
      self->colors[i] =
          orr_value_equal (value, series->usual) ? BACKGROUND_COLOR : orr_color_category (n_colors++);
    }
  if (has_numbers && (self->choice.scale != ORR_SCALE_AUTOMATIC || self->choice.has_range))
    self->categorical = FALSE;
  place_marks (self);
  for (guint mark = 0; self->choice.has_range && mark < ORR_SCALE_MARKS; mark++)
    {
      double part = mark / (ORR_SCALE_MARKS - 1.0);

      self->marks[mark] = self->choice.low * (1 - part) + self->choice.high * part;
    }
}

int
orr_palette_find (const GArray *palette, double number)
{
  int at_end = -1;

  for (guint i = 0; i < palette->len; i++)
    {
      const OrrColorRange *range = &g_array_index (palette, OrrColorRange, i);

      if (number >= range->low && number < range->high)
        return (int) i;
      if (number == range->high && at_end < 0)
        at_end = (int) i;
    }
  return at_end;
}

OrrColor
orr_colormap_lookup (const OrrColormap *self, OrrValue value, double *rank)
{
  int index;

  *rank = 0;
  if (value.type == ORR_VALUE_NONE || value.type == ORR_VALUE_UNDEFINED)
    return value.type == ORR_VALUE_NONE ? ORR_COLOR_NO_VALUE : ORR_COLOR_UNDEFINED;
  if (value.type == ORR_VALUE_NUMBER)
    *rank = find_rank (self, value.number);
  for (guint i = 0; self->categorical && i < MIN (self->series.n_distinct, ORR_MAX_CATEGORIES); i++)
    if (orr_value_equal (self->series.distinct[i], value))
      return self->colors[i];
  if (self->categorical || value.type != ORR_VALUE_NUMBER)
    return ORR_COLOR_OUT_OF_RANGE;
  if (!self->palette)
    return self->choice.has_range ||
                   (value.number >= self->marks[0] && value.number <= self->marks[ORR_SCALE_MARKS - 1])
               ? orr_scale_get_color (self->choice.scale, *rank)
               : ORR_COLOR_OUT_OF_RANGE;
  if ((index = orr_palette_find (self->palette, value.number)) < 0)
    return ORR_COLOR_OUT_OF_RANGE;
  return g_array_index (self->palette, OrrColorRange, index).color;
}

/* Palettes are often stock ones, of which a model uses a part. */
static gboolean
is_range_used (const OrrColormap *self, guint index)
{
  const OrrColorRange *range = &g_array_index (self->palette, OrrColorRange, index);

  if (self->series.n_distinct > ORR_MAX_CATEGORIES)
    return range->low <= self->series.high && range->high >= self->series.low;
  for (guint i = 0; i < self->series.n_distinct; i++)
    if (self->series.distinct[i].type == ORR_VALUE_NUMBER &&
        orr_palette_find (self->palette, self->series.distinct[i].number) == (int) index)
      return TRUE;
  return FALSE;
}

/* Whether the palette has no colour for some number from the lowest to the highest. */
static gboolean
has_gap (const OrrColormap *self)
{
  gboolean has_any = orr_palette_find (self->palette, self->series.low) < 0;

  for (guint i = 0; i < self->palette->len && !has_any; i++)
    {
      double end = g_array_index (self->palette, OrrColorRange, i).high;

      has_any = end >= self->series.low && end < self->series.high &&
                orr_palette_find (self->palette, nextafter (end, INFINITY)) < 0;
    }
  return has_any;
}

static gboolean
has_value_out_of_range (const OrrColormap *self)
{
  double rank;

  for (guint i = 0; i < MIN (self->series.n_distinct, ORR_MAX_CATEGORIES); i++)
    if (orr_colormap_lookup (self, self->series.distinct[i], &rank) == ORR_COLOR_OUT_OF_RANGE)
      return TRUE;
  return self->series.n_distinct > ORR_MAX_CATEGORIES && (self->palette ? has_gap (self) : self->categorical);
}

OrrLegend *
orr_colormap_make_legend (const OrrColormap *self, const char *title)
{
  OrrLegend *legend = orr_legend_new (title);

  legend->has_scale = !self->palette && !self->categorical;
  legend->scale = self->choice.scale;
  memcpy (legend->marks, self->marks, sizeof self->marks);
  for (guint i = 0; self->palette && i < self->palette->len; i++)
    {
      const OrrColorRange *range = &g_array_index (self->palette, OrrColorRange, i);
      g_autofree char *label =
          g_strdup_printf (_("%s to %s"), orr_number_format_rounded (range->low, 6).text,
                              orr_number_format_rounded (range->high, 6).text);

      if (is_range_used (self, i))
        orr_legend_add (legend, range->color,
                        range->low == range->high ? orr_number_format (range->low).text : label);
    }
  for (guint i = 0; self->categorical && i < MIN (self->series.n_distinct, ORR_MAX_CATEGORIES); i++)
    {
      g_autofree char *label = orr_value_to_string (self->series.distinct[i], ORR_VALUE_TABLE);

      orr_legend_add (legend, self->colors[i], label);
    }
  if (has_value_out_of_range (self))
    orr_legend_add (legend, ORR_COLOR_OUT_OF_RANGE, _("out of range"));
  orr_legend_add (legend, ORR_COLOR_UNDEFINED, _("undefined"));
  if (self->lacks_values)
    orr_legend_add (legend, ORR_COLOR_NO_VALUE, _("no value yet"));
  return legend;
}
