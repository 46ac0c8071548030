#include "scene/orr-grid.h"

#include <glib/gi18n-lib.h>

/* Windows are wider than high, and the camera shortens depth further. */
#define ASPECT 1.5
#define PLATE_RIM 0.15

/* A slice that would be past the end is the last one. */
static OrrSlice
read_slice (const OrrNode *node, const OrrSpace *space)
{
  gint64 choice = orr_node_get (node, "slice")->integer;
  OrrSlice slice = { 0 };

  if (choice == 0 || choice > space->n_dims || space->dims[choice - 1] == 0)
    return slice;
  slice.axis = (guint) choice - 1;
  slice.first = (guint32) MIN (orr_node_get (node, "slice-at")->integer, space->dims[slice.axis] - 1);
  slice.count =
      (guint32) MIN (orr_node_get (node, "slice-thickness")->integer, space->dims[slice.axis] - slice.first);
  return slice;
}

/* The chosen coordinates first, and then the rest: the second, the first, the third and so on. A slice that
 * is laid out on the ground is seen from its face, so the coordinate that it cuts comes last. */
static void
order_axes (OrrGrid *self, const OrrNode *node)
{
  static const char *const names[] = { "along-x", "along-y", "along-z" };
  guint n_dims = self->space->n_dims;
  guint last = self->slice.count > 0 && !self->stacked && n_dims > 2 ? self->slice.axis : ORR_MAX_DIMS;
  guint rest[ORR_MAX_DIMS] = { 0 };
  guint n_rest = 0, taken = 0, filled = 0;

  for (guint i = 0; i < MIN (n_dims, G_N_ELEMENTS (names)); i++)
    {
      guint axis = (guint) orr_node_get (node, names[i])->integer - 1;

      if (axis >= n_dims || taken >> axis & 1)
        continue;
      self->order[i] = axis;
      taken |= 1u << axis;
      filled |= 1u << i;
    }
  for (guint axis = 0; axis < n_dims; axis++)
    if (!(taken >> axis & 1) && axis != last)
      rest[n_rest++] = axis;
  if (last < n_dims && !(taken >> last & 1))
    rest[n_rest++] = last;
  for (guint i = 0, next = 0; i < n_dims; i++)
    {
      guint slot = i < 2 && n_dims > 1 ? 1 - i : i;

      if (!(filled >> slot & 1))
        self->order[slot] = rest[next++];
    }
}

/* A stack keeps room for what a slice leaves out, so that the slice is seen to move through it. */
static void
count_places (OrrGrid *self)
{
  double *totals[] = { &self->n_columns, &self->n_rows, &self->n_layers };

  for (guint i = 0; i < self->space->n_dims; i++)
    {
      guint axis = self->order[i];
      guint role = self->alignment == ORR_CELLS_ON_LINE ? 0 : MIN (i, 2);
      gboolean cut = self->slice.count > 0 && self->slice.axis == axis && !self->stacked;
      double stride[3] = { 0 };

      stride[role] = *totals[role];
      self->strides[axis] = orr_vec_load (stride);
      self->counts[axis] = cut ? self->slice.count : MAX (self->space->dims[axis], 1);
      *totals[role] *= self->counts[axis];
      if (cut)
        self->origin = orr_vec_scale (self->strides[axis], -(double) self->slice.first);
    }
}

/* Cells without coordinates fill the places in turn. */
static void
count_named_places (OrrGrid *self)
{
  double count = MAX (self->space->n_cells, 1);
  gboolean in_box = self->alignment == ORR_CELLS_IN_BOX;

  self->n_columns =
      self->alignment == ORR_CELLS_ON_LINE ? count : ceil (in_box ? cbrt (count) : sqrt (count * ASPECT));
  self->n_rows = in_box ? self->n_columns : ceil (count / self->n_columns);
  self->n_layers = ceil (count / self->n_columns / self->n_rows);
}

static void
flip_rows (OrrGrid *self)
{
  self->origin.y = self->n_rows - 1 - self->origin.y;
  for (guint axis = 0; axis < self->space->n_dims; axis++)
    self->strides[axis].y *= -1;
}

