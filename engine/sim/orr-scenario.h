#pragma once

#include "sim/orr-sim.h"

/* A run in which the models take just the steps that they are told to, whatever their guards and delays say.
 * It shows a counterexample. Entities and slots are numbered as in any run of the same document. */

typedef struct
{
  guint32 entity, slot;
  OrrExprValue value;
} OrrScenarioSetting;

/* One transition of one model. */
typedef struct
{
  guint32 entity;
  guint32 arc;           /* among those of its state, inputs last */
  guint32 port;          /* that it hears on, or ORR_NONE */
  OrrExprValue value;    /* that it hears; undefined for whatever the run makes of it */
  guint end_of_settings; /* they start at the end of those of the deed before */
} OrrScenarioDeed;

typedef enum
{
  ORR_SCENARIO_ALONE,   /* its first deed is the entity's own, and the rest answer what that sends */
  ORR_SCENARIO_MEETING, /* of a sender and a receiver */
  ORR_SCENARIO_LETTERS, /* the entity sends what it had waiting, which the deeds answer */
  ORR_SCENARIO_INPUT,   /* the deeds answer something from outside */
} OrrScenarioStepKind;

typedef struct
{
  OrrScenarioStepKind kind;
  guint32 entity;
  guint end_of_deeds;
} OrrScenarioStep;

typedef struct
{
  GArray *steps;    /* OrrScenarioStep */
  GArray *deeds;    /* OrrScenarioDeed */
  GArray *settings; /* OrrScenarioSetting: what variables are after a deed, whatever the run has drawn */
  guint n_opening;  /* the first settings, which say how the models start */
  OrrEnding ending; /* borrowed */
  OrrArena memory;  /* for the values */
} OrrScenario;

OrrScenario *orr_scenario_new (void);
void orr_scenario_free (OrrScenario *self);

/* The steps wait for their delays, and their actions move things. Where the scene cannot follow that, as when
 * a foot is left out of reach, they come at once; and failing that, only states and settings are shown. NULL
 * if the document cannot even start. */
OrrTrace *orr_scenario_play (const OrrScenario *self, const OrrDocument *document,
                             const OrrSimOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrScenario, orr_scenario_free)
