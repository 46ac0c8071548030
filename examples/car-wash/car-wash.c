/* A car wash whose bay and brush are written in C. The cars come from a machine in the document.
 *
 *   cc car-wash.c $(pkg-config --cflags --libs orrery) -o car-wash
 *   ./car-wash car-wash.orrery [CARS_A_MINUTE [RECORDING.orrun]]
 */

#include <orrery.h>
#include <stdio.h>

/* The atomic model: it washes one car at a time, and the rest wait. */

typedef struct
{
  int started; /* a port */
  OrreryTime wash, left;
  long waiting, washed;
  bool is_washing;
  double waited; /* seconds, by all cars together */
} Bay;

static OrreryTime
bay_advance (const Bay *bay)
{
  return bay->is_washing ? bay->left : bay->waiting > 0 ? 0 : ORRERY_NEVER;
}

static void
bay_pass_time (Bay *bay, OrreryTime elapsed)
{
  bay->waited += (double) bay->waiting * (double) elapsed / ORRERY_SECOND;
  bay->left -= bay->is_washing ? elapsed : 0;
}

static OrreryTime
bay_start (OrreryModel *model, void *state)
{
  Bay *bay = state;

  bay->started = orrery_model_output (model, "started");
  bay->wash = (OrreryTime) (orrery_model_read (model, "wash_time") * ORRERY_SECOND);
  return ORRERY_NEVER;
}

static void
bay_output (OrreryModel *model, void *state)
{
  const Bay *bay = state;

  if (!bay->is_washing)
    orrery_send_number (model, bay->started, (double) bay->washed);
}

static OrreryTime
bay_internal (OrreryModel *model, void *state)
{
  Bay *bay = state;

  bay_pass_time (bay, bay_advance (bay));
  bay->is_washing = !bay->is_washing;
  if (bay->is_washing)
    {
      bay->waiting--;
      bay->left = bay->wash;
      return bay->left;
    }
  orrery_model_write (model, "washed", (double) ++bay->washed);
  orrery_model_write (model, "waited", bay->waited);
  return bay_advance (bay);
}

static OrreryTime
bay_external (OrreryModel *model, void *state, OrreryTime elapsed, const OrreryMessage *bag)
{
  Bay *bay = state;

  (void) model;
  bay_pass_time (bay, elapsed);
  for (; bag; bag = orrery_message_next (bag))
    bay->waiting++;
  return bay_advance (bay);
}

/* The local controller: the move with the least jerk. */

static double
smooth_plan (const OrreryMove *move, void *data)
{
  (void) data;
  return move->seconds > 0 ? move->seconds : 1;
}

static void
smooth_follow (const OrreryMove *move, double elapsed, double duration, double *value, void *data)
{
  double t = elapsed / duration, share = t * t * t * (10 - 15 * t + 6 * t * t);

  (void) data;
  for (int i = 0; i < move->dimensions; i++)
    value[i] = move->from[i] + share * (move->goal[i] - move->from[i]);
}

static bool
report (Orrery *orrery)
{
  const char *name;
  double number;

  if (!orrery_run (orrery, 14 * 24 * 3600 * ORRERY_SECOND))
    return false;
  for (size_t i = 0; (name = orrery_result_name (orrery, i)); i++)
    {
      if (!orrery_read_result (orrery, name, &number))
        return false;
      printf ("%s %g\n", name, number);
    }

  /* Back to a quarter of the way through the first wash. */
  if (!orrery_seek (orrery, 15 * ORRERY_SECOND) || !orrery_read_number (orrery, "brush", "travel", &number))
    return false;
  printf ("brush_m %.6f\n", number);
  return true;
}

static bool
record_an_hour (Orrery *orrery, const char *path)
{
  return orrery_set_recording (orrery, true) && orrery_run (orrery, 3600 * ORRERY_SECOND) &&
         orrery_save_recording (orrery, path);
}

int
main (int argc, char **argv)
{
  const OrreryAtomic bay = { .size = sizeof bay,
                             .state_size = sizeof (Bay),
                             .start = bay_start,
                             .output = bay_output,
                             .internal = bay_internal,
                             .external = bay_external };
  const OrreryController smooth = { .size = sizeof smooth, .plan = smooth_plan, .follow = smooth_follow };
  Orrery *orrery = orrery_new ();
  bool ok = orrery_register_atomic (orrery, "wash-bay", &bay, NULL) &&
            orrery_register_controller (orrery, "least-jerk", &smooth, NULL) &&
            orrery_load (orrery, argc > 1 ? argv[1] : "car-wash.orrery") &&
            (argc < 3 || orrery_set (orrery, "cars_a_minute", argv[2])) && orrery_set_seed (orrery, 7) &&
            report (orrery) && (argc < 4 || record_an_hour (orrery, argv[3]));

  if (!ok)
    fprintf (stderr, "%s\n", orrery_error (orrery));
  orrery_free (orrery);
  return ok ? 0 : 1;
}
