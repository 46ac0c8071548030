#include "base/orr-array.h"
#include "sim/orr-kernel-private.h"

OrrKernel *
orr_kernel_new (gboolean is_parallel, const OrrKernelHooks *hooks)
{
  OrrKernel *self = g_new0 (OrrKernel, 1);

  self->is_parallel = is_parallel;
  self->hooks = *hooks;
  self->current = ORR_NONE;
  self->targets = g_array_new (FALSE, FALSE, sizeof (OrrTarget));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (OrrKernelRoute));
  self->relays = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->posted = g_array_new (FALSE, FALSE, sizeof (OrrPosted));
  self->cycle = g_array_new (FALSE, FALSE, sizeof (guint32));
  orr_kernel_set_patience (self, ORR_KERNEL_PATIENCE);
  return self;
}

void
orr_kernel_free (OrrKernel *self)
{
  g_free (self->models);
  g_free (self->by_rank);
  g_free (self->imminent);
  g_free (self->receivers);
  g_free (self->mail);
  orr_ready_set_clear (&self->ready);
  orr_event_heap_clear (&self->later);
  g_array_unref (self->targets);
  g_array_unref (self->outputs);
  g_ptr_array_unref (self->relays);
  g_array_unref (self->posted);
  g_array_unref (self->cycle);
  g_clear_pointer (&self->causes, orr_causes_free);
  g_free (self);
}

static void
grow (OrrKernel *self, guint32 capacity)
{
  self->models = g_renew (OrrKernelModel, self->models, capacity);
  self->by_rank = g_renew (guint32, self->by_rank, capacity);
  self->imminent = g_renew (guint32, self->imminent, capacity);
  self->receivers = g_renew (guint32, self->receivers, capacity);
  orr_ready_set_grow (&self->ready, self->capacity, capacity);
  orr_event_heap_grow (&self->later, capacity);
  self->capacity = capacity;
}

guint32
orr_kernel_add_models (OrrKernel *self, guint32 count, const guint32 *order)
{
  guint32 first = self->n_models;

  if (first + count > self->capacity)
    grow (self, MAX (first + count, 2 * self->capacity));
  for (guint32 i = 0; i < count; i++)
    {
      guint32 model = order ? order[i] : first + i;

      self->by_rank[first + i] = model;
      self->models[model] = (OrrKernelModel){ .last = -1, .due = ORR_NEVER, .rank = first + i };
    }
  self->n_models += count;
  return first;
}

guint32
orr_kernel_count_models (const OrrKernel *self)
{
  return self->n_models;
}

void
orr_kernel_start (OrrKernel *self, guint32 model, const OrrDynamics *dynamics, gpointer state)
{
  orr_kernel_retire (self, model);
  self->models[model].dynamics = dynamics;
  self->models[model].state = state;
  self->models[model].last = self->now;
}

void
orr_kernel_retire (OrrKernel *self, guint32 model)
{
  OrrKernelModel *retired = &self->models[model];

  orr_kernel_place (self, retired, ORR_NEVER);
  retired->dynamics = NULL;
  retired->first_mail = 0;
  self->n_transitions += retired->is_imminent; /* it has given its output, and that was its last step */
  retired->is_imminent = FALSE;
  if (self->current == model)
    self->is_current_gone = TRUE;
}

gboolean
orr_kernel_is_alive (const OrrKernel *self, guint32 model)
{
  return self->models[model].dynamics != NULL;
}

OrrKernelRoute
orr_kernel_add_route (OrrKernel *self, const OrrTarget *targets, guint32 count)
{
  g_array_append_vals (self->targets, targets, count);
  return (OrrKernelRoute){ self->targets->len - count, count };
}

void
orr_kernel_set_outputs (OrrKernel *self, guint32 model, const OrrKernelRoute *routes, guint32 n_ports)
{
  self->models[model].outputs = self->outputs->len;
  self->models[model].n_outputs = n_ports;
  g_array_append_vals (self->outputs, routes, n_ports);
}

