#pragma once

#include "model/orr-type.h"

/* Joints and local controllers. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_JOINT_REVOLUTE,
  ORR_JOINT_PRISMATIC
} OrrJointKind;

/* What a controller moves. */
typedef enum
{
  ORR_DRIVES_JOINT,
  ORR_DRIVES_VARIABLE,
  ORR_DRIVES_POSITION,
  ORR_DRIVES_CHAIN
} OrrDrives;

/* What the goals of a chain are measured in. */
typedef enum
{
  ORR_GOALS_IN_MODEL,
  ORR_GOALS_IN_WORLD
} OrrGoalFrame;

/* How it gets to a goal. */
typedef enum
{
  ORR_LAW_RATE,
  ORR_LAW_TRAPEZOID,
  ORR_LAW_PATH,
  ORR_LAW_DYNAMIC
} OrrLaw;

extern const OrrType orr_joint_type;
extern const OrrType orr_controller_type;
extern const OrrType orr_point_type;

#define ORR_MOTION_TYPES &orr_joint_type, &orr_controller_type, &orr_point_type,
#define ORR_MOTION_PARTS "joint", "controller", "point",
