#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

/* Of a cell's greatest height. Other values stand out from the background by height too, not by colour alone.
 */
#define FLAT_HEIGHT 0.06
#define LOWEST_RELIEF 0.42
#define HIGHEST_RELIEF 0.8
/* Of a cell's size. */
#define FILL 0.92
#define SPECK 0.14

/* Past this many, cells are too small on the screen for their sides to show. */
#define MAX_BLOCKS 20000
/* Past this many, the lines between cells are thinner than a pixel, and shimmer. */
#define MAX_LINED_COLUMNS 70
#define MAX_PLATES 1024
#define MAX_NAMED_STACK 6
#define MAX_CELL_LABELS 400
#define SHADE_BITS 11
/* Leaves a mesh its own colours. */
#define WHITE ORR_RGB (0xffffff)

/* What a value looks like. */
typedef struct
{
  OrrCode code;
  OrrColor color;
  guint mesh; /* or ORR_NONE */
  gboolean hidden, is_background;
  double rank, opacity;
} Shade;

/* What is the same for all the cells of a space in one frame. */
typedef struct
{
  OrrFrame *frame;
  guint32 index;
  const OrrActor *actor;
  const OrrCells *cells;
  OrrPose pose;
  OrrInstance blank; /* what their instances share */
  gboolean is_turned, in_box, crowded;
  double fill;
  OrrColor floor;
  Shade *known; /* cells share few values, and reading a tuple is slow */
  guint n_labels;
} Painter;

OrrValue
orr_frame_get_cell_value (const OrrFrame *self, const OrrActor *actor, guint32 cell)
{
  const OrrCells *cells = actor->cells;

  if (!cells->port)
    return (OrrValue){ .type = ORR_VALUE_NONE };
  return orr_value_get_element (orr_cell_port_read (cells->port, self->stage->in.trace, self->values, cell),
                                cells->element);
}

/* @fill, @lift and @height are parts of a cell's size. */
static inline OrrBox
make_cell_box (const OrrCells *cells, guint32 cell, double fill, double lift, double height)
{
  OrrVec base = cells->moved->len > 0 ? orr_cells_locate (cells, cell) : orr_grid_locate (&cells->grid, cell);
  OrrVec size = cells->grid.cell;

  return (OrrBox){ { base.x - size.x * fill / 2, base.y - size.y * fill / 2, base.z + size.z * lift },
                   { base.x + size.x * fill / 2, base.y + size.y * fill / 2,
                     base.z + size.z * (lift + height) } };
}

OrrBox
orr_frame_get_cell_box (const OrrActor *actor, guint32 cell)
{
  const OrrCells *cells = actor->cells;

  return make_cell_box (cells, cell, 1, 0,
                        cells->relief == ORR_RELIEF_AUTOMATIC && cells->grid.alignment != ORR_CELLS_IN_BOX
                            ? HIGHEST_RELIEF
                            : 1);
}

static void
add_edges (const Painter *self)
{
  OrrBox box = self->cells->grid.extent;
  double width = orr_vec_length (orr_box_get_size (box)) / 500;

  for (guint corner = 0; corner < 8; corner++)
    for (guint axis = 1; axis < 8; axis <<= 1)
      if (!(corner & axis))
        {
          OrrInstance edge =
              orr_instance_make_rod (orr_pose_apply (self->pose, orr_box_get_corner (box, corner)),
                                     orr_pose_apply (self->pose, orr_box_get_corner (box, corner | axis)),
                                     width, ORR_RGB (0x8d93a1));

          edge.actor = self->index;
          orr_frame_add (self->frame, ORR_MESH_ROD, edge);
        }
}

static void
add_plates (const Painter *self)
{
  const OrrGrid *grid = &self->cells->grid;
  const OrrTheme *theme = self->frame->stage->in.theme;
  OrrPose pose = self->pose;
  gboolean named = self->frame->stage->show_labels && grid->per_stack <= MAX_NAMED_STACK &&
                   grid->space->n_dims > 2 && grid->alignment != ORR_CELLS_ON_LINE &&
                   (grid->n_layers > 1 || grid->slice.count > 0);

  /* One slab under layers that lie side by side shows that they are one model. */
  if (self->cells->has_plate && grid->per_stack == 1 && grid->across > 1)
    {
      OrrBox slab = grid->extent;

      slab.min = orr_vec_sub (slab.min, (OrrVec){ 0.2, 0.2, 0 });
      slab.max = (OrrVec){ slab.max.x + 0.2, slab.max.y + 0.2, ORR_PLATE_HEIGHT / 3 };
      orr_frame_add (self->frame, ORR_MESH_BOX,
                     orr_instance_make (pose, slab, theme->platforms[1], self->index));
    }
  for (guint layer = 0; grid->n_layers <= MAX_PLATES && layer < grid->n_layers; layer++)
    {
      OrrBox plate = orr_grid_get_plate (grid, layer);
      g_autofree char *name = named ? orr_grid_name_layer (grid, layer) : NULL;

      if (name)
        orr_frame_add_label (self->frame, orr_label_make (ORR_LABEL_LAYER, name, pose, plate, self->index));

      /* A plate in the air would hide the layers below it. */
      if (plate.min.z > 0 || !self->cells->has_plate)
        continue;
      orr_frame_add_shadow (self->frame, pose, plate, 0.25, 1);
      orr_frame_add (self->frame, ORR_MESH_BOX, orr_instance_make (pose, plate, theme->plate, self->index));
    }
}

