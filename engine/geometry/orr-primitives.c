#include "geometry/orr-mesh.h"

/* How finely a curve is cut up. */
typedef struct
{
  guint n_sides; /* around Z */
  int step;      /* degrees along an arc, which divide a right angle */
} Fineness;

#define FINEST_STEP 15

static const Fineness finenesses[] = { { 32, FINEST_STEP }, { 20, 18 }, { 12, 30 }, { 8, 45 }, { 4, 90 } };

/* A point of the outline that is turned about Z, with its normal. */
typedef struct
{
  double radius, z;
  double outward, upward;
} Outline;

static void
add_face (OrrMesh *self, OrrVec normal, double offset)
{
  OrrQuat turn = orr_quat_aim (normal);

  for (guint i = 0; i < 4; i++)
    orr_mesh_add_vertex (
        self, orr_quat_apply (turn, (OrrVec){ i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, offset }), normal);
  orr_mesh_join_grid (self, 2, 2);
}

/* @outline runs from the bottom up. */
static void
add_turned (OrrMesh *self, const Outline *outline, guint n_points, guint n_sides)
{
  for (guint i = 0; i < n_points; i++)
    for (guint side = 0; side <= n_sides; side++)
      {
        double x = cos (2 * G_PI * side / n_sides);
        double y = sin (2 * G_PI * side / n_sides);

        orr_mesh_add_vertex (self, (OrrVec){ x * outline[i].radius, y * outline[i].radius, outline[i].z },
                             orr_vec_normalize ((OrrVec){ x * outline[i].outward, y * outline[i].outward,
                                                          outline[i].upward }));
      }
  orr_mesh_join_grid (self, n_points, n_sides + 1);
}

/* An eighth of a sphere's normals at each corner. */
static void
add_rounded_box (OrrMesh *self, guint n_steps)
{

  for (guint row = 0; row < 2 * (n_steps + 1) + 2; row++)
    for (guint column = 0; column <= 4 * (n_steps + 1); column++)
      {
        guint ring = CLAMP (row, 1, 2 * (n_steps + 1)) - 1;
        guint upper = ring / (n_steps + 1);
        guint quadrant = column / (n_steps + 1) % 4;
        double latitude = G_PI / 2 * ((double) (ring - upper) / n_steps - 1);
        double longitude = G_PI / 2 * (quadrant + (double) (column % (n_steps + 1)) / n_steps);
        double reach = ring + 1 == row ? 0.5 : 0; /* the first and last rows close the lids */

        orr_mesh_add_vertex (
            self,
            (OrrVec){ quadrant == 0 || quadrant == 3 ? reach : -reach, quadrant < 2 ? reach : -reach,
                      upper ? 0.5 : -0.5 },
            (OrrVec){ cos (latitude) * cos (longitude), cos (latitude) * sin (longitude), sin (latitude) });
      }
  orr_mesh_join_grid (self, 2 * (n_steps + 1) + 2, 4 * (n_steps + 1) + 1);
}

/* Straight bands between @corners, which are radii and heights. The solid is on the left of their path. */
static void
add_bands (OrrMesh *self, Fineness fineness, const double corners[][2], guint n_corners)
{
  for (guint i = 0; i + 1 < n_corners; i++)
    {
      double outward = corners[i + 1][1] - corners[i][1];
      double upward = corners[i][0] - corners[i + 1][0];

      add_turned (self,
                  (Outline[]){ { corners[i][0], corners[i][1], outward, upward },
                               { corners[i + 1][0], corners[i + 1][1], outward, upward } },
                  2, fineness.n_sides);
    }
}

/* An arc of an ellipse about @middle, between two angles in degrees from the horizontal. */
static void
add_arc (OrrMesh *self, Fineness fineness, Outline middle, double width, double height, int from, int to)
{
  Outline outline[360 / FINEST_STEP + 1];
  guint count = 0;

  for (int angle = from; angle <= to; angle += fineness.step)
    {
      double across = cos (angle * ORR_DEGREE);
      double up = sin (angle * ORR_DEGREE);

      outline[count++] =
          (Outline){ middle.radius + width * across, middle.z + height * up, height * across, width * up };
    }
  add_turned (self, outline, count, fineness.n_sides);
}

