#include "render/orr-survey.h"

#include "base/orr-array.h"
#include "render/orr-liner.h"

#define LEAST_SIZE 9  /* pixels across a bound that is drawn */
#define FULL_SIZE 0.6 /* of the screen's diagonal */
#define RUNS_ON 40    /* a frustum is drawn this many times as far as its target */
#define ALIKE 0.02    /* of their size: bounds that differ by less are drawn as one */

typedef struct
{
  const OrrTested *bound;
  double size; /* as a share of the screen's diagonal */
} Candidate;

OrrLineStyle
orr_survey_get_verdict_style (const OrrTheme *theme, OrrOverlap verdict)
{
  if (verdict == ORR_CONTAINED)
    return (OrrLineStyle){ theme->axes[1], 1.5f, 1, 0 };
  if (verdict == ORR_OVERLAPPING)
    return (OrrLineStyle){ orr_color_mix (theme->active, theme->message, 0.3), 1.5f, 8, 5 };
  return (OrrLineStyle){ theme->rig, 1.8f, 2, 3.5f };
}

OrrLineStyle
orr_survey_get_frustum_style (const OrrTheme *theme)
{
  return (OrrLineStyle){ theme->ink, 2, 1, 0 };
}

/* A sphere is drawn by its outline alone, or from within by its equator. */
static void
add_sphere (OrrLiner *pen, const Candidate *candidate)
{
  const OrrView *view = pen->view;
  OrrVec middle = orr_box_get_center (candidate->bound->box);
  double radius = orr_box_get_size (candidate->bound->box).x / 2;
  double nearness = view->orthographic ? 0 : radius / orr_vec_length (orr_vec_sub (middle, view->eye));
  OrrVec across = { 1, 0, 0 }, along = { 0, 1, 0 }, last = { 0 };
  guint n_sides = (guint) CLAMP (160 * sqrt (candidate->size), 16, 160);

  if (nearness < 1)
    {
      OrrVec sight = orr_view_get_sight (view, middle);

      across = orr_vec_normalize (
          orr_vec_cross (sight, fabs (orr_vec_dot (sight, view->up)) < 0.9 ? view->up : view->right));
      along = orr_vec_cross (sight, across);
      middle = orr_vec_madd (middle, sight, -radius * nearness);
      radius *= sqrt (1 - nearness * nearness);
    }
  for (guint i = 0; i <= n_sides; i++)
    {
      double angle = 2 * G_PI * i / n_sides;
      OrrVec point =
          orr_vec_madd (orr_vec_madd (middle, across, radius * cos (angle)), along, radius * sin (angle));

      if (i > 0)
        orr_liner_add (pen, last, point);
      last = point;
    }
}

/* Whether either face of the edge along @axis from @corner is turned to the eye. */
static gboolean
is_in_front (const OrrView *view, OrrBox box, guint corner, guint axis)
{
  OrrVec sight = orr_view_get_sight (view, orr_box_get_corner (box, corner));
  const double parts[] = { sight.x, sight.y, sight.z };

  for (guint other = 0; other < 3; other++)
    if (other != axis && (corner >> other & 1 ? parts[other] < 0 : parts[other] > 0))
      return TRUE;
  return FALSE;
}

/* The edges at its back are left out, as a solid's would be, unless it is seen from within. */
static void
add_box (OrrLiner *pen, OrrBox box)
{
  OrrVec eye = pen->view->eye;
  gboolean is_around = !pen->view->orthographic && eye.x >= box.min.x && eye.x <= box.max.x &&
                       eye.y >= box.min.y && eye.y <= box.max.y && eye.z >= box.min.z && eye.z <= box.max.z;

  for (guint corner = 0; corner < 8; corner++)
    for (guint axis = 0; axis < 3; axis++)
      if (!(corner >> axis & 1) && (is_around || is_in_front (pen->view, box, corner, axis)))
        {
          pen->travelled = 0;
          orr_liner_add (pen, orr_box_get_corner (box, corner),
                         orr_box_get_corner (box, corner | 1u << axis));
        }
}

static void
add_bound (GArray *lines, const Candidate *candidate, const OrrView *view, const OrrTheme *theme)
{
  const OrrTested *bound = candidate->bound;
  OrrLiner pen = { lines, view, orr_survey_get_verdict_style (theme, bound->verdict), 0 };

  /* What is larger than the screen only crosses it. */
  pen.style.color = orr_color_with_alpha (pen.style.color, CLAMP (1.3 - candidate->size / 2, 0.4, 0.95));
  if (bound->role == ORR_BOUND_OWN || bound->role == ORR_BOUND_CHILDREN)
    pen.style.width *= 0.7f;
  if (bound->is_sphere)
    add_sphere (&pen, candidate);
  else
    add_box (&pen, bound->box);
}

/* Pixels across the sphere around @bound, or 0 if that is off the screen. */
static double
measure (const OrrTested *bound, const OrrView *view)
{
  OrrVec size = orr_box_get_size (bound->box);
  double radius = (bound->is_sphere ? size.x : orr_vec_length (size)) / 2;
  OrrVec middle = orr_liner_project (view, orr_box_get_center (bound->box));
  double lean = view->orthographic ? 0 : 0.5;

  if (orr_box_is_empty (bound->box) || !isfinite (radius) ||
      MIN (middle.x, view->width * middle.z - middle.x) < -radius * hypot (view->focal, lean * view->width) ||
      MIN (middle.y, view->height * middle.z - middle.y) < -radius * hypot (view->focal, lean * view->height))
    return 0;
  return 2 * radius * view->focal / MAX (middle.z, view->orthographic ? 0 : radius / 4);
}

