#include "scene/orr-cull.h"

#include "scene/orr-scout.h"

#define MARGIN 2 /* pixels */
#define WORD 64
#define NEXT_TO_NONE 32 /* one in so many */

OrrFrustum
orr_view_get_part_frustum (const OrrView *view, OrrBox area)
{
  const double sides[] = { view->width / 2 - area.min.x, area.max.x - view->width / 2,
                           area.max.y - view->height / 2, view->height / 2 - area.min.y };
  OrrFrustum self = { view->eye, G_N_ELEMENTS (sides) };

  for (guint i = 0; i < self.n_planes; i++)
    {
      OrrVec across = orr_vec_scale (i < 2 ? view->right : view->up, i % 2 ? -1 : 1);
      double slope = sides[i] / view->focal;

      self.inward[i] =
          view->orthographic ? across : orr_vec_normalize (orr_vec_madd (across, view->forward, slope));
      self.clearance[i] = view->orthographic ? slope * view->distance : 0;
    }
  return self;
}

OrrFrustum
orr_view_get_frustum (const OrrView *view)
{
  return orr_view_get_part_frustum (
      view, (OrrBox){ { -MARGIN, -MARGIN }, { view->width + MARGIN, view->height + MARGIN } });
}

struct _OrrItemSet
{
  guint64 *words;
  guint64 *summary; /* a bit for each word that has any set */
  guint n_summaries, first;
};

OrrItemSet *
orr_item_set_new (void)
{
  return g_new0 (OrrItemSet, 1);
}

void
orr_item_set_free (OrrItemSet *self)
{
  g_free (self->words);
  g_free (self->summary);
  g_free (self);
}

static void
open_set (OrrItemSet *self, guint n_items)
{
  self->first = 0;
  if (n_items <= self->n_summaries * WORD * WORD)
    return;
  g_free (self->words);
  g_free (self->summary);
  self->n_summaries = n_items / (WORD * WORD) + 1;
  self->words = g_new0 (guint64, (gsize) self->n_summaries * WORD);
  self->summary = g_new0 (guint64, self->n_summaries);
}

static void
add_item (guint32 item, gpointer data)
{
  OrrItemSet *self = data;

  self->words[item / WORD] |= (guint64) 1 << item % WORD;
  self->summary[item / (WORD * WORD)] |= (guint64) 1 << item / WORD % WORD;
}

guint32
orr_item_set_take (OrrItemSet *self)
{
  guint32 word, item;

  while (self->first < self->n_summaries && !self->summary[self->first])
    self->first++;
  if (self->first == self->n_summaries)
    return ORR_NONE;
  word = self->first * WORD + (guint32) __builtin_ctzll (self->summary[self->first]);
  item = word * WORD + (guint32) __builtin_ctzll (self->words[word]);
  self->words[word] &= self->words[word] - 1;
  if (!self->words[word])
    self->summary[self->first] &= self->summary[self->first] - 1;
  return item;
}

typedef struct
{
  const OrrFrame *frame;
  const OrrFrustum *frustum;
  OrrCatch *found;
  OrrItemSet *items;
} Culler;

/* For an actor that has no bound of its own, or only an envelope. */
static void
add_if_met (guint32 actor, gpointer data)
{
  const Culler *self = data;
  OrrBox box = orr_frame_measure_item (self->frame, ORR_DRAWN_ACTOR, actor);
  OrrOverlap verdict;

  if (orr_box_is_empty (box))
    return;
  verdict = orr_frustum_test_box (self->frustum, box, NULL);
  self->found->n_tests++;
  if (self->found->tested)
    self->found->tested (actor, ORR_BOUND_OWN, box, FALSE, verdict, self->found->data);
  if (verdict != ORR_DISJOINT)
    add_item (actor, self->items);
}

static void
add_actors (Culler *self, const OrrHaul *haul)
{
  const OrrScout *scout = self->frame->scout;
  OrrGuestFunc add = haul->is_contained ? add_item : add_if_met;
  gpointer data = haul->is_contained ? (gpointer) self->items : self;

  for (guint32 i = 0; i < haul->count; i++)
    if (orr_scout_is_tight (scout, haul->items[i]))
      add_item (haul->items[i], self->items);
    else
      {
        add (haul->items[i], data);
        orr_scout_visit_guests (scout, haul->items[i], add, data);
      }
}

static void
add_all_actors (Culler *self)
{
  const OrrScout *scout = self->frame->scout;

  for (guint32 i = 0; i < self->found->n_hauls; i++)
    add_actors (self, &self->found->hauls[i]);
  orr_scout_visit_rovers (scout, self->frustum, self->found, add_item, self->items);
  orr_scout_visit_loose (scout, add_if_met, self);
}

/* With next to all of a crowd in view, finding each guest would cost more than it could save. */
static gboolean
is_all_in_view (const Culler *self)
{
  guint n_authored = orr_stage_count_authored (self->frame->stage);

  return orr_stage_is_crowded (self->frame->stage) && self->frame->stage->actors->len > n_authored &&
         self->found->n_items >= n_authored - n_authored / NEXT_TO_NONE &&
         !orr_scout_has_rovers (self->frame->scout);
}

void
orr_frame_cull (const OrrFrame *self, OrrDrawnKind kind, const OrrFrustum *frustum, OrrCulling method,
                OrrCatch *found, OrrItemSet *items)
{
  OrrBounds *bounds = orr_scout_get_bounds (self->scout, kind);
  Culler culler = { self, frustum, found, items };

  open_set (items, self->drawings[kind]->len);
  orr_catch_restart (found);
  if (method != ORR_CULL_NONE)
    orr_bounds_cull (bounds, frustum, method, found);
  if (method == ORR_CULL_NONE ||
      (method == ORR_CULL_AUTOMATIC && kind == ORR_DRAWN_ACTOR && is_all_in_view (&culler)))
    for (guint32 i = 0; i < self->drawings[kind]->len; i++)
      add_item (i, items);
  else if (kind == ORR_DRAWN_ACTOR)
    add_all_actors (&culler);
  else
    for (guint32 i = 0; i < found->n_hauls; i++)
      for (guint32 k = 0; k < found->hauls[i].count; k++)
        add_item (found->hauls[i].items[k], items);
}

typedef struct
{
  const OrrFrame *frame;
  OrrBox box;
} Measurer;

static void
add_whole (guint32 actor, gpointer data)
{
  Measurer *self = data;

  self->box = orr_box_unite (self->box, orr_frame_measure_item (self->frame, ORR_DRAWN_ACTOR, actor));
  orr_scout_visit_children (self->frame->scout, actor, add_whole, self);
}

OrrModelBounds
orr_frame_get_bounds (const OrrFrame *self, guint32 actor)
{
  OrrBox own = orr_frame_measure_item (self, ORR_DRAWN_ACTOR, actor);
  Measurer children = { self, ORR_BOX_EMPTY };

  orr_scout_get_bounds (self->scout, ORR_DRAWN_ACTOR);
  orr_scout_visit_children (self->scout, actor, add_whole, &children);
  return (OrrModelBounds){ own, children.box, orr_box_unite (own, children.box) };
}
