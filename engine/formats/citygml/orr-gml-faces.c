#include "formats/citygml/orr-gml-faces.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "formats/citygml/orr-gml-tags.h"

#include <glib/gi18n-lib.h>

#define MAX_LINK_DEPTH 16

/* How many more points and references may be visited than the file has. */
#define MAX_REPEATS 100000000

#define NO_LOD G_MAXUINT8

struct _OrrGmlFaces
{
  OrrGml *gml;
  guint8 *lods;     /* for each object */
  OrrColor *paints; /* for each polygon, or 0 */
  OrrGeoEvidence evidence;
  gint64 budget;
  OrrIdMap owners; /* the last object to have each face, by a hash of its corners */
};

typedef struct _Walk Walk;

struct _Walk
{
  OrrGmlFaces *faces;
  void (*visit) (Walk *walk, const OrrGmlItem *face);
  guint64 trail[MAX_LINK_DEPTH]; /* the references that are being followed */
  guint depth;
  gboolean has_lost_link;
};

static const OrrIndexRange *
find_range (const OrrGml *gml, guint64 target)
{
  guint32 index = orr_id_map_lookup (&gml->ids, target);

  return index != ORR_NONE ? &g_array_index (gml->ranges, OrrIndexRange, index) : NULL;
}

/* In items. A point or a curve has none. */
static guint32
measure_target (const OrrGml *gml, guint64 target)
{
  const OrrIndexRange *range = find_range (gml, target);

  return range ? range->end - range->first : 0;
}

static gboolean
is_circular (const Walk *self, guint64 target)
{
  for (guint i = 0; i < self->depth; i++)
    if (self->trail[i] == target)
      return TRUE;
  return self->depth == MAX_LINK_DEPTH;
}

/* What a reference says of role and placement goes before what its target says. */
static void
follow (Walk *self, const OrrGmlItem *item)
{
  const OrrGml *gml = self->faces->gml;
  const OrrIndexRange *range =
      item->polygon == ORR_NONE && !is_circular (self, item->target) ? find_range (gml, item->target) : NULL;

  self->faces->budget--;
  if (item->polygon != ORR_NONE)
    self->visit (self, item);
  else if (!range)
    self->has_lost_link = TRUE;
  else
    {
      self->trail[self->depth++] = item->target;
      for (guint32 i = range->first; i < range->end && self->faces->budget > 0; i++)
        {
          OrrGmlItem inner = *orr_gml_get_item (gml, i);

          inner.role = item->role ? item->role : inner.role;
          inner.placement = item->placement != ORR_NONE ? item->placement : inner.placement;
          inner.is_reversed ^= item->is_reversed;
          follow (self, &inner);
        }
      self->depth--;
    }
}

/* Boundary surfaces come first, since a solid has the same faces without their roles. */
static void
walk_object (Walk *self, guint32 index)
{
  const OrrGml *gml = self->faces->gml;
  OrrIndexRange items = orr_gml_get_object (gml, index)->items;

  for (int has_role = TRUE; has_role >= FALSE; has_role--)
    for (guint32 i = items.first; i < items.end; i++)
      {
        const OrrGmlItem *item = orr_gml_get_item (gml, i);

        if (item->object == index && item->lod == self->faces->lods[index] &&
            (item->role != ORR_ROLE_NONE) == has_role)
          follow (self, item);
      }
}

static gboolean
is_section (const OrrGmlObject *object)
{
  return g_str_has_suffix (object->type, "Part") || g_str_has_suffix (object->type, "ection") ||
         g_str_has_suffix (object->type, "ConstructiveElement");
}

/* Where an object's parts are finer than it is, its own geometry only stands in for them. */
static void
choose_lods (OrrGmlFaces *self)
{
  OrrGml *gml = self->gml;
  g_autofree guint8 *of_parts = g_new0 (guint8, gml->objects->len + 1);

  self->lods = memset (g_malloc (gml->objects->len + 1), NO_LOD, gml->objects->len);
  for (guint32 i = 0; i < gml->items->len; i++)
    {
      const OrrGmlItem *item = orr_gml_get_item (gml, i);
      guint8 *lod = &self->lods[item->object];

      if (item->polygon == ORR_NONE && !find_range (gml, item->target))
        orr_losses_add (gml->faults, _("References to geometry that is not in the file are skipped"),
                                        orr_gml_object_get_title (orr_gml_get_object (gml, item->object)));
      if (item->polygon == ORR_NONE && measure_target (gml, item->target) == 0)
        continue;
      if (*lod != NO_LOD && *lod != item->lod)
        orr_losses_add (gml->omissions, _("Only the finest level of detail of each object is imported"),
                                           NULL);
      *lod = *lod == NO_LOD ? item->lod : MAX (*lod, item->lod);
    }
  for (guint32 i = gml->objects->len; i-- > 0;)
    {
      const OrrGmlObject *object = orr_gml_get_object (gml, i);

      if (self->lods[i] < of_parts[i])
        self->lods[i] = NO_LOD;
      if (object->parent != ORR_NONE && is_section (object))
        of_parts[object->parent] =
            MAX (of_parts[object->parent], self->lods[i] != NO_LOD ? self->lods[i] : of_parts[i]);
    }
}

