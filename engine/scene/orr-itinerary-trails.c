#include "scene/orr-itinerary-private.h"
#include "scene/orr-leeway.h"
#include "scene/orr-leg.h"

/* A motion that ends within so many seconds is taken whole. A longer one is followed only as far as it is
 * known to have gone, and this far beyond the end of the trace, since most are cut short. */
#define FORESIGHT 2

/* Where @trail goes from when it was last covered up to @until, or a little longer. */
static OrrBox
advance (OrrItinerary *self, OrrTrail *trail, OrrTime until)
{
  OrrTime since = trail->covered;
  OrrSegment segment;
  double from, to;

  trail->covered = ORR_TRAIL_ENDED;
  if (!orr_run_decode_segment (self->stage->in.trace, trail->code, &segment))
    return orr_leg_measure_value (self->stage->in.trace, trail->code, trail->is_joint);
  from = MAX (orr_segment_get_seconds (&segment, since), 0);
  to = MAX (orr_segment_get_seconds (&segment, until), 0);
  if (segment.span <= MAX (to, from + FORESIGHT))
    return orr_leg_measure_segment (&segment, from, segment.span);
  trail->covered = until;
  if (!trail->is_open)
    g_array_append_vals (self->open, &(guint32){ (guint32) (trail - (OrrTrail *) self->trails->data) }, 1);
  trail->is_open = TRUE;
  return orr_leg_measure_segment (&segment, from, to);
}

/* A guest is where the document has it until the run says otherwise, and wherever bindings have the last
 * word. A part forgets its position when the model that it was made with goes. */
void
orr_itinerary_settle (OrrItinerary *self, guint32 index, OrrBox origins)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  if (orr_box_is_empty (origins) || (actor->machine && actor->machine->carries) ||
      (actor->is_made && orr_roster_get (self->stage->roster, index)->made != index))
    orr_box_add_point (&origins, orr_leeway_read (self->stage, index).position);
  orr_itinerary_lodge (self, index, origins);
}

static void
widen (OrrItinerary *self, OrrTrail *trail, OrrBox box)
{
  box = orr_box_unite (box, trail->range);
  if (orr_vec_equal (box.min, trail->range.min) && orr_vec_equal (box.max, trail->range.max))
    return;
  trail->range = box;
  orr_itinerary_note (self, trail->actor, ORR_GROWTH_RANGE);
  orr_itinerary_spread (self, trail->actor);
}

void
orr_itinerary_cover (OrrItinerary *self, OrrTrail *trail, OrrTime until)
{
  if (trail->is_position && orr_itinerary_get (self, trail->actor)->host != ORR_NONE)
    orr_itinerary_settle (self, trail->actor, advance (self, trail, until));
  else
    widen (self, trail, advance (self, trail, until));
}

void
orr_itinerary_catch_up (OrrItinerary *self, OrrTrail *trail, OrrTime until)
{
  if (trail && trail->covered < until)
    orr_itinerary_cover (self, trail, until);
}

/* Most trails are far enough ahead already, which is quick to see. */
void
orr_itinerary_look_ahead (OrrItinerary *self, OrrTime until)
{
  guint n_kept = 0;

  if (until == self->horizon && self->n_rows == self->n_foreseen)
    return;
  self->horizon = until;
  self->n_foreseen = self->n_rows;
  for (guint i = 0; i < self->open->len; i++)
    {
      guint32 index = g_array_index (self->open, guint32, i);
      OrrTrail *trail = &g_array_index (self->trails, OrrTrail, index);

      if (trail->covered < until)
        orr_itinerary_cover (self, trail, until + MIN (FORESIGHT * ORR_SECOND, ORR_TRAIL_ENDED - 1 - until));
      trail->is_open = trail->covered != ORR_TRAIL_ENDED;
      if (trail->is_open)
        g_array_index (self->open, guint32, n_kept++) = index;
    }
  g_array_set_size (self->open, n_kept);
}
