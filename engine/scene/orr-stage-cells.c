#include "base/orr-array.h"
#include "scene/orr-stage.h"

#include <glib/gi18n-lib.h>

OrrCells *
orr_cells_new (OrrStage *stage, const OrrActor *actor)
{
  OrrCells *self = g_new0 (OrrCells, 1);

  self->grid = orr_grid_make (actor->node, orr_trace_get_model (stage->in.trace, actor->model)->space);
  self->background = orr_array_new (sizeof (OrrValue), NULL);
  return self;
}

void
orr_cells_free (OrrCells *self)
{
  g_array_unref (self->background);
  g_free (self);
}

static void
choose_background (OrrCells *cells, const OrrNode *node, const OrrSeries *series)
{
  cells->hide_background = (gboolean) orr_node_get (node, "hide-background")->integer;
  for (OrrSpan rest = orr_span_trim (orr_span (orr_node_get (node, "background")->text));
       !orr_span_is_empty (rest);)
    {
      OrrValue value = orr_value_parse (orr_span_split (&rest, ';'));

      g_array_append_val (cells->background, value);
    }
  if (cells->background->len == 0 && series)
    g_array_append_vals (cells->background, &series->usual, 1);
}

static char *
name_values (const OrrCells *cells)
{
  if (!cells->port)
    return g_strdup ("");
  return cells->port->series->len > 1 ? g_strdup_printf ("%s[%u]", cells->port->name, cells->element)
                                      : g_strdup (cells->port->name);
}

/* Spaces that show the same port the same way share a colour map, so that their colours can be compared. */
static void
choose_colormap (OrrStage *self, OrrActor *actor)
{
  OrrCells *cells = actor->cells;
  const char *palette = orr_node_get (actor->node, "palette")->text;
  gint64 element = orr_node_get (actor->node, "element")->integer;
  const OrrSeries *series = NULL;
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
  key = g_strconcat (name, "\n", palette, NULL);
  if (!(cells->colormap = g_hash_table_lookup (self->colormaps, key)))
    {
      cells->colormap = orr_colormap_new (g_hash_table_lookup (self->in.assets->palettes, palette));
      g_hash_table_insert (self->colormaps, g_steal_pointer (&key), cells->colormap);
    }
  if (series)
    orr_colormap_include (cells->colormap, series);
  cells->colormap->lacks_values |= !cells->port || cells->port->starts_incomplete;
  choose_background (cells, actor->node, series);
}

/* Returns whether some state leaves the colour to the cell's value. */
static gboolean
add_state_legend (OrrStage *self, const OrrActor *actor)
{
  OrrLegend *legend = orr_legend_new (orr_node_get (actor->node, "name")->text);
  gboolean shows_values = FALSE;

  for (guint i = 0; i < actor->looks->len; i++)
    {
      const OrrLook *look = orr_actor_get_look (actor, i);

      shows_values |= !look->hidden && !look->color;
      if (!look->hidden && look->color)
        orr_legend_add (legend, look->color, look->name);
    }
  if (legend->entries->len > 0)
    g_ptr_array_add (self->legends, legend);
  else
    orr_legend_free (legend);
  return shows_values;
}

void
orr_stage_color_cells (OrrStage *self)
{
  g_autoptr (GHashTable) explained = g_hash_table_new (NULL, NULL);
  guint n_spaces = 0;

  self->colormaps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->legends = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_legend_free);
  for (guint i = 0; i < self->actors->len; i++)
    if (orr_stage_get_actor (self, i)->cells)
      {
        choose_colormap (self, orr_stage_get_actor (self, i));
        n_spaces++;
      }
  for (guint i = 0; i < self->actors->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (self, i);
      g_autofree char *values = NULL;
      g_autofree char *title = NULL;

      if (!actor->cells)
        continue;
      orr_colormap_finish (actor->cells->colormap);
      if (actor->hidden || !add_state_legend (self, actor) ||
          !g_hash_table_add (explained, actor->cells->colormap))
        continue;
      values = name_values (actor->cells);

      /* A map that several spaces share is named by its port alone. */
      title = g_hash_table_size (self->colormaps) < n_spaces || !*values
                  ? g_strdup (values)
                  : g_strdup_printf ("%s · %s", orr_node_get (actor->node, "name")->text, values);
      g_ptr_array_add (self->legends,
                       orr_colormap_make_legend (actor->cells->colormap, *title ? title : _("Cells")));
    }
}
