#pragma once

#include "geometry/orr-polygons.h"
#include "model/orr-document.h"

/* Along each side of the square on which the height of the ground is known. All must fit one expression. */
#define ORR_SITE_POSTS 25

/* The greatest place among them that still has one after it. */
#define ORR_SITE_LAST (ORR_SITE_POSTS - 1.001)

/* What stands in a scene, as a vehicle finds it. Most city files have no terrain, so the ground is guessed
 * from where the obstacles stand. */
typedef struct
{
  GArray *obstacles; /* OrrBox, for each model that is ticked to collide */
  OrrBox bounds;
  gboolean has_terrain, is_hilly;
  OrrVec corner;
  double step;
  double heights[ORR_SITE_POSTS][ORR_SITE_POSTS]; /* by y, then x; to a tenth of a metre */
} OrrSite;

OrrSite *orr_site_new (const OrrDocument *document);
void orr_site_free (OrrSite *self);

/* The place nearest to the middle that has @room on every side. There must be an obstacle. */
OrrVec orr_site_find_clearing (const OrrSite *self, double room);

/* The highest top within @reach of @point, or that of @point itself. */
double orr_site_find_skyline (const OrrSite *self, OrrVec point, double reach);

double orr_site_get_height (const OrrSite *self, OrrVec point);
OrrPolygons *orr_site_make_ground (const OrrSite *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSite, orr_site_free)