/* What a cell that has a shape stands on: the floor that its first state or the background would show. 0 for
 * none. */
static OrrColor
choose_floor (const OrrActor *actor)
{
  const OrrCells *cells = actor->cells;
  const OrrLook *look = orr_actor_get_look (actor, 0);
  OrrValue usual = cells->background->len > 0 ? g_array_index (cells->background, OrrValue, 0)
                                              : (OrrValue){ .type = ORR_VALUE_NONE };
  double rank;

  if (cells->hide_background || look->hidden || look->mesh != ORR_NONE)
    return 0;
  if (look->color || usual.type == ORR_VALUE_NONE)
    return look->color;
  look = orr_cells_find_look (cells, usual);
  if (look && (look->hidden || look->color))
    return look->hidden || look->mesh != ORR_NONE ? 0 : look->color;
  return orr_colormap_lookup (cells->colormap, usual, &rank);
}

static void
add_footing (const Painter *self, guint32 cell)
{
  const OrrCells *cells = self->cells;
  OrrBox floor = make_cell_box (cells, cell, self->fill, 0, FLAT_HEIGHT);
  OrrInstance tile = orr_instance_make (self->pose, floor, self->floor, self->index);

  tile.cell = cells->stand_in ? ORR_NONE : cell;
  if (self->floor)
    orr_frame_add (self->frame, ORR_MESH_TILE, tile);
  if (floor.min.z <= cells->grid.rim.z)
    orr_frame_add_shadow (self->frame, self->pose, make_cell_box (cells, cell, 0.55, FLAT_HEIGHT, 0),
                          0.3 * cells->grid.cell.x, 1);
}

static void
mix_shade (const Painter *self, guint32 cell, Shade *shade)
{
  const OrrCells *cells = self->cells;
  OrrValue value = orr_frame_get_cell_value (self->frame, self->actor, cell);
  const OrrLook *look = orr_cells_find_look (cells, value);

  shade->color = orr_colormap_lookup (cells->colormap, value, &shade->rank);
  shade->is_background = orr_cells_is_background (cells, value) && !(cells->stand_in && self->in_box);
  shade->mesh = look && look->mesh != ORR_NONE             ? look->mesh
                : shade->is_background && !cells->stand_in ? ORR_NONE
                                                           : cells->mesh;
  shade->hidden = look && look->hidden;
  shade->opacity = cells->opacity * (look ? look->opacity : 1);
  if (look && (look->color || look->is_painted))
    shade->color = look->color ? look->color : WHITE;

  /* A height must be true to its value, though a colour scale may be stretched. */
  if (cells->relief >= ORR_RELIEF_HEIGHT)
    shade->rank = orr_cells_find_relief (cells, value);
}

static inline const Shade *
find_shade (const Painter *self, guint32 cell)
{
  const OrrCellPort *port = self->cells->port;
  OrrCode code = port && port->channel != ORR_NONE ? orr_values_get (self->frame->values, port->channel, cell)
                                                   : ORR_CODE_NONE;
  Shade *shade = &self->known[code * 2654435761u >> (32 - SHADE_BITS)];

  if (code == ORR_CODE_NONE || shade->code != code)
    {
      shade->code = code;
      mix_shade (self, cell, shade);
    }
  return shade;
}

static double
find_rank (const Painter *self, guint32 cell, const Shade *shade)
{
  const OrrCells *cells = self->cells;
  const OrrFrame *frame = self->frame;

  if (!cells->relief_port)
    return shade->rank;
  return orr_cells_find_relief (
      cells, orr_value_get_element (
                 orr_cell_port_read (cells->relief_port, frame->stage->in.trace, frame->values, cell),
                 cells->relief_element));
}

