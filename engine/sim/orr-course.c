#include "sim/orr-course.h"

#include "base/orr-array.h"

#define N ORR_SEGMENT_TERMS
#define RAMP_SECONDS 0.5 /* to full speed, when the acceleration is automatic */
#define ON_PATH 1e-3     /* metres */
#define MAX_FITTED_PIECES 100000

/* Motion along a line: spells of constant acceleration. */
typedef struct
{
  guint n_spells;
  struct
  {
    double seconds, acceleration;
  } spells[4];
  double seconds;
} Profile;

OrrCourse *
orr_course_new (void)
{
  return orr_array_new (sizeof (OrrCoursePiece), NULL);
}

static void
add_to_term (OrrCoursePiece *piece, guint power, OrrVec amount)
{
  piece->terms[0][power] += amount.x;
  piece->terms[1][power] += amount.y;
  piece->terms[2][power] += amount.z;
}

static void
append (OrrCourse *self, double start, OrrVec place, OrrVec rate, OrrVec acceleration)
{
  OrrCoursePiece piece = { start };

  add_to_term (&piece, 0, place);
  add_to_term (&piece, 1, rate);
  add_to_term (&piece, 2, orr_vec_scale (acceleration, 0.5));
  g_array_append_val (self, piece);
}

static void
append_rest (OrrCourse *self, double start, OrrVec place)
{
  append (self, start, place, (OrrVec){ 0 }, (OrrVec){ 0 });
}

static void
append_leg (OrrCourse *self, double start, OrrVec from, OrrVec to, double seconds)
{
  if (seconds > 0)
    append (self, start, from, orr_vec_scale (orr_vec_sub (to, from), 1 / seconds), (OrrVec){ 0 });
}

static guint
find_piece (const OrrCourse *self, double seconds)
{
  guint after;

  ORR_PARTITION (after, self->len, orr_course_get_piece (self, after)->start <= seconds);
  return MAX (after, 1) - 1;
}

OrrVec
orr_course_get (const OrrCourse *self, double seconds)
{
  const OrrCoursePiece *piece = orr_course_get_piece (self, find_piece (self, seconds));
  double parts[3];

  for (guint part = 0; part < 3; part++)
    parts[part] = orr_polynomial_get (piece->terms[part], N, seconds - piece->start);
  return orr_vec_load (parts);
}

/* Makes a piece start at @seconds, and returns its index. */
static guint
split (OrrCourse *self, double seconds)
{
  guint index = find_piece (self, seconds);
  OrrCoursePiece rest = *orr_course_get_piece (self, index);

  if (rest.start == seconds)
    return index;
  for (guint part = 0; part < 3; part++)
    orr_polynomial_shift (rest.terms[part], N, seconds - rest.start);
  rest.start = seconds;
  g_array_insert_val (self, index + 1, rest);
  return index + 1;
}

/* Adds @amount times @shape, a polynomial in the share of @seconds that has passed, which ends at 0. */
static void
overlay (OrrCourse *self, OrrVec amount, const double shape[N], double seconds)
{
  if (seconds <= 0 || orr_vec_equal (amount, (OrrVec){ 0 }))
    return;
  for (guint i = split (self, seconds); i-- > 0;)
    {
      OrrCoursePiece *piece = orr_course_get_piece (self, i);
      double terms[N], scale = 1;

      memcpy (terms, shape, sizeof terms);
      orr_polynomial_shift (terms, N, piece->start / seconds);
      for (guint power = 0; power < N; power++)
        {
          add_to_term (piece, power, orr_vec_scale (amount, terms[power] * scale));
          scale /= seconds;
        }
    }
}

static double
get_seconds (const OrrCourseOrder *order, double distance)
{
  return isnan (order->seconds) ? distance / order->speed : order->seconds;
}

void
orr_course_plan_line (OrrCourse *self, const OrrCourseOrder *order)
{
  double seconds = get_seconds (order, orr_vec_length (orr_vec_sub (order->goal, order->from)));

  g_array_set_size (self, 0);
  append_leg (self, 0, order->from, order->goal, seconds);
  append_rest (self, seconds, order->goal);
  overlay (self, order->arc, (double[N]){ 0, 4, -4 }, seconds);
}

static void
add_spell (Profile *self, double seconds, double gain)
{
  if (!(seconds > 0))
    return;
  self->spells[self->n_spells].seconds = seconds;
  self->spells[self->n_spells++].acceleration = gain / seconds;
  self->seconds += seconds;
}