guint32
orr_kernel_add_relay (OrrKernel *self)
{
  g_ptr_array_add (self->relays, g_array_new (FALSE, FALSE, sizeof (OrrTarget)));
  return self->relays->len - 1;
}

void
orr_kernel_extend_relay (OrrKernel *self, guint32 relay, const OrrTarget *targets, guint32 count)
{
  g_array_append_vals (self->relays->pdata[relay], targets, count);
}

void
orr_kernel_schedule (OrrKernel *self, guint32 model, OrrTime time)
{
  OrrKernelModel *scheduled = &self->models[model];

  g_return_if_fail (time >= self->now);
  if (time > ORR_TIME_MAX)
    time = ORR_NEVER;
  if (!scheduled->dynamics || scheduled->due == time)
    return;
  if (G_UNLIKELY (self->causes) && time != ORR_NEVER)
    orr_causes_add_effect (self->causes, self->current, model);
  orr_kernel_place (self, scheduled, time);
}

void
orr_kernel_halt (OrrKernel *self)
{
  if (self->ending == ORR_KERNEL_BUSY)
    self->ending = ORR_KERNEL_HALTED;
}

void
orr_kernel_pause (OrrKernel *self)
{
  self->stop_at = 0;
}

void
orr_kernel_post (OrrKernel *self, const OrrTarget *targets, guint32 count, OrrExprValue value)
{
  for (guint32 i = 0; i < count; i++)
    g_array_append_vals (self->posted, &(OrrPosted){ targets[i], value }, 1);
  self->has_post = TRUE;
}

void
orr_kernel_set_patience (OrrKernel *self, guint64 transitions)
{
  self->patience = transitions;
  self->check_at = self->instant_start + transitions;
}

OrrTime
orr_kernel_get_time (const OrrKernel *self)
{
  return self->now;
}

OrrTime
orr_kernel_get_next_time (const OrrKernel *self)
{
  return orr_kernel_peek (self);
}

OrrTime
orr_kernel_get_due (const OrrKernel *self, guint32 model)
{
  return self->models[model].due;
}

OrrTime
orr_kernel_get_elapsed (const OrrKernel *self, guint32 model)
{
  return self->now - self->models[model].last;
}

guint32
orr_kernel_get_rank (const OrrKernel *self, guint32 model)
{
  return self->models[model].rank;
}

guint64
orr_kernel_count_transitions (const OrrKernel *self)
{
  return self->n_transitions;
}

guint64
orr_kernel_get_effort (const OrrKernel *self)
{
  return orr_kernel_sum_effort (self);
}

guint64
orr_kernel_count_instant (const OrrKernel *self)
{
  return self->instant_steps;
}

gboolean
orr_kernel_is_watching (const OrrKernel *self)
{
  return self->causes != NULL;
}

const GArray *
orr_kernel_get_cycle (const OrrKernel *self)
{
  return self->cycle;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrDue *) a)->time, ((const OrrDue *) b)->time);
}

static void
keep_first (GArray *pending, guint max)
{
  g_array_sort (pending, compare_times);
  g_array_set_size (pending, MIN (pending->len, max));
}

/* Sorting is stable, so ties stay in order of rank. Most models fall behind the cut without being sorted at
 * all. */
GArray *
orr_kernel_list_pending (const OrrKernel *self, guint max)
{
  GArray *pending = g_array_new (FALSE, FALSE, sizeof (OrrDue));
  OrrTime cut = ORR_NEVER;

  for (guint32 rank = 0; rank < self->n_models && max > 0; rank++)
    {
      OrrDue due = { self->models[self->by_rank[rank]].due, self->by_rank[rank] };

      if (due.time < cut)
        g_array_append_val (pending, due);
      if (pending->len / 2 < max)
        continue;
      keep_first (pending, max);
      cut = g_array_index (pending, OrrDue, max - 1).time;
    }
  keep_first (pending, max);
  return pending;
}
