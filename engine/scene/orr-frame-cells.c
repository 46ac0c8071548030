#include "scene/orr-cell-picture.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

#define MAX_PLATES 1024
#define MAX_NAMED_STACK 6

/* What is the same for all the cells of a space in one frame. */
typedef struct
{
  OrrFrame *frame;
  guint32 index;
  const OrrActor *actor;
  const OrrCells *cells;
  OrrCellStyle style;
  OrrPose pose;
  OrrColor floor;
  guint n_captions; /* that it may still have */
} Painter;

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
  /* Under a crowd, round edges and a shadow would be too small to see, and would cost every pixel. */
  guint mesh = self->style.is_crowded ? ORR_MESH_BLOCK : ORR_MESH_BOX;
  gboolean named = self->frame->stage->show_labels && grid->per_stack <= MAX_NAMED_STACK &&
                   grid->space->n_dims > 2 && grid->alignment != ORR_CELLS_ON_LINE &&
                   (grid->n_layers > 1 || grid->slice.count > 0);

  /* One slab under layers that lie side by side shows that they are one model. */
  if (self->cells->has_plate && grid->per_stack == 1 && grid->across > 1)
    {
      OrrBox slab = grid->extent;

      slab.min = orr_vec_sub (slab.min, (OrrVec){ 0.2, 0.2, 0 });
      slab.max = (OrrVec){ slab.max.x + 0.2, slab.max.y + 0.2, ORR_PLATE_HEIGHT / 3 };
      orr_frame_add (self->frame, mesh, orr_instance_make (pose, slab, theme->platforms[1], self->index));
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
      if (!self->style.is_crowded)
        orr_frame_add_shadow (self->frame, pose, plate, 0.25, 1);
      orr_frame_add (self->frame, mesh, orr_instance_make (pose, plate, theme->plate, self->index));
    }
}

static void
add_footing (const Painter *self, guint32 cell)
{
  const OrrCells *cells = self->cells;
  OrrCellStyle tiled = { .cells = cells, .fill = self->style.fill }, foot = { .cells = cells, .fill = 0.55 };
  OrrCellDress tile = { .color = self->floor, .height = ORR_CELL_FLAT_HEIGHT };
  OrrBox shadow = orr_cell_style_get_box (&foot, cell, ORR_CELL_FLAT_HEIGHT);
  gboolean is_grounded = shadow.min.z <= cells->grid.rim.z;

  if (self->floor)
    orr_frame_add (self->frame, ORR_MESH_TILE,
                   orr_cell_make_instance (&tiled, &tile, self->pose, self->index, cell));
  shadow.min.z = shadow.max.z;
  if (is_grounded)
    orr_frame_add_shadow (self->frame, self->pose, shadow, 0.3 * cells->grid.cell.x, 1);
}

static void
add_caption (Painter *self, guint32 cell, guint32 state, double height)
{
  g_autofree char *text = orr_frame_dup_cell_caption (self->frame, self->actor, cell, state);

  orr_frame_add_label (self->frame,
                       orr_label_make (ORR_LABEL_CAPTION, text, self->pose,
                                       orr_cell_style_get_box (&self->style, cell, height), self->index));
  self->n_captions--;
}

static void
add_cell (Painter *self, guint32 cell, guint32 state)
{
  OrrCellDress dress = orr_frame_dress_cell (self->frame, &self->style, self->actor, cell, state);

  if (!dress.color)
    return;
  orr_frame_add (self->frame, dress.mesh,
                 orr_cell_make_instance (&self->style, &dress, self->pose, self->index, cell));
  if (dress.is_shaped && !self->style.is_crowded && !self->style.in_box)
    add_footing (self, cell);
  if (self->n_captions > 0 && *orr_actor_get_look (self->actor, state)->label)
    add_caption (self, cell, state, dress.height);
}

static void
add_all (Painter *self)
{
  const OrrGrid *grid = &self->cells->grid;
  g_autofree guint32 *states =
      orr_actor_has_cell_states (self->actor) ? g_new (guint32, self->actor->machine->n_cells) : NULL;

  if (states)
    orr_machine_get_states (self->actor->machine, self->frame->playhead.row, states);
  for (guint32 cell = 0; cell < grid->space->n_cells; cell++)
    if (orr_grid_shows (grid, cell))
      add_cell (self, cell, states ? states[cell] : 0);
}

/* What a picture cannot show. Its captions, and the shapes of a crowd, depend on the view: see
 * orr-closeups.h. */
static void
add_beside_picture (Painter *self)
{
  const GArray *moved = self->cells->moved;
  const OrrCellPicture *picture;

  if (moved->len == 0 && self->style.is_crowded)
    return;
  picture = orr_frame_get_picture (self->frame, self->index);
  for (guint i = 0; i < moved->len; i++)
    {
      guint32 cell = g_array_index (moved, OrrMovedCell, i).cell;

      add_cell (self, cell, orr_cell_picture_get_state (picture, cell));
    }
  self->n_captions = 0;
  if (picture->has_shapes && !self->style.is_crowded)
    for (gsize i = 0; i < orr_cell_picture_count_places (picture); i++)
      if (picture->forms[i] & ORR_FORM_IS_SHAPED)
        add_cell (self, picture->cells[i], orr_cell_picture_get_state (picture, picture->cells[i]));
}

void
orr_frame_add_cells (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  Painter painter = {
    .frame = self,
    .index = index,
    .actor = actor,
    .cells = actor->cells,
    .style = orr_cell_style_make (actor->cells),
    .pose = orr_frame_get_pose (self, index),
    .floor = orr_cell_choose_floor (actor),
    .n_captions = self->stage->show_labels && !actor->cells->stand_in ? ORR_MAX_PLAIN_CELLS : 0,
  };

  if (!painter.style.in_box)
    add_plates (&painter);
  else if (actor->cells->has_plate)
    add_edges (&painter);
  if (actor->cells->is_pictured)
    add_beside_picture (&painter);
  else
    add_all (&painter);
}
