#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

static void
label_clear (gpointer data)
{
  g_free ((char *) ((OrrLabel *) data)->text);
  g_free ((char *) ((OrrLabel *) data)->detail);
}

/* A stage gains actors and meshes as it is edited, and channels as a run goes on. */
static void
make_room (OrrFrame *self)
{
  const OrrStage *stage = self->stage;
  guint n_known = self->shelves->firsts->len;

  self->batches = g_renew (GArray *, self->batches, stage->meshes->len);
  for (guint i = self->shelves->shelves->len - 1; i < stage->meshes->len; i++)
    orr_shelves_add (self->shelves,
                     self->batches[i] = g_array_sized_new (
                         FALSE, FALSE, sizeof (OrrInstance),
                         i == ORR_MESH_BLOCK || i == ORR_MESH_SHADOW ? stage->actors->len : 0));
  self->states = g_renew (guint32, self->states, stage->actors->len);
  for (guint i = n_known; i < stage->actors->len; i++)
    self->states[i] = 0;
  orr_shelves_make_room (self->shelves, stage->actors->len);
  if (self->values->n_tracks != stage->in.trace->channels->len)
    {
      g_autoptr (OrrValues) old = self->values;

      self->values = orr_values_extend (old, stage->in.trace);
    }
  orr_poser_seek (self->poser, self->values, self->playhead);
}

OrrFrame *
orr_frame_new (const OrrStage *stage)
{
  OrrFrame *self = g_new0 (OrrFrame, 1);

  self->stage = stage;
  self->values = orr_values_new (stage->in.trace);
  self->labels = g_array_sized_new (FALSE, FALSE, sizeof (OrrLabel), stage->actors->len);
  g_array_set_clear_func (self->labels, label_clear);
  self->cell_states = orr_array_new (sizeof (guint32), NULL);
  self->shelves = orr_shelves_new ();
  self->picker = orr_picker_new ();
  self->poser = orr_poser_new (stage, TRUE);
  orr_shelves_add (self->shelves, self->labels);
  make_room (self);
  return self;
}

void
orr_frame_free (OrrFrame *self)
{
  orr_picker_free (self->picker);
  orr_poser_free (self->poser);
  orr_shelves_free (self->shelves);
  g_free (self->batches);
  orr_values_free (self->values);
  g_free (self->states);
  g_array_unref (self->cell_states);
  g_free (self);
}

/* Cell spaces are left to redraw_unowned(). */
static void
draw (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  orr_picker_invalidate (self->picker, index);
  if (!actor->node || actor->cells)
    return;
  self->states[index] = 0;
  self->shelves->owner = index;
  orr_frame_add_model (self, index);
  self->shelves->owner = ORR_NONE;
}

static void
redraw (OrrFrame *self, guint32 index)
{
  orr_shelves_drop (self->shelves, index);
  draw (self, index);
}

static void
redraw_unowned (OrrFrame *self)
{
  orr_shelves_drop (self->shelves, ORR_NONE);
  for (guint i = 0; i < self->stage->spaces->len; i++)
    {
      guint32 index = g_array_index (self->stage->spaces, guint32, i);

      self->states[index] = 0;
      orr_frame_add_model (self, index);
    }
  orr_frame_add_messages (self);
}

/* Whether the playhead can alter it. */
static gboolean
is_live (const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);

  /* In a run, all the scenery is of the trace too. */
  return (stage->in.trace->run ? actor->channels->len > 0 : actor->model != ORR_NONE) || actor->machine ||
         actor->is_carried;
}