typedef struct
{
  Walk walk;
  OrrColor color;
} Painting;

static void
paint_face (Walk *walk, const OrrGmlItem *face)
{
  if (!walk->faces->paints[face->polygon])
    walk->faces->paints[face->polygon] = ((Painting *) walk)->color;
}

static int
compare_paints (gconstpointer a, gconstpointer b, gpointer gml)
{
  return ORR_COMPARE (measure_target (gml, ((const OrrGmlPaint *) a)->target),
                      measure_target (gml, ((const OrrGmlPaint *) b)->target));
}

/* The material with the narrowest target wins, and then that of the first theme. */
static void
paint (OrrGmlFaces *self)
{
  GArray *paints = self->gml->paints;

  self->paints = g_new0 (OrrColor, orr_polygons_count (self->gml->polygons) + 1);
  g_array_sort_with_data (paints, compare_paints, self->gml);
  for (guint i = 0; i < paints->len; i++)
    {
      const OrrGmlPaint *one = &g_array_index (paints, OrrGmlPaint, i);
      Painting painting = { { self, paint_face }, one->color };

      follow (&painting.walk, &(OrrGmlItem){ one->target, ORR_NONE, .placement = ORR_NONE });
    }
}

static const OrrGmlPlacement *
get_placement (const OrrGml *gml, const OrrGmlItem *face)
{
  return face->placement != ORR_NONE ? &g_array_index (gml->placements, OrrGmlPlacement, face->placement)
                                     : NULL;
}

static OrrVec
transform (const double m[16], OrrVec p)
{
  return (OrrVec){ m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3], m[4] * p.x + m[5] * p.y + m[6] * p.z + m[7],
                   m[8] * p.x + m[9] * p.y + m[10] * p.z + m[11] };
}

typedef struct
{
  Walk walk;
  OrrBox box;
  double cover, volume; /* under its faces, down to height 0 */
  double length;        /* of the edges of every object so far */
  guint64 n_edges;
  gboolean lacks_anchor;
} Survey;

/* A prototype is in metres whatever the system, so only its place counts. Some files have that in the matrix.
 */
static void
survey_placement (Survey *self, const OrrGmlPlacement *placement)
{
  OrrVec shift = transform (placement->matrix, (OrrVec){ 0 });

  if (isnan (placement->anchor.x))
    self->lacks_anchor = TRUE;
  else
    orr_box_add_point (&self->box, orr_vec_madd (placement->anchor, shift, hypot (shift.x, shift.y) > 1000));
}

static void
survey_face (Walk *walk, const OrrGmlItem *face)
{
  Survey *self = (Survey *) walk;
  const OrrPolygons *polygons = walk->faces->gml->polygons;
  OrrIndexRange outline = orr_polygons_get_outline (polygons, face->polygon);
  OrrVec last = orr_polygons_get_point (polygons, outline.end - 1);
  double cover = orr_polygons_get_area (polygons, face->polygon).z * (face->is_reversed ? -1 : 1);

  walk->faces->budget -=
      orr_polygons_get_points (polygons, orr_polygons_get_rings (polygons, face->polygon).end - 1).end -
      outline.first;
  if (face->placement != ORR_NONE)
    {
      survey_placement (self, get_placement (walk->faces->gml, face));
      return;
    }
  for (guint32 i = outline.first; i < outline.end; i++)
    {
      OrrVec point = orr_polygons_get_point (polygons, i);

      orr_box_add_point (&self->box, point);
      self->length += hypot (point.x - last.x, point.y - last.y);
      self->volume += cover * point.z / (outline.end - outline.first);
      last = point;
    }
  self->n_edges += outline.end - outline.first;
  self->cover += cover;
}

static void
survey (OrrGmlFaces *self)
{
  Survey all = { 0 };

  self->evidence.box = ORR_BOX_EMPTY;
  for (guint32 i = 0; i < self->gml->objects->len; i++)
    {
      const char *title = orr_gml_object_get_title (orr_gml_get_object (self->gml, i));

      all = (Survey){ { self, survey_face }, ORR_BOX_EMPTY, .length = all.length, .n_edges = all.n_edges };
      walk_object (&all.walk, i);
      if (all.walk.has_lost_link)
        orr_losses_add (self->gml->faults, _("References to geometry that is not in the file are skipped"),
                                              title);
      if (all.lacks_anchor)
        orr_losses_add (self->gml->faults, _("Implicit geometry without a reference point is skipped"),
                                              title);
      if (all.box.max.z > all.box.min.z)
        self->evidence.handedness += ORR_COMPARE (all.volume, all.cover * all.box.min.z);
      self->evidence.box = orr_box_unite (self->evidence.box, all.box);
    }
  self->evidence.stride = all.length / (double) MAX (all.n_edges, 1);
}

