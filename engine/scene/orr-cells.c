#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"
#include "scene/orr-cell-hues.h"
#include "scene/orr-cell-picture.h"

#define STAND_IN_SIDE 8
#define MAX_STAND_IN_CELLS 65536
#define MAX_START_CELLS (1 << 21) /* for one that shows initial values */
/* A picture has room for every place, so cells that are strewn more thinly than this do without. */
#define MAX_PLACES_PER_CELL 256
#define MAX_PLACES (1 << 27)

guint
orr_cell_read_coordinates (const char *text, guint32 numbers[ORR_MAX_DIMS])
{
  guint count = 0;

  while (*text && count < ORR_MAX_DIMS)
    {
      guint64 number;

      if (!g_ascii_isdigit (*text++))
        continue;
      number = g_ascii_strtoull (text - 1, (char **) &text, 10);
      numbers[count++] = (guint32) MIN (number, G_MAXUINT32);
    }
  return count;
}

static char *
spell_coordinates (const guint32 *coords, guint count)
{
  GString *name = g_string_new ("(");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (name, i ? ",%u" : "%u", coords[i]);
  return g_string_free (g_string_append_c (name, ')'), FALSE);
}

char *
orr_cell_dup_name (const OrrSpace *space, guint32 cell)
{
  return space->n_dims ? spell_coordinates (orr_space_get_coords (space, cell), space->n_dims)
                       : g_strdup (space->names->pdata[cell]);
}

char *
orr_cell_normalize_name (const OrrSpace *space, const char *name)
{
  guint32 coords[ORR_MAX_DIMS];

  return space->n_dims ? spell_coordinates (coords, orr_cell_read_coordinates (name, coords))
                       : g_strdup (name);
}

static GArray *
read_start (const OrrNode *node, const OrrCellGrid *grid, const OrrSpace *space)
{
  g_autoptr (OrrSheet) sheet = orr_cell_sheet_read (node, grid, NULL);
  GArray *values =
      sheet ? g_array_set_size (g_array_new (FALSE, FALSE, sizeof (OrrValue)), space->n_cells) : NULL;
  guint element = orr_cell_space_get_element (node);

  for (guint32 cell = 0; values && cell < space->n_cells; cell++)
    {
      guint32 place = 0;

      for (guint d = 0; d < grid->n_dims; d++)
        place = place * grid->dims[d] + orr_space_get_coords (space, cell)[d];
      g_array_index (values, OrrValue, cell) =
          orr_cell_parts_get_shown (orr_sheet_get (sheet, place), sheet->width, element);
    }
  return values;
}

/* Sides that would make it too large are cut short. */
static OrrSpace *
make_stand_in (const OrrNode *node)
{
  guint32 dims[ORR_MAX_DIMS] = { STAND_IN_SIDE, STAND_IN_SIDE };
  guint n_given = orr_cell_read_coordinates (orr_node_get (node, "dimensions")->text, dims);
  OrrSpace *space = g_new0 (OrrSpace, 1);
  OrrCellGrid grid;
  gboolean has_start = orr_cell_space_has_rules (node) && orr_cell_space_read_grid (node, &grid);
  guint32 limit = has_start ? MAX_START_CELLS : MAX_STAND_IN_CELLS;
  guint32 *coords;

  space->n_dims = n_given ? n_given : 2;
  space->n_cells = 1;
  for (guint i = 0; i < space->n_dims; i++)
    space->n_cells *= space->dims[i] = CLAMP (dims[i], 1, limit / space->n_cells);
  space->coords = g_array_set_size (orr_array_new (sizeof (guint32), NULL), space->n_cells * space->n_dims);
  coords = (guint32 *) space->coords->data;
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    for (guint32 i = 0, rest = cell; i < space->n_dims; rest /= space->dims[i++])
      *coords++ = rest % space->dims[i];
  space->initial = has_start && grid.n_dims == space->n_dims ? read_start (node, &grid, space) : NULL;
  return space;
}

