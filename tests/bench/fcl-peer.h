#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A mesh in the Flexible Collision Library, in double precision, which is how Debian builds it. */
typedef struct FclPeer FclPeer;

typedef enum
{
  FCL_PEER_OBB, /* the quickest for contacts; it has no distance query of its own */
  FCL_PEER_RSS,
  FCL_PEER_OBBRSS,
} FclVolume;

/* Three floats for each point, and three indices for each triangle. */
FclPeer *fcl_peer_new (FclVolume volume, const float *points, guint n_points, const guint32 *indices,
                       guint n_triangles);
void fcl_peer_free (FclPeer *self);

/* @a is at the origin, and @b at the pose x, y, z, qx, qy, qz, qw. Returns the pairs, up to @limit. */
gsize fcl_peer_collide (const FclPeer *a, const FclPeer *b, const double pose[7], gsize limit);
double fcl_peer_measure (const FclPeer *a, const FclPeer *b, const double pose[7]);

G_END_DECLS