/* @shape is the width of a layer over its depth. */
static void
arrange_layers (OrrGrid *self, double shape)
{
  double first = self->space->n_dims > 2 ? self->counts[self->order[2]] : self->n_layers;

  if (self->n_layers == 1)
    return;
  if (self->stacked)
    {
      self->per_stack = first;
      self->across = self->n_layers / first;
    }
  else if (first > 1 && first < self->n_layers)
    {
      /* A line for each value of the fourth coordinate, or half lines if those would be far too long. */
      self->across = first;
      while (fmod (self->across, 2) == 0 && self->across * self->across * shape > 2 * ASPECT * self->n_layers)
        self->across /= 2;
    }
  else
    self->across =
        ceil (self->n_layers / CLAMP (round (sqrt (self->n_layers * shape / ASPECT)), 1, self->n_layers));
}

static void
measure (OrrGrid *self, const OrrNode *node)
{
  double gap = orr_node_get (node, "gap")->real;
  gboolean in_box = self->alignment == ORR_CELLS_IN_BOX;
  double deep = ceil (self->n_layers / self->per_stack / self->across);
  OrrVec size;

  self->pitch = orr_vec_scale (self->cell, 1 + orr_node_get (node, "spacing")->real);
  self->rim = orr_vec_scale (self->cell, self->alignment == ORR_CELLS_FREE ? PLATE_RIM : 0);
  self->rim.z = orr_node_get (node, "plate")->integer && !in_box ? ORR_PLATE_HEIGHT : 0;
  self->layer_step = (OrrVec){ self->n_columns * self->pitch.x + gap * self->cell.x,
                               self->n_rows * self->pitch.y + gap * self->cell.y,
                               in_box ? self->pitch.z : (1 + gap) * self->cell.z };
  size = (OrrVec){ self->across * self->layer_step.x - gap * self->cell.x + 2 * self->rim.x,
                   deep * self->layer_step.y - gap * self->cell.y + 2 * self->rim.y,
                   (self->per_stack - 1) * self->layer_step.z + self->rim.z + self->cell.z };
  self->bounds = self->extent =
      (OrrBox){ { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } };
}

/* Stretches the cells to fill what they are aligned to. A side that is not given keeps their proportions. */
static void
fit (OrrGrid *self, const OrrNode *node)
{
  OrrVec size = orr_box_get_size (self->extent);
  double x = orr_node_get (node, "width")->real / size.x;
  double y = self->alignment != ORR_CELLS_ON_LINE ? orr_node_get (node, "depth")->real / size.y : 0;
  double z = self->alignment == ORR_CELLS_IN_BOX ? orr_node_get (node, "height")->real / size.z : 0;
  double rest = x > 0 && y > 0 ? MIN (x, y) : x > 0 ? x : y > 0 ? y : z > 0 ? z : 1;

  self->cell = (OrrVec){ self->cell.x * (x > 0 ? x : rest), self->cell.y * (y > 0 ? y : rest),
                         self->cell.z * (z > 0 ? z : rest) };
  measure (self, node);
}

static OrrVec
measure_places (const OrrGrid *self, OrrVec places)
{
  return (OrrVec){ places.x * self->pitch.x, -places.y * self->pitch.y, places.z * self->layer_step.z };
}

static void
find_steps (OrrGrid *self)
{
  OrrVec corner = { self->extent.min.x + self->rim.x, self->extent.max.y - self->rim.y, self->rim.z };

  self->is_linear = self->space->n_dims > 0 && self->n_layers == self->per_stack;
  self->first =
      orr_vec_add (corner, measure_places (self, orr_vec_add (self->origin, (OrrVec){ 0.5, 0.5, 0 })));
  for (guint axis = 0; axis < self->space->n_dims; axis++)
    self->steps[axis] = measure_places (self, self->strides[axis]);
}

