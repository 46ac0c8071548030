#include "base/orr-array.h"
#include "base/orr-number.h"
#include "collide/orr-proximity.h"
#include "formats/mesh/orr-mesh-file.h"
#include "formats/mesh/orr-pose-file.h"
#include "orr-cli.h"
#include "orr-report.h"

#include <glib/gi18n.h>
#include <time.h>

/* Reading the clock takes as long as a quick query, so poses are timed in rounds of about this many seconds.
 */
#define ROUND 0.01

typedef struct
{
  const OrrArguments *arguments;
  OrrBody a, b;
  guint n_colliding;
  guint64 n_pairs;
  OrrDopCounters counters;
  GArray *distances; /* double */
} Trial;

static double
get_cpu_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

/* Adds the time of building to *@seconds. */
static OrrDopTree *
load_tree (const char *path, OrrJob *job, double *seconds, GError **error)
{
  g_auto (OrrIntake) intake = { .job = job };
  g_autoptr (GArray) corners = orr_mesh_file_read_corners (path, &intake, error);
  double start = get_cpu_time ();
  OrrDopTree *tree =
      corners ? orr_dop_tree_new ((float *) corners->data, corners->len / 9, job, error) : NULL;

  *seconds += get_cpu_time () - start;
  return tree;
}

static void
find_contacts (Trial *self)
{
  guint64 n_pairs = self->arguments->collide.all
                        ? orr_bodies_list_pairs (&self->a, &self->b, NULL, NULL, &self->counters)
                        : (guint64) orr_bodies_intersect (&self->a, &self->b, NULL, &self->counters);

  self->n_colliding += n_pairs > 0;
  self->n_pairs += n_pairs;
}

static void
find_distance (Trial *self)
{
  OrrSolid a = orr_solid_make_from_body (self->a), b = orr_solid_make_from_body (self->b);
  OrrProximity found;

  if (!orr_solid_measure (&a, &b, INFINITY, &found))
    found.distance = INFINITY;
  g_array_append_val (self->distances, found.distance);
}

/* Returns the mean seconds for a pose, or a negative number if it is cancelled. */
static double
try_poses (Trial *self, const GArray *poses, void (*query) (Trial *), GError **error)
{
  double seconds = 0;

  for (guint next = 0, count = 1; next < poses->len;)
    {
      double start = get_cpu_time (), spent;

      for (guint end = MIN (next + count, poses->len); next < end; next++)
        {
          if (!orr_job_check (self->arguments->job, error))
            return -1;
          self->b.pose = g_array_index (poses, OrrPose, next);
          query (self);
        }
      spent = get_cpu_time () - start;
      seconds += spent;
      count = spent < ROUND ? MIN (2 * count, poses->len) : (count + 1) / 2;
      orr_job_set_progress (self->arguments->job, (double) next / poses->len);
    }
  return seconds / poses->len;
}

static void
add_rounded (OrrReport *report, const char *key, double number)
{
  orr_report_add_raw (report, key, orr_number_format_rounded (number, 5).text);
}

static void
add_contacts (OrrReport *report, const Trial *trial, guint n_poses, double seconds)
{
  orr_report_add_number (report, "poses", n_poses);
  orr_report_add_number (report, "colliding", trial->n_colliding);
  if (trial->arguments->collide.all)
    orr_report_add_number (report, "pairs", (double) trial->n_pairs);
  add_rounded (report, "query_us_mean", 1e6 * seconds);
  orr_report_add_number (report, "aligned_nodes", (double) trial->counters.aligned_nodes);
  orr_report_add_number (report, "tumbled_nodes", (double) trial->counters.tumbled_nodes);
  orr_report_add_number (report, "polygon_checks", (double) trial->counters.polygon_checks);
  add_rounded (report, "hardware_us_mean",
               1e6 * orr_dop_counters_get_hardware_time (&trial->counters) / n_poses);
}

/* JSON has no infinity. */
static OrrDigits
format_distance (double distance)
{
  return isfinite (distance) ? orr_number_format (distance) : (OrrDigits){ "null" };
}

static void
add_distances (OrrReport *report, const GArray *distances, double seconds)
{
  g_autoptr (GString) list = g_string_new (NULL);
  double least = INFINITY, sum = 0;

  for (guint i = 0; i < distances->len; i++)
    {
      double distance = g_array_index (distances, double, i);

      least = MIN (least, distance);
      sum += distance;
      g_string_append_printf (list, "%c%s", i ? ',' : '[', format_distance (distance).text);
    }
  orr_report_add_raw (report, "distance_min", format_distance (least).text);
  orr_report_add_raw (report, "distance_mean", format_distance (sum / distances->len).text);
  add_rounded (report, "distance_us_mean", 1e6 * seconds);
  if (report->json)
    orr_report_add_raw (report, "distances", g_string_append_c (list, ']')->str);
}

