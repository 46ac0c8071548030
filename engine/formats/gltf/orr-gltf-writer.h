#pragma once

#include "formats/bake/orr-bake-store.h"
#include "formats/bake/orr-bake.h"

/* The arrays of the file's JSON. They grow side by side, each in a store of its own. */
typedef enum
{
  ORR_GLTF_NODES,
  ORR_GLTF_VARIANTS, /* more nodes, after those of the bake */
  ORR_GLTF_CAMERAS,
  ORR_GLTF_MESHES,
  ORR_GLTF_MATERIALS,
  ORR_GLTF_TEXTURES,
  ORR_GLTF_TEXTURE_SAMPLERS,
  ORR_GLTF_IMAGES,
  ORR_GLTF_ACCESSORS,
  ORR_GLTF_VIEWS,
  ORR_GLTF_SAMPLERS,
  ORR_GLTF_CHANNELS,
  ORR_GLTF_N_LISTS
} OrrGltfList;

/* What an accessor holds. */
typedef enum
{
  ORR_GLTF_TIMES,
  ORR_GLTF_VECTOR_KEYS,
  ORR_GLTF_ROTATION_KEYS,
  ORR_GLTF_POSITIONS,
  ORR_GLTF_NORMALS,
  ORR_GLTF_UVS,
  ORR_GLTF_COLORS,
  ORR_GLTF_SHORT_INDICES,
  ORR_GLTF_LONG_INDICES,
} OrrGltfData;

typedef struct
{
  const OrrBake *bake;
  OrrLosses *losses;
  OrrBakeStore *lists[ORR_GLTF_N_LISTS];
  guint32 counts[ORR_GLTF_N_LISTS];
  OrrBakeStore *geometry, *keys; /* the two parts of the buffer; all keys share the first view */
  OrrIdMap known;                /* what is in the lists already, by its content */
  OrrIdMap recent;               /* the same for keys and their samplers, of which it holds only the latest */
  guint max_variants;            /* of one shape */
  gboolean has_unlit;
} OrrGltfWriter;

/* The lists and the buffer: orr-gltf-lists.c. These return indices, and the last two reuse what they know. */
guint32 orr_gltf_add (OrrGltfWriter *self, OrrGltfList list, const char *json);
/* @target is 0 for an image. */
guint32 orr_gltf_add_view (OrrGltfWriter *self, gconstpointer data, gsize size, guint target);
guint32 orr_gltf_share (OrrGltfWriter *self, OrrGltfList list, const char *json);
guint32 orr_gltf_share_data (OrrGltfWriter *self, OrrGltfData kind, const GArray *data);
/* Appends ,"name":[…] */
void orr_gltf_append_numbers (GString *json, const char *name, const double *numbers, guint count);

/* A mesh of the bake in one colour, or ORR_NONE if it is empty: orr-gltf-meshes.c. */
guint32 orr_gltf_share_mesh (OrrGltfWriter *self, guint32 mesh, OrrColor color);

/* Animation: orr-gltf-tracks.c. */

/* A value of @node as glTF has it. */
OrrBakeValue orr_gltf_convert (const OrrBakeNode *node, OrrBakeProperty property, OrrBakeValue value);

/* The translation, rotation and scale of the node that has @index. */
void orr_gltf_animate_motion (OrrGltfWriter *self, guint32 index);

/* Hides the glTF node @target by a scale of zero. It has @scale if it @is_shown, and changes over at each of
 * @switches (double). */
void orr_gltf_animate_switches (OrrGltfWriter *self, guint32 target, OrrVec scale, gboolean is_shown,
                                const GArray *switches);

/* Plain glTF cannot change a colour, so a shape has a node for each: orr-gltf-variants.c. */
typedef struct
{
  OrrColor color;
  gboolean is_shown; /* at the start */
  GArray *switches;  /* double */
} OrrGltfVariant;

/* Any node has at least one. */
GArray *orr_gltf_list_variants (const OrrGltfWriter *self, const OrrBakeNode *node);

/* From Z up to Y up. */
static inline OrrVec
orr_gltf_turn (OrrVec v)
{
  return (OrrVec){ v.x, v.z, -v.y };
}

/* It is always finite. */
static inline float
orr_gltf_narrow (double number)
{
  return isnan (number) ? 0 : (float) CLAMP (number, -G_MAXFLOAT, G_MAXFLOAT);
}
