#include "scene/orr-compass.h"

#include "scene/orr-axes.h"

static int
compare_depths (gconstpointer a, gconstpointer b, gpointer data)
{
  double difference = ((const OrrKnob *) b)->pixel.z - ((const OrrKnob *) a)->pixel.z;

  return (difference > 0) - (difference < 0);
}

/* From the usual side Z all but hides Y, which could then not be clicked. */
static void
push_apart (OrrKnob *a, OrrKnob *b)
{
  OrrVec gap = { b->pixel.x - a->pixel.x, b->pixel.y - a->pixel.y, 0 };
  double overlap = 1.8 * ORR_KNOB_RADIUS - orr_vec_length (gap);

  if (a->axis == b->axis || overlap <= 0)
    return;
  a->pixel = orr_vec_madd (a->pixel, orr_vec_normalize (gap), -overlap / 2);
  b->pixel = orr_vec_madd (b->pixel, orr_vec_normalize (gap), overlap / 2);
}

void
orr_compass_lay_out (const OrrView *view, OrrKnob knobs[ORR_N_KNOBS])
{
  const double arm = ORR_COMPASS_RADIUS - ORR_KNOB_RADIUS - 1;

  for (guint i = 0; i < ORR_N_KNOBS; i++)
    {
      OrrVec side = orr_vec_scale (orr_axis_get_direction (i / 2), i % 2 ? 1 : -1);

      knobs[i] = (OrrKnob){ i / 2,
                            i % 2 == 1,
                            side,
                            { orr_vec_dot (side, view->right) * arm, -orr_vec_dot (side, view->up) * arm,
                              orr_vec_dot (side, view->forward) } };
    }
  for (guint i = 0; i < ORR_N_KNOBS; i++)
    for (guint j = 0; j < i; j++)
      push_apart (&knobs[i], &knobs[j]);
  g_qsort_with_data (knobs, ORR_N_KNOBS, sizeof (OrrKnob), compare_depths, NULL);
}

int
orr_compass_pick (const OrrKnob knobs[ORR_N_KNOBS], double x, double y)
{
  int index = ORR_N_KNOBS - 1;

  while (index >= 0 && hypot (knobs[index].pixel.x - x, knobs[index].pixel.y - y) > ORR_KNOB_RADIUS + 1)
    index--;
  return index;
}
