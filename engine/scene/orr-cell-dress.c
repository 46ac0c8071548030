#include "scene/orr-cell-dress.h"

#include "scene/orr-cell-hues.h"
#include "scene/orr-frame-private.h"

/* Of a cell's greatest height. Values stand out from the background by height too, not by colour alone. */
#define LOWEST_RELIEF 0.42
#define HIGHEST_RELIEF 0.8
/* Of a cell's size. */
#define SPECK 0.14

/* Past this many, cells are too small on the screen for their sides to show, and specks make a fog. */
#define MAX_BLOCKS 20000
/* Past this many, the lines between cells are thinner than a pixel, and shimmer. */
#define MAX_LINED_COLUMNS 70
/* Leaves a mesh its own colours. */
#define WHITE ORR_RGB (0xffffff)

static double
count_shown (const OrrGrid *grid)
{
  double places = grid->n_columns * grid->n_rows * grid->n_layers;

  if (grid->stacked && grid->slice.count > 0)
    places *= (double) grid->slice.count / grid->counts[grid->slice.axis];
  return MIN (grid->space->n_cells, places);
}

OrrCellStyle
orr_cell_style_make (const OrrCells *cells)
{
  const OrrGrid *grid = &cells->grid;
  gboolean in_box = grid->alignment == ORR_CELLS_IN_BOX;
  gboolean is_crowded = count_shown (grid) > MAX_BLOCKS;
  gboolean has_relief = cells->relief >= ORR_RELIEF_HEIGHT;

  return (OrrCellStyle){
    .cells = cells,
    .in_box = in_box,
    .is_crowded = is_crowded,
    .lies_flat =
        !in_box && !has_relief && (cells->relief == ORR_RELIEF_NONE || (is_crowded && grid->per_stack == 1)),
    .has_specks = in_box && !has_relief && grid->slice.count == 0,
    .grows = cells->relief == ORR_RELIEF_SIZE || (in_box && !has_relief),
    .is_centered = in_box && cells->relief != ORR_RELIEF_HEIGHT,
    .fill = is_crowded || grid->n_columns * grid->across > MAX_LINED_COLUMNS ? 1 : ORR_CELL_FILL,
  };
}

/* A height must be true to its value, though a colour scale may be stretched. */
static double
find_relief (const OrrCellStyle *self, OrrValue value)
{
  double relief = orr_cells_find_relief (self->cells, value);

  return self->cells->relief == ORR_RELIEF_HEIGHT ? MAX (relief, 0.01)
                                                  : self->fill * (SPECK + (1 - SPECK) * relief);
}

OrrCellDress
orr_cell_style_dress (const OrrCellStyle *self, OrrValue value, const OrrLook *look)
{
  const OrrCells *cells = self->cells;
  const OrrLook *own = orr_cells_find_look (cells, value);
  const OrrLook *colored = look->color || look->is_painted ? look : own;
  gboolean is_background =
      orr_cells_is_background (cells, value) && !(orr_cells_are_blank (cells) && self->in_box);
  double opacity = cells->opacity * look->opacity * (own ? own->opacity : 1);
  double rank;
  OrrCellDress dress = {
    .color = orr_colormap_lookup (cells->colormap, value, &rank),
    .mesh = look->mesh != ORR_NONE                          ? look->mesh
            : own && own->mesh != ORR_NONE                  ? own->mesh
            : is_background && !orr_cells_are_blank (cells) ? ORR_NONE
                                                            : cells->mesh,
    .is_painted = colored && colored->is_painted && !colored->color,
  };
  gboolean recedes = is_background && dress.mesh == ORR_NONE;

  if (look->hidden || (own && own->hidden) ||
      (recedes && (cells->hide_background || (self->has_specks && self->is_crowded))))
    return (OrrCellDress){ 0 };
  if (colored && colored->color)
    dress.color = colored->color;
  if (opacity < 1)
    dress.color = orr_color_with_alpha (dress.color, opacity);
  dress.is_shaped = dress.mesh != ORR_NONE;
  dress.mesh = dress.is_shaped ? dress.mesh : ORR_MESH_BLOCK;
  if (cells->relief >= ORR_RELIEF_HEIGHT)
    dress.height = find_relief (self, value);
  else if (dress.is_shaped)
    dress.height = ORR_CELL_FILL;
  else if (self->in_box)
    dress.height = recedes && self->has_specks ? SPECK : self->fill;
  else if (!recedes && !self->lies_flat)
    dress.height = LOWEST_RELIEF + (HIGHEST_RELIEF - LOWEST_RELIEF) * rank;
  else
    {
      dress.mesh = ORR_MESH_TILE;
      dress.height = ORR_CELL_FLAT_HEIGHT;
    }
  return dress;
}

