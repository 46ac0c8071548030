#include "render/orr-solids.h"

#include "base/orr-array.h"
#include "render/orr-findings.h"
#include "render/orr-glazing.h"

struct _OrrSolids
{
  OrrMeshCache *cache;
  OrrPainter *painter;
  OrrGlazing *glazing;
  OrrPool *pool;
  OrrLot pooled;
  GPtrArray *tinted;                       /* batches, which the glazing borrows from */
  OrrInstanceStore *scene, *marked;        /* apart, so that neither makes the other upload again */
  GArray *slots[ORR_LEVEL_NOTHING];        /* guint32: those of one mesh, for each level */
  GArray *opaque, *shadows, *rings, *flat; /* OrrLot */
};

OrrSolids *
orr_solids_new (GError **error)
{
  OrrSolids *self = g_new0 (OrrSolids, 1);

  self->cache = orr_mesh_cache_new ();
  self->pool = orr_pool_new ();
  self->scene = orr_instance_store_new ();
  self->marked = orr_instance_store_new ();
  self->tinted = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->glazing = orr_glazing_new (self->cache, self->scene);
  for (guint i = 0; i < G_N_ELEMENTS (self->slots); i++)
    self->slots[i] = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->opaque = orr_array_new (sizeof (OrrLot), NULL);
  self->shadows = orr_array_new (sizeof (OrrLot), NULL);
  self->rings = orr_array_new (sizeof (OrrLot), NULL);
  self->flat = orr_array_new (sizeof (OrrLot), NULL);
  if ((self->painter = orr_painter_new (self->cache, error)))
    return self;
  orr_solids_free (self);
  return NULL;
}

void
orr_solids_free (OrrSolids *self)
{
  g_clear_pointer (&self->painter, orr_painter_free);
  orr_glazing_free (self->glazing);
  g_ptr_array_unref (self->tinted);
  orr_instance_store_free (self->scene);
  orr_instance_store_free (self->marked);
  orr_mesh_cache_free (self->cache);
  orr_pool_free (self->pool);
  for (guint i = 0; i < G_N_ELEMENTS (self->slots); i++)
    g_array_unref (self->slots[i]);
  g_array_unref (self->opaque);
  g_array_unref (self->shadows);
  g_array_unref (self->rings);
  g_array_unref (self->flat);
  g_free (self);
}

static OrrInstanceStore *
get_store (const OrrSolids *self, OrrCoat coat)
{
  return coat == ORR_COAT_FLAT ? self->marked : self->scene;
}

/* The pool has no specks, and a shape must look the same whether or not its twins are in sight. */
static guint
choose_level (const OrrSolids *self, const OrrDetail *detail, guint index, const OrrMesh *mesh,
              const OrrInstance *instance)
{
  guint level = orr_detail_choose (detail, index, mesh, instance);

  return level == ORR_LEVEL_SPECK && orr_pool_holds (self->pool, index) ? 0 : level;
}

/* FALSE if the pool cannot draw them. */
static gboolean
pool (OrrSolids *self, const OrrPass *pass, const OrrDetail *detail, guint index, const GArray *instances)
{
  const OrrInstance *instance = (const OrrInstance *) instances->data;

  if (instances->len != 1 || (instance->color & 0xff) != 0xff || !orr_pool_holds (self->pool, index))
    return FALSE;
  if (choose_level (self, detail, index, pass->frame->stage->meshes->pdata[index], instance) == 0)
    {
      orr_pool_show (self->pool, index, orr_instance_store_put (self->scene, instance));
      self->pooled = (OrrLot){ index, .count = index + 1 };
    }
  return TRUE;
}

/* Sorts @instances by level. For a solid coat, those that are seen through go to the glazing instead, and
 * those whose mesh is so only in part go to both. A speck is too small to be seen through. */
static void
grade (OrrSolids *self, const OrrPass *pass, guint index, const GArray *instances, OrrCoat coat)
{
  const OrrMesh *mesh = orr_mesh_cache_get (self->cache, pass->frame->stage->meshes, index)->mesh;
  gboolean has_glass = orr_parts_count_triangles (ORR_PARTS_TRANSLUCENT, mesh) > 0;
  OrrDetail detail = orr_detail_make (pass);

  for (guint i = 0; i < instances->len; i++)
    {
      const OrrInstance *instance = &g_array_index (instances, OrrInstance, i);
      guint alpha = instance->color & 0xff;
      guint level = alpha > 0 ? choose_level (self, &detail, index, mesh, instance) : ORR_LEVEL_NOTHING;
      gboolean may_glaze = coat == ORR_COAT_SOLID && level < ORR_LEVEL_SPECK;

      if (may_glaze && (alpha < 0xff || has_glass))
        orr_glazing_add (self->glazing, pass, instance, index, level);
      if (level != ORR_LEVEL_NOTHING && (!may_glaze || alpha == 0xff))
        {
          guint32 slot = orr_instance_store_put (get_store (self, coat), instance);

          g_array_append_val (self->slots[level], slot);
        }
    }
}

