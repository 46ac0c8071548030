#pragma once

#include "model/orr-type.h"

/* Parameters, and what makes a model a definition, an instance or a row of replicas. */

extern const OrrType orr_parameter_type;
extern const OrrType orr_override_type;
extern const OrrType orr_requirement_type;

#define ORR_COMPONENT_TYPES &orr_parameter_type, &orr_override_type, &orr_requirement_type,
#define ORR_PARAMETER_PARTS "parameter", "requirement",

/* clang-format off */
#define COMPONENT_ROWS \
  { "definition", N_("Definition"), N_("Keeps it out of the scene and the run, as a pattern for instances"), \
    ORR_KIND_BOOLEAN, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Component") }, \
  { "instance-of", N_("Instance of"), N_("The definition that gives it its look, its parts and its models"), \
    ORR_KIND_REFERENCE, .target = "model", .unset = N_("None"), .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Component") }, \
  { FORMULA ("count", N_("Count"), N_("Makes a row of this many replicas, each of which knows its index")), \
    .unset = N_("Single"), .section = N_("Component") }, \
  { "spacing", N_("Spacing"), N_("From one replica to the next"), ORR_KIND_VECTOR, { .vector = { 2, 0, 0 } }, \
    .unit = "m", .min = -1e6, .max = 1e6, .step = 0.1, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Component") },
/* clang-format on */
