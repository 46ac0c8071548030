#pragma once

#include "formats/mesh/orr-intake.h"
#include "geometry/orr-mesh.h"
#include "model/orr-recipe.h"

/* Terrain has at most this many points along a side. */
#define ORR_MAX_TERRAIN_SIDE 401

/* A floor plan, a backdrop or terrain. The source of the mesh has the proportions of the picture. */
OrrMesh *orr_picture_mesh_read (const OrrRecipe *recipe, OrrIntake *intake, GError **error);
