#pragma once

#include "model/orr-type.h"

/* How a model takes part in collisions. The enumeration lists the choices of "collider", in order. */

typedef enum
{
  ORR_COLLIDER_SOLID,
  ORR_COLLIDER_SENSOR, /* a volume that feels solids, and raises no alarm */
  ORR_COLLIDER_BEAM,   /* the same, for the line along the middle of its longest side */
  ORR_COLLIDER_NONE
} OrrColliderKind;

extern const OrrChoice orr_collider_kinds[];

/* clang-format off */
#define IN_COLLISIONS .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Collisions")
#define COLLIDER_ROWS \
  { "collides", N_("Collides"), N_("Finds what it touches; this covers the shapes inside it too"), ORR_KIND_BOOLEAN, \
    .flags = ORR_PROPERTY_BEHAVIOR | ORR_PROPERTY_LOOK }, \
  { "collider", N_("Acts as"), \
    N_("A sensor or a beam feels what collides and raises no alarm; none leaves it out, with the shapes inside it"), \
    ORR_KIND_CHOICE, .choices = orr_collider_kinds, IN_COLLISIONS }, \
  { "groups", N_("Groups"), N_("Names for other models to pick it by, with commas between them"), ORR_KIND_TEXT, \
    .unset = N_("As its parent"), IN_COLLISIONS }, \
  { "collides-with", N_("Collides with"), N_("The only groups that it meets, as in parts, tools; or those that it passes, as in !floor"), \
    ORR_KIND_TEXT, .unset = N_("As its parent"), IN_COLLISIONS }, \
  { "clearance", N_("Clearance"), N_("Whatever comes nearer than this is too close; at 0, that of its parent applies"), \
    ORR_KIND_REAL, .unit = "m", .max = 1e6, .step = 0.01, IN_COLLISIONS },
/* clang-format on */
