#pragma once

#include "formats/mesh/orr-intake.h"
#include "geometry/orr-mesh.h"
#include "model/orr-recipe.h"

/* What came of one recipe. It never changes, so threads may share it. */
typedef struct
{
  OrrRecipe *recipe;
  OrrMesh *mesh; /* NULL if it could not be made */
  GError *error; /* why not, or what it lacks; NULL if all is well */
  OrrIntake intake;
} OrrAsset;

/* On any thread. @job may be NULL. */
OrrAsset *orr_asset_read (const OrrRecipe *recipe, OrrJob *job);
OrrAsset *orr_asset_ref (OrrAsset *self);
void orr_asset_unref (OrrAsset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrAsset, orr_asset_unref)
