#include "trace/orr-survey-steady.h"

/* Gives the place after the first @placed to @value. Text is borrowed from a trace, so it is only moved. */
static gboolean
place_category (OrrSeries *series, guint placed, OrrValue value)
{
  guint known = MIN (series->n_distinct, ORR_MAX_CATEGORIES), index = placed;

  while (index < known && !orr_value_equal (series->distinct[index], value))
    index++;
  if (index < known)
    value = series->distinct[index];
  else if (value.type != ORR_VALUE_NUMBER || known == ORR_MAX_CATEGORIES)
    return FALSE;
  else
    series->n_distinct++;
  memmove (series->distinct + placed + 1, series->distinct + placed, (index - placed) * sizeof value);
  series->distinct[placed] = value;
  return TRUE;
}

static void
steady_series (OrrSeries *series, const OrrSeries *earlier)
{
  gboolean has_widened = series->low < earlier->low || series->high > earlier->high;

  for (guint i = 0, placed = 0; i < MIN (earlier->n_distinct, ORR_MAX_CATEGORIES); i++)
    placed += (guint) place_category (series, placed, earlier->distinct[i]);
  if (earlier->n_distinct > ORR_MAX_CATEGORIES && series->n_distinct == ORR_MAX_CATEGORIES)
    series->n_distinct++;
  series->changes |= earlier->changes;
  series->low = MIN (series->low, earlier->low);
  series->high = MAX (series->high, earlier->high);
  if (earlier->usual.type == ORR_VALUE_NUMBER && earlier->changes)
    series->usual = earlier->usual;
  if (has_widened || earlier->n_distinct <= ORR_MAX_CATEGORIES)
    return;
  memcpy (series->sample, earlier->sample, sizeof series->sample);
  series->n_sampled = earlier->n_sampled;
}

void
orr_survey_steady (GArray *survey, const OrrTrace *trace, const GArray *earlier,
                   const OrrTrace *earlier_trace)
{
  for (guint i = 0; i < survey->len; i++)
    for (guint j = 0; j < earlier->len; j++)
      {
        OrrCellPort *port = &g_array_index (survey, OrrCellPort, i);
        const OrrCellPort *before = &g_array_index (earlier, OrrCellPort, j);

        if (!g_str_equal (port->name, before->name) ||
            !g_str_equal (orr_trace_get_model (trace, port->model)->name,
                          orr_trace_get_model (earlier_trace, before->model)->name))
          continue;
        for (guint element = 0; element < MIN (port->series->len, before->series->len); element++)
          steady_series (&g_array_index (port->series, OrrSeries, element),
                         &g_array_index (before->series, OrrSeries, element));
      }
}
