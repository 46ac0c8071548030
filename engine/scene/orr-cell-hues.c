#include "scene/orr-cell-hues.h"

#include "base/orr-array.h"
#include "model/orr-cell-colors.h"

#define N_BANDS 8

GArray *
orr_cell_space_dup_palette (const OrrNode *space, const OrrAssetTables *assets)
{
  GArray *palette;

  if (orr_node_get (space, "scale")->integer != ORR_SCALE_AUTOMATIC)
    return NULL;
  if ((palette = orr_cell_colors_read (space)))
    return palette;
  palette = g_hash_table_lookup (assets->palettes, orr_node_get (space, "palette")->text);
  return palette ? g_array_ref (palette) : NULL;
}

OrrColormap *
orr_cell_colormap_new (const OrrNode *space, const OrrAssetTables *assets)
{
  OrrColormap *map = orr_colormap_new (orr_cell_space_dup_palette (space, assets));

  map->choice.scale = (OrrColorScale) orr_node_get (space, "scale")->integer;
  map->choice.has_range = (gboolean) orr_node_get (space, "range")->integer;
  if (map->choice.has_range)
    {
      map->choice.low = orr_node_get (space, "low")->real;
      map->choice.high = orr_node_get (space, "high")->real;
    }
  return map;
}

void
orr_cell_colormap_free (gpointer map)
{
  const GArray *palette = ((OrrColormap *) map)->palette;

  if (palette)
    g_array_unref ((GArray *) palette);
  g_free (map);
}

void
orr_cell_colormap_take_looks (OrrColormap *map, const OrrCells *cells)
{
  gboolean has_any = FALSE;
  double rank;

  if (map->series.n_distinct > ORR_MAX_CATEGORIES)
    return;
  for (guint i = 0; i < map->series.n_distinct; i++)
    {
      const OrrLook *look = orr_cells_find_look (cells, map->series.distinct[i]);

      has_any |= look && look->color;
      map->colors[i] =
          look && look->color ? look->color : orr_colormap_lookup (map, map->series.distinct[i], &rank);
    }
  map->categorical |= has_any;
}

static void
add_range (GArray *ranges, const OrrColormap *map, double low, double high)
{
  double rank;
  OrrColorRange range = { low, high,
                          orr_colormap_lookup (map, orr_value_number (low / 2 + high / 2), &rank) };

  g_array_append_val (ranges, range);
}

GArray *
orr_cell_colormap_list_ranges (const OrrColormap *map)
{
  GArray *ranges = orr_array_new (sizeof (OrrColorRange), NULL);
  double low = map->marks[0], step = map->marks[ORR_SCALE_MARKS - 1] / N_BANDS - low / N_BANDS;

  if (map->palette)
    return g_array_append_vals (ranges, map->palette->data, map->palette->len);
  for (guint i = 0; map->categorical && i < MIN (map->series.n_distinct, ORR_MAX_CATEGORIES); i++)
    if (map->series.distinct[i].type == ORR_VALUE_NUMBER)
      add_range (ranges, map, map->series.distinct[i].number, map->series.distinct[i].number);
  for (guint i = 0; !map->categorical && i < N_BANDS; i++)
    add_range (ranges, map, low + i * step, low + (i + 1) * step);
  return ranges;
}

GArray *
orr_stage_list_cell_ranges (const OrrStage *stage, const OrrNode *space)
{
  guint32 actor = orr_stage_find_actor (stage, space);
  const OrrCells *cells = actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->cells : NULL;
  GArray *own = cells ? NULL : orr_cell_colors_read (space);

  if (cells)
    return orr_cell_colormap_list_ranges (cells->colormap);
  return own ? own : orr_array_new (sizeof (OrrColorRange), NULL);
}

guint
orr_cell_space_get_element (const OrrNode *space)
{
  return (guint) MAX (orr_node_get (space, "element")->integer, 0);
}

OrrValue
orr_cell_parts_get_shown (const double *parts, guint width, guint element)
{
  guint n_items = orr_cell_value_count_items (parts, width);
  double number = n_items > 0 ? parts[ORR_CELL_ITEMS + MIN (element, n_items - 1)] : parts[ORR_CELL_NUMBER];

  return isnan (number) ? (OrrValue){ .type = ORR_VALUE_UNDEFINED } : orr_value_number (number);
}

void
orr_series_note_start (OrrSeries *self, OrrValue value)
{
  guint n_known = MIN (self->n_distinct, ORR_MAX_CATEGORIES);

  if (self->usual.type == ORR_VALUE_NONE)
    self->usual = value;
  if (value.type != ORR_VALUE_NUMBER)
    return;
  self->low = MIN (self->low, value.number);
  self->high = MAX (self->high, value.number);
  if (self->n_distinct > ORR_MAX_CATEGORIES)
    return;
  for (guint i = 0; i < n_known; i++)
    if (orr_cell_numbers_equal (self->distinct[i].number, value.number))
      return;
  if (self->n_distinct++ < ORR_MAX_CATEGORIES)
    self->distinct[n_known] = value;
}