/* The larger, the more it tells, until it no longer fits the screen. */
static double
rank (const Candidate *candidate)
{
  double fill = candidate->size / FULL_SIZE;

  return fill <= 1 ? fill : 1 / (fill * fill * fill * fill);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  double first = rank (a), second = rank (b);

  return (first < second) - (first > second);
}

/* A model's whole bound is often that of its children, or its own. */
static gboolean
repeats (const Candidate *candidates, guint index)
{
  const OrrTested *bound = candidates[index].bound;
  double limit = ALIKE * orr_vec_length (orr_box_get_size (bound->box));

  for (guint i = index; i-- > 0 && index - i <= 4;)
    if (candidates[i].bound->verdict == bound->verdict &&
        orr_vec_length (orr_vec_sub (candidates[i].bound->box.min, bound->box.min)) < limit &&
        orr_vec_length (orr_vec_sub (candidates[i].bound->box.max, bound->box.max)) < limit)
      return TRUE;
  return FALSE;
}

OrrSurveyCounts
orr_survey_add_bounds (GArray *lines, const GArray *tested, OrrShown shown, const OrrView *view,
                       const OrrTheme *theme)
{
  g_autoptr (GArray) candidates = orr_array_new (sizeof (Candidate), NULL);
  OrrSurveyCounts counts = { 0 };
  guint n_drawn[ORR_CONTAINED + 1] = { 0 };

  for (guint i = 0; i < tested->len; i++)
    {
      const OrrTested *bound = &g_array_index (tested, OrrTested, i);
      double size;

      if (!(shown & (bound->role == ORR_BOUND_REGION ? ORR_SHOW_REGIONS : ORR_SHOW_BOUNDS)))
        continue;
      counts.n_tested[bound->verdict]++;
      if ((size = measure (bound, view)) >= LEAST_SIZE)
        g_array_append_vals (candidates, &(Candidate){ bound, size / hypot (view->width, view->height) }, 1);
    }
  g_array_sort (candidates, compare_ranks);

  /* Each verdict has its share, since the largest are nearly all overlapping. */
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      guint n_lines = lines->len;

      if (n_drawn[candidate->bound->verdict] == ORR_MAX_SURVEYED / G_N_ELEMENTS (n_drawn) ||
          repeats ((const Candidate *) candidates->data, i))
        continue;
      add_bound (lines, candidate, view, theme);
      n_drawn[candidate->bound->verdict] += lines->len > n_lines;
      counts.n_drawn += lines->len > n_lines;
    }
  return counts;
}

/* The point at @depth on the ray through a corner of @view. They go round. */
static OrrVec
find_corner (const OrrView *view, guint corner, double depth)
{
  double metres = (view->orthographic ? view->distance : depth) / view->focal / 2;
  OrrVec point = orr_vec_madd (view->eye, view->forward, depth);

  point = orr_vec_madd (point, view->right, view->width * metres * ((corner + 1) & 2 ? 1 : -1));
  return orr_vec_madd (point, view->up, view->height * metres * (corner & 2 ? 1 : -1));
}

static void
add_above_floor (OrrLiner *pen, OrrVec from, OrrVec to)
{
  double span[2] = { 0, 1 };

  orr_liner_cut (span, from.z, to.z);
  if (span[0] < span[1])
    orr_liner_add (pen, orr_vec_mix (from, to, span[0]), orr_vec_mix (from, to, span[1]));
}

static void
add_floor_trace (OrrLiner *pen, const OrrVec side[4])
{
  OrrVec crossings[4];
  guint count = 0;

  for (guint i = 0; i < 4; i++)
    {
      OrrVec from = side[i], to = side[(i + 1) % 4];

      if ((from.z < 0) != (to.z < 0))
        crossings[count++] = orr_vec_mix (from, to, from.z / (from.z - to.z));
    }
  if (count == 2)
    orr_liner_add (pen, crossings[0], crossings[1]);
}

void
orr_survey_add_frustum (GArray *lines, const OrrView *other, const OrrView *view, const OrrTheme *theme)
{
  OrrLiner bold = { lines, view, orr_survey_get_frustum_style (theme), 0 };
  OrrLiner fine = bold;
  double window = other->distance / 5;
  double far = other->distance * RUNS_ON;

  fine.style.width = 1.1f;
  fine.style.color = orr_color_with_alpha (fine.style.color, 0.65);
  for (guint i = 0; i < 4; i++)
    {
      const OrrVec side[] = { find_corner (other, i, 0), find_corner (other, i, far),
                              find_corner (other, i + 1, far), find_corner (other, i + 1, 0) };

      orr_liner_add (&bold, side[0], find_corner (other, i, window));
      orr_liner_add (&bold, find_corner (other, i, window), find_corner (other, i + 1, window));
      if (other->eye.z > 0)
        add_above_floor (&fine, side[0], side[1]);
      else
        orr_liner_add (&fine, side[0], side[1]);
      add_floor_trace (&bold, side);
    }
}
