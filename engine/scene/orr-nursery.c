#include "scene/orr-nursery.h"

/* So many triangles are built within a frame. */
#define LIGHT 8192

struct _OrrNursery
{
  GThreadPool *pool;
  GHashTable *meshes; /* that were handed to it; one that fails stays, and is not tried again */
  GSource *bell;
  OrrJob job;
  int n_planted, n_grown, n_announced;
  GFreeFunc changed;
  gpointer data;
};

static void
grow (gpointer mesh, gpointer data)
{
  OrrNursery *self = data;

  orr_mesh_get_dop_tree (mesh, &self->job, NULL);
  g_atomic_int_inc (&self->n_grown);
  g_source_set_ready_time (self->bell, 0);
}

static gboolean
ring (GSource *bell, GSourceFunc func, gpointer data)
{
  g_source_set_ready_time (bell, -1);
  return func (data);
}

static gboolean
has_tree (gpointer mesh, gpointer value, gpointer data)
{
  return orr_mesh_peek_dop_tree (mesh) != NULL;
}

static gboolean
announce (gpointer data)
{
  OrrNursery *self = data;

  self->n_announced = g_atomic_int_get (&self->n_grown);
  if (!orr_nursery_is_busy (self))
    g_hash_table_foreach_remove (self->meshes, has_tree, NULL);
  self->changed (self->data);
  return G_SOURCE_CONTINUE;
}

OrrNursery *
orr_nursery_new (GFreeFunc changed, gpointer data)
{
  static GSourceFuncs bell_funcs = { .dispatch = ring };
  OrrNursery *self = g_new (OrrNursery, 1);

  *self = (OrrNursery){ g_thread_pool_new (grow, self, 1, FALSE, NULL),
                        g_hash_table_new_full (NULL, NULL, (GDestroyNotify) orr_mesh_unref, NULL),
                        g_source_new (&bell_funcs, sizeof (GSource)), .changed = changed, .data = data };
  g_source_set_callback (self->bell, announce, self, NULL);
  g_source_attach (self->bell, NULL);
  return self;
}

void
orr_nursery_free (OrrNursery *self)
{
  orr_job_cancel (&self->job);
  g_thread_pool_free (self->pool, TRUE, TRUE);
  g_source_destroy (self->bell);
  g_source_unref (self->bell);
  g_hash_table_unref (self->meshes);
  g_free (self);
}

const OrrDopTree *
orr_nursery_get_tree (OrrNursery *self, OrrMesh *mesh)
{
  const OrrDopTree *tree = orr_mesh_peek_dop_tree (mesh);

  if (tree)
    return tree;
  if (!self || mesh->indices->len <= 3 * LIGHT)
    return orr_mesh_get_dop_tree (mesh, NULL, NULL);
  if (!g_hash_table_contains (self->meshes, mesh))
    {
      g_hash_table_add (self->meshes, orr_mesh_ref (mesh));
      self->n_planted++;
      g_thread_pool_push (self->pool, mesh, NULL);
      g_source_set_ready_time (self->bell, 0);
    }
  return NULL;
}

gboolean
orr_nursery_is_busy (const OrrNursery *self)
{
  return self && self->n_announced < self->n_planted;
}
