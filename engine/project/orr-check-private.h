#pragma once

#include "model/orr-parameters.h"
#include "project/orr-check.h"
#include "visual/orr-ports.h"

typedef struct
{
  OrrProject *project; /* whose stage is asked for only where it is needed, since it holds every replica */
  OrrVisual *visual;
  const OrrReplay *replay;
  OrrAssets *assets;
  const char *path;
  GPtrArray *problems;
  const OrrDocument *document;
  OrrWiring *wiring;
  gboolean knows_log; /* it is read to its end, or there is none */

  /* The ports of the model whose parts are being checked. */
  const OrrNode *ports_owner;
  GArray *ports;
  GHashTable *groups; /* of collisions; NULL until they are needed */
} OrrCheck;

/* @property is static, or NULL. */
void orr_check_report (OrrCheck *self, OrrSeverity severity, const OrrNode *node, const char *property,
                       const char *format, ...) G_GNUC_PRINTF (5, 6);

/* The states of @model, together. */
void orr_check_states (OrrCheck *self, const OrrNode *model);

/* Sizes, bindings and meshes that cannot be drawn as they are. */
void orr_check_geometry (OrrCheck *self, const OrrNode *node);

/* Whether a side of a model's @size is too short to draw. */
gboolean orr_check_is_flat (const double size[3]);

/* A rule or an animation. */
void orr_check_trigger (OrrCheck *self, const OrrNode *node);

/* A part of a model's behaviour, or of how a run is driven and reported. Any other node passes. */
void orr_check_behavior (OrrCheck *self, const OrrNode *node);

/* What waits for a contact that cannot come, or keeps one from being found. Any other node passes. */
void orr_check_collisions (OrrCheck *self, const OrrNode *node);

/* The parts of a model or of the root, together: their names, overrides, and what is not used. */
void orr_check_parts (OrrCheck *self, const OrrNode *holder);

/* What goes wrong in working out parameters, instances and replicas. */
void orr_check_population (OrrCheck *self);

/* The ports and couplings that @scope holds, together. */
void orr_check_couplings (OrrCheck *self, const OrrNode *scope);
