#pragma once

#include "base/orr-id-map.h"
#include "base/orr-time.h"
#include "expr/orr-expr-value.h"

/* A DEVS simulator for numbered models. It knows no document and no hierarchy: routes are flat, and SELECT is
 * a rank.
 *
 * In a step, the imminent models give their outputs, then take their transitions in order of rank, and then
 * the other receivers take theirs, in the order in which they were reached. Under SELECT only the first model
 * that is due is imminent; in Parallel DEVS all are. */
typedef struct _OrrKernel OrrKernel;

/* The time advance of a passive model. */
#define ORR_NEVER G_MAXINT64

/* See orr_kernel_set_patience(). */
#define ORR_KERNEL_PATIENCE 2000000

/* One of a bag, which is in the order of sending and lasts for the transition. */
typedef struct
{
  OrrExprValue value;
  guint32 port;
  guint32 next; /* private */
} OrrMessage;

/* Each transition returns the time advance, from 0 to ORR_NEVER. @data is that of the hooks. */
typedef struct
{
  /* The only place for orr_kernel_send(). A transition follows in the same step, so this may change the state
   * too. May be NULL. */
  void (*output) (gpointer state, gpointer data);
  OrrTime (*internal) (gpointer state, gpointer data);
  OrrTime (*external) (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag);
  /* For an imminent model with a bag. When NULL, and always under SELECT: internal, then external. */
  OrrTime (*confluent) (gpointer state, gpointer data, const OrrMessage *bag);
} OrrDynamics;

/* Either function may be NULL. */
typedef struct
{
  void (*advanced) (gpointer data,
                    OrrTime time); /* the clock has moved, and nothing has happened there yet */
  void (*stepped) (gpointer data); /* a step is over, and its messages are no longer needed */
  gpointer data;
} OrrKernelHooks;

/* An input of a model. With ORR_NONE for a model, the port is the number of a relay. */
typedef struct
{
  guint32 model;
  guint32 port;
} OrrTarget;

/* A list of targets that the kernel keeps. Zeroed, it leads nowhere. */
typedef struct
{
  guint32 start;
  guint32 count;
} OrrKernelRoute;

typedef struct
{
  OrrTime time;
  guint32 model;
} OrrDue;

typedef enum
{
  ORR_KERNEL_BUSY,    /* there is more to do by then */
  ORR_KERNEL_REACHED, /* the next event is later */
  ORR_KERNEL_QUIET,   /* there is no next event */
  /* The rest are final. */
  ORR_KERNEL_HALTED,
  ORR_KERNEL_LOOP,  /* time has stopped passing */
  ORR_KERNEL_ZENO,  /* the same, after ever shorter delays */
  ORR_KERNEL_FLOOD, /* one step has more messages than the patience and the routes together */
} OrrKernelStatus;

OrrKernel *orr_kernel_new (gboolean is_parallel, const OrrKernelHooks *hooks);
void orr_kernel_free (OrrKernel *self);

/* Building. All of it may also be done during a step. */

/* Appends @count models that do nothing yet, and returns the number of the first. @order lists their numbers
 * as SELECT prefers them, or is NULL for ascending; they come after all earlier models. */
guint32 orr_kernel_add_models (OrrKernel *self, guint32 count, const guint32 *order);
guint32 orr_kernel_count_models (const OrrKernel *self);
/* Brings @model to life, passive, as if it had just stepped. Both pointers are borrowed. */
void orr_kernel_start (OrrKernel *self, guint32 model, const OrrDynamics *dynamics, gpointer state);
/* It is called no more, even in this step, and messages for it are dropped. It may be started again. */
void orr_kernel_retire (OrrKernel *self, guint32 model);
gboolean orr_kernel_is_alive (const OrrKernel *self, guint32 model);

OrrKernelRoute orr_kernel_add_route (OrrKernel *self, const OrrTarget *targets, guint32 count);
/* Once for a model. Its ports from @n_ports on lead nowhere. */
void orr_kernel_set_outputs (OrrKernel *self, guint32 model, const OrrKernelRoute *routes, guint32 n_ports);
/* A relay is a list of targets that can grow after routes to it were made. Relays must not form a cycle. */
guint32 orr_kernel_add_relay (OrrKernel *self);
void orr_kernel_extend_relay (OrrKernel *self, guint32 relay, const OrrTarget *targets, guint32 count);