double
orr_cell_style_read_height (const OrrCellStyle *self, const OrrFrame *frame, guint32 cell)
{
  const OrrCells *cells = self->cells;
  OrrValue value = orr_cell_port_read (cells->relief_port, frame->stage->in.trace, frame->values, cell);

  return find_relief (self, orr_value_get_element (value, cells->relief_element));
}

OrrValue
orr_frame_get_cell_value (const OrrFrame *self, const OrrActor *actor, guint32 cell)
{
  const OrrCells *cells = actor->cells;

  if (cells->stand_in && cells->stand_in->initial)
    return g_array_index (cells->stand_in->initial, OrrValue, cell);
  if (!cells->port)
    return (OrrValue){ .type = ORR_VALUE_NONE };
  return orr_value_get_element (orr_cell_port_read (cells->port, self->stage->in.trace, self->values, cell),
                                cells->element);
}

OrrCellDress
orr_frame_dress_cell (const OrrFrame *self, const OrrCellStyle *style, const OrrActor *actor, guint32 cell,
                      guint32 state)
{
  OrrCellDress dress = orr_cell_style_dress (style, orr_frame_get_cell_value (self, actor, cell),
                                             orr_actor_get_look (actor, state));

  if (actor->cells->relief_port && actor->cells->relief >= ORR_RELIEF_HEIGHT)
    dress.height = orr_cell_style_read_height (style, self, cell);
  return dress;
}

OrrBox
orr_cell_style_get_room (const OrrCellStyle *self, double height)
{
  double half = (self->grows ? height : self->fill) / 2;
  double lift = self->is_centered ? (1 - height) / 2 : 0;

  return (OrrBox){ { -half, -half, lift }, { half, half, lift + height } };
}

static OrrBox
place_room (const OrrCells *cells, guint32 cell, OrrBox room)
{
  OrrVec base = orr_cells_locate (cells, cell), size = cells->grid.cell;

  return (
      OrrBox){ { base.x + size.x * room.min.x, base.y + size.y * room.min.y, base.z + size.z * room.min.z },
               { base.x + size.x * room.max.x, base.y + size.y * room.max.y, base.z + size.z * room.max.z } };
}

OrrBox
orr_cell_style_get_box (const OrrCellStyle *self, guint32 cell, double height)
{
  return place_room (self->cells, cell, orr_cell_style_get_room (self, height));
}

OrrBox
orr_frame_get_cell_box (const OrrActor *actor, guint32 cell)
{
  const OrrCells *cells = actor->cells;
  gboolean is_low = cells->relief == ORR_RELIEF_AUTOMATIC && cells->grid.alignment != ORR_CELLS_IN_BOX;

  return place_room (cells, cell, (OrrBox){ { -0.5, -0.5, 0 }, { 0.5, 0.5, is_low ? HIGHEST_RELIEF : 1 } });
}

OrrInstance
orr_cell_make_instance (const OrrCellStyle *style, const OrrCellDress *dress, OrrPose pose, guint32 actor,
                        guint32 cell)
{
  OrrInstance instance =
      orr_instance_make (pose, orr_cell_style_get_box (style, cell, dress->height),
                         dress->is_painted ? (WHITE & ~0xffu) | (dress->color & 0xff) : dress->color, actor);

  instance.cell = style->cells->stand_in ? ORR_NONE : cell;
  return instance;
}

OrrColor
orr_cell_choose_floor (const OrrActor *actor)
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

char *
orr_frame_dup_cell_caption (const OrrFrame *self, const OrrActor *actor, guint32 cell, guint32 state)
{
  char *filled = orr_machine_dup_label (actor->machine, self->playhead, cell, state);

  return filled ? filled : g_strdup (orr_actor_get_look (actor, state)->label);
}
