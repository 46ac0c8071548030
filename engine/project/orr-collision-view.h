#pragma once

#include "project/orr-collisions.h"

/* FALSE if an edit has taken one of its two shapes away. */
gboolean orr_collision_find_actors (const OrrCollision *self, const OrrStage *stage, guint32 actors[2]);

/* A close view of where two actors touch or are nearest, from a side where that can be seen. Of such sides it
 * prefers the one that @camera has. */
OrrCamera orr_collision_aim_camera (const OrrFrame *frame, const guint32 actors[2], OrrCamera camera);
