#pragma once

#include "scene/orr-cell-picture.h"

/* A side that one or more cells of a row share. */
typedef struct
{
  OrrBox box;       /* of those cells, in the frame of the space */
  guint axis;       /* of that frame, along which it looks */
  gboolean is_high; /* it is at the box's max on that axis */
  OrrColor color;
} OrrCellFace;

/* The faces (OrrCellFace) that no neighbour hides, with like ones in a row joined. Cells whose forms have any
 * of the flags @omitted count as absent. */
GArray *orr_cell_picture_list_faces (const OrrCellPicture *self, guint omitted);
