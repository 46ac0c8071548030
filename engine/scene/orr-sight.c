#include "scene/orr-sight.h"

#include "base/orr-array.h"
#include "scene/orr-closeups.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-scout.h"

/* An item, as it was drawn when it was last seen. */
typedef struct
{
  guint64 version;
  const OrrDrawing *drawing;
} Glimpse;

/* What a sight remembers of its last look. */
typedef struct _OrrRetina
{
  guint64 version; /* of the frame */
  OrrFrustum frustum;
  OrrCulling method;
  OrrCatch found;
  OrrItemSet *items;
  Glimpse *glimpses; /* of the items that have pieces, in order */
  gsize n_glimpses, room;
  guint *sizes; /* of the batches that those make */
  gboolean differs;
  double focal;          /* of the view, which decides what is a close-up */
  gboolean has_closeups; /* in the batches, after the glimpses' */
} Retina;

OrrSight *
orr_sight_new (void)
{
  OrrSight *self = g_new0 (OrrSight, 1);

  self->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->labels = g_ptr_array_new ();
  self->spaces = orr_array_new (sizeof (guint32), NULL);
  self->closeups = orr_closeups_new ();
  self->retina = g_new0 (Retina, 1);
  self->retina->items = orr_item_set_new ();
  return self;
}

void
orr_sight_free (OrrSight *self)
{
  g_ptr_array_unref (self->batches);
  g_ptr_array_unref (self->labels);
  g_array_unref (self->spaces);
  g_clear_pointer (&self->tested, g_array_unref);
  orr_catch_clear (&self->retina->found);
  orr_item_set_free (self->retina->items);
  g_free (self->retina->glimpses);
  g_free (self->retina->sizes);
  g_free (self->retina);
  orr_closeups_free (self->closeups);
  g_free (self);
}

void
orr_sight_keep_tested (OrrSight *self, gboolean keeps)
{
  if (!keeps == !self->tested)
    return;
  g_clear_pointer (&self->tested, g_array_unref);
  self->tested = keeps ? orr_array_new (sizeof (OrrTested), NULL) : NULL;
  self->retina->version = 0;
}

static void
note_actor_test (guint32 actor, OrrBoundRole role, OrrBox box, gboolean is_sphere, OrrOverlap verdict,
                 gpointer data)
{
  g_array_append_vals (data, &(OrrTested){ box, is_sphere, role, verdict, actor }, 1);
}

static void
note_cable_test (guint32 cable, OrrBoundRole role, OrrBox box, gboolean is_sphere, OrrOverlap verdict,
                 gpointer data)
{
  note_actor_test (ORR_NONE, role, box, is_sphere, verdict, data);
}

/* It becomes the glimpse @index, and tells whether the batches must be made again. */
static void
add_glimpse (Retina *self, gsize index, const OrrDrawing *drawing)
{
  if (index == self->room)
    self->glimpses = g_renew (Glimpse, self->glimpses, self->room = 2 * self->room + 64);
  self->differs |= index >= self->n_glimpses || self->glimpses[index].drawing != drawing ||
                   self->glimpses[index].version != drawing->version;
  self->glimpses[index] = (Glimpse){ drawing->version, drawing };
  for (guint i = 0; i < drawing->n_pieces; i++)
    self->sizes[drawing->pieces[i].mesh]++;
}

/* Labels give way to each other, so each method must keep exactly the same ones. */
static void
add_labels (OrrSight *self, const OrrDrawing *drawing)
{
  for (guint i = 0; i < drawing->n_labels; i++)
    {
      OrrLabel *label = &orr_drawing_get_labels (drawing)[i];
      OrrBox box = orr_label_measure (label);

      if (orr_box_is_bounded (box) &&
          orr_frustum_test_box (&self->retina->frustum, box, NULL) != ORR_DISJOINT)
        g_ptr_array_add (self->labels, label);
    }
}

/* Returns how many glimpses there are, with the @n_glimpses before. */
static gsize
scan (OrrSight *self, OrrDrawnKind kind, gsize n_glimpses)
{
  Retina *retina = self->retina;

  retina->found.tested = !self->tested ? NULL : kind == ORR_DRAWN_ACTOR ? note_actor_test : note_cable_test;
  retina->found.data = self->tested;
  orr_frame_cull (self->frame, kind, &retina->frustum, retina->method, &retina->found, retina->items);
  self->counts.tests += retina->found.n_tests;
  for (guint32 item; (item = orr_item_set_take (retina->items)) != ORR_NONE;)
    {
      const OrrDrawing *drawing = orr_frame_get_drawing (self->frame, kind, item);

      self->counts.drawn += drawing->is_counted;
      if (drawing->is_space)
        g_array_append_val (self->spaces, item);
      if (drawing->n_pieces > 0)
        add_glimpse (retina, n_glimpses++, drawing);
      add_labels (self, drawing);
    }
  return n_glimpses;
}

static void
gather (OrrSight *self)
{
  const Retina *retina = self->retina;
  g_autofree OrrInstance **ends = g_new (OrrInstance *, self->batches->len);

  for (guint mesh = 0; mesh < self->batches->len; mesh++)
    ends[mesh] = (OrrInstance *) g_array_set_size (self->batches->pdata[mesh], retina->sizes[mesh])->data;
  for (gsize i = 0; i < retina->n_glimpses; i++)
    {
      const OrrDrawing *drawing = retina->glimpses[i].drawing;

      for (const OrrPiece *piece = drawing->pieces; piece < drawing->pieces + drawing->n_pieces; piece++)
        *ends[piece->mesh]++ = piece->instance;
    }
  self->version++;
}

static void
begin (OrrSight *self)
{
  Retina *retina = self->retina;
  guint n_meshes = self->frame->stage->meshes->len;

  retina->differs = self->batches->len != n_meshes;
  while (self->batches->len < n_meshes)
    g_ptr_array_add (self->batches, orr_array_new (sizeof (OrrInstance), NULL));
  g_ptr_array_set_size (self->batches, (int) n_meshes);
  g_free (retina->sizes);
  retina->sizes = g_new0 (guint, n_meshes);
  g_ptr_array_set_size (self->labels, 0);
  g_array_set_size (self->spaces, 0);
  if (self->tested)
    g_array_set_size (self->tested, 0);
  self->counts = (OrrCullCounts){ 0 };
}

void
orr_sight_look (OrrSight *self, const OrrFrame *frame, const OrrView *view, OrrCulling method)
{
  Retina *retina = self->retina;
  OrrFrustum frustum = orr_view_get_frustum (view);
  gsize n_glimpses = 0;
  guint n_models;

  if (retina->version == frame->version && retina->method == method && retina->focal == view->focal &&
      orr_frustum_equal (&frustum, &retina->frustum))
    return;
  self->frame = frame;
  retina->version = frame->version;
  retina->frustum = frustum;
  retina->method = method;
  retina->focal = view->focal;
  begin (self);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    n_glimpses = scan (self, kind, n_glimpses);
  retina->differs |= n_glimpses != retina->n_glimpses;
  retina->n_glimpses = n_glimpses;
  if (retina->differs || retina->has_closeups)
    gather (self);
  retina->has_closeups = orr_closeups_gather (self->closeups, self, view);
  self->version += (guint64) retina->has_closeups;
  n_models = orr_scout_count_models (frame->scout);
  self->counts.drawn = method == ORR_CULL_NONE ? n_models : MIN (self->counts.drawn, n_models);
  self->counts.culled = n_models - self->counts.drawn;
}
