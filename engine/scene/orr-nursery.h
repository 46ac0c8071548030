#pragma once

#include "collide/orr-dop-tree.h"

/* Builds the trees of heavy meshes on a thread, for a window that must not wait for them. */
typedef struct _OrrNursery OrrNursery;

/* @changed is called from the default main context after a tree is begun or finished. */
OrrNursery *orr_nursery_new (GFreeFunc changed, gpointer data);
/* Abandons what it is building. */
void orr_nursery_free (OrrNursery *self);

/* NULL while it is being built, and for a mesh that can have none. If @self is NULL, it waits instead. */
const OrrDopTree *orr_nursery_get_tree (OrrNursery *self, OrrMesh *mesh);

/* It is until it has told of the last tree. @self may be NULL. */
gboolean orr_nursery_is_busy (const OrrNursery *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrNursery, orr_nursery_free)