static void
add_capsule (OrrMesh *self, Fineness fineness, double end)
{
  add_arc (self, fineness, (Outline){ 0, end - 0.5 }, 0.5, end, -90, 0);
  add_turned (self, (Outline[]){ { 0.5, end - 0.5, 1, 0 }, { 0.5, 0.5 - end, 1, 0 } }, 2, fineness.n_sides);
  add_arc (self, fineness, (Outline){ 0, 0.5 - end }, 0.5, end, 0, 90);
}

/* Every corner can be seen from the first. */
static void
add_polygon (OrrMesh *self, const OrrVec *corners, guint n_corners)
{
  guint32 first = self->vertices->len;
  OrrVec normal = orr_vec_normalize (
      orr_vec_cross (orr_vec_sub (corners[1], corners[0]), orr_vec_sub (corners[2], corners[0])));

  for (guint i = 0; i < n_corners; i++)
    orr_mesh_add_vertex (self, corners[i], normal);
  for (guint32 i = 1; i + 1 < n_corners; i++)
    g_array_append_vals (self->indices, (guint32[]){ first, first + i, first + i + 1 }, 3);
}

/* Sweeps a polygon, which is anticlockwise as seen from the end of @sweep. */
static void
add_prism (OrrMesh *self, const OrrVec *base, guint n_corners, OrrVec sweep)
{
  g_autofree OrrVec *top = g_new (OrrVec, n_corners);
  g_autofree OrrVec *bottom = g_new (OrrVec, n_corners);

  for (guint i = 0; i < n_corners; i++)
    {
      OrrVec next = base[(i + 1) % n_corners];

      top[i] = orr_vec_add (base[i], sweep);
      bottom[i] = base[(n_corners - i) % n_corners];
      add_polygon (self, (OrrVec[]){ base[i], next, orr_vec_add (next, sweep), top[i] }, 4);
    }
  add_polygon (self, top, n_corners);
  add_polygon (self, bottom, n_corners);
}

static const OrrVec cube_floor[] = {
  { -0.5, -0.5, -0.5 }, { 0.5, -0.5, -0.5 }, { 0.5, 0.5, -0.5 }, { -0.5, 0.5, -0.5 }
};

static void
add_pyramid (OrrMesh *self)
{
  add_face (self, (OrrVec){ 0, 0, -1 }, 0.5);
  for (guint i = 0; i < 4; i++)
    add_polygon (self, (OrrVec[]){ cube_floor[i], cube_floor[(i + 1) % 4], { 0, 0, 0.5 } }, 3);
}

static void
add_block (OrrMesh *self, OrrVec middle, OrrVec size)
{
  OrrVec base[4];

  for (guint i = 0; i < 4; i++)
    base[i] =
        orr_vec_add (middle, (OrrVec){ cube_floor[i].x * size.x, cube_floor[i].y * size.y, -size.z / 2 });
  add_prism (self, base, 4, (OrrVec){ 0, 0, size.z });
}

static void
add_cage (OrrMesh *self)
{
  const double bar = 0.05;

  for (guint i = 0; i < 4; i++)
    {
      double a = cube_floor[i].x * (1 - bar);
      double b = cube_floor[i].y * (1 - bar);

      add_block (self, (OrrVec){ 0, a, b }, (OrrVec){ 1 - 2 * bar, bar, bar });
      add_block (self, (OrrVec){ a, 0, b }, (OrrVec){ bar, 1 - 2 * bar, bar });
      add_block (self, (OrrVec){ a, b, 0 }, (OrrVec){ bar, bar, 1 });
    }
}

