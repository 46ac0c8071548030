#include "project/orr-project-city.h"

#include "model/orr-edit.h"
#include "project/orr-project-private.h"

#include <glib/gi18n-lib.h>

#define COUNTS_KEY "orr-city-counts"

struct _OrrCityArrival
{
  char *path;
  OrrGeoFrame frame;
  gboolean has_frame;
  OrrCity *city;
  GPtrArray *assets;
};

OrrCityArrival *
orr_city_arrival_new (const OrrProject *project, const char *path)
{
  OrrCityArrival *self = g_new0 (OrrCityArrival, 1);

  self->path = g_strdup (path);
  self->has_frame = orr_geo_frame_from_document (&self->frame, project->document);
  self->assets = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_asset_unref);
  return self;
}

void
orr_city_arrival_free (OrrCityArrival *self)
{
  g_free (self->path);
  g_clear_pointer (&self->city, orr_city_free);
  g_ptr_array_unref (self->assets);
  g_free (self);
}

gboolean
orr_city_arrival_read (OrrCityArrival *self, OrrJob *job, GError **error)
{
  OrrRecipe recipe;

  if (!(self->city = orr_city_read (self->path, self->has_frame ? &self->frame : NULL, job, error)))
    return FALSE;
  for (guint i = 0; i < self->city->entries->len && orr_job_check (job, NULL); i++)
    if (orr_recipe_from_node (g_array_index (self->city->entries, OrrCityEntry, i).node, &recipe))
      g_ptr_array_add (self->assets, orr_asset_read (&recipe, NULL));
  return orr_job_check (job, error);
}

const GPtrArray *
orr_city_arrival_get_problems (const OrrCityArrival *self)
{
  return self->city->problems;
}

/* Identifiers by the hundred would hide the city, so only labels that someone writes are drawn. */
static GPtrArray *
settle (OrrProject *self, OrrCityArrival *arrival)
{
  for (guint i = 0; i < arrival->assets->len; i++)
    if (!g_hash_table_contains (self->assets->tables.meshes,
                                ((OrrAsset *) arrival->assets->pdata[i])->recipe))
      orr_assets_put (self->assets, arrival->assets->pdata[i]);
  orr_problems_append (self->read_problems, arrival->city->problems);
  if (orr_project_get_setting (self, &orr_playback_type))
    orr_document_set (self->document, orr_project_get_setting (self, &orr_playback_type), "names",
                      (OrrDatum){ .integer = FALSE });
  return orr_city_insert (arrival->city, self->document);
}

GPtrArray *
orr_project_add_city (OrrProject *self, OrrCityArrival *arrival)
{
  GPtrArray *models;

  orr_edit_begin (self->document, "%s", _("Add City"));
  models = settle (self, arrival);
  orr_document_commit (self->document);
  return models;
}

OrrProject *
orr_project_open_city (const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrProject) self = orr_project_wrap (orr_document_new (), ORR_HOME_LOG, path);
  g_autoptr (OrrCityArrival) arrival = orr_city_arrival_new (self, path);

  if (!orr_city_arrival_read (arrival, job, error))
    return NULL;
  orr_project_add_settings (self->document);
  orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
  g_ptr_array_unref (settle (self, arrival));
  orr_document_commit (self->document);
  g_datalist_set_data_full (orr_document_get_attachments (self->document), COUNTS_KEY,
                            g_memdup2 (&arrival->city->counts, sizeof (OrrCityCounts)), g_free);
  return g_steal_pointer (&self);
}

const OrrCityCounts *
orr_project_get_city_counts (const OrrProject *self)
{
  return g_datalist_get_data (orr_document_get_attachments (self->document), COUNTS_KEY);
}
