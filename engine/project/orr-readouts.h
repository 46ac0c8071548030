#pragma once

#include "project/orr-pilot.h"

/* What the debugger lists, in words. Each function gives a new array of OrrReadout, as of the playhead. */

typedef enum
{
  ORR_READOUT_PLAIN,
  ORR_READOUT_IDLE,   /* it has no bearing now */
  ORR_READOUT_READY,  /* a transition that can be taken */
  ORR_READOUT_HIT,    /* the breakpoint that was stopped at */
  ORR_READOUT_FAULTY, /* its detail says why */
} OrrReadoutTone;

typedef struct
{
  char *name;
  char *value, *detail; /* either may be NULL */
  OrrReadoutTone tone;
  OrrId node;     /* what it is about, or 0 */
  guint32 entity; /* likewise, or ORR_NONE */
  char *exact;    /* the value with all its digits, if it is a model's value; or NULL */
} OrrReadout;

GArray *orr_readouts_new (void);

/* The state of @entity, and then its variables and what moves. */
GArray *orr_readouts_list_values (OrrPilot *pilot, guint32 entity);

/* The states of the first few models inside @entity, which is 0 for the whole scene. */
GArray *orr_readouts_list_states (OrrPilot *pilot, guint32 entity);

/* These need no run. Each watch is worked out in the entity of its holder that is nearest to @near. */
GArray *orr_readouts_list_watches (OrrPilot *pilot, guint32 near);
GArray *orr_readouts_list_breakpoints (OrrPilot *pilot);
GArray *orr_readouts_list_results (OrrPilot *pilot);

/* Whether each transition of the entity that was asked about can be taken, or why not. */
GArray *orr_readouts_list_options (OrrProject *project, const OrrOutlook *outlook);
/* The transitions that can be taken, other than those of @except. */
GArray *orr_readouts_list_enabled (OrrProject *project, const OrrOutlook *outlook, guint32 except);
GArray *orr_readouts_list_pending (OrrProject *project, const OrrOutlook *outlook);
