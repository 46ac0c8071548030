#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* OpenSceneGraph's cull traversal, set up to be as quick as it can be: bounds are given in the world, with no
 * transforms or states, and it tests the four sides of the view and nothing else. */
typedef struct OsgPeer OsgPeer;

typedef struct
{
  guint32 parent;        /* an earlier node, or G_MAXUINT32 */
  double min[3], max[3]; /* of its own geometry; it has none while min is above max */
} OsgNode;

typedef struct
{
  double eye[3], forward[3], up[3];
  double field; /* vertical, in degrees */
  double aspect;
} OsgView;

OsgPeer *osg_peer_new (const OsgNode *nodes, guint count);
void osg_peer_free (OsgPeer *self);

/* Returns how many geometries it found. */
guint osg_peer_cull (OsgPeer *self, const OsgView *view);

G_END_DECLS
