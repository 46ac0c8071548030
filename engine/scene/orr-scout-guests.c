#include "scene/orr-scout-private.h"
#include "scene/orr-stance.h"

typedef struct
{
  const OrrScout *scout;
  OrrGuestFunc func;
  gpointer data;
  guint32 carrier;
} Visit;

/* A run of an earlier edit may say that a model is somewhere that the frame cannot have it. */
static void
visit_if_carried (guint32 actor, gpointer data)
{
  const Visit *self = data;

  if (!orr_stage_get_actor (self->scout->frame->stage, actor)->has_lives ||
      orr_frame_get_stance (self->scout->frame, actor).parent == self->carrier)
    self->func (actor, self->data);
}

/* One that has come back to its own parent is a guest there too. */
static void
visit_unless_part (guint32 actor, gpointer data)
{
  const Visit *self = data;
  const OrrMember *member = orr_roster_get (self->scout->frame->stage->roster, actor);

  if (member->made == actor || member->parent != self->carrier)
    visit_if_carried (actor, data);
}

static void
visit_berth (const OrrScout *self, guint32 host, OrrGuestFunc func, gpointer data)
{
  const OrrBerth *berth = self->itinerary ? orr_itinerary_get_berth (self->itinerary, host) : NULL;

  if (berth)
    orr_berth_visit (berth, self->frame->playhead.row, func, data);
}

void
orr_scout_visit_children (const OrrScout *self, guint32 actor, OrrGuestFunc func, gpointer data)
{
  const OrrStage *stage = self->frame->stage;
  const OrrNode *node = orr_stage_get_actor (stage, actor)->node;
  Visit visit = { self, func, data, actor };

  for (guint i = 0; !stage->roster && node && i < orr_node_count_children (node); i++)
    if (orr_node_is_model (orr_node_get_child (node, i)))
      func (orr_stage_find_home (stage, orr_node_get_child (node, i)), data);
  if (!stage->roster)
    return;
  for (guint32 part = ORR_NONE; (part = orr_stage_find_part (stage, actor, part)) != ORR_NONE;)
    visit_if_carried (part, &visit);
  visit_berth (self, actor, visit_unless_part, &visit);
  for (guint32 i = 0; !self->is_crowded && i < stage->actors->len; i++)
    if (orr_stage_get_actor (stage, i)->has_lives)
      visit_unless_part (i, &visit);
}

static void
visit_whole (guint32 actor, gpointer data)
{
  const Visit *self = data;

  self->func (actor, self->data);
  orr_scout_visit_children (self->scout, actor, visit_whole, data);
}

void
orr_scout_visit_whole (const OrrScout *self, guint32 actor, OrrGuestFunc func, gpointer data)
{
  visit_whole (actor, &(Visit){ self, func, data });
}

void
orr_scout_visit_guests (const OrrScout *self, guint32 host, OrrGuestFunc func, gpointer data)
{
  if (!orr_scout_has_mark (self, host, ORR_MARK_OPEN))
    visit_berth (self, host, visit_whole, &(Visit){ self, func, data });
}

void
orr_scout_visit_loose (const OrrScout *self, OrrGuestFunc func, gpointer data)
{
  const GArray *restless = self->territories[ORR_DRAWN_ACTOR].restless;

  if (!self->itinerary)
    return;
  for (guint i = 0; i < restless->len; i++)
    orr_scout_visit_guests (self, g_array_index (restless, guint32, i), func, data);
  orr_itinerary_visit_strays (self->itinerary, self->frame->playhead.row, visit_whole,
                              &(Visit){ self, func, data });
}
