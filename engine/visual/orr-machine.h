#pragma once

#include "trace/orr-digest.h"
#include "visual/orr-trigger.h"

/* Each is NULL where a state has none. */
typedef struct
{
  const OrrExpr *label, *entry, *exit;
} OrrStateCode;

typedef struct
{
  OrrBoundProperty property;
  const OrrExpr *expression;
  double low, high;
} OrrBinding;

/* The appearance of one model, and its history over the rows that have been gone through. Replicas and
 * instances that no row can affect are twins: they borrow all their arrays from one mould. */
typedef struct _OrrMachine
{
  OrrId node; /* the key of its entity */
  OrrCommons *commons;
  struct _OrrMachine *mould; /* NULL unless it is a twin */
  guint32 member;            /* of a twin, in the roster */
  guint32 model;             /* in the trace, or ORR_NONE */
  gboolean is_driven;        /* a run gives it its states and variables, and it has no rules */
  gboolean automatic;        /* passive or active */
  GArray *states;            /* OrrId; empty when automatic */
  GArray *rules;             /* OrrTrigger, in order of precedence */
  GArray *animations;        /* OrrTrigger */
  guint64 serial;            /* of the model that a run last made in its place */
  guint32 n_cells;
  guint32 *first, *current; /* each cell's state: before any row, and now */
  OrrLedger *changes;       /* OrrHappening */
  OrrLedger *takings;   /* OrrHappening: each rule that was taken, whether or not it led to another state */
  OrrLedger *firings;   /* OrrHappening */
  OrrLedger *keyframes; /* every cell's state, after each run of max (n_cells, 64) changes; or NULL */

  OrrScript *script;   /* NULL without expressions or variables. A twin has its mould's until it is woken. */
  GArray *state_codes; /* for each state, as far as the last that has any */
  GArray *bindings;
  const OrrExpr *label; /* of the model, or NULL */
  gboolean carries;     /* its bindings move or hide it, and so what it holds */
} OrrMachine;

/* What the rows of one channel do to one machine. */
typedef struct
{
  OrrMachine *machine;
  GPtrArray *rules;
  GPtrArray *animations;
  guint32 watch;  /* the slot that keeps their value, or ORR_NONE */
  guint32 latest; /* that of ORR_NOTE_LATEST, or ORR_NONE */
  gboolean on_cell;
  gboolean is_for_done;  /* it sets an automatic machine's state */
  gboolean is_for_steps; /* it sets a driven machine's */
  gboolean is_for_lives; /* it starts the machine again for each model that a run makes in its place */
} OrrListener;

/* Whether @node has anything that a machine is needed for. @parts is from orr_parts_list(). */
gboolean orr_machine_is_needed (const OrrNode *node, const GPtrArray *parts);

/* It stands before the first row. @reports_done makes it automatic, unless it has states. */
void orr_machine_init (OrrMachine *self, const OrrMember *member, const GPtrArray *parts, OrrCommons *commons,
                       gboolean reports_done);
void orr_machine_clear (OrrMachine *self);

/* Whether no row can affect it, so that it need not listen to any. */
gboolean orr_machine_is_deaf (const OrrMachine *self);
/* Its own script, which a twin is given when it is first needed. */
const OrrScript *orr_machine_wake (const OrrMachine *self);

/* Its index, or ORR_NONE. */
guint32 orr_machine_find_state (const OrrMachine *self, OrrId state);

/* The state of a driven machine, for which no row need have been gone through. Only one with animations has a
 * history. */
guint32 orr_machine_get_run_state (const OrrMachine *self, OrrMoment moment);
/* The same, after the step with @code, which is ORR_CODE_NONE before any. */
guint32 orr_machine_get_step_state (const OrrMachine *self, OrrCode code);

/* Takes its changes from the trace's digest, if they are there and it needs nothing else. */
gboolean orr_machine_borrow_history (OrrMachine *self);
/* Must be called before anything happens to it. */
void orr_machine_open_history (OrrMachine *self);

/* Puts each cell in the state @initial, and then lets it hear its initial value. */
void orr_machine_start (OrrMachine *self, guint32 initial);

/* For rows of @channel, as events on @port. FALSE, and nothing to clear, if they would do nothing. */
gboolean orr_listener_init (OrrListener *self, OrrMachine *machine, guint32 channel, const char *port,
                            OrrDirection direction);
void orr_listener_clear (OrrListener *self);
/* Lets the listeners of each channel hear those rows of @chunk, which starts at the row @first. */
void orr_listeners_hear (GArray *const *listeners, const OrrChunk *chunk, OrrRow first,
                         const guint16 *offsets, guint n_offsets);

/* Each cell's state after @row rows. */
void orr_machine_get_states (const OrrMachine *self, OrrRow row, guint32 *states);

/* Where a model, or one of its cells, stands after some rows. */
typedef struct
{
  OrrId state; /* 0 for a model without states of its own */
  OrrId rule;  /* the last that was taken, or 0 */
  OrrRow row;  /* that set that rule off */
} OrrStanding;

OrrStanding orr_machine_get_standing (const OrrMachine *self, OrrRow row, guint32 cell);

/* What its expressions show. The rows must have been gone through that far. */

guint orr_machine_count_variables (const OrrMachine *self);
const char *orr_machine_name_variable (const OrrMachine *self, guint index);
char *orr_machine_format_variable (const OrrMachine *self, guint index, OrrPlayhead playhead, guint32 cell);
void orr_machine_append_variable_json (const OrrMachine *self, guint index, OrrPlayhead playhead,
                                       guint32 cell, GString *out);

/* The label of @state, or of the model for ORR_NONE, filled in. NULL if it is plain text. */
char *orr_machine_dup_label (const OrrMachine *self, OrrPlayhead playhead, guint32 cell, guint32 state);

/* The text of an animation, as it was just after its event. NULL if it is plain. */
char *orr_machine_dup_firing_text (const OrrMachine *self, const OrrHappening *firing);

/* What bindings can set. */
typedef struct
{
  double position[3], rotation[3], size[3];
  OrrColor color;
  gboolean hidden;
} OrrBound;

/* Overwrites what is bound to a value that is defined. */
void orr_machine_apply_bindings (const OrrMachine *self, OrrPlayhead playhead, OrrBound *bound);
