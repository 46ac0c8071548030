#pragma once

#include "collide/orr-dop-tree.h"

#define N_SPECIMENS 4
#define N_DISTANCES 3
#define N_POSES 1000

/* A mesh about the origin, whose longest side is about 2. */
typedef struct
{
  const char *name;
  GArray *corners;               /* nine floats for each triangle */
  GArray *points, *indices;      /* the same, with each point once */
  double distances[N_DISTANCES]; /* at which about all, half and a twentieth of the poses collide */
} Specimen;

/* One of the shared meshes. Without those, it generates one of about that size. */
gboolean specimen_init (Specimen *self, guint index, GError **error);
void specimen_clear (Specimen *self);

/* The paper's protocol: a whole turn about (1, 2, 3), at @distance along X. */
OrrPose specimen_get_pose (double distance, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Specimen, specimen_clear)