static guint64
hash_cell (const OrrSpace *space, const guint32 *coords, const char *name)
{
  return (space->n_dims ? orr_hash_bytes (coords, space->n_dims * sizeof *coords, 0)
                        : orr_hash_text (name, 0)) |
         1;
}

/* Maps the hash of each moved cell to its index among the children of @node. Returns how many there are. */
static guint
index_moved (const OrrNode *node, const OrrSpace *space, OrrIdMap *map)
{
  guint count = 0;

  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrNode *child = orr_node_get_child (node, i);
      const char *name = child->type == &orr_cell_type ? orr_node_get (child, "name")->text : NULL;
      guint32 coords[ORR_MAX_DIMS];

      if (!name || (space->n_dims && orr_cell_read_coordinates (name, coords) != space->n_dims) ||
          orr_id_map_lookup (map, hash_cell (space, coords, name)) != ORR_NONE)
        continue;
      orr_id_map_insert (map, hash_cell (space, coords, name), i);
      count++;
    }
  return count;
}

static void
read_moved (OrrCells *self, const OrrNode *node)
{
  const OrrSpace *space = self->grid.space;
  OrrVec size = self->grid.cell;
  OrrIdMap map;
  guint count;

  orr_id_map_init (&map);
  count = index_moved (node, space, &map);
  for (guint32 cell = 0; self->moved->len < count && cell < space->n_cells; cell++)
    {
      guint32 child =
          orr_id_map_lookup (&map, space->n_dims ? hash_cell (space, orr_space_get_coords (space, cell), NULL)
                                                 : hash_cell (space, NULL, space->names->pdata[cell]));
      OrrMovedCell moved = { cell };
      OrrVec base;

      if (child == ORR_NONE || !orr_grid_shows (&self->grid, cell))
        continue;
      moved.offset = orr_vec_load (orr_node_get (orr_node_get_child (node, child), "offset")->vector);
      g_array_append_val (self->moved, moved);
      base = orr_vec_add (orr_grid_locate (&self->grid, cell), moved.offset);
      orr_box_add_point (&self->grid.bounds, orr_vec_add (base, (OrrVec){ -size.x / 2, -size.y / 2, 0 }));
      orr_box_add_point (&self->grid.bounds, orr_vec_add (base, (OrrVec){ size.x / 2, size.y / 2, size.z }));
    }
  orr_id_map_clear (&map);
}

GArray *
orr_cells_parse_values (const char *text)
{
  GArray *values = orr_array_new (sizeof (OrrValue), NULL);

  for (OrrSpan rest = orr_span_trim (orr_span (text)); !orr_span_is_empty (rest);)
    {
      OrrValue value = orr_value_parse (orr_span_trim (orr_span_split (&rest, ';')));

      g_array_append_val (values, value);
    }
  return values;
}

static void
value_look_clear (gpointer data)
{
  g_array_unref (((OrrValueLook *) data)->values);
}

static OrrValueLook
read_value_look (OrrStage *stage, const OrrNode *node)
{
  OrrLook look = orr_stage_read_look (
      stage, node,
      (OrrLook){ .name = orr_node_get (node, "name")->text, .label = "", .mesh = ORR_NONE, .opacity = 1 });

  look.hidden = look.is_bare || orr_node_get (node, "hidden")->integer;
  return (OrrValueLook){
    .choice = (OrrValueChoice) orr_node_get (node, "for")->integer,
    .values = orr_cells_parse_values (orr_node_get (node, "values")->text),
    .low = orr_node_get (node, "low")->real,
    .high = orr_node_get (node, "high")->real,
    .look = look,
  };
}

static gboolean
needs_picture (const OrrGrid *grid)
{
  double n_cells = grid->space->n_cells;

  return n_cells > ORR_MAX_PLAIN_CELLS &&
         grid->n_columns * grid->n_rows * grid->n_layers <=
             MAX (2 * n_cells, MIN (n_cells * MAX_PLACES_PER_CELL, MAX_PLACES));
}

