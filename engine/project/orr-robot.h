#pragma once

#include "formats/urdf/orr-urdf.h"
#include "project/orr-project.h"

/* A URDF file with its meshes read. */
typedef struct
{
  OrrUrdf *urdf;
  GHashTable *assets; /* OrrAsset, by recipe */
} OrrRobot;

/* On any thread. A mesh that cannot be read is only a problem. @job may be NULL. */
OrrRobot *orr_robot_read (const char *path, OrrJob *job, GError **error);
void orr_robot_free (OrrRobot *self);

/* Warnings, and then a note for each kind of thing that is not imported. */
const GPtrArray *orr_robot_get_problems (const OrrRobot *self);

/* A document that holds just the robot, with its root link at the origin. Its file is never saved over. */
OrrProject *orr_project_open_robot (const char *path, OrrJob *job, GError **error);

/* NULL unless it was opened so. */
const OrrUrdfCounts *orr_project_get_robot_counts (const OrrProject *self);

/* Adds @robot as one step, standing at @point of the world or in the nearest free place. Its problems join
 * the project's. */
const OrrNode *orr_project_add_robot (OrrProject *self, const OrrRobot *robot, const OrrNode *parent,
                                      OrrVec point, GError **error);

/* As orr_assign(), but where a robot's file was opened, a bare angle is in radians as it is in there. */
gboolean orr_project_assign (OrrProject *self, const char *assignment, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRobot, orr_robot_free)
