#pragma once

#include "formats/mesh/orr-intake.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

/* Assimp takes longer to load than a small log does, so it is opened when a mesh is first needed. */
typedef struct
{
  __typeof__ (aiImportFileEx) *import;
  __typeof__ (aiApplyPostProcessing) *process;
  __typeof__ (aiReleaseImport) *release;
  __typeof__ (aiGetErrorString) *explain;
  __typeof__ (aiGetMaterialFloatArray) *get_numbers;
  __typeof__ (aiGetMaterialString) *get_text;
} OrrAssimp;

/* NULL if the library is not installed. */
const OrrAssimp *orr_assimp_get (void);

/* The file as it is, checked but not processed. Assimp sees only local files that @intake admits. */
const struct aiScene *orr_assimp_import (const char *path, OrrIntake *intake, GError **error);

/* The local file that the mesh file @path means by @reference, or NULL for a URL. */
char *orr_assimp_resolve (const char *path, const char *reference);
