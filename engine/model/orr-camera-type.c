#include "model/orr-rows.h"

/* clang-format off */

static const OrrProperty camera_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the command line calls it")),
  { "target", N_("Target"), N_("The point that it looks at"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1 },
  { "heading", N_("Heading"), N_("Its turn about Z; at 0 it looks along Y"), ORR_KIND_REAL,
    .unit = "°", .min = -360, .max = 360, .step = 5 },
  { "pitch", N_("Pitch"), N_("How steeply it looks down"), ORR_KIND_REAL, { .real = 50 },
    .unit = "°", .min = -90, .max = 90, .step = 5 },
  { "distance", N_("Distance"), N_("From the camera to its target"), ORR_KIND_REAL, { .real = 20 },
    .unit = "m", .min = 0.01, .max = 1e9, .step = 1 },
  { "field", N_("Field of view"), N_("The angle from the bottom of the picture to its top"), ORR_KIND_REAL,
    { .real = 24 }, .unit = "°", .min = 1, .max = 120, .step = 2 },
  { "orthographic", N_("Orthographic"), N_("Draws without perspective, as a plan does"), ORR_KIND_BOOLEAN },
  { "follow", N_("Follow"), N_("The model that it looks at, in place of the target"), ORR_KIND_REFERENCE,
    .target = "model", .unset = N_("Nothing"), .section = N_("Following") },
  { "offset", N_("Offset"), N_("From the followed model to the point that it looks at"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1, .section = N_("Following") },
  { "turning", N_("Turn with it"), N_("Counts the heading and the offset from the way that the followed model faces"),
    ORR_KIND_BOOLEAN, .section = N_("Following") },
};
const OrrType orr_camera_type = { "camera", N_("Camera"), N_("A saved view, which may follow a model."), TABLE (camera_rows) };

/* clang-format on */