/* The room that a cell takes. One without a shape of its own gets a tile or a block in @mesh. */
static inline OrrBox
shape_cell (const Painter *self, guint32 cell, const Shade *shade, guint *mesh)
{
  const OrrCells *cells = self->cells;
  gboolean shaped = *mesh != ORR_NONE;
  double fill = self->fill, height = shaped ? FILL : fill;

  if (cells->relief == ORR_RELIEF_HEIGHT)
    height = MAX (find_rank (self, cell, shade), 0.01);
  else if (cells->relief == ORR_RELIEF_SIZE)
    height = fill *= SPECK + (1 - SPECK) * find_rank (self, cell, shade);
  else if (self->in_box && shade->is_background && !shaped && cells->grid.slice.count == 0)
    height = fill = SPECK; /* so that what is inside can be seen */
  else if (!self->in_box && !shaped &&
           (shade->is_background || self->crowded || cells->relief == ORR_RELIEF_NONE))
    {
      *mesh = ORR_MESH_TILE;
      height = FLAT_HEIGHT;
    }
  else if (!self->in_box && !shaped)
    height = LOWEST_RELIEF + (HIGHEST_RELIEF - LOWEST_RELIEF) * shade->rank;
  if (*mesh == ORR_NONE)
    *mesh = ORR_MESH_BLOCK;
  return make_cell_box (cells, cell, fill,
                        self->in_box && cells->relief != ORR_RELIEF_HEIGHT ? (1 - height) / 2 : 0, height);
}

/* As orr_instance_make(), without turning the same pose again for each of a million cells. */
static inline OrrInstance
make_instance (const Painter *self, OrrBox box, OrrColor color)
{
  OrrVec middle = orr_box_get_center (box), size = orr_box_get_size (box);
  OrrInstance instance = self->blank;

  instance.position =
      self->is_turned ? orr_pose_apply (self->pose, middle) : orr_vec_add (self->pose.position, middle);
  instance.size[0] = (float) size.x;
  instance.size[1] = (float) size.y;
  instance.size[2] = (float) size.z;
  instance.color = color;
  return instance;
}

static void
add_caption (const Painter *self, guint32 cell, guint32 state, OrrBox box)
{
  g_autofree char *filled = orr_machine_dup_label (self->actor->machine, self->frame->playhead, cell, state);

  orr_frame_add_label (self->frame,
                       orr_label_make (ORR_LABEL_CAPTION,
                                       filled ? filled : orr_actor_get_look (self->actor, state)->label,
                                       self->pose, box, self->index));
}

/* What its state leaves automatic comes from its value. */
static inline void
add_cell (Painter *self, guint32 cell, guint32 state)
{
  const OrrLook *look = orr_actor_get_look (self->actor, state);
  const Shade *shade = find_shade (self, cell);
  guint mesh = look->mesh != ORR_NONE ? look->mesh : shade->mesh;
  gboolean shaped = mesh != ORR_NONE;
  OrrInstance instance;
  OrrBox box;

  if (look->hidden || shade->hidden || (!shaped && shade->is_background && self->cells->hide_background))
    return;
  box = shape_cell (self, cell, shade, &mesh);
  instance = make_instance (self, box, look->color ? look->color : look->is_painted ? WHITE : shade->color);
  if (look->opacity * shade->opacity < 1)
    instance.color = orr_color_with_alpha (instance.color, look->opacity * shade->opacity);
  instance.cell = self->cells->stand_in ? ORR_NONE : cell;
  orr_frame_add (self->frame, mesh, instance);
  if (shaped && !self->crowded && !self->in_box)
    add_footing (self, cell);
  if (*look->label && self->frame->stage->show_labels && !self->cells->stand_in &&
      self->n_labels++ < MAX_CELL_LABELS)
    add_caption (self, cell, state, box);
}

void
orr_frame_add_cells (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrGrid *grid = &actor->cells->grid;
  const guint32 *states =
      actor->machine && !actor->cells->stand_in ? &g_array_index (self->cell_states, guint32, 0) : NULL;
  g_autofree Shade *known = g_new0 (Shade, 1 << SHADE_BITS);
  Painter painter = {
    .frame = self,
    .index = index,
    .actor = actor,
    .cells = actor->cells,
    .pose = orr_frame_get_pose (self, index),
    .known = known,
    .floor = choose_floor (actor),
    .in_box = grid->alignment == ORR_CELLS_IN_BOX,
    .crowded = MIN (grid->space->n_cells, grid->n_columns * grid->n_rows * grid->n_layers) > MAX_BLOCKS &&
               grid->per_stack == 1,
    .fill = grid->n_columns * grid->across > MAX_LINED_COLUMNS ? 1 : FILL,
  };

  painter.blank = orr_instance_make (painter.pose, (OrrBox){ 0 }, 0, index);
  painter.is_turned =
      painter.pose.rotation.x != 0 || painter.pose.rotation.y != 0 || painter.pose.rotation.z != 0;
  if (!painter.in_box)
    add_plates (&painter);
  else if (actor->cells->has_plate)
    add_edges (&painter);
  for (guint32 cell = 0; cell < grid->space->n_cells; cell++)
    if (orr_grid_shows (grid, cell))
      add_cell (&painter, cell, states ? states[cell] : 0);
}
