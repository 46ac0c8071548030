#pragma once

#include "base/orr-color.h"
#include "base/orr-id-map.h"
#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "geometry/orr-polygons.h"

/* What is kept of a CityGML file as it streams by: numbers in its own coordinates, and no XML. References may
 * point forward, so none is followed before the end. */

/* What a surface is to its object. */
typedef enum
{
  ORR_ROLE_NONE,
  ORR_ROLE_WALL,
  ORR_ROLE_ROOF,
  ORR_ROLE_FLOOR,
  ORR_ROLE_WINDOW,
  ORR_ROLE_DOOR,
  ORR_ROLE_VERGE,
  ORR_ROLE_CLOSURE /* it seals a volume, and is not there */
} OrrGmlRole;

/* A polygon, or a reference to geometry that is written elsewhere. */
typedef struct
{
  guint64 target;  /* the hash of the id that is referred to */
  guint32 polygon; /* ORR_NONE for a reference */
  guint32 object;
  guint32 placement; /* of implicit geometry, or ORR_NONE */
  guint8 lod, role, is_reversed;
} OrrGmlItem;

typedef struct
{
  double matrix[16]; /* by rows */
  OrrVec anchor;
} OrrGmlPlacement;

typedef struct
{
  const char *name, *value, *unit;
} OrrGmlAttribute;

/* Each comes before those that it holds, and its ranges cover theirs. */
typedef struct
{
  const char *type;
  const char *id, *name; /* or NULL */
  guint32 parent;        /* or ORR_NONE */
  guint32 end;           /* of the objects that it holds */
  guint line;
  OrrIndexRange items;
  GArray *attributes; /* OrrGmlAttribute */
} OrrGmlObject;

typedef struct
{
  guint64 target;
  OrrColor color;
} OrrGmlPaint;

typedef struct
{
  char *path;
  const char *system; /* the first srsName, or "" */
  guint n_buildings, n_polygons;
  OrrPolygons *polygons;
  GArray *objects, *items, *placements, *paints;
  GArray *ranges; /* OrrIndexRange of items */
  OrrIdMap ids;   /* among those ranges, by the hash of a gml:id */
  GStringChunk *texts;
  OrrLosses *faults;    /* what is wrong with the file */
  OrrLosses *omissions; /* what is sound, and not imported */
} OrrGml;

/* @job, which may be NULL, gets as far as @share. */
OrrGml *orr_gml_read (const char *path, OrrJob *job, double share, GError **error);
void orr_gml_free (OrrGml *self);

static inline OrrGmlObject *
orr_gml_get_object (const OrrGml *self, guint32 index)
{
  return &g_array_index (self->objects, OrrGmlObject, index);
}

static inline const OrrGmlItem *
orr_gml_get_item (const OrrGml *self, guint32 index)
{
  return &g_array_index (self->items, OrrGmlItem, index);
}

static inline const char *
orr_gml_object_get_title (const OrrGmlObject *self)
{
  return self->id ? self->id : self->type;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrGml, orr_gml_free)
