#pragma once

#include "sim/orr-kernel-loops.h"
#include "sim/orr-kernel-queue.h"
#include "sim/orr-kernel.h"

typedef struct
{
  const OrrDynamics *dynamics; /* NULL unless it is alive */
  gpointer state;
  OrrTime last, due;
  guint32 rank;
  guint32 first_mail, last_mail; /* its bag in this step, counted from 1; or 0 */
  guint32 outputs, n_outputs;    /* among the kernel's */
  guint8 is_in_heap;             /* which it may still be while it is due now */
  guint8 is_imminent;
  guint8 is_receiver; /* it is in the list of those */
  guint8 has_stepped;
} OrrKernelModel;

typedef struct
{
  OrrTarget target;
  OrrExprValue value;
} OrrPosted;

struct _OrrKernel
{
  OrrTime now;
  gboolean is_parallel;
  OrrKernelStatus ending; /* ORR_KERNEL_BUSY until there is one */
  OrrKernelHooks hooks;

  /* Each array has room for @capacity models, and moves when models are added. */
  guint32 n_models, capacity;
  OrrKernelModel *models;
  guint32 *by_rank;
  OrrReadySet ready;
  OrrEventHeap later;

  GArray *targets;   /* OrrTarget */
  GArray *outputs;   /* OrrKernelRoute */
  GPtrArray *relays; /* of arrays of OrrTarget */
  GArray *posted;    /* OrrPosted */
  gboolean has_post; /* even if it leads nowhere */

  /* The step that is being taken. */
  guint32 *imminent, *receivers;
  guint32 n_receivers;
  guint32 current;          /* the model that is being called, or ORR_NONE */
  gboolean is_current_gone; /* it was retired during the call */
  OrrMessage *mail;
  guint32 n_mail, mail_capacity;

  guint64 n_transitions;
  guint64 mail_effort;
  guint64 stop_at;       /* the effort at which orr_kernel_run() returns */
  guint64 instant_start; /* the effort when the clock last moved */
  guint64 instant_steps;

  guint64 patience;
  guint64 check_at;       /* the effort at which to look for a loop */
  guint32 n_first_models; /* when the instant began; those made since earn it no patience */
  OrrTime last_instant;
  OrrGaps gaps;
  OrrCauses *causes; /* while it is watching */
  guint n_overdue;   /* steps that were watched after the check was due */
  gboolean is_crawling;
  GArray *cycle;
};

static inline guint64
orr_kernel_sum_effort (const OrrKernel *self)
{
  return self->n_transitions + self->mail_effort;
}

static inline OrrTime
orr_kernel_peek (const OrrKernel *self)
{
  return self->ready.count > 0 || self->has_post ? self->now
         : self->later.count > 0                 ? self->later.entries[0].time
                                                 : ORR_NEVER;
}

/* Puts a model into the half of the queue where it belongs. */
static inline void
orr_kernel_place (OrrKernel *self, OrrKernelModel *model, OrrTime due)
{
  gboolean was_now = model->due == self->now;

  model->due = due;
  if (due == self->now)
    {
      orr_ready_set_add (&self->ready, model->rank);
      return;
    }
  if (was_now)
    orr_ready_set_remove (&self->ready, model->rank);
  if (due != ORR_NEVER)
    (model->is_in_heap ? orr_event_heap_move : orr_event_heap_add) (&self->later,
                                                                    (guint32) (model - self->models), due);
  else if (model->is_in_heap)
    orr_event_heap_remove (&self->later, (guint32) (model - self->models));
  model->is_in_heap = due != ORR_NEVER;
}
