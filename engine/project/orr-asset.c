#include "project/orr-asset.h"

#include "base/orr-error.h"
#include "formats/mesh/orr-mesh-file.h"
#include "formats/mesh/orr-picture-mesh.h"
#include "geometry/orr-polygon-mesh.h"

#include <glib/gi18n-lib.h>

OrrAsset *
orr_asset_read (const OrrRecipe *recipe, OrrJob *job)
{
  OrrAsset *self = g_atomic_rc_box_new0 (OrrAsset);

  self->recipe = orr_recipe_copy (recipe);
  self->intake.job = job;
  self->mesh = recipe->geometry ? orr_polygon_mesh_new (recipe->geometry, recipe->colors, &self->error)
               : recipe->shape == ORR_SHAPE_MESH
                   ? orr_mesh_file_read (recipe, &self->intake, &self->error)
                   : orr_picture_mesh_read (recipe, &self->intake, &self->error);
  self->intake.job = NULL;
  if (self->mesh && self->intake.warning)
    orr_fail (&self->error, (OrrError) self->intake.warning->code, recipe->path, 0,
              _("is drawn without a file that it needs: %s"), self->intake.warning->message);
  else if (g_error_matches (self->error, ORR_ERROR, ORR_ERROR_CANCELLED))
    {
      g_clear_error (&self->error);
      orr_fail (&self->error, ORR_ERROR_CANCELLED, recipe->path, 0, "%s",
                _("its reading was cancelled; reload to read it"));
    }
  return self;
}

OrrAsset *
orr_asset_ref (OrrAsset *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
asset_clear (gpointer data)
{
  OrrAsset *self = data;

  orr_recipe_free (self->recipe);
  g_clear_pointer (&self->mesh, orr_mesh_unref);
  g_clear_error (&self->error);
  orr_intake_clear (&self->intake);
}

void
orr_asset_unref (OrrAsset *self)
{
  g_atomic_rc_box_release_full (self, asset_clear);
}
