#include "scene/orr-cell-hues.h"

#include <glib/gi18n-lib.h>

static char *
name_values (const OrrCells *cells)
{
  if (!cells->port)
    return g_strdup ("");
  return cells->port->series->len > 1 ? g_strdup_printf ("%s[%u]", cells->port->name, cells->element)
                                      : g_strdup (cells->port->name);
}

/* Heights count from zero unless some value is below it, as bars should. */
static void
choose_relief (OrrStage *self, OrrActor *actor, const OrrSeries *series, OrrColorChoice choice)
{
  OrrCells *cells = actor->cells;
  const char *name = orr_node_get (actor->node, "relief-port")->text;
  const OrrCellPort *port = *name ? orr_survey_find_port (self->in.survey, actor->model, name) : NULL;

  cells->relief_port = port && port != cells->port && port->series->len > 0 ? port : NULL;
  if (cells->relief_port)
    {
      cells->relief_element = orr_cell_port_choose_element (cells->relief_port);
      series = &g_array_index (cells->relief_port->series, OrrSeries, cells->relief_element);
    }
  if (choice.has_range && !cells->relief_port)
    {
      cells->relief_low = choice.low;
      cells->relief_high = choice.high;
    }
  else if (series)
    {
      cells->relief_low = MIN (series->low, 0);
      cells->relief_high = series->high;
    }
}

/* The initial values of a space that has not run. */
static const OrrSeries *
survey_start (const OrrActor *actor, OrrSeries *series)
{
  const GArray *values = actor->cells->stand_in ? actor->cells->stand_in->initial : NULL;
  OrrCellValue start = { 1 };

  if (!values)
    return NULL;
  if (*orr_node_get (actor->node, "start-value")->text)
    orr_cell_value_parse (orr_node_get (actor->node, "start-value")->text, &start);
  orr_series_note_start (
      series, orr_cell_parts_get_shown (start.parts, start.width, orr_cell_space_get_element (actor->node)));
  for (guint i = 0; i < values->len; i++)
    orr_series_note_start (series, g_array_index (values, OrrValue, i));
  return series;
}

/* Spaces that show the same port the same way share a colour map, so that their colours can be compared. One
 * with value looks or a palette of its own does not. */
static void
choose_colormap (OrrStage *self, OrrActor *actor)
{
  OrrCells *cells = actor->cells;
  OrrColormap *map = orr_cell_colormap_new (actor->node, self->in.assets);
  OrrColorChoice choice = map->choice;
  gboolean is_alone = cells->value_looks->len > 0 || orr_node_find_child (actor->node, &orr_cell_color_type);
  const char *palette =
      choice.scale == ORR_SCALE_AUTOMATIC ? orr_node_get (actor->node, "palette")->text : "";
  gint64 element = orr_node_get (actor->node, "element")->integer;
  OrrSeries start = ORR_SERIES_EMPTY;
  const OrrSeries *series = survey_start (actor, &start);
  g_autofree char *name = NULL;
  g_autofree char *key = NULL;

  cells->port =
      orr_survey_find_port (self->in.survey, actor->model, orr_node_get (actor->node, "port")->text);
  if (cells->port && cells->port->series->len > 0)
    {
      cells->element = element < 0 ? orr_cell_port_choose_element (cells->port)
                                   : MIN ((guint) element, cells->port->series->len - 1);
      series = &g_array_index (cells->port->series, OrrSeries, cells->element);
    }
  name = name_values (cells);
  key = g_strdup_printf ("%s\n%s\n%d %d %a %a %p", name, palette, choice.scale, choice.has_range, choice.low,
                         choice.high, is_alone ? (gpointer) cells : NULL);
  if ((cells->colormap = g_hash_table_lookup (self->colormaps, key)))
    orr_cell_colormap_free (map);
  else
    g_hash_table_insert (self->colormaps, g_steal_pointer (&key), cells->colormap = map);
  if (series)
    orr_colormap_include (cells->colormap, series);
  cells->colormap->lacks_values |= cells->port ? cells->port->starts_incomplete : !series;
  if (cells->background->len == 0 && series)
    g_array_append_vals (cells->background, &series->usual, 1);
  choose_relief (self, actor, series, choice);
}

