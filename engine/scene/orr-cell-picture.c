#include "scene/orr-cell-picture.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-stance.h"

#define BATCH 256
/* Reading a row of the trace and painting its cell costs about as much as painting so many in order. */
#define COST_OF_ROW 16

#define NO_PLACES ((OrrPlaces){ { G_MAXUINT, G_MAXUINT, G_MAXUINT }, { 0 } })

static void
add_places (OrrPlaces *self, const guint start[3], guint n_columns)
{
  for (guint i = 0; i < 3; i++)
    {
      self->low[i] = MIN (self->low[i], start[i]);
      self->high[i] = MAX (self->high[i], start[i] + (i == 0 ? n_columns : 1));
    }
}

/* FALSE for a cell that is not shown. */
static inline gboolean
find_place (const OrrCellPicture *self, guint32 cell, guint place[3])
{
  const OrrGrid *grid = &self->style.cells->grid;
  OrrVec found;

  if (!orr_grid_shows (grid, cell))
    return FALSE;
  found = orr_grid_find_place (grid, cell);
  place[0] = (guint) found.x - self->first[0];
  place[1] = (guint) found.y - self->first[1];
  place[2] = (guint) found.z - self->first[2];
  return TRUE;
}

/* A stack keeps room for what a slice leaves out, but its picture need not. */
static void
crop (OrrCellPicture *self, const OrrGrid *grid)
{
  OrrPlaces used = NO_PLACES;
  guint place[3];

  for (guint32 cell = 0; grid->stacked && grid->slice.count > 0 && cell < grid->space->n_cells; cell++)
    if (find_place (self, cell, place))
      add_places (&used, place, 1);
  if (used.high[0] == 0)
    used = (OrrPlaces){ { 0 }, { (guint) grid->n_columns, (guint) grid->n_rows, (guint) grid->n_layers } };
  for (guint i = 0; i < 3; i++)
    {
      self->first[i] = used.low[i];
      self->size[i] = used.high[i] - used.low[i];
    }
}

static void
seat_cells (OrrCellPicture *self, const OrrCells *cells)
{
  guint place[3];

  self->cells = g_new (guint32, orr_cell_picture_count_places (self));
  memset (self->cells, 0xff, orr_cell_picture_count_places (self) * sizeof (guint32));
  for (guint32 cell = 0; cell < cells->grid.space->n_cells; cell++)
    if (find_place (self, cell, place))
      self->cells[orr_cell_picture_get_index (self, place[0], place[1], place[2])] = cell;
  for (guint i = 0; i < cells->moved->len; i++)
    if (find_place (self, g_array_index (cells->moved, OrrMovedCell, i).cell, place))
      self->cells[orr_cell_picture_get_index (self, place[0], place[1], place[2])] = ORR_NONE;
}

static void
list_stacks (OrrCellPicture *self, const OrrGrid *grid)
{
  guint per_stack = (guint) grid->per_stack;

  self->step = (OrrVec){ grid->pitch.x, -grid->pitch.y, grid->layer_step.z };
  self->share = orr_cell_picture_measure (self, (OrrVec){ grid->cell.x, -grid->cell.y, grid->cell.z });
  self->stacks = orr_array_new (sizeof (OrrStack), NULL);
  for (guint layer = 0; layer < self->size[2];)
    {
      OrrBox plate = orr_grid_get_plate (grid, self->first[2] + layer);
      OrrStack stack = { layer,
                         MIN (layer + per_stack - (self->first[2] + layer) % per_stack, self->size[2]),
                         { plate.min.x + grid->rim.x, plate.max.y - grid->rim.y, plate.max.z } };

      stack.origin =
          orr_cell_picture_locate (self, &stack, (OrrVec){ self->first[0], self->first[1], -(double) layer });
      g_array_append_val (self->stacks, stack);
      layer = stack.end;
    }
}