OrrGmlFaces *
orr_gml_faces_new (OrrGml *gml, GError **error)
{
  g_autoptr (OrrGmlFaces) self = g_new0 (OrrGmlFaces, 1);

  self->gml = gml;
  self->budget = MAX_REPEATS + (gint64) gml->polygons->points->len + gml->items->len;
  orr_id_map_init (&self->owners);
  choose_lods (self);
  paint (self);
  survey (self);
  if (self->budget <= 0)
    {
      orr_fail (error, ORR_ERROR_LIMIT, gml->path, 0, "%s",
                _("its references repeat more than the limit of 100 million points"));
      return NULL;
    }
  self->budget = G_MAXINT64;
  return g_steal_pointer (&self);
}

void
orr_gml_faces_free (OrrGmlFaces *self)
{
  g_free (self->lods);
  g_free (self->paints);
  orr_id_map_clear (&self->owners);
  g_free (self);
}

const OrrGeoEvidence *
orr_gml_faces_get_evidence (const OrrGmlFaces *self)
{
  return &self->evidence;
}

typedef struct
{
  Walk walk;
  guint32 object;
  const OrrGmlStyle *style;
  const OrrGeoFrame *frame;
  OrrPolygons *polygons;
  GArray *colors;
} Collector;

static OrrVec
place (const OrrGeoFrame *frame, const OrrGmlPlacement *placement, OrrVec point)
{
  if (!placement)
    return orr_geo_frame_apply (frame, point);
  point = transform (placement->matrix, point);
  return frame->units == ORR_GEO_DEGREES
             ? orr_vec_add (orr_geo_frame_apply (frame, placement->anchor), point)
             : orr_geo_frame_apply (frame, orr_vec_add (placement->anchor, point));
}

/* FALSE if the object or one in it has that face already, from whichever corner and in either direction. */
static gboolean
claim (Collector *self, const OrrGmlItem *face)
{
  OrrGmlFaces *faces = self->walk.faces;
  OrrIndexRange outline = orr_polygons_get_outline (faces->gml->polygons, face->polygon);
  guint64 hash = 0;
  guint32 owner;

  for (guint32 i = outline.first; i < outline.end; i++)
    hash += orr_hash_bytes (&g_array_index (faces->gml->polygons->points, OrrVec, i), sizeof (OrrVec),
                            orr_hash_count (face->placement));
  owner = orr_id_map_lookup (&faces->owners, hash);
  if (owner < orr_gml_get_object (faces->gml, self->object)->end)
    return FALSE;
  orr_id_map_insert (&faces->owners, hash, self->object);
  return TRUE;
}

static void
collect_face (Walk *walk, const OrrGmlItem *face)
{
  Collector *self = (Collector *) walk;
  const OrrPolygons *source = walk->faces->gml->polygons;
  const OrrGmlPlacement *placement = get_placement (walk->faces->gml, face);
  OrrIndexRange rings = orr_polygons_get_rings (source, face->polygon);
  OrrColor color = walk->faces->paints[face->polygon];
  OrrVec area;

  if ((placement && isnan (placement->anchor.x)) || !claim (self, face) || face->role == ORR_ROLE_CLOSURE)
    return;
  for (guint32 ring = rings.first; ring < rings.end; ring++)
    {
      OrrIndexRange range = orr_polygons_get_points (source, ring);

      for (guint32 i = range.first; i < range.end; i++)
        {
          OrrVec point = place (
              self->frame, placement,
              orr_polygons_get_point (source, face->is_reversed ? range.end - 1 - (i - range.first) : i));

          /* Rounded as the text will be, so that a ring which collapses there is dropped here. */
          point = (OrrVec){ round (point.x * 1000) / 1000, round (point.y * 1000) / 1000,
                            round (point.z * 1000) / 1000 };
          g_array_append_val (self->polygons->points, point);
        }
      if (!orr_polygons_end_ring (self->polygons) && ring == rings.first)
        return;
    }
  orr_polygons_end_polygon (self->polygons);
  area = orr_polygons_get_area (self->polygons, self->colors->len);
  color = color ? color
                : orr_gml_choose_color (self->style, face->role, orr_vec_normalize (area),
                                        orr_gml_get_object (walk->faces->gml, self->object)->end);
  g_array_append_val (self->colors, color);
}

OrrPolygons *
orr_gml_faces_collect (OrrGmlFaces *self, guint32 object, const OrrGeoFrame *frame, GArray *colors)
{
  Collector collector = { { self, collect_face },
                          object,
                          orr_gml_find_style (orr_gml_get_object (self->gml, object)->type),
                          frame,
                          orr_polygons_new (),
                          g_array_set_size (colors, 0) };

  walk_object (&collector.walk, object);
  return collector.polygons;
}
