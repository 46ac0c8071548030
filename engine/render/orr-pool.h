#pragma once

#include "geometry/orr-mesh.h"
#include "render/orr-instance-store.h"

/* A city has thousands of small meshes with one instance each, and a call for each would take far longer than
 * its triangles. The pool holds such meshes in one buffer, and draws those that are in sight together. Each
 * vertex has its mesh's place in a list of instances. Every call needs the same GL context to be current. */
typedef struct _OrrPool OrrPool;

OrrPool *orr_pool_new (void);
void orr_pool_free (OrrPool *self);

/* Starts a picture of a stage with these @meshes, and returns how many bytes it had to upload. */
gsize orr_pool_begin (OrrPool *self, const GPtrArray *meshes);

gboolean orr_pool_holds (const OrrPool *self, guint mesh);

/* Draws @mesh as the instance in @slot. Meshes come in rising order, each once at most. */
void orr_pool_show (OrrPool *self, guint mesh, guint32 slot);

/* Adds the instances to the list of @store, and returns where. */
guint orr_pool_list (const OrrPool *self, OrrInstanceStore *store);

/* Of those that are shown. */
guint64 orr_pool_count_triangles (const OrrPool *self);

/* With the program that is in use. */
void orr_pool_draw (const OrrPool *self);