static gboolean
read_ray (const char *text, OrrRay *ray, GError **error)
{
  g_auto (GStrv) words = g_regex_split_simple ("\\s*[,;\\s]\\s*", text, 0, 0);
  gboolean is_sound = g_strv_length (words) == 6;
  double parts[6] = { 0 };

  for (guint i = 0; i < 6 && is_sound; i++)
    is_sound = orr_number_parse (orr_span (words[i]), &parts[i]);
  *ray = (OrrRay){ { parts[0], parts[1], parts[2] },
                   orr_vec_normalize ((OrrVec){ parts[3], parts[4], parts[5] }) };
  return (is_sound && orr_vec_length (ray->direction) > 0.5) ||
         orr_fail_usage (
             error,
             _("--ray takes a point and a direction that is not zero, such as 0,0,5,0,0,-1, and not “%s”"),
                text);
}

/* Adding zero takes the sign from a negative one. */
static void
add_vector (OrrReport *report, const char *key, OrrVec vector)
{
  g_autofree char *text = g_strdup_printf ("[%s,%s,%s]", orr_number_format_rounded (vector.x + 0.0, 9).text,
                                           orr_number_format_rounded (vector.y + 0.0, 9).text,
                                           orr_number_format_rounded (vector.z + 0.0, 9).text);

  orr_report_add_raw (report, key, text);
}

static int
cast_ray (const OrrArguments *arguments, GError **error)
{
  OrrReport report = { .json = arguments->json };
  g_autoptr (OrrDopTree) tree = NULL;
  double building = 0, distance;
  OrrSolid solid;
  OrrVec normal;
  OrrRay ray;

  if (!read_ray (arguments->collide.ray, &ray, error))
    return ORR_EXIT_USAGE;
  if (!(tree = load_tree (arguments->collide.meshes[0], arguments->job, &building, error)))
    return ORR_EXIT_FAILURE;
  solid = orr_solid_make_from_body ((OrrBody){ tree, ORR_POSE_IDENTITY, { 1, 1, 1 } });
  distance = orr_solid_cast (&solid, ray, INFINITY, &normal);
  report.text = g_string_new (NULL);
  orr_report_add_raw (&report, "hit", isfinite (distance) ? "true" : "false");
  if (isfinite (distance))
    {
      orr_report_add_number (&report, "distance", distance);
      add_vector (&report, "point", orr_vec_madd (ray.origin, ray.direction, distance));
      add_vector (&report, "normal", normal);
    }
  return orr_report_print (&report);
}

static int
collide (const OrrArguments *arguments, GError **error)
{
  const OrrCollideArguments *asked = &arguments->collide;
  double building = 0, touching, measuring = 0;
  g_autoptr (GArray) poses = orr_pose_file_read (asked->poses, error);
  g_autoptr (GArray) distances = orr_array_new (sizeof (double), NULL);
  g_autoptr (OrrDopTree) a = poses ? load_tree (asked->meshes[0], arguments->job, &building, error) : NULL;
  g_autoptr (OrrDopTree) b = a ? load_tree (asked->meshes[1], arguments->job, &building, error) : NULL;
  Trial trial = { arguments,
                  { a, ORR_POSE_IDENTITY, { 1, 1, 1 } },
                  { b, ORR_POSE_IDENTITY, { 1, 1, 1 } },
                  .distances = distances };
  OrrReport report = { .json = arguments->json, .key_width = 16 };

  if (!b || (touching = try_poses (&trial, poses, find_contacts, error)) < 0 ||
      (asked->distance && (measuring = try_poses (&trial, poses, find_distance, error)) < 0))
    return ORR_EXIT_FAILURE;
  report.text = g_string_new (NULL);
  orr_report_add_number (&report, "triangles_a", orr_dop_tree_get_n_triangles (a));
  orr_report_add_number (&report, "triangles_b", orr_dop_tree_get_n_triangles (b));
  add_rounded (&report, "build_ms", 1e3 * building / 2);
  add_contacts (&report, &trial, poses->len, touching);
  if (asked->distance)
    add_distances (&report, distances, measuring);
  return orr_report_print (&report);
}

int
orr_run_collide (const OrrArguments *arguments, GError **error)
{
  return arguments->collide.ray ? cast_ray (arguments, error) : collide (arguments, error);
}
