#pragma once

#include "base/orr-job.h"
#include "base/orr-problems.h"
#include "formats/citygml/orr-geo-frame.h"

/* CityGML 1.0, 2.0 and 3.0; see docs/cities.md. */

/* What obstacles collide as. They pass one another. */
#define ORR_CITY_GROUP "city"

/* Elements of the file, over all its levels of detail. */
typedef struct
{
  guint buildings, polygons;
} OrrCityCounts;

typedef struct
{
  OrrNode *node;
  guint32 parent; /* an earlier entry, or ORR_NONE */
} OrrCityEntry;

/* A file as nodes that are in no document yet. */
typedef struct
{
  GArray *entries;
  OrrCityCounts counts;
  GPtrArray *problems; /* all that was skipped or guessed */
} OrrCity;

/* By its name, or else by how it starts. */
gboolean orr_city_sniff (const char *path);

/* On any thread. @scene is the frame of the document that it is for, or NULL if that has none; @job may be
 * NULL too. */
OrrCity *orr_city_read (const char *path, const OrrGeoFrame *scene, OrrJob *job, GError **error);
void orr_city_free (OrrCity *self);

/* Within a transaction. Hands the nodes over, and returns the models at the top (OrrNode). */
GPtrArray *orr_city_insert (OrrCity *self, OrrDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCity, orr_city_free)
