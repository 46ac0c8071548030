#include "scene/orr-sight.h"

#include "base/orr-array.h"

OrrSight *
orr_sight_new (void)
{
  OrrSight *self = g_new0 (OrrSight, 1);

  self->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->labels = g_ptr_array_new ();
  self->spaces = orr_array_new (sizeof (guint32), NULL);
  return self;
}

void
orr_sight_free (OrrSight *self)
{
  g_ptr_array_unref (self->batches);
  g_ptr_array_unref (self->labels);
  g_array_unref (self->spaces);
  g_clear_pointer (&self->tested, g_array_unref);
  g_free (self);
}

void
orr_sight_keep_tested (OrrSight *self, gboolean keeps)
{
  g_clear_pointer (&self->tested, g_array_unref);
  self->tested = keeps ? orr_array_new (sizeof (OrrTested), NULL) : NULL;
}

static void
gather (OrrSight *self, guint mesh, const OrrView *view, OrrCulling method)
{
  const GArray *instances = self->frame->batches[mesh];
  GArray *batch = g_array_set_size (self->batches->pdata[mesh], 0);
  g_autofree guint8 *visible = g_new (guint8, instances->len);

  self->counts.tests += orr_cull (instances, view, method, visible);
  for (guint i = 0; i < instances->len; i++)
    if (visible[i])
      g_array_append_val (batch, g_array_index (instances, OrrInstance, i));
  self->counts.drawn += batch->len;
  self->counts.culled += instances->len - batch->len;
}

void
orr_sight_look (OrrSight *self, const OrrFrame *frame, const OrrView *view, OrrCulling method)
{
  const OrrStage *stage = frame->stage;

  self->frame = frame;
  self->counts = (OrrCullCounts){ 0 };
  while (self->batches->len < stage->meshes->len)
    g_ptr_array_add (self->batches, orr_array_new (sizeof (OrrInstance), NULL));
  g_ptr_array_set_size (self->batches, (int) stage->meshes->len);
  for (guint mesh = 0; mesh < stage->meshes->len; mesh++)
    gather (self, mesh, view, method);
  g_ptr_array_set_size (self->labels, 0);
  for (guint i = 0; i < frame->labels->len; i++)
    g_ptr_array_add (self->labels, &g_array_index (frame->labels, OrrLabel, i));
  g_array_append_vals (g_array_set_size (self->spaces, 0), stage->spaces->data, stage->spaces->len);
}
