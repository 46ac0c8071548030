#pragma once

#include "model/orr-type.h"

/* How a document is run, and what is looked at in a run. Each enumeration lists the choices of a property. */

typedef enum
{
  ORR_FORMALISM_CLASSIC,
  ORR_FORMALISM_PARALLEL
} OrrFormalism;

/* What comes first when an input arrives just as a delay ends, in Parallel DEVS. */
typedef enum
{
  ORR_CONFLUENCE_INTERNAL,
  ORR_CONFLUENCE_EXTERNAL
} OrrConfluence;

/* What a <property> asks. The first two have a condition. */
typedef enum
{
  ORR_CLAIM_ALWAYS,
  ORR_CLAIM_REACHABLE,
  ORR_CLAIM_NO_DEADLOCK,
  ORR_CLAIM_NEVER_STOPS
} OrrClaimKind;

extern const OrrType orr_claim_type;
extern const OrrType orr_simulation_type;
extern const OrrType orr_result_type;
extern const OrrType orr_watch_type;
extern const OrrType orr_breakpoint_type;

#define ORR_RUN_TYPES                                                                                        \
  &orr_simulation_type, &orr_result_type, &orr_watch_type, &orr_breakpoint_type, &orr_claim_type,
#define ORR_OBSERVER_PARTS "result", "watch", "breakpoint", "property",

/* clang-format off */
#define SELECT_ROWS \
  { "priority", N_("Priority"), N_("Of models that are due at once, the sibling with the highest goes first; then tree order"), \
    ORR_KIND_INTEGER, .min = -1e6, .max = 1e6, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Order of events") }, \
  { "own-priority", N_("Among its models"), N_("The priority of its own transitions, beside the models that it holds"), \
    ORR_KIND_INTEGER, .min = -1e6, .max = 1e6, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Order of events") },
/* clang-format on */