OrrGrid
orr_grid_make (const OrrNode *node, const OrrSpace *space)
{
  OrrGrid self = {
    .space = space,
    .alignment = (OrrCellAlignment) orr_node_get (node, "align")->integer,
    .slice = read_slice (node, space),
    .cell = orr_vec_load (orr_node_get (node, "size")->vector),
    .n_rows = 1,
    .n_columns = 1,
    .n_layers = 1,
    .across = 1,
    .per_stack = 1,
  };
  double gap = orr_node_get (node, "gap")->real;

  self.stacked =
      self.alignment == ORR_CELLS_IN_BOX || (self.alignment != ORR_CELLS_ON_LINE && space->n_dims > 2 &&
                                             orr_node_get (node, "layers")->integer == ORR_LAYERS_STACKED);
  order_axes (&self, node);
  if (space->n_dims > 0)
    count_places (&self);
  else
    count_named_places (&self);
  if (space->n_dims > 0 && orr_node_get (node, "flip-rows")->integer)
    flip_rows (&self);
  arrange_layers (&self, (self.n_columns + gap) * self.cell.x / ((self.n_rows + gap) * self.cell.y));
  measure (&self, node);
  if (self.alignment != ORR_CELLS_FREE)
    fit (&self, node);
  find_steps (&self);
  return self;
}

/* The corner of a layer's plate that is beside its first cell. */
static OrrVec
locate_layer (const OrrGrid *self, double layer)
{
  double stack = floor (layer / self->per_stack);
  double line = floor (stack / self->across);

  return (OrrVec){ self->extent.min.x + (stack - line * self->across) * self->layer_step.x,
                   self->extent.max.y - line * self->layer_step.y,
                   (layer - stack * self->per_stack) * self->layer_step.z };
}

OrrBox
orr_grid_get_plate (const OrrGrid *self, double layer)
{
  OrrVec corner = locate_layer (self, layer);

  return (OrrBox){ { corner.x, corner.y - self->n_rows * self->pitch.y - 2 * self->rim.y, corner.z },
                   { corner.x + self->n_columns * self->pitch.x + 2 * self->rim.x, corner.y,
                     corner.z + self->rim.z } };
}

OrrVec
orr_grid_find_place (const OrrGrid *self, guint32 cell)
{
  OrrVec place = self->origin;

  if (self->space->n_dims == 0)
    {
      double line = floor (cell / self->n_columns);
      double layer = floor (line / self->n_rows);

      return (OrrVec){ cell - line * self->n_columns, line - layer * self->n_rows, layer };
    }
  for (guint axis = 0; axis < self->space->n_dims; axis++)
    place = orr_vec_madd (place, self->strides[axis], orr_space_get_coords (self->space, cell)[axis]);
  return place;
}

OrrVec
orr_grid_locate_anywhere (const OrrGrid *self, guint32 cell)
{
  OrrVec place = orr_grid_find_place (self, cell);
  OrrVec corner =
      place.z > 0 ? locate_layer (self, place.z) : (OrrVec){ self->extent.min.x, self->extent.max.y, 0 };

  return orr_vec_add (corner, (OrrVec){ (place.x + 0.5) * self->pitch.x + self->rim.x,
                                        -(place.y + 0.5) * self->pitch.y - self->rim.y, self->rim.z });
}

char *
orr_grid_name_layer (const OrrGrid *self, guint layer)
{
  g_autoptr (GString) coords = g_string_new (NULL);
  guint32 values[ORR_MAX_DIMS];
  guint used = 0;

  for (guint i = 2; i < self->space->n_dims; i++)
    {
      guint axis = self->order[i];

      values[axis] =
          layer % self->counts[axis] + (axis == self->slice.axis && !self->stacked ? self->slice.first : 0);
      layer /= self->counts[axis];
      used |= 1u << axis;
    }
  for (guint axis = 0; axis < self->space->n_dims; axis++)
    if (used >> axis & 1)
      g_string_append_printf (coords, coords->len ? ",%u" : "%u", values[axis]);
  return g_strdup_printf (_("layer %s"), coords->str);
}
