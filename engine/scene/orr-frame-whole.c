#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-frame-private.h"

struct _OrrWhole
{
  guint64 version;    /* of the frame */
  GPtrArray *batches; /* for each of the stage's meshes, a GArray of OrrInstance */
  GArray *labels;     /* OrrLabel, whose texts are those of the drawings */
};

OrrWhole *
orr_whole_new (void)
{
  OrrWhole *self = g_new0 (OrrWhole, 1);

  self->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->labels = orr_array_new (sizeof (OrrLabel), NULL);
  return self;
}

void
orr_whole_free (OrrWhole *self)
{
  g_ptr_array_unref (self->batches);
  g_array_unref (self->labels);
  g_free (self);
}

static void
add_drawing (OrrWhole *self, const OrrDrawing *drawing)
{
  for (guint i = 0; i < drawing->n_pieces; i++)
    g_array_append_val (self->batches->pdata[drawing->pieces[i].mesh], drawing->pieces[i].instance);
  g_array_append_vals (self->labels, orr_drawing_get_labels (drawing), drawing->n_labels);
}

static const OrrWhole *
draw_all (const OrrFrame *frame)
{
  OrrWhole *self = frame->whole;

  if (self->version == frame->version)
    return self;
  self->version = frame->version;
  g_ptr_array_set_size (self->batches, 0);
  while (self->batches->len < frame->stage->meshes->len)
    g_ptr_array_add (self->batches, orr_array_new (sizeof (OrrInstance), NULL));
  g_array_set_size (self->labels, 0);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    for (guint32 i = 0; i < frame->drawings[kind]->len; i++)
      add_drawing (self, orr_frame_get_drawing (frame, kind, i));
  return self;
}

const GArray *
orr_frame_get_batch (const OrrFrame *self, guint mesh)
{
  return draw_all (self)->batches->pdata[mesh];
}

const GArray *
orr_frame_get_labels (const OrrFrame *self)
{
  return draw_all (self)->labels;
}

/* Indices of meshes and actors depend on the order of editing, so their contents are hashed instead. */
static guint64
hash_piece (const OrrStage *stage, const OrrPiece *piece)
{
  OrrInstance instance = piece->instance;
  OrrId node = instance.actor != ORR_NONE ? orr_stage_get_actor (stage, instance.actor)->key : 0;

  G_STATIC_ASSERT (sizeof (OrrInstance) ==
                   sizeof (OrrVec) + 7 * sizeof (float) + 3 * sizeof (guint32)); /* no padding */

  instance.actor = piece->mesh < ORR_N_PRIMITIVES
                       ? piece->mesh
                       : ((const OrrMesh *) stage->meshes->pdata[piece->mesh])->indices->len;
  return orr_hash_bytes (&instance, sizeof instance, node);
}

static guint64
hash_label (const OrrLabel *label)
{
  guint64 place = orr_hash_bytes (&label->position, sizeof label->position, orr_hash_count (label->color));

  return orr_hash_text (label->detail ? label->detail : "", orr_hash_text (label->text, place));
}

static guint64
hash_drawing (const OrrStage *stage, const OrrDrawing *drawing)
{
  guint64 hash = 0;

  for (guint i = 0; i < drawing->n_pieces; i++)
    hash += hash_piece (stage, &drawing->pieces[i]);
  for (guint i = 0; i < drawing->n_labels; i++)
    hash += hash_label (&orr_drawing_get_labels (drawing)[i]);
  return hash;
}

guint64
orr_frame_hash (const OrrFrame *self)
{
  guint64 hash = 0;

  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    for (guint32 i = 0; i < self->drawings[kind]->len; i++)
      hash += hash_drawing (self->stage, orr_frame_get_drawing (self, kind, i));
  for (guint i = 0; i < self->stage->spaces->len; i++)
    hash += orr_frame_hash_picture (self, g_array_index (self->stage->spaces, guint32, i));
  return hash;
}
