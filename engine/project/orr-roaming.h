#pragma once

#include "project/orr-project.h"
#include "world/orr-replica-area.h"

/* Keeps a project that joined a world by area supplied with what is near, and frees the meshes of what has
 * gone. Zero it to start. */
typedef struct
{
  guint n_gone;    /* since meshes were last freed */
  guint n_fetched; /* when the assets last looked at their files */
} OrrRoaming;

/* Loads around @cameras (OrrCamera), and around the models that this client owns. It keeps @kept (OrrId).
 * Call it several times a second. Returns whether what was borrowed from the stage is gone. */
gboolean orr_roaming_advance (OrrRoaming *self, OrrProject *project, const GArray *cameras,
                              const GArray *kept);

/* Reads the meshes and pictures whose files have arrived. Returns whether any files have. */
gboolean orr_roaming_take_files (OrrRoaming *self, OrrProject *project);

/* Makes @camera show the room that the whole world takes. FALSE unless the project started with only a part.
 */
gboolean orr_roaming_frame_all (const OrrProject *project, OrrCamera *camera, double width, double height);
