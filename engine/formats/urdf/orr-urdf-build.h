#pragma once

#include "formats/urdf/orr-urdf.h"
#include "model/orr-document.h"
#include "model/orr-recipe.h"

/* What must be read for a shape that is a mesh. The texts are borrowed. */
OrrRecipe orr_urdf_shape_get_recipe (const OrrUrdfShape *self);

/* Within a transaction. Adds a model that holds the robot, at the origin of @parent, and returns it. The ids
 * of its nodes follow from @seed. */
const OrrNode *orr_urdf_build (const OrrUrdf *robot, OrrDocument *document, const OrrNode *parent,
                               OrrId seed);
