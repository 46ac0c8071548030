#pragma once

/* Where things lie in the machine editor: two numbers, or nothing to leave it to the editor. Each row ends
 * with a comma. */

/* clang-format off */

#define PLANE_ROW(name, label, help) \
  { name, label, help, ORR_KIND_TEXT, .unset = N_("Automatic"), .flags = ORR_PROPERTY_UNLISTED | ORR_PROPERTY_DIAGRAM },

#define STATE_DIAGRAM_ROWS \
  PLANE_ROW ("at", N_("Place"), N_("The x and y of its middle in the diagram; y grows downward"))

#define RULE_DIAGRAM_ROWS \
  PLANE_ROW ("bend", N_("Bend"), \
             N_("How far the middle of its arrow lies along and left of the straight line; for a loop, x and y from its state"))

#define MACHINE_DIAGRAM_ROWS \
  PLANE_ROW ("any-state-at", N_("Place of any state"), N_("The x and y of “any state” in its diagram of states")) \
  PLANE_ROW ("marker-at", N_("Place of the marker"), N_("The x and y of the dot that marks its first state"))

/* clang-format on */
