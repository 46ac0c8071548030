#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* A slider and a number for each joint of an arm, which set the pose that it starts in. */
#define ORR_TYPE_JOINT_SLIDERS (orr_joint_sliders_get_type ())
G_DECLARE_FINAL_TYPE (OrrJointSliders, orr_joint_sliders, ORR, JOINT_SLIDERS, AdwBin)

/* @session must outlive it. */
OrrJointSliders *orr_joint_sliders_new (OrrSession *session);

/* For the arm that @model is or is a part of. It hides if there is none, or for NULL. */
void orr_joint_sliders_show (OrrJointSliders *self, const OrrNode *model);