OrrCells *
orr_cells_new (OrrStage *stage, const OrrActor *actor)
{
  static const guint meshes[] = { ORR_NONE, ORR_MESH_SPHERE, ORR_MESH_CYLINDER, ORR_MESH_CONE };
  const OrrNode *node = actor->node;
  const OrrSpace *space =
      actor->model != ORR_NONE ? orr_trace_get_model (stage->in.trace, actor->model)->space : NULL;
  OrrCells *self = g_new0 (OrrCells, 1);

  self->stand_in = space ? NULL : make_stand_in (node);
  self->grid = orr_grid_make (node, space ? space : self->stand_in);
  self->moved = orr_array_new (sizeof (OrrMovedCell), NULL);
  self->background = orr_cells_parse_values (orr_node_get (node, "background")->text);
  self->hide_background = !orr_cells_are_blank (self) && orr_node_get (node, "hide-background")->integer;
  self->has_plate = (gboolean) orr_node_get (node, "plate")->integer;
  self->mesh = meshes[orr_node_get (node, "cell-shape")->integer];
  self->opacity = orr_node_get (node, "opacity")->real;
  self->relief = (OrrRelief) orr_node_get (node, "relief")->integer;
  self->value_looks = orr_array_new (sizeof (OrrValueLook), value_look_clear);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    if (orr_node_get_child (node, i)->type == &orr_value_look_type)
      {
        OrrValueLook look = read_value_look (stage, orr_node_get_child (node, i));

        g_array_append_val (self->value_looks, look);
      }
  read_moved (self, node);
  self->is_pictured = needs_picture (&self->grid);
  return self;
}

void
orr_cells_free (OrrCells *self)
{
  if (self->picture)
    {
      self->picture->is_gone = TRUE;
      orr_cell_picture_unref (self->picture);
    }
  if (self->stand_in)
    {
      g_array_unref (self->stand_in->coords);
      g_clear_pointer (&self->stand_in->initial, g_array_unref);
    }
  g_free (self->stand_in);
  g_array_unref (self->moved);
  g_array_unref (self->background);
  g_array_unref (self->value_looks);
  g_free (self);
}

static int
compare_moved (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrMovedCell *) a)->cell, ((const OrrMovedCell *) b)->cell);
}

OrrVec
orr_cells_locate (const OrrCells *self, guint32 cell)
{
  OrrVec place = orr_grid_locate (&self->grid, cell);
  guint index;

  if (self->moved->len > 0 &&
      g_array_binary_search (self->moved, &(OrrMovedCell){ cell }, compare_moved, &index))
    return orr_vec_add (place, g_array_index (self->moved, OrrMovedCell, index).offset);
  return place;
}

static gboolean
is_listed (const GArray *values, OrrValue value)
{
  for (guint i = 0; i < values->len; i++)
    if (orr_value_equal (g_array_index (values, OrrValue, i), value))
      return TRUE;
  return FALSE;
}

gboolean
orr_cells_is_background (const OrrCells *self, OrrValue value)
{
  return value.type == ORR_VALUE_NONE || is_listed (self->background, value);
}

double
orr_cells_find_relief (const OrrCells *self, OrrValue value)
{
  double length = self->relief_high / 2 - self->relief_low / 2;

  if (value.type != ORR_VALUE_NUMBER || length == 0 || !isfinite (length))
    return 0;
  return CLAMP ((value.number / 2 - self->relief_low / 2) / length, 0, 1);
}

const OrrLook *
orr_cells_find_look (const OrrCells *self, OrrValue value)
{
  for (guint i = 0; i < self->value_looks->len; i++)
    {
      const OrrValueLook *look = &g_array_index (self->value_looks, OrrValueLook, i);

      if (look->choice == ORR_VALUES_LISTED ? is_listed (look->values, value)
          : look->choice == ORR_VALUES_FOREGROUND
              ? !orr_cells_is_background (self, value)
              : value.type == ORR_VALUE_NUMBER && value.number >= look->low && value.number <= look->high)
        return &look->look;
    }
  return NULL;
}
