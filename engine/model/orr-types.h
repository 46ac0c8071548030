#pragma once

#include "model/orr-behavior-types.h"
#include "model/orr-camera-type.h"
#include "model/orr-cell-types.h"
#include "model/orr-collider-types.h"
#include "model/orr-component-types.h"
#include "model/orr-coupling-types.h"
#include "model/orr-machine-types.h"
#include "model/orr-motion-types.h"
#include "model/orr-run-types.h"
#include "model/orr-shapes.h"

/* The built-in types. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_SOURCE_AUTOMATIC,
  ORR_SOURCE_FILE,
  ORR_SOURCE_NONE
} OrrSource;

extern const OrrType orr_scene_type; /* the root */
extern const OrrType orr_log_type;
extern const OrrType orr_playback_type;
extern const OrrType orr_model_type;

/* A comment or an unknown element, kept as XML text. Any node may hold one. */
extern const OrrType orr_foreign_type;

static inline gboolean
orr_type_is_model (const OrrType *self)
{
  return self == &orr_model_type || self == &orr_cell_space_type;
}

/* The types that a document knows, as an array of borrowed OrrType. It starts with the built-in ones. */
GPtrArray *orr_registry_new (void);
const OrrType *orr_registry_find (const GPtrArray *registry, const char *name);