/* The quickest way to rest at @distance, which is not negative, from a @rate of either sign. */
static Profile
plan_quickest (double distance, double rate, double speed, double acceleration)
{
  Profile profile = { 0 };
  double braking = rate * rate / (2 * acceleration), way = 1, peak, ramp;

  if (rate > 0 && braking > distance)
    {
      add_spell (&profile, rate / acceleration, -rate);
      distance = braking - distance;
      rate = braking = 0;
      way = -1;
    }
  peak = MIN (speed, sqrt (acceleration * (distance + braking)));
  ramp = fabs (peak - rate) / acceleration;
  add_spell (&profile, ramp, way * (peak - rate));
  if (peak == speed)
    add_spell (&profile, (distance - (rate + peak) / 2 * ramp) / peak - peak / (2 * acceleration), 0);
  add_spell (&profile, peak / acceleration, -way * peak);
  return profile;
}

/* With ramps of @ramp seconds each, whatever acceleration that takes. */
static Profile
plan_ramps (double distance, double rate, double seconds, double ramp)
{
  Profile profile = { 0 };
  double peak = (distance - rate * ramp / 2) / (seconds - ramp);

  add_spell (&profile, ramp, peak - rate);
  add_spell (&profile, seconds - 2 * ramp, 0);
  add_spell (&profile, ramp, -peak);
  return profile;
}

/* The time comes first: if the acceleration is too low for it, the least that will do is used. */
static Profile
plan_timed (double distance, double rate, double seconds, double acceleration)
{
  double slow = 0, fast = fabs (rate) + acceleration * seconds;

  if (isnan (acceleration))
    return plan_ramps (distance, rate, seconds, seconds / 3);
  if (plan_quickest (distance, rate, INFINITY, acceleration).seconds > seconds)
    return plan_ramps (distance, rate, seconds, seconds / 2);
  for (guint i = 0; i < 100; i++)
    {
      double speed = (slow + fast) / 2;

      if (plan_quickest (distance, rate, speed, acceleration).seconds > seconds)
        slow = speed;
      else
        fast = speed;
    }
  return plan_quickest (distance, rate, fast, acceleration);
}

static void
append_profile (OrrCourse *self, const Profile *profile, OrrVec from, OrrVec way, double rate)
{
  double start = 0, gone = 0;

  for (guint i = 0; i < profile->n_spells; i++)
    {
      double seconds = profile->spells[i].seconds, acceleration = profile->spells[i].acceleration;

      append (self, start, orr_vec_madd (from, way, gone), orr_vec_scale (way, rate),
              orr_vec_scale (way, acceleration));
      gone += (rate + acceleration * seconds / 2) * seconds;
      rate += acceleration * seconds;
      start += seconds;
    }
}

/* What it was doing across the new line is braked and made good meanwhile, so that its speed never jumps. */
void
orr_course_plan_trapezoid (OrrCourse *self, const OrrCourseOrder *order)
{
  OrrVec span = orr_vec_sub (order->goal, order->from);
  double distance = orr_vec_length (span);
  OrrVec way = orr_vec_normalize (distance > 0 ? span : order->rate);
  double rate = orr_vec_dot (order->rate, way);
  OrrVec across = orr_vec_madd (order->rate, way, -rate);
  gboolean is_timed = !isnan (order->seconds);
  double acceleration =
      isnan (order->acceleration) && !is_timed ? order->speed / RAMP_SECONDS : order->acceleration;
  Profile profile = is_timed ? plan_timed (distance, rate, order->seconds, acceleration)
                             : plan_quickest (distance, rate, order->speed, acceleration);
  double swerve = fmin (4 * orr_vec_length (across) / acceleration, order->seconds);
  double seconds = is_timed ? order->seconds : MAX (profile.seconds, swerve);

  g_array_set_size (self, 0);
  append_profile (self, &profile, order->from, way, rate);
  if (profile.seconds < seconds)
    append_rest (self, profile.seconds, order->goal);
  append_rest (self, seconds, order->goal);
  if (swerve > 1e-9)
    overlay (self, orr_vec_scale (across, swerve), (double[N]){ 0, 1, -2, 1 }, swerve);
  overlay (self, order->arc, (double[N]){ 0, 0, 16, -32, 16 }, seconds);
}

static double
measure (OrrVec a, OrrVec b)
{
  return orr_vec_length (orr_vec_sub (a, b));
}

/* Where @place lies on the path, counted in points; or NaN. A loop passes a place twice. */
static double
find_on_path (const OrrVec *points, guint n_points, OrrVec place, gboolean latest)
{
  double found = NAN;

  for (guint i = 0; i + 1 < n_points && (latest || isnan (found)); i++)
    {
      OrrVec leg = orr_vec_sub (points[i + 1], points[i]);
      double share = orr_vec_dot (orr_vec_sub (place, points[i]), leg) / MAX (orr_vec_dot (leg, leg), 1e-300);

      share = CLAMP (share, 0, 1);
      if (measure (place, orr_vec_madd (points[i], leg, share)) <= ON_PATH)
        found = i + share;
    }
  return found;
}