static void
expect_look (OrrCellPicture *self, const OrrLook *look)
{
  self->has_shapes |= look->mesh != ORR_NONE;
  self->has_captions |= *look->label && !self->style.cells->stand_in;
  self->has_translucent |= look->opacity < 1 || (look->color && (look->color & 0xff) < 0xff);
}

static void
expect_looks (OrrCellPicture *self, const OrrActor *actor)
{
  const OrrCells *cells = actor->cells;
  const OrrCellStyle *style = &self->style;
  OrrCellDress usual = { .color = ORR_RGB (0), .height = style->in_box ? style->fill : ORR_CELL_FLAT_HEIGHT };
  gboolean are_cubes = style->in_box && cells->relief < ORR_RELIEF_HEIGHT &&
                       (!style->has_specks || style->is_crowded || cells->hide_background);

  self->has_shapes = cells->mesh != ORR_NONE;
  self->has_opaque = cells->opacity >= 1;
  self->has_translucent = cells->opacity < 1;
  for (guint i = 0; i < actor->looks->len; i++)
    expect_look (self, orr_actor_get_look (actor, i));
  for (guint i = 0; i < cells->value_looks->len; i++)
    expect_look (self, &g_array_index (cells->value_looks, OrrValueLook, i).look);
  self->is_sheet = style->lies_flat && cells->grid.per_stack == 1;
  self->form = (guint16) orr_texel_make (&usual, &(OrrLook){ .label = "" }).form;
  if (self->has_shapes || self->has_captions || !(style->lies_flat || are_cubes))
    self->forms = g_new0 (guint16, orr_cell_picture_count_places (self));
}

static OrrCellPicture *
picture_new (const OrrActor *actor)
{
  OrrCellPicture *self = g_atomic_rc_box_new0 (OrrCellPicture);

  self->style = orr_cell_style_make (actor->cells);
  crop (self, &actor->cells->grid);
  seat_cells (self, actor->cells);
  list_stacks (self, &actor->cells->grid);
  expect_looks (self, actor);
  self->colors = g_new0 (guint32, orr_cell_picture_count_places (self));
  self->states = orr_actor_has_cell_states (actor) ? g_new (guint32, actor->machine->n_cells) : NULL;
  self->palette = orr_cell_palette_new (actor);
  return self;
}

static void
picture_clear (gpointer data)
{
  OrrCellPicture *self = data;

  g_array_unref (self->stacks);
  g_free (self->cells);
  g_free (self->colors);
  g_free (self->forms);
  g_free (self->states);
  orr_cell_palette_free (self->palette);
}

const OrrCellPicture *
orr_cell_picture_ref (const OrrCellPicture *self)
{
  return g_atomic_rc_box_acquire ((OrrCellPicture *) self);
}

void
orr_cell_picture_unref (const OrrCellPicture *self)
{
  g_atomic_rc_box_release_full ((OrrCellPicture *) self, picture_clear);
}

/* Up to BATCH places of one row. Adds them to @changed if any does. */
static void
paint (OrrCellPicture *self, const OrrFrame *frame, const OrrActor *actor, const guint start[3], guint count,
       OrrPlaces *changed)
{
  gsize index = orr_cell_picture_get_index (self, start[0], start[1], start[2]);
  guint32 *colors = self->colors + index, difference = 0;
  guint16 *forms = self->forms ? self->forms + index : NULL;
  OrrTexel texels[BATCH];

  orr_cell_palette_paint (self->palette, frame, actor, self->states, self->cells + index, count, texels);
  for (guint i = 0; i < count; i++)
    {
      difference |= colors[i] ^ texels[i].color;
      colors[i] = texels[i].color;
    }
  for (guint i = 0; forms && i < count; i++)
    {
      difference |= forms[i] ^ texels[i].form;
      forms[i] = (guint16) texels[i].form;
    }
  if (difference)
    add_places (changed, start, count);
}

