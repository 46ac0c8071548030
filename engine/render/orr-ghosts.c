#include "render/orr-ghosts.h"

#include "base/orr-array.h"

#define OPACITY 0.14

static GHashTable *
collect_actors (const OrrSight *sight)
{
  GHashTable *actors = g_hash_table_new (NULL, NULL);

  g_hash_table_add (actors, GUINT_TO_POINTER (ORR_NONE));
  for (guint mesh = 0; mesh < sight->batches->len; mesh++)
    {
      const GArray *batch = orr_sight_get_batch (sight, mesh);

      for (guint i = 0; i < batch->len && mesh != ORR_MESH_SHADOW; i++)
        g_hash_table_add (actors, GUINT_TO_POINTER (g_array_index (batch, OrrInstance, i).actor));
    }
  return actors;
}

void
orr_ghosts_draw (OrrSolids *solids, OrrPass *pass, const OrrSight *unculled)
{
  g_autoptr (GHashTable) kept = collect_actors (pass->sight);
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  OrrColor color = orr_color_with_alpha (pass->frame->stage->in.theme->dim_ink, OPACITY);
  OrrDrawCounts counts = pass->counts;

  glEnable (GL_BLEND);
  glEnable (GL_DEPTH_TEST);
  glDepthMask (GL_FALSE);
  for (guint mesh = 0; mesh < unculled->batches->len; mesh++)
    {
      const GArray *batch = orr_sight_get_batch (unculled, mesh);
      GArray *ghosts = orr_array_new (sizeof (OrrInstance), NULL);

      g_ptr_array_add (batches, ghosts);
      for (guint i = 0; i < batch->len && mesh != ORR_MESH_SHADOW && mesh != ORR_MESH_RING; i++)
        {
          OrrInstance ghost = g_array_index (batch, OrrInstance, i);

          ghost.color = color;
          if (!g_hash_table_contains (kept, GUINT_TO_POINTER (ghost.actor)))
            g_array_append_val (ghosts, ghost);
        }
    }
  orr_solids_draw_flat (solids, pass, batches);
  glDepthMask (GL_TRUE);

  /* The figures are to be those of the view that culls. */
  pass->counts = counts;
}
