#include "scene/orr-grid.h"

#include <glib/gi18n-lib.h>

/* Windows are wider than high, and the camera shortens depth further. */
#define ASPECT 1.5
#define PLATE_RIM 0.15

OrrGrid
orr_grid_make (const OrrNode *node, const OrrSpace *space)
{
  OrrGrid self = {
    .space = space, .cell = orr_vec_load (orr_node_get (node, "size")->vector), .n_layers = 1, .per_stack = 1
  };
  double gap = orr_node_get (node, "gap")->real;
  double deep;
  OrrVec size;

  self.n_columns = MAX (1, space->n_dims == 0 ? ceil (sqrt (space->n_cells * ASPECT))
                                              : space->dims[MIN (space->n_dims, 2) - 1]);
  self.n_rows = MAX (1, space->n_dims == 0   ? ceil (space->n_cells / self.n_columns)
                        : space->n_dims == 1 ? 1
                                             : space->dims[0]);
  for (guint d = 2; d < space->n_dims; d++)
    self.n_layers *= MAX (space->dims[d], 1);
  self.layer_step = (OrrVec){ (self.n_columns + gap) * self.cell.x, (self.n_rows + gap) * self.cell.y,
                              (1 + gap) * self.cell.z };

  if (space->n_dims > 2 && orr_node_get (node, "layers")->integer == ORR_LAYERS_STACKED)
    {
      self.per_stack = MAX (space->dims[2], 1);
      self.across = self.n_layers / self.per_stack;
    }
  else if (space->n_dims > 3)
    {
      /* A line for each value of the fourth coordinate, or half lines if those would be far too long. */
      self.across = MAX (space->dims[2], 1);
      while (fmod (self.across, 2) == 0 &&
             self.across * self.across * self.layer_step.x > 2 * ASPECT * self.n_layers * self.layer_step.y)
        self.across /= 2;
    }
  else
    {
      double n_lines = MAX (1, round (sqrt (self.n_layers * self.layer_step.x / self.layer_step.y / ASPECT)));

      self.across = ceil (self.n_layers / MIN (n_lines, self.n_layers));
    }
  deep = ceil (self.n_layers / self.per_stack / self.across);
  size = (OrrVec){ self.across * self.layer_step.x - (gap - 2 * PLATE_RIM) * self.cell.x,
                   deep * self.layer_step.y - (gap - 2 * PLATE_RIM) * self.cell.y,
                   (self.per_stack - 1) * self.layer_step.z + ORR_PLATE_HEIGHT + self.cell.z };
  self.bounds = (OrrBox){ { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } };
  return self;
}

/* The corner of a layer's plate that is beside its first cell. */
static OrrVec
locate_layer (const OrrGrid *self, double layer)
{
  double stack = floor (layer / self->per_stack);
  double line = floor (stack / self->across);

  return (OrrVec){ self->bounds.min.x + (stack - line * self->across) * self->layer_step.x,
                   self->bounds.max.y - line * self->layer_step.y,
                   (layer - stack * self->per_stack) * self->layer_step.z };
}

OrrBox
orr_grid_get_plate (const OrrGrid *self, double layer)
{
  OrrVec corner = locate_layer (self, layer);

  return (OrrBox){ { corner.x, corner.y - (self->n_rows + 2 * PLATE_RIM) * self->cell.y, corner.z },
                   { corner.x + (self->n_columns + 2 * PLATE_RIM) * self->cell.x, corner.y,
                     corner.z + ORR_PLATE_HEIGHT } };
}

OrrVec
orr_grid_locate (const OrrGrid *self, guint32 cell)
{
  const OrrSpace *space = self->space;
  const guint32 *coords = space->n_dims > 0 ? orr_space_get_coords (space, cell) : NULL;
  double row = !coords ? floor (cell / self->n_columns) : space->n_dims > 1 ? coords[0] : 0;
  double column = !coords ? cell - row * self->n_columns : coords[MIN (space->n_dims, 2) - 1];
  double layer = 0;
  OrrVec corner = { self->bounds.min.x, self->bounds.max.y, 0 };

  for (guint d = space->n_dims; coords && d-- > 2;)
    layer = layer * space->dims[d] + coords[d];
  if (layer > 0)
    corner = locate_layer (self, layer);
  return orr_vec_add (corner, (OrrVec){ (column + 0.5 + PLATE_RIM) * self->cell.x,
                                        -(row + 0.5 + PLATE_RIM) * self->cell.y, ORR_PLATE_HEIGHT });
}

char *
orr_grid_name_layer (const OrrGrid *self, guint layer)
{
  g_autoptr (GString) coords = g_string_new (NULL);

  for (guint d = 2; d < self->space->n_dims; d++)
    {
      g_string_append_printf (coords, d > 2 ? ",%u" : "%u", layer % self->space->dims[d]);
      layer /= self->space->dims[d];
    }
  return g_strdup_printf (_("layer %s"), coords->str);
}