/* Live actors are drawn last and in order, so that labels give way to each other alike after any seek. */
void
orr_frame_seek (OrrFrame *self, OrrPlayhead playhead)
{
  const OrrStage *stage = self->stage;
  g_autoptr (GArray) live = orr_array_new (sizeof (guint32), NULL);
  gboolean draws_all;

  self->playhead = playhead;
  orr_values_seek (self->values, stage->in.trace, playhead.row);
  orr_poser_seek (self->poser, self->values, playhead);
  orr_visual_advance (stage->in.visual, playhead.row);
  for (guint32 i = 0; i < stage->actors->len; i++)
    if (is_live (stage, i))
      g_array_append_val (live, i);

  draws_all = self->shelves->pieces->len == 0 || live->len > stage->actors->len / 2;
  if (draws_all)
    orr_shelves_drop_all (self->shelves);
  orr_shelves_drop (self->shelves, ORR_NONE);
  for (guint i = live->len; i-- > 0;)
    orr_shelves_drop (self->shelves, g_array_index (live, guint32, i));
  for (guint32 i = 0; draws_all && i < stage->actors->len; i++)
    if (!is_live (stage, i))
      draw (self, i);
  for (guint i = 0; i < live->len; i++)
    draw (self, g_array_index (live, guint32, i));
  redraw_unowned (self);
}

void
orr_frame_follow (OrrFrame *self, OrrStageNews news)
{
  if (news.actors->len == 0 && !news.wires_or_cells &&
      self->values->n_tracks == self->stage->in.trace->channels->len)
    return;
  make_room (self);
  orr_visual_advance (self->stage->in.visual, self->playhead.row);
  for (guint i = 0; i < news.actors->len; i++)
    redraw (self, g_array_index (news.actors, guint32, i));
  /* In a run, a model may be carried by one that the document does not have it in. */
  if ((news.routes || self->stage->in.trace->run) && self->playhead.row > 0)
    orr_frame_seek (self, self->playhead);
  else if (news.wires_or_cells)
    redraw_unowned (self);
}

void
orr_frame_set_preview (OrrFrame *self, OrrId state)
{
  const OrrId states[] = { self->preview, state };

  self->preview = state;
  for (guint i = 0; i < G_N_ELEMENTS (states) && states[0] != states[1]; i++)
    {
      const OrrNode *node = orr_document_lookup (self->stage->in.document, states[i]);
      guint32 home = orr_stage_find_home (self->stage, node);

      if (home != ORR_NONE && !self->stage->roster)
        redraw (self, home);
      for (guint32 actor = 0; node && self->stage->roster && actor < self->stage->actors->len; actor++)
        if (orr_stage_get_actor (self->stage, actor)->source == node->parent)
          redraw (self, actor);
    }
}

/* Indices of meshes and actors depend on the order of editing, so their contents are hashed instead. */
static guint64
hash_instance (const OrrStage *stage, guint mesh, OrrInstance instance)
{
  OrrId node = instance.actor != ORR_NONE ? orr_stage_get_actor (stage, instance.actor)->key : 0;

  G_STATIC_ASSERT (sizeof (OrrInstance) ==
                   sizeof (OrrVec) + 7 * sizeof (float) + 3 * sizeof (guint32)); /* no padding */

  instance.actor =
      mesh < ORR_N_PRIMITIVES ? mesh : ((const OrrMesh *) stage->meshes->pdata[mesh])->indices->len;
  return orr_hash_bytes (&instance, sizeof instance, node);
}

guint64
orr_frame_hash (const OrrFrame *self)
{
  guint64 hash = 0;

  for (guint mesh = 0; mesh < self->stage->meshes->len; mesh++)
    for (guint i = 0; i < self->batches[mesh]->len; i++)
      hash += hash_instance (self->stage, mesh, g_array_index (self->batches[mesh], OrrInstance, i));
  for (guint i = 0; i < self->labels->len; i++)
    {
      const OrrLabel *label = &g_array_index (self->labels, OrrLabel, i);
      guint64 place =
          orr_hash_bytes (&label->position, sizeof label->position, orr_hash_count (label->color));

      hash += orr_hash_text (label->detail ? label->detail : "", orr_hash_text (label->text, place));
    }
  return hash;
}
