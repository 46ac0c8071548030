#pragma once

#include "base/orr-problems.h"
#include "model/orr-names.h"
#include "sim/orr-plugins.h"
#include "sim/orr-sim.h"

/* The behaviour of one body, compiled once for all the entities that are made from it. */

#define ORR_NO_CHOICE G_MAXUINT16
#define ORR_PORT_ROLES (ORR_ROLE (INPUT) | ORR_ROLE (OUTPUT))

typedef struct
{
  OrrExprValue value;
  guint32 port;
} OrrFixedSend;

/* Statements. Those that do nothing have no OrrAction. */
typedef struct
{
  const OrrExpr *expr; /* NULL if all it does is @sends */
  OrrFixedSend *sends;
  guint32 *sets; /* the slots of the variables that it may set */
  guint n_sends, n_sets;
  gboolean may_borrow; /* one of those variables can hold what points to memory */
  gboolean may_send;
  gboolean may_act; /* on more than the model's own variables and ports */
} OrrAction;

typedef struct _OrrPhase OrrPhase;

/* A transition as it applies in one state. */
typedef struct
{
  const OrrPhase *to; /* NULL to stay */
  const OrrAction *action;
  const OrrExpr *guard, *show;
  OrrTime delay; /* without @after */
  guint32 timer; /* ORR_NONE if it is due @delay after the state was entered */
  guint32 port;  /* of an input, or ORR_NONE for any; on a channel, which of the program's */
  OrrCause cause;
  guint32 step; /* the recorder's */
  const OrrExpr *after, *index, *value;
  const OrrSymbol *into;
  guint32 offer;
  gboolean is_watched;   /* its guard can change between the model's own steps */
  gboolean is_selective; /* its guard reads what would arrive on the channel */
  const OrrNode *node;
} OrrArc;

/* A state. A model without any has one whose node is NULL. */
struct _OrrPhase
{
  OrrArc *arcs;   /* those that the model takes by itself, in the order of trying */
  OrrArc *inputs; /* follow them in memory */
  guint16 n_arcs, n_inputs, n_timers, n_offers;
  const OrrAction *entry, *exit;
  gboolean is_plain; /* no guard, timer or channel: the two below say all */
  guint16 first_arc;
  OrrTime first_delay;
  guint32 number;
  const OrrNode *node;
};

/* A variable, or the latest value on a port. */
typedef struct
{
  const OrrSymbol *symbol; /* NULL for a port */
  const OrrNode *node;
  const OrrExpr *initial;
  guint32 keep;        /* which OrrKeep holds what it points to, or ORR_NONE */
  gboolean is_flowing; /* the mover records it */
} OrrSlot;

typedef struct
{
  const OrrNode *node;
  guint32 number; /* the kernel's */
} OrrPortPlan;

typedef struct
{
  const OrrNode *node;
  const OrrExpr *count;
  const OrrNode *port; /* or NULL */
} OrrChannelPlan;

typedef struct
{
  OrrPhase *phases;
  const OrrPhase *first_phase;
  guint n_phases;
  gboolean has_behavior;

  gboolean is_moving;   /* it has flows or controllers */
  gboolean is_watched;  /* one of its arcs is */
  gboolean may_be_made; /* by create() */
  gboolean guards_draw; /* or other expressions that may be tried more than once */
  guint hears;          /* a bit for each cause of contact that it has a transition on */
  guint32 start_step;
  guint32
      *tracks; /* an entity's channels of the recorder, from its first: steps, outputs, variables, meetings */

  /* For a model that is written in C. */
  const OrrAtomicPlugin *plugin;
  OrrSim *sim;
  guint32 native_step;

  struct _OrrSpaceProgram *space; /* for a cell space that has rules */

  /* Variables come first. Where an expression reads a port, there is then one for each declared port. */
  OrrSlot *slots;
  guint n_slots, n_variables, n_keeps, n_timers, n_offers;
  gboolean reads_ports, keeps_ports; /* they may also be kept just for whoever asks from outside */

  GArray *ports;    /* OrrPortPlan, as they are declared */
  GArray *inputs;   /* guint32: for each of the kernel's numbers, the place among @ports */
  GArray *outputs;  /* likewise */
  GArray *channels; /* OrrChannelPlan: those that it uses */
  GPtrArray *joints, *controllers;

  const OrrNode *body;
  OrrExprScope *scope;   /* see orr_program_get_scope() */
  GHashTable *questions; /* source to OrrExpr, for orr_sim_evaluate() */
} OrrProgram;

/* Compiles @body, unless it has been, and any definition that it can create. */
OrrProgram *orr_program_prepare (OrrSim *sim, const OrrNode *body, GPtrArray *problems);
void orr_program_free (OrrProgram *self);

/* Made when it is first needed, since most models of a scene have no expressions. */
OrrExprScope *orr_program_get_scope (OrrProgram *self, const OrrSim *sim);

/* @expr, which @sim takes; NULL if it is NULL or faulty, which is then added to @problems. */
const OrrExpr *orr_program_adopt (OrrSim *sim, OrrExpr *expr, const OrrNode *node, const char *property,
                                  GPtrArray *problems);
/* The same for what is only shown, which asks nothing of a run that nothing sees. */
const OrrExpr *orr_program_adopt_show (OrrSim *sim, OrrExpr *expr, const OrrNode *node, GPtrArray *problems);
void orr_program_refuse (const OrrSim *sim, const OrrNode *node, const char *property, const char *cause,
                         GPtrArray *problems);

/* The states and transitions of a program whose slots and ports are known. */
void orr_program_compile_phases (OrrProgram *self, OrrSim *sim, GPtrArray *problems);

/* The children of @body of that @type. */
GPtrArray *orr_program_list_parts (const OrrNode *body, const OrrType *type);

/* Whether the mover has to tell when @guard changes. */
gboolean orr_program_must_watch (const OrrProgram *self, const OrrExpr *guard);