/* What is off the path joins and leaves it at its ends. */
static GArray *
list_stops (const OrrCourseOrder *order, const OrrVec *points, guint n_points)
{
  GArray *stops = orr_array_new (sizeof (OrrVec), NULL);
  OrrVec head = points[0], tail = points[n_points - 1];
  double first = find_on_path (points, n_points, order->from, FALSE),
         last = find_on_path (points, n_points, order->goal, TRUE);
  double from_lead = measure (order->from, head) - measure (order->from, tail);
  double goal_lead = measure (order->goal, tail) - measure (order->goal, head);
  gboolean backward = (isnan (first) ? from_lead : 0) + (isnan (last) ? goal_lead : 0) > 0;

  first = !isnan (first) ? first : backward ? n_points - 1 : 0;
  last = !isnan (last) ? last : backward ? 0 : n_points - 1;
  g_array_append_val (stops, order->from);
  for (guint i = 0; i < n_points; i++)
    {
      guint point = first <= last ? i : n_points - 1 - i;

      if (point >= MIN (first, last) && point <= MAX (first, last))
        g_array_append_val (stops, points[point]);
    }
  return g_array_append_val (stops, order->goal);
}

void
orr_course_plan_path (OrrCourse *self, const OrrCourseOrder *order, const OrrVec *points, guint n_points)
{
  g_autoptr (GArray) list = list_stops (order, points, n_points);
  const OrrVec *stops = &g_array_index (list, OrrVec, 0);
  double length = 0, start = 0, seconds;

  for (guint i = 1; i < list->len; i++)
    length += measure (stops[i - 1], stops[i]);
  seconds = get_seconds (order, length);
  g_array_set_size (self, 0);
  if (length == 0)
    append_rest (self, 0, order->from);
  for (guint i = 1; i < list->len && length > 0; i++)
    {
      double share = measure (stops[i - 1], stops[i]) / length * seconds;

      append_leg (self, MIN (start, seconds), stops[i - 1], stops[i], share);
      start += share;
    }
  append_rest (self, seconds, order->goal);
}

/* Appends a piece through six values of @func, and returns its error between them, as a share of its size. */
static double
fit_piece (OrrCourse *self, OrrCourseFunc func, gpointer data, double start, double seconds)
{
  static const double nodes[N] = { 0, 0.1, 0.35, 0.65, 0.9, 1 };
  OrrCoursePiece piece = { start };
  double xs[N], ys[3][N], worst = 0;

  for (guint i = 0; i < N; i++)
    {
      OrrVec value = func (start + (xs[i] = nodes[i] * seconds), data);

      ys[0][i] = value.x;
      ys[1][i] = value.y;
      ys[2][i] = value.z;
    }
  for (guint part = 0; part < 3; part++)
    orr_polynomial_fit (xs, ys[part], N, piece.terms[part]);
  g_array_append_val (self, piece);
  for (guint i = 1; i < N && !isnan (worst); i++)
    {
      double between = start + (xs[i - 1] + xs[i]) / 2;
      OrrVec value = func (between, data);
      double error = measure (value, orr_course_get (self, between)) / (1 + orr_vec_length (value));

      worst = MAX (worst, error);
    }
  return worst;
}

gboolean
orr_course_plan_like (OrrCourse *self, OrrCourseFunc func, gpointer data, double seconds)
{
  OrrVec goal = func (seconds, data);
  double start = 0, span = seconds / 16;

  g_array_set_size (self, 0);
  while (seconds - start > 1e-9)
    {
      double error = fit_piece (self, func, data, start, span = MIN (span, seconds - start));

      if (!isfinite (error) || self->len > MAX_FITTED_PIECES)
        return FALSE;
      if (error > 1e-6 && span > 1e-8 + 1e-13 * seconds)
        {
          g_array_set_size (self, self->len - 1);
          span /= 2;
        }
      else
        {
          start += span;
          span *= 1.5;
        }
    }
  append_rest (self, seconds, goal);
  return isfinite (orr_vec_length (goal));
}

static void
split_at_level (OrrCourse *self, double level)
{
  for (guint i = self->len - 1; i-- > 0;)
    {
      OrrCoursePiece piece = *orr_course_get_piece (self, i);
      double found[N], span = orr_course_get_piece (self, i + 1)->start - piece.start;

      for (guint k = orr_polynomial_find_crossings (piece.terms[0], N, level, span, found); k-- > 0;)
        if (found[k] < span)
          split (self, piece.start + found[k]);
    }
}

void
orr_course_clamp (OrrCourse *self, double low, double high)
{
  if (!isfinite (low))
    return;
  split_at_level (self, low);
  split_at_level (self, high);
  for (guint i = 0; i < self->len; i++)
    {
      OrrCoursePiece *piece = orr_course_get_piece (self, i);
      double middle = orr_polynomial_get (piece->terms[0], N,
                                          i + 1 < self->len ? (piece[1].start - piece->start) / 2 : 0);

      if (middle < low || middle > high)
        *piece = (OrrCoursePiece){ piece->start, { { CLAMP (middle, low, high) } } };
    }
}