/* For models, and for whoever drives them. */

/* From the model whose output is being given. What @value points to must last until the step is over. */
void orr_kernel_send (OrrKernel *self, guint32 port, OrrExprValue value);
/* Moves the next event of @model to @time, which is not in the past, or to ORR_NEVER. An imminent model that
 * is put off before its output drops out of the step. What a model's own transition returns afterwards
 * overrides this. */
void orr_kernel_schedule (OrrKernel *self, guint32 model, OrrTime time);
/* Ends the run for good. No other function of any model, and no hook, is called. */
void orr_kernel_halt (OrrKernel *self);
/* Makes orr_kernel_run() return when this step is over. */
void orr_kernel_pause (OrrKernel *self);

/* Running. */

/* Takes the steps up to and at @until, stopping after the one that makes up @max_effort. The clock stays
 * at the last of them. */
OrrKernelStatus orr_kernel_run (OrrKernel *self, OrrTime until, guint64 max_effort);
/* The same for one step at most. */
OrrKernelStatus orr_kernel_step (OrrKernel *self, OrrTime until);
/* Lets the clock come to @time, which is not after the next event. */
void orr_kernel_advance (OrrKernel *self, OrrTime time);
/* Between steps: an input from outside, which the next step delivers, at the present time. Under SELECT that
 * step does nothing else; in Parallel DEVS the models that are due take part in it. What @value points to
 * must last until then. */
void orr_kernel_post (OrrKernel *self, const OrrTarget *targets, guint32 count, OrrExprValue value);
/* Between steps: takes one now in which @model alone is imminent, whenever it was due. */
OrrKernelStatus orr_kernel_force (OrrKernel *self, guint32 model);

/* Looking. */

OrrTime orr_kernel_get_time (const OrrKernel *self);
/* Of the next step, or ORR_NEVER. */
OrrTime orr_kernel_get_next_time (const OrrKernel *self);
OrrTime orr_kernel_get_due (const OrrKernel *self, guint32 model);
/* Since its last transition. */
OrrTime orr_kernel_get_elapsed (const OrrKernel *self, guint32 model);
/* Lower goes first. */
guint32 orr_kernel_get_rank (const OrrKernel *self, guint32 model);
/* Internal and external; a confluent one counts as both. */
guint64 orr_kernel_count_transitions (const OrrKernel *self);
/* Those, and a little for each message of a large step. Limits and patience are measured in it. */
guint64 orr_kernel_get_effort (const OrrKernel *self);
/* The steps that are over at the present time. */
guint64 orr_kernel_count_instant (const OrrKernel *self);
/* The first @max events (OrrDue), by time and then rank. */
GArray *orr_kernel_list_pending (const OrrKernel *self, guint max);

/* Loops. */

/* An instant is a loop once it has had @transitions, and a thousandth of that more for each model that took
 * part. */
void orr_kernel_set_patience (OrrKernel *self, guint64 transitions);
/* Ends the run as Zeno's, once the steps that follow have shown the cycle. */
void orr_kernel_suspect_zeno (OrrKernel *self);
/* Whether the delays have shrunk to nothing, and many steps have followed in this instant. */
gboolean orr_kernel_has_stalled (const OrrKernel *self);
/* TRUE for the last steps before ORR_KERNEL_LOOP or ORR_KERNEL_ZENO, while the kernel looks for the cycle. It
 * only changes between steps. */
gboolean orr_kernel_is_watching (const OrrKernel *self);
/* After those: the models (guint32) that keep each other going, each before the one that it sets off. After a
 * flood, the last sender. */
const GArray *orr_kernel_get_cycle (const OrrKernel *self);

/* NULL after the last. */
static inline const OrrMessage *
orr_message_next (const OrrMessage *self)
{
  return self->next ? self + self->next : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrKernel, orr_kernel_free)
