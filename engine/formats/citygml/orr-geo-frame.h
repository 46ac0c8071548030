#pragma once

#include "base/orr-losses.h"
#include "model/orr-document.h"
#include "model/orr-geo-types.h"

/* From a reference system's coordinates to a scene's metres east, north and up. Heights are kept as they are,
 * so the ground of a geographic city does not curve away. */
typedef struct
{
  OrrGeoUnits units;
  OrrVec origin; /* east, north and up, in those units */
  gboolean is_north_first;
} OrrGeoFrame;

/* What a file's own numbers say about its system, since names are often missing or not obeyed. */
typedef struct
{
  OrrBox box;
  double stride;  /* the mean length of an edge on the map, or 0 if there are none */
  int handedness; /* the objects whose faces point outward, less those that seem turned inside out */
} OrrGeoEvidence;

/* With its origin on the ground in the middle of the box. What has to be guessed goes to @remarks. FALSE for
 * a system that has no up axis. */
gboolean orr_geo_frame_find (OrrGeoFrame *self, const char *system, const OrrGeoEvidence *evidence,
                             OrrLosses *remarks);

/* FALSE if @document has no georeference. */
gboolean orr_geo_frame_from_document (OrrGeoFrame *self, const OrrDocument *document);
void orr_geo_frame_init_node (const OrrGeoFrame *self, OrrNode *georeference);

/* Takes the origin of @other, if that is of the same kind and near. */
gboolean orr_geo_frame_adopt (OrrGeoFrame *self, const OrrGeoFrame *other);

OrrVec orr_geo_frame_apply (const OrrGeoFrame *self, OrrVec point);
