#pragma once

#include "formats/citygml/orr-city.h"
#include "project/orr-project.h"

/* A document that holds just the city of a CityGML file, which is never saved over. @job may be NULL. */
OrrProject *orr_project_open_city (const char *path, OrrJob *job, GError **error);

/* NULL unless it was opened so. */
const OrrCityCounts *orr_project_get_city_counts (const OrrProject *self);

/* A city on its way into an open scene. If that has a georeference, the city takes its place by it. */
typedef struct _OrrCityArrival OrrCityArrival;

OrrCityArrival *orr_city_arrival_new (const OrrProject *project, const char *path);
void orr_city_arrival_free (OrrCityArrival *self);

/* All that is slow, on any thread. */
gboolean orr_city_arrival_read (OrrCityArrival *self, OrrJob *job, GError **error);
const GPtrArray *orr_city_arrival_get_problems (const OrrCityArrival *self);

/* Once, after reading. It is one step, and its problems join the project's. Returns the new models at the top
 * (OrrNode). */
GPtrArray *orr_project_add_city (OrrProject *self, OrrCityArrival *arrival);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCityArrival, orr_city_arrival_free)
