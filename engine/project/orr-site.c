#include "project/orr-site.h"

#include "base/orr-array.h"
#include "model/orr-geo-types.h"
#include "model/orr-placement.h"

/* Cells along each side of the map on which free ground is sought. */
#define MAP_SIDE 1024

/* How far the ground reaches past the last obstacle, in metres. */
#define OUTSKIRTS 40

static OrrBox
measure (const OrrNode *top)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    if (node->type == &orr_model_type)
      {
        OrrVec size = orr_placement_get_size (node);

        orr_box_add_box (&box, orr_placement_get_world (node),
                         (OrrBox){ { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } });
      }
  return box;
}

static gboolean
is_terrain (const OrrNode *node)
{
  const OrrNode *type = orr_node_find_named_child (node, &orr_attribute_type, "type");

  return type ? strstr (orr_node_get (type, "value")->text, "Relief") != NULL
              : node->type == &orr_model_type && orr_node_get (node, "shape")->integer == ORR_SHAPE_TERRAIN;
}

static void
find_obstacles (OrrSite *self, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    {
      const OrrNode *child = orr_node_get_child (parent, i);

      if (child->type == &orr_model_type && orr_node_get (child, "collides")->integer)
        {
          OrrBox box = measure (child);

          g_array_append_val (self->obstacles, box);
          self->bounds = orr_box_unite (self->bounds, box);
        }
      else if (is_terrain (child))
        self->has_terrain = TRUE;
      else
        find_obstacles (self, child);
    }
}

static OrrBox
get_obstacle (const OrrSite *self, guint index)
{
  return g_array_index (self->obstacles, OrrBox, index);
}

/* On the map. */
static double
measure_gap (OrrBox box, OrrVec point)
{
  return hypot (point.x - CLAMP (point.x, box.min.x, box.max.x),
                point.y - CLAMP (point.y, box.min.y, box.max.y));
}

static OrrBox
find_nearest (const OrrSite *self, OrrVec point)
{
  OrrBox nearest = get_obstacle (self, 0);

  for (guint i = 1; i < self->obstacles->len; i++)
    if (measure_gap (get_obstacle (self, i), point) < measure_gap (nearest, point))
      nearest = get_obstacle (self, i);
  return nearest;
}

/* The map reaches past the last obstacle, so its rim is always free. */
OrrVec
orr_site_find_clearing (const OrrSite *self, double room)
{
  OrrVec size = orr_box_get_size (self->bounds);
  OrrVec middle = orr_box_get_center (find_nearest (self, orr_box_get_center (self->bounds)));
  double cell = (fmax (size.x, size.y) + 2 * room) / (MAP_SIDE - 5);
  OrrVec corner = orr_vec_madd (self->bounds.min, (OrrVec){ 1, 1, 0 }, -room - 2 * cell), best = corner;
  g_autofree guint8 (*taken)[MAP_SIDE] = g_malloc0_n (MAP_SIDE, MAP_SIDE);

  for (guint i = 0; i < self->obstacles->len; i++)
    {
      OrrVec low = orr_vec_sub (get_obstacle (self, i).min, corner),
             high = orr_vec_sub (get_obstacle (self, i).max, corner);

      for (guint y = (guint) ((low.y - room) / cell); y <= (high.y + room) / cell; y++)
        for (guint x = (guint) ((low.x - room) / cell); x <= (high.x + room) / cell; x++)
          taken[y][x] |= measure_gap ((OrrBox){ low, high }, (OrrVec){ x * cell, y * cell }) < room;
    }
  for (guint y = 0; y < MAP_SIDE; y++)
    for (guint x = 0; x < MAP_SIDE; x++)
      {
        OrrVec point = orr_vec_add (corner, (OrrVec){ x * cell, y * cell, 0 });

        if (!taken[y][x] &&
            orr_vec_length (orr_vec_sub (point, middle)) < orr_vec_length (orr_vec_sub (best, middle)))
          best = point;
      }
  return best;
}

double
orr_site_find_skyline (const OrrSite *self, OrrVec point, double reach)
{
  double height = point.z;

  for (guint i = 0; i < self->obstacles->len; i++)
    if (measure_gap (get_obstacle (self, i), point) < reach)
      height = fmax (height, get_obstacle (self, i).max.z);
  return height;
}

/* Shepard's interpolation between the feet of the obstacles. */
static double
guess_height (const OrrSite *self, OrrVec point)
{
  double sum = 0, weights = 0;

  for (guint i = 0; i < self->obstacles->len; i++)
    {
      double gap = measure_gap (get_obstacle (self, i), point) + self->step / 2;
      double weight = 1 / (gap * gap * gap * gap);

      sum += weight * get_obstacle (self, i).min.z;
      weights += weight;
    }
  return round (sum / weights * 10) / 10;
}

static OrrVec
get_post (const OrrSite *self, guint x, guint y)
{
  return (OrrVec){ self->corner.x + x * self->step, self->corner.y + y * self->step, self->heights[y][x] };
}

static void
survey (OrrSite *self)
{
  OrrVec size = orr_box_get_size (self->bounds), middle = orr_box_get_center (self->bounds);
  double half;

  self->step = ceil ((fmax (size.x, size.y) + 2 * OUTSKIRTS) / (ORR_SITE_POSTS - 1));
  half = self->step * (ORR_SITE_POSTS - 1) / 2;
  self->corner = (OrrVec){ round (middle.x - half), round (middle.y - half), 0 };
  for (guint y = 0; y < ORR_SITE_POSTS; y++)
    for (guint x = 0; x < ORR_SITE_POSTS; x++)
      {
        self->heights[y][x] = guess_height (self, get_post (self, x, y));
        self->is_hilly |= fabs (self->heights[y][x] - self->heights[0][0]) > 0.2;
      }
}

OrrSite *
orr_site_new (const OrrDocument *document)
{
  OrrSite *self = g_new0 (OrrSite, 1);

  self->obstacles = orr_array_new (sizeof (OrrBox), NULL);
  self->bounds = ORR_BOX_EMPTY;
  find_obstacles (self, orr_document_get_root (document));
  if (self->obstacles->len > 0)
    survey (self);
  return self;
}

void
orr_site_free (OrrSite *self)
{
  g_array_unref (self->obstacles);
  g_free (self);
}

double
orr_site_get_height (const OrrSite *self, OrrVec point)
{
  double u = CLAMP ((point.x - self->corner.x) / fmax (self->step, 1), 0, ORR_SITE_LAST);
  double v = CLAMP ((point.y - self->corner.y) / fmax (self->step, 1), 0, ORR_SITE_LAST);
  guint x = (guint) u, y = (guint) v;

  return orr_vec_mix (orr_vec_mix (get_post (self, x, y), get_post (self, x + 1, y), u - x),
                      orr_vec_mix (get_post (self, x, y + 1), get_post (self, x + 1, y + 1), u - x), v - y)
      .z;
}

OrrPolygons *
orr_site_make_ground (const OrrSite *self)
{
  OrrPolygons *ground = orr_polygons_new ();

  for (guint y = 0; y + 1 < ORR_SITE_POSTS; y++)
    for (guint x = 0; x + 1 < ORR_SITE_POSTS; x++)
      {
        OrrVec corners[] = { get_post (self, x, y), get_post (self, x + 1, y), get_post (self, x + 1, y + 1),
                             get_post (self, x, y + 1) };

        g_array_append_vals (ground->points, corners, G_N_ELEMENTS (corners));
        orr_polygons_end_ring (ground);
        orr_polygons_end_polygon (ground);
      }
  return ground;
}