static gboolean
is_explained (const OrrLegend *legend, const OrrLook *look)
{
  for (guint i = 0; i < legend->entries->len; i++)
    {
      const OrrLegendEntry *entry = &g_array_index (legend->entries, OrrLegendEntry, i);

      if (entry->color == look->color && g_strcmp0 (entry->label, look->name) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
explain_look (OrrLegend *legend, const OrrLook *look)
{
  if (!look->hidden && look->color && !is_explained (legend, look))
    orr_legend_add (legend, look->color, look->name);
}

static gboolean
is_dressed (const OrrCells *cells, OrrValue value)
{
  const OrrLook *look = orr_cells_find_look (cells, value);

  return look && (look->color || look->hidden);
}

/* Whether the value looks leave the colour of some value to the colour map. */
static gboolean
uses_colormap (const OrrCells *cells)
{
  const OrrSeries *series = &cells->colormap->series;

  for (guint i = 0; i < MIN (series->n_distinct, ORR_MAX_CATEGORIES); i++)
    if (!is_dressed (cells, series->distinct[i]))
      return TRUE;
  return series->n_distinct == 0 || series->n_distinct > ORR_MAX_CATEGORIES;
}

/* Returns whether some state leaves the colour to the colour map. */
static gboolean
add_state_legend (OrrStage *self, const OrrActor *actor)
{
  OrrLegend *legend = orr_legend_new (orr_node_get (actor->node, "name")->text);
  gboolean shows_values = FALSE;

  for (guint i = 0; i < actor->looks->len; i++)
    {
      const OrrLook *look = orr_actor_get_look (actor, i);

      shows_values |= !look->hidden && !look->color;
      explain_look (legend, look);
    }
  for (guint i = 0; shows_values && i < actor->cells->value_looks->len; i++)
    explain_look (legend, &g_array_index (actor->cells->value_looks, OrrValueLook, i).look);
  if (legend->entries->len > 0)
    g_ptr_array_add (self->legends, legend);
  else
    orr_legend_free (legend);
  return shows_values && uses_colormap (actor->cells);
}

/* Takes out the values that have their colours from value looks. */
static OrrLegend *
prune_legend (OrrLegend *legend, const OrrCells *cells)
{
  const OrrColormap *map = cells->colormap;

  for (guint i = map->categorical ? MIN (map->series.n_distinct, ORR_MAX_CATEGORIES) : 0; i-- > 0;)
    if (is_dressed (cells, map->series.distinct[i]))
      g_array_remove_index (legend->entries, i);
  return legend;
}

void
orr_stage_color_cells (OrrStage *self)
{
  g_autoptr (GHashTable) explained = g_hash_table_new (NULL, NULL);
  guint n_spaces = 0;

  self->colormaps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, orr_cell_colormap_free);
  self->legends = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_legend_free);
  for (guint i = 0; i < self->spaces->len; i++)
    {
      OrrActor *actor = orr_stage_get_actor (self, g_array_index (self->spaces, guint32, i));

      choose_colormap (self, actor);
      n_spaces += !orr_cells_are_blank (actor->cells);
    }
  for (guint i = 0; i < self->spaces->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (self, g_array_index (self->spaces, guint32, i));
      g_autofree char *values = NULL;
      g_autofree char *title = NULL;
      orr_colormap_finish (actor->cells->colormap);
      if (actor->hidden || orr_cells_are_blank (actor->cells) || !add_state_legend (self, actor) ||
          !g_hash_table_add (explained, actor->cells->colormap))
        continue;
      values = name_values (actor->cells);

      /* A map that several spaces share is named by its port alone. */
      title = g_hash_table_size (self->colormaps) < n_spaces || !*values
                  ? g_strdup (values)
                  : g_strdup_printf ("%s · %s", orr_node_get (actor->node, "name")->text, values);
      g_ptr_array_add (self->legends,
                       prune_legend (orr_colormap_make_legend (
                           actor->cells->colormap, *title ? title : _("Cells")), actor->cells));
    }
}
