#include "geometry/orr-tessellator.h"

#include "base/orr-dynamic.h"
#include "base/orr-error.h"

#include <GL/glu.h>
#include <glib/gi18n-lib.h>

/* GLU is opened at the first need. Linked, it would bring OpenGL and the C++ library into every command. */
#define GLU_LIBRARY "libGLU.so.1"
/* clang-format off */
#define GLU_FUNCTIONS(F) \
  F (gluNewTess) F (gluDeleteTess) F (gluTessCallback) F (gluTessNormal) F (gluTessBeginPolygon) \
  F (gluTessBeginContour) F (gluTessVertex) F (gluTessEndContour) F (gluTessEndPolygon)
/* clang-format on */
#define DECLARE(name) __typeof__ (&(name)) (name);
#define NAME(name) #name,

typedef struct
{
  GLU_FUNCTIONS (DECLARE)
} Glu;

typedef struct
{
  GArray *corners;
  GPtrArray *crossings; /* OrrVec, where edges cross */
} Output;

static gpointer
open_glu (gpointer unused)
{
  static Glu glu;
  static const char *const names[] = { GLU_FUNCTIONS (NAME) NULL };

  return orr_dynamic_load (GLU_LIBRARY, names, &glu) ? &glu : NULL;
}

static void
on_corner (const OrrVec *corner, Output *output)
{
  g_array_append_vals (output->corners, corner, 1);
}

/* Having this callback makes GLU give triangles, and no fans or strips. */
static void
on_edge (GLboolean is_boundary)
{
}

static void
on_crossing (const double place[3], void *neighbors[4], const float weights[4], void **corner, Output *output)
{
  g_ptr_array_add (output->crossings, *corner = g_memdup2 (place, sizeof (OrrVec)));
}

static void
run_glu (const Glu *glu, const OrrPolygons *polygons, OrrIndexRange rings, OrrVec normal, GArray *corners)
{
  g_autoptr (GPtrArray) crossings = g_ptr_array_new_with_free_func (g_free);
  Output output = { corners, crossings };
  GLUtesselator *tessellator = glu->gluNewTess ();

  glu->gluTessCallback (tessellator, GLU_TESS_VERTEX_DATA, (_GLUfuncptr) on_corner);
  glu->gluTessCallback (tessellator, GLU_TESS_EDGE_FLAG, (_GLUfuncptr) on_edge);
  glu->gluTessCallback (tessellator, GLU_TESS_COMBINE_DATA, (_GLUfuncptr) on_crossing);
  glu->gluTessNormal (tessellator, normal.x, normal.y, normal.z);
  glu->gluTessBeginPolygon (tessellator, &output);
  for (guint ring = rings.first; ring < rings.end; ring++)
    {
      OrrIndexRange range = orr_polygons_get_points (polygons, ring);

      glu->gluTessBeginContour (tessellator);
      for (guint i = range.first; i < range.end; i++)
        {
          OrrVec *point = &g_array_index (polygons->points, OrrVec, i);

          glu->gluTessVertex (tessellator, (double[]){ point->x, point->y, point->z }, point);
        }
      glu->gluTessEndContour (tessellator);
    }
  glu->gluTessEndPolygon (tessellator);
  glu->gluDeleteTess (tessellator);
  g_array_set_size (corners, corners->len - corners->len % 3);
}

/* Most faces are triangles or convex quadrilaterals, which need no library. */
static gboolean
is_plain (const OrrVec *points, guint count, OrrVec normal)
{
  for (guint i = 0; count == 4 && i < count; i++)
    {
      OrrVec corner = points[(i + 1) % 4];

      if (orr_vec_dot (normal, orr_vec_cross (orr_vec_sub (corner, points[i]),
                                              orr_vec_sub (points[(i + 2) % 4], corner))) <= 0)
        return FALSE;
    }
  return count <= 4;
}

gboolean
orr_tessellate (const OrrPolygons *polygons, guint polygon, GArray *corners, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  OrrIndexRange rings = orr_polygons_get_rings (polygons, polygon);
  OrrIndexRange outline = orr_polygons_get_outline (polygons, polygon);
  const OrrVec *points = &g_array_index (polygons->points, OrrVec, outline.first);
  OrrVec normal = orr_vec_normalize (orr_polygons_get_area (polygons, polygon));
  guint count = outline.end - outline.first;
  const Glu *glu;

  if (rings.end == rings.first + 1 && is_plain (points, count, normal))
    {
      for (guint i = 1; i + 1 < count; i++)
        g_array_append_vals (corners, (OrrVec[]){ points[0], points[i], points[i + 1] }, 3);
      return TRUE;
    }
  if (!(glu = g_once (&once, open_glu, NULL)))
    return orr_fail (error, ORR_ERROR_READ, NULL, 0,
                     _("drawing them needs %s, from the package libglu1-mesa"), GLU_LIBRARY);
  run_glu (glu, polygons, rings, normal, corners);
  return TRUE;
}