/* Returns what kind of mesh it has become. */
static OrrMeshFlags
add_primitive (OrrMesh *self, OrrPrimitive primitive, Fineness fineness)
{
  static const double cylinder[][2] = { { 0, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { 0, 0.5 } };
  static const double cone[][2] = { { 0, -0.5 }, { 0.5, -0.5 }, { 0, 0.5 } };
  static const double tube[][2] = { { 0.4, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { 0.4, 0.5 }, { 0.4, -0.5 } };
  static const OrrVec wedge[] = { { -0.5, 0.5, -0.5 }, { 0.5, 0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  static const OrrVec arrow[] = { { 0.5, 0, -0.5 },    { 0.1, 0.5, -0.5 },   { 0.1, 0.2, -0.5 },
                                  { -0.5, 0.2, -0.5 }, { -0.5, -0.2, -0.5 }, { 0.1, -0.2, -0.5 },
                                  { 0.1, -0.5, -0.5 } };

  switch (primitive)
    {
    case ORR_MESH_BOX:
      add_rounded_box (self, 3);
      break;
    case ORR_MESH_BLOCK:
      add_block (self, (OrrVec){ 0 }, (OrrVec){ 1, 1, 1 });
      break;
    case ORR_MESH_SPHERE:
      add_arc (self, fineness, (Outline){ 0 }, 0.5, 0.5, -90, 90);
      break;
    case ORR_MESH_CYLINDER:
      add_bands (self, fineness, cylinder, G_N_ELEMENTS (cylinder));
      break;
    case ORR_MESH_CONE:
      add_bands (self, fineness, cone, G_N_ELEMENTS (cone));
      break;
    case ORR_MESH_PLANE:
      add_polygon (self, cube_floor, 4);
      return ORR_MESH_IS_CONVEX | ORR_MESH_IS_FLAT;
    case ORR_MESH_CAPSULE:
      add_capsule (self, fineness, 0.25);
      break;
    case ORR_MESH_TORUS:
      add_arc (self, fineness, (Outline){ 0.375, 0 }, 0.125, 0.5, 0, 360);
      return ORR_MESH_IS_CLOSED;
    case ORR_MESH_TUBE:
      add_bands (self, fineness, tube, G_N_ELEMENTS (tube));
      return ORR_MESH_IS_CLOSED;
    case ORR_MESH_DOME:
      add_bands (self, fineness, cylinder, 2);
      add_arc (self, fineness, (Outline){ 0, -0.5 }, 0.5, 1, 0, 90);
      break;
    case ORR_MESH_WEDGE:
      add_prism (self, wedge, G_N_ELEMENTS (wedge), (OrrVec){ 0, -1, 0 });
      break;
    case ORR_MESH_PYRAMID:
      add_pyramid (self);
      break;
    case ORR_MESH_ARROW:
      add_prism (self, arrow, G_N_ELEMENTS (arrow), (OrrVec){ 0, 0, 1 });
      return ORR_MESH_IS_CLOSED;
    case ORR_MESH_PLACEHOLDER:
      add_cage (self);
      return ORR_MESH_IS_CLOSED;
    case ORR_MESH_ROD:
      add_turned (self, (Outline[]){ { 0.5, -0.5, 1, 0 }, { 0.5, 0.5, 1, 0 } }, 2, 6);
      return ORR_MESH_IS_CLOSED | ORR_MESH_IS_CONVEX | ORR_MESH_IS_UNLIT; /* lit, it would look twisted */
    case ORR_MESH_RING:
      add_turned (self, (Outline[]){ { 0.5, 0, 0, 1 }, { 0.44, 0, 0, 1 } }, 2, 48);
      break;
    default:
      add_face (self, (OrrVec){ 0, 0, 1 }, primitive == ORR_MESH_TILE ? 0.5 : 0);
    }
  return ORR_MESH_IS_CLOSED | ORR_MESH_IS_CONVEX;
}

static OrrMesh *
make_primitive (OrrPrimitive primitive, Fineness fineness)
{
  OrrMesh *self = orr_mesh_new ();

  self->flags = add_primitive (self, primitive, fineness);
  orr_mesh_end_part (self, NULL);
  return self;
}

OrrMesh *
orr_mesh_new_primitive (OrrPrimitive primitive)
{
  return make_primitive (primitive, finenesses[0]);
}

static gboolean
are_alike (const OrrVertex *a, const OrrVertex *b)
{
  for (guint i = 0; i < 3; i++)
    if (fabsf (a->position[i] - b->position[i]) > 1e-6f || fabsf (a->normal[i] - b->normal[i]) > 1e-6f)
      return FALSE;
  return TRUE;
}

static guint32
find_vertex (OrrMesh *self, const OrrVertex *vertex)
{
  for (guint32 i = self->vertices->len; i-- > 0;)
    if (are_alike (&g_array_index (self->vertices, OrrVertex, i), vertex))
      return i;
  return g_array_append_vals (self->vertices, vertex, 1)->len - 1;
}

/* Takes @loose. Grids repeat their vertices at seams and poles, which a crowd should not pay for. */
static OrrMesh *
tighten (OrrMesh *loose, double error)
{
  OrrMesh *self = orr_mesh_new ();

  for (guint first = 0; first < loose->indices->len; first += 3)
    {
      guint32 corners[3];

      for (guint i = 0; i < 3; i++)
        corners[i] = find_vertex (self, orr_mesh_get_corner (loose, first + i));
      if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
        g_array_append_vals (self->indices, corners, 3);
    }
  self->flags = loose->flags;
  self->error = (float) error;
  orr_mesh_end_part (self, NULL);
  orr_mesh_unref (loose);
  return self;
}

static OrrMesh *
make_graded_box (void)
{
  OrrMesh *self = tighten (orr_mesh_new_primitive (ORR_MESH_BOX), 0);
  OrrMesh *bevelled = orr_mesh_new ();

  /* A bevel is lit as the curve is, which hides half of its error. */
  add_rounded_box (bevelled, 1);
  bevelled->flags = self->flags;
  self->coarser = tighten (bevelled, (1 - G_SQRT2 / 2) / 2);
  self->coarser->coarser = tighten (orr_mesh_new_primitive (ORR_MESH_BLOCK), G_SQRT2 - 1);
  return self;
}

OrrMesh *
orr_mesh_new_graded_primitive (OrrPrimitive primitive)
{
  gboolean has_arc = primitive == ORR_MESH_SPHERE || primitive == ORR_MESH_CAPSULE ||
                     primitive == ORR_MESH_TORUS || primitive == ORR_MESH_DOME;
  gboolean is_turned =
      has_arc || primitive == ORR_MESH_CYLINDER || primitive == ORR_MESH_CONE || primitive == ORR_MESH_TUBE;
  OrrMesh *self = primitive == ORR_MESH_BOX ? make_graded_box () : orr_mesh_new_primitive (primitive);
  OrrMesh *last = self;

  for (guint i = 1; is_turned && i < G_N_ELEMENTS (finenesses); i++)
    {
      /* How near to the axis the middle of a face is, as a share of the radius. */
      double kept =
          cos (G_PI / finenesses[i].n_sides) * (has_arc ? cos (finenesses[i].step * ORR_DEGREE / 2) : 1);

      last = last->coarser = tighten (make_primitive (primitive, finenesses[i]), (1 - kept) / 2);
    }
  return self;
}

OrrMesh *
orr_mesh_new_capsule (OrrVec size)
{
  OrrMesh *self = orr_mesh_new ();

  add_capsule (self, finenesses[0], fmin (fmin (size.x, size.y) / size.z, 1) / 2);
  self->flags = ORR_MESH_IS_CLOSED | ORR_MESH_IS_CONVEX;
  orr_mesh_end_part (self, NULL);
  return self;
}
