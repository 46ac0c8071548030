#pragma once

#include "model/orr-type.h"

/* The built-in types. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_SHAPE_AUTOMATIC,
  ORR_SHAPE_BOX,
  ORR_SHAPE_SPHERE,
  ORR_SHAPE_CYLINDER,
  ORR_SHAPE_CONE,
  ORR_SHAPE_MESH
} OrrShape;
typedef enum
{
  ORR_DIRECTION_ANY,
  ORR_DIRECTION_INPUT,
  ORR_DIRECTION_OUTPUT
} OrrDirection;
typedef enum
{
  ORR_MATCH_ALL,
  ORR_MATCH_EQUALS,
  ORR_MATCH_RANGE
} OrrMatch;
typedef enum
{
  ORR_EFFECT_TEXT,
  ORR_EFFECT_PULSE
} OrrEffect;
typedef enum
{
  ORR_LAYERS_SIDE_BY_SIDE,
  ORR_LAYERS_STACKED
} OrrLayers;
typedef enum
{
  ORR_SOURCE_AUTOMATIC,
  ORR_SOURCE_FILE,
  ORR_SOURCE_NONE
} OrrSource;

extern const OrrType orr_scene_type; /* the root */
extern const OrrType orr_log_type;
extern const OrrType orr_playback_type;
extern const OrrType orr_camera_type;
extern const OrrType orr_model_type;
extern const OrrType orr_cell_space_type;
extern const OrrType orr_state_type;
extern const OrrType orr_rule_type;
extern const OrrType orr_animation_type;

/* A comment or an unknown element, kept as XML text. Any node may hold one. */
extern const OrrType orr_foreign_type;

/* The types that a document knows, as an array of borrowed OrrType. It starts with the built-in ones. */
GPtrArray *orr_registry_new (void);
const OrrType *orr_registry_find (const GPtrArray *registry, const char *name);
