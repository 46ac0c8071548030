#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The taught poses of an arm: each can be renamed, taught, gone to and deleted. */
#define ORR_TYPE_POSE_LIST (orr_pose_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrPoseList, orr_pose_list, ORR, POSE_LIST, AdwBin)

/* @session must outlive it. */
OrrPoseList *orr_pose_list_new (OrrSession *session);

/* For the arm that @model is or is a part of. It hides if there is none, or for NULL. */
void orr_pose_list_show (OrrPoseList *self, const OrrNode *model);