/* Logs tend to name a row's cells in all layers together, so their values are near each other in memory. */
static void
paint_all (OrrCellPicture *self, const OrrFrame *frame, const OrrActor *actor, OrrPlaces *changed)
{
  if (self->states)
    orr_machine_get_states (actor->machine, frame->playhead.row, self->states);
  for (guint row = 0; row < self->size[1]; row++)
    for (guint column = 0; column < self->size[0]; column += BATCH)
      for (guint layer = 0; layer < self->size[2]; layer++)
        paint (self, frame, actor, (guint[]){ column, row, layer }, MIN (BATCH, self->size[0] - column),
               changed);
}

static gboolean
is_on_port (const OrrCellPort *port, OrrEvent event)
{
  return port && port->channel == event.channel;
}

/* The same cells differ between two rows, whichever of them the playhead came from. */
static void
paint_between (OrrCellPicture *self, const OrrFrame *frame, const OrrActor *actor, OrrRow from, OrrRow to,
               OrrPlaces *changed)
{
  for (OrrRow row = from; row < to; row++)
    {
      OrrEvent event = orr_trace_get_event (frame->stage->in.trace, row);
      guint place[3];

      if ((is_on_port (actor->cells->port, event) || is_on_port (actor->cells->relief_port, event)) &&
          find_place (self, event.cell, place))
        paint (self, frame, actor, place, 1, changed);
    }
}

static void
update (OrrCellPicture *self, const OrrFrame *frame, const OrrActor *actor)
{
  OrrRow from = MIN (self->row, frame->playhead.row), to = MAX (self->row, frame->playhead.row);
  OrrPlaces changed = NO_PLACES;

  if (self->revision > 0 && (from == to || (!actor->cells->port && !self->states)))
    return;
  /* A state can change with no row for its cell. */
  if (self->revision == 0 || self->states || to - from > orr_cell_picture_count_places (self) / COST_OF_ROW)
    paint_all (self, frame, actor, &changed);
  else
    paint_between (self, frame, actor, from, to, &changed);
  self->row = frame->playhead.row;
  if (self->revision > 0 && changed.high[0] == 0)
    return;
  self->changed = changed;
  self->revision++;
}

const OrrCellPicture *
orr_frame_get_picture (const OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  if (!actor->cells || !actor->cells->is_pictured)
    return NULL;
  if (!actor->cells->picture)
    actor->cells->picture = picture_new (actor);
  update (actor->cells->picture, self, actor);
  return actor->cells->picture;
}

guint64
orr_frame_hash_picture (const OrrFrame *self, guint32 actor)
{
  const OrrCellPicture *picture =
      orr_frame_get_stance (self, actor).hidden ? NULL : orr_frame_get_picture (self, actor);
  OrrPose pose = orr_frame_get_pose (self, actor);
  guint64 hash = orr_stage_get_actor (self->stage, actor)->key;
  gsize count;

  if (!picture)
    return 0;
  count = orr_cell_picture_count_places (picture);
  hash = orr_hash_bytes (&pose, sizeof pose, hash);
  hash = orr_hash_bytes (&picture->step, sizeof picture->step, hash);
  hash = orr_hash_bytes (&picture->share, sizeof picture->share, hash);
  hash = orr_hash_bytes (picture->stacks->data, picture->stacks->len * sizeof (OrrStack), hash);
  hash = orr_hash_bytes (picture->forms, picture->forms ? count * sizeof (guint16) : 0, hash);
  return orr_hash_bytes (picture->colors, count * sizeof (guint32), hash);
}

OrrBox
orr_cell_picture_get_room (const OrrCellPicture *self, double height)
{
  OrrBox room = orr_cell_style_get_room (&self->style, height);
  OrrVec share = self->share;

  return (OrrBox){ { 0.5 + room.min.x * share.x, 0.5 + room.min.y * share.y, room.min.z * share.z },
                   { 0.5 + room.max.x * share.x, 0.5 + room.max.y * share.y, room.max.z * share.z } };
}

double
orr_cell_picture_get_ceiling (const OrrCellPicture *self)
{
  return self->style.lies_flat && !self->has_shapes ? orr_texel_get_height ((OrrTexel){ 0, self->form }) : 1;
}
