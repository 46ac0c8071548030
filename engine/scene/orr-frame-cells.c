#include "scene/orr-frame-private.h"

/* Of a cell's greatest height. Other values stand out from the background by height too, not by colour alone.
 */
#define FLAT_HEIGHT 0.06
#define LOWEST_RELIEF 0.42
#define HIGHEST_RELIEF 0.8

/* Past this many, cells are too small on the screen for their sides to show. */
#define MAX_BLOCKS 20000
/* Past this many, the lines between cells are thinner than a pixel, and shimmer. */
#define MAX_LINED_COLUMNS 70
#define MAX_PLATES 1024
#define MAX_NAMED_STACK 6
#define MAX_CELL_LABELS 400
#define SHADE_BITS 11

OrrValue
orr_frame_get_cell_value (const OrrFrame *self, const OrrActor *actor, guint32 cell)
{
  const OrrCells *cells = actor->cells;

  if (!cells->port)
    return (OrrValue){ .type = ORR_VALUE_NONE };
  return orr_value_get_element (orr_cell_port_read (cells->port, self->stage->in.trace, self->values, cell),
                                cells->element);
}

static OrrBox
make_cell_box (const OrrGrid *grid, guint32 cell, double fill, double height)
{
  OrrVec base = orr_grid_locate (grid, cell);
  OrrVec half = { grid->cell.x * fill / 2, grid->cell.y * fill / 2, 0 };

  return (OrrBox){ orr_vec_sub (base, half),
                   orr_vec_add (base, (OrrVec){ half.x, half.y, grid->cell.z * height }) };
}

OrrBox
orr_frame_get_cell_box (const OrrActor *actor, guint32 cell)
{
  return make_cell_box (&actor->cells->grid, cell, 1, HIGHEST_RELIEF);
}

static gboolean
is_background (const OrrCells *cells, OrrValue value)
{
  for (guint i = 0; i < cells->background->len; i++)
    if (orr_value_equal (g_array_index (cells->background, OrrValue, i), value))
      return TRUE;
  return value.type == ORR_VALUE_NONE;
}

static void
add_plates (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrGrid *grid = &actor->cells->grid;

  /* One slab under layers that lie side by side shows that they are one model. */
  if (grid->per_stack == 1 && grid->across > 1)
    {
      OrrBox slab = grid->bounds;

      slab.min = orr_vec_sub (slab.min, (OrrVec){ 0.2, 0.2, 0 });
      slab.max = (OrrVec){ slab.max.x + 0.2, slab.max.y + 0.2, ORR_PLATE_HEIGHT / 3 };
      orr_frame_add (self, ORR_MESH_BOX,
                     orr_instance_make (actor->pose, slab, self->stage->in.theme->platforms[1], index));
    }
  for (guint layer = 0; grid->n_layers <= MAX_PLATES && layer < grid->n_layers; layer++)
    {
      OrrBox plate = orr_grid_get_plate (grid, layer);
      g_autofree char *name =
          grid->n_layers > 1 && grid->per_stack <= MAX_NAMED_STACK && self->stage->show_labels
              ? orr_grid_name_layer (grid, layer)
              : NULL;

      if (name)
        orr_frame_add_label (self, orr_label_make (ORR_LABEL_LAYER, name, actor->pose, plate, index));

      /* A plate in the air would hide the layers below it. */
      if (plate.min.z > 0)
        continue;
      orr_frame_add_shadow (self, actor->pose, plate, 0.25);
      orr_frame_add (self, ORR_MESH_BOX,
                     orr_instance_make (actor->pose, plate, self->stage->in.theme->plate, index));
    }
}

/* A cell that has a shape stands on the floor that its first state would show, and casts a shadow on it. */
static void
add_footing (OrrFrame *self, guint32 index, guint32 cell)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrCells *cells = actor->cells;
  const OrrLook *first = orr_actor_get_look (actor, 0);
  OrrBox shaded = make_cell_box (&cells->grid, cell, 0.55, FLAT_HEIGHT);

  if (first->color && first->mesh == ORR_NONE && !first->hidden && !cells->hide_background)
    orr_frame_add (self, ORR_MESH_TILE,
                   orr_instance_make (actor->pose, make_cell_box (&cells->grid, cell, 0.92, FLAT_HEIGHT),
                                      first->color, index));
  shaded.min.z = shaded.max.z;
  orr_frame_add_shadow (self, actor->pose, shaded, 0.3 * cells->grid.cell.x);
}

/* What a value looks like. */
typedef struct
{
  OrrCode code;
  OrrColor color;
  gboolean is_background;
  double rank;
} Shade;

/* Cells share few values, and reading a tuple is slow, so @known keeps recent shades by their code. */
static Shade
find_shade (const OrrFrame *self, const OrrActor *actor, guint32 cell, Shade *known)
{
  const OrrCells *cells = actor->cells;
  OrrCode code = cells->port && cells->port->channel != ORR_NONE
                     ? orr_values_get (self->values, cells->port->channel, cell)
                     : ORR_CODE_NONE;
  Shade *shade = &known[code * 2654435761u >> (32 - SHADE_BITS)];

  if (code == ORR_CODE_NONE || shade->code != code)
    {
      OrrValue value = orr_frame_get_cell_value (self, actor, cell);

      shade->code = code;
      shade->color = orr_colormap_lookup (cells->colormap, value, &shade->rank);
      shade->is_background = is_background (cells, value);
    }
  return *shade;
}

void
orr_frame_add_cells (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrCells *cells = actor->cells;
  guint32 n_cells = cells->grid.space->n_cells;
  gboolean crowded = n_cells > MAX_BLOCKS && cells->grid.per_stack == 1;
  double fill = cells->grid.n_columns * cells->grid.across > MAX_LINED_COLUMNS ? 1 : 0.92;
  g_autofree Shade *known = g_new0 (Shade, 1 << SHADE_BITS);
  guint n_labels = 0;

  add_plates (self, index);
  for (guint32 cell = 0; cell < n_cells; cell++)
    {
      const OrrLook *look =
          orr_actor_get_look (actor, actor->machine ? g_array_index (self->cell_states, guint32, cell) : 0);
      Shade shade = find_shade (self, actor, cell, known);
      gboolean flat = look->mesh == ORR_NONE && shade.is_background;
      guint mesh = look->mesh != ORR_NONE ? look->mesh : flat || crowded ? ORR_MESH_TILE : ORR_MESH_BLOCK;
      OrrInstance instance;
      OrrBox box;

      if (look->hidden || (flat && cells->hide_background))
        continue;

      box = make_cell_box (&cells->grid, cell, fill,
                           look->mesh != ORR_NONE ? 0.92
                           : flat || crowded      ? FLAT_HEIGHT
                                             : LOWEST_RELIEF + (HIGHEST_RELIEF - LOWEST_RELIEF) * shade.rank);
      instance = orr_instance_make (actor->pose, box, look->color ? look->color : shade.color, index);
      instance.cell = cell;
      orr_frame_add (self, mesh, instance);
      if (look->mesh != ORR_NONE && !crowded)
        add_footing (self, index, cell);
      if (*look->label && self->stage->show_labels && n_labels++ < MAX_CELL_LABELS)
        orr_frame_add_label (self, orr_label_make (ORR_LABEL_CAPTION, look->label, actor->pose, box, index));
    }
}
