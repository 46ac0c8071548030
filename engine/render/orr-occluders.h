#pragma once

#include "scene/orr-sight.h"

/* The opaque shapes of a sight, sorted into patches of the screen, to tell what hides a model from the eye.
 * Only those in view are ever tried, so no answer depends on the method of culling. */
typedef struct _OrrOccluders OrrOccluders;

/* Both are borrowed. Nothing is done until it is first asked. */
OrrOccluders *orr_occluders_new (const OrrSight *sight, const OrrView *view);
void orr_occluders_free (OrrOccluders *self);

/* Whether something is in front of what @label names, at that pixel. Its own parts do not count. */
gboolean orr_occluders_hide (OrrOccluders *self, const OrrLabel *label, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOccluders, orr_occluders_free)