/* Adds a lot to @lots for each level that @instances of the mesh @index are drawn at. */
static void
gather (OrrSolids *self, const OrrPass *pass, guint index, const GArray *instances, OrrCoat coat,
        GArray *lots)
{
  if (instances->len == 0)
    return;
  grade (self, pass, index, instances, coat);
  for (guint level = 0; level < G_N_ELEMENTS (self->slots); level++)
    {
      GArray *slots = self->slots[level];
      OrrLot lot = { index, level, coat == ORR_COAT_SOLID ? ORR_PARTS_OPAQUE : ORR_PARTS_ALL, coat,
                     .count = slots->len };

      if (slots->len == 0)
        continue;
      lot.first = orr_instance_store_list (get_store (self, coat), (const guint32 *) slots->data, slots->len);
      g_array_append_val (lots, lot);
      g_array_set_size (slots, 0);
    }
}

/* Empties @lots. */
static void
draw_lots (OrrSolids *self, OrrPass *pass, GArray *lots)
{
  for (guint i = 0; i < lots->len; i++)
    {
      const OrrLot *lot = &g_array_index (lots, OrrLot, i);

      orr_painter_draw (self->painter, pass, get_store (self, lot->coat), lot);
    }
  g_array_set_size (lots, 0);
  glDisable (GL_CULL_FACE);
  pass->counts.uploaded += orr_mesh_cache_take_uploaded (self->cache);
}

static void
prepare (OrrSolids *self, OrrPass *pass)
{
  const GPtrArray *meshes = pass->frame->stage->meshes;

  OrrDetail detail = orr_detail_make (pass);

  orr_mesh_cache_sweep (self->cache, meshes);
  pass->counts.uploaded += orr_pool_begin (self->pool, meshes);
  self->pooled.count = 0;
  orr_instance_store_begin (self->scene);
  orr_glazing_begin (self->glazing);
  g_ptr_array_set_size (self->tinted, 0);
  for (guint i = 0; i < meshes->len; i++)
    {
      GArray *films = i == ORR_MESH_SHADOW ? self->shadows : i == ORR_MESH_RING ? self->rings : NULL;
      GArray *tinted = films ? NULL : orr_findings_tint (pass, i);

      const GArray *batch = tinted ? tinted : orr_sight_get_batch (pass->sight, i);

      if (tinted)
        g_ptr_array_add (self->tinted, tinted);
      if (!pool (self, pass, &detail, i, batch))
        gather (self, pass, i, batch, films ? ORR_COAT_FILM : ORR_COAT_SOLID, films ? films : self->opaque);
    }
  self->pooled.first = orr_pool_list (self->pool, self->scene);
  orr_glazing_arrange (self->glazing, pass);
  pass->counts.uploaded += orr_instance_store_commit (self->scene);
}

void
orr_solids_draw_opaque (OrrSolids *self, OrrPass *pass)
{
  glActiveTexture (GL_TEXTURE0);
  prepare (self, pass);
  glDisable (GL_BLEND);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  if (self->pooled.count > 0)
    orr_painter_draw_pool (self->painter, pass, self->scene, &self->pooled, self->pool);
  draw_lots (self, pass, self->opaque);
}

void
orr_solids_draw_translucent (OrrSolids *self, OrrPass *pass)
{
  glEnable (GL_BLEND);
  glDepthMask (GL_FALSE);
  draw_lots (self, pass, self->shadows);
  orr_glazing_draw (self->glazing, pass, self->painter);
  draw_lots (self, pass, self->rings);
  glDepthMask (GL_TRUE);
  glDisable (GL_DEPTH_TEST);
}

void
orr_solids_draw_flat (OrrSolids *self, OrrPass *pass, const GPtrArray *batches)
{
  orr_instance_store_begin (self->marked);
  for (guint i = 0; i < batches->len; i++)
    gather (self, pass, i, batches->pdata[i], ORR_COAT_FLAT, self->flat);
  pass->counts.uploaded += orr_instance_store_commit (self->marked);
  draw_lots (self, pass, self->flat);
}
