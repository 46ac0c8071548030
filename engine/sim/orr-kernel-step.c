#include "sim/orr-kernel-private.h"

/* A model's functions may add models, which moves the kernel's arrays. So no pointer into those is kept
 * across a call. */

#define MANY_EVENTS 1024
#define MESSAGES_PER_TRANSITION 16
#define LEAST_STALLED 64 /* steps in one instant */
#define LEAST_WATCHED 8  /* steps */

static void deliver (OrrKernel *self, const OrrTarget *targets, guint32 count, OrrExprValue value);

/* The cases that would slow the loop of deliver() down. */
static G_GNUC_NO_INLINE void
deliver_to_relay (OrrKernel *self, guint32 relay, OrrExprValue value)
{
  const GArray *targets = self->relays->pdata[relay];

  deliver (self, (const OrrTarget *) (gpointer) targets->data, targets->len, value);
}

/* A loop that multiplies its messages would use up the memory long before the patience. */
static G_GNUC_NO_INLINE gboolean
grow_mail (OrrKernel *self)
{
  guint64 most = MIN (self->patience + self->targets->len + self->n_models, G_MAXINT32);

  if (self->mail_capacity < most)
    {
      self->mail_capacity = (guint32) MIN (MAX (2 * self->mail_capacity, 256), most);
      self->mail = g_renew (OrrMessage, self->mail, self->mail_capacity);
      return TRUE;
    }
  if (self->ending == ORR_KERNEL_BUSY)
    {
      self->ending = ORR_KERNEL_FLOOD;
      g_array_append_vals (self->cycle, &self->current, self->current != ORR_NONE);
    }
  return FALSE;
}

static inline void
add_mail (OrrKernel *self, OrrTarget target, OrrExprValue value)
{
  OrrKernelModel *model = &self->models[target.model];
  guint32 number;

  if (G_UNLIKELY (!model->dynamics))
    return;
  if (G_UNLIKELY (self->n_mail == self->mail_capacity) && !grow_mail (self))
    return;
  number = ++self->n_mail;
  self->mail[number - 1] = (OrrMessage){ value, target.port };
  if (model->first_mail)
    self->mail[model->last_mail - 1].next = number - model->last_mail;
  else
    model->first_mail = number;
  model->last_mail = number;
  if (!model->is_receiver)
    self->receivers[self->n_receivers++] = target.model;
  model->is_receiver = TRUE;
  if (G_UNLIKELY (self->causes) && self->current != ORR_NONE)
    orr_causes_add_message (self->causes, self->current, target.model);
}

static inline void
deliver (OrrKernel *self, const OrrTarget *targets, guint32 count, OrrExprValue value)
{
  for (guint32 i = 0; i < count; i++)
    if (G_LIKELY (targets[i].model != ORR_NONE))
      add_mail (self, targets[i], value);
    else
      deliver_to_relay (self, targets[i].port, value);
}

void
orr_kernel_send (OrrKernel *self, guint32 port, OrrExprValue value)
{
  const OrrKernelModel *model = &self->models[self->current];
  OrrKernelRoute route;

  if (port >= model->n_outputs)
    return;
  route = g_array_index (self->outputs, OrrKernelRoute, model->outputs + port);
  if (route.count > 0)
    deliver (self, &g_array_index (self->targets, OrrTarget, route.start), route.count, value);
}

static void
deliver_post (OrrKernel *self)
{
  for (guint i = 0; i < self->posted->len; i++)
    {
      const OrrPosted *posted = &g_array_index (self->posted, OrrPosted, i);

      deliver (self, &posted->target, 1, posted->value);
    }
  g_array_set_size (self->posted, 0);
  self->has_post = FALSE;
}

static inline gboolean
is_going (const OrrKernel *self)
{
  return G_LIKELY (self->ending == ORR_KERNEL_BUSY);
}

static inline OrrKernelModel *
call (OrrKernel *self, guint32 model)
{
  self->current = model;
  self->is_current_gone = FALSE;
  return &self->models[model];
}

/* After a transition of the current model. A time beyond the last that there is never comes. */
static inline void
reschedule (OrrKernel *self, OrrTime advance)
{
  OrrKernelModel *model = &self->models[self->current];

  if (G_UNLIKELY (self->is_current_gone))
    return;
  model->last = self->now;
  model->has_stepped = TRUE;
  orr_kernel_place (self, model,
                    (guint64) advance > (guint64) (ORR_TIME_MAX - self->now) ? ORR_NEVER
                                                                             : self->now + advance);
}

static inline const OrrMessage *
take_bag (OrrKernel *self, OrrKernelModel *model)
{
  const OrrMessage *bag = &self->mail[model->first_mail - 1];

  model->first_mail = 0;
  return bag;
}

static inline void
give_output (OrrKernel *self, guint32 number)
{
  OrrKernelModel *model = call (self, number);

  /* An earlier output of this step may have put it off. */
  model->is_imminent = model->due == self->now && model->dynamics;
  if (!model->is_imminent)
    return;
  if (G_UNLIKELY (self->causes))
    orr_causes_add_step (self->causes, number);
  if (model->dynamics->output)
    model->dynamics->output (model->state, self->hooks.data);
}

static inline void
take_internal (OrrKernel *self, guint32 number)
{
  OrrKernelModel *model = call (self, number);
  const OrrDynamics *dynamics = model->dynamics;
  gpointer state = model->state, data = self->hooks.data;
  const OrrMessage *bag;
  OrrTime advance;

  if (!model->is_imminent)
    return;
  model->is_imminent = FALSE;
  bag = model->first_mail && self->is_parallel ? take_bag (self, model) : NULL;
  self->n_transitions += bag ? 2 : 1;
  if (bag && dynamics->confluent)
    advance = dynamics->confluent (state, data, bag);
  else
    {
      advance = dynamics->internal (state, data);
      if (bag && is_going (self) && !self->is_current_gone)
        advance = dynamics->external (state, data, 0, bag);
    }
  reschedule (self, advance);
}

static inline void
take_external (OrrKernel *self, guint32 number)
{
  OrrKernelModel *model = &self->models[number];

  model->is_receiver = FALSE;
  if (!model->first_mail)
    return;
  call (self, number);
  self->n_transitions++;
  reschedule (self, model->dynamics->external (model->state, self->hooks.data, self->now - model->last,
                                               take_bag (self, model)));
}

/* The imminent models have been listed. */
static inline void
take_step (OrrKernel *self, guint32 n_imminent)
{
  for (guint32 i = 0; i < n_imminent && is_going (self); i++)
    give_output (self, self->imminent[i]);
  for (guint32 i = 0; i < n_imminent && is_going (self); i++)
    take_internal (self, self->imminent[i]);
  if (G_UNLIKELY (self->causes))
    orr_causes_deliver (self->causes);
  for (guint32 i = 0; i < self->n_receivers && is_going (self); i++)
    take_external (self, self->receivers[i]);
  self->current = ORR_NONE;
  self->mail_effort += self->n_mail / MESSAGES_PER_TRANSITION;
  self->n_receivers = self->n_mail = 0;
  self->instant_steps++;
  if (self->hooks.stepped && is_going (self))
    self->hooks.stepped (self->hooks.data);
}

static inline guint32
list_imminent (OrrKernel *self)
{
  guint32 count;

  if (G_UNLIKELY (self->has_post))
    {
      deliver_post (self);
      if (!self->is_parallel)
        return 0;
    }
  if (!self->is_parallel)
    {
      self->imminent[0] = self->by_rank[orr_ready_set_get_first (&self->ready)];
      return 1;
    }
  count = orr_ready_set_drain (&self->ready, self->imminent);
  for (guint32 i = 0; i < count; i++)
    self->imminent[i] = self->by_rank[self->imminent[i]];
  return count;
}

/* The entries that are due form the top of the heap. They stay there until their models have stepped, since
 * moving one is cheaper than taking it out and adding it again. */
static void
mark_ready (OrrKernel *self, gsize place)
{
  const OrrHeapEntry *entries = self->later.entries;

  orr_ready_set_add (&self->ready, self->models[entries[place].model].rank);
  for (gsize child = place * ORR_HEAP_ARITY + 1;
       child <= (place + 1) * ORR_HEAP_ARITY && child < self->later.count; child++)
    if (entries[child].time == self->now)
      mark_ready (self, child);
}

/* The next events are near the top of the heap, and among many models each would be a miss of the cache. A
 * model's state is asked for a level later than its entry here, which points to that. GCC takes a function
 * like this for one without effect, and drops it unless it is inlined first. */
G_ALWAYS_INLINE static inline void
fetch_ahead (const OrrKernel *self)
{
  const OrrHeapEntry *entries = self->later.entries;
  gsize next = 1;

  for (gsize i = 1; i <= ORR_HEAP_ARITY; i++)
    {
      const OrrKernelModel *model = &self->models[entries[i].model];

      __builtin_prefetch (model->state);
      __builtin_prefetch (&self->by_rank[model->rank]);
      next = entries[i].time < entries[next].time ? i : next;
    }
  for (gsize i = next * ORR_HEAP_ARITY + 1; i <= (next + 1) * ORR_HEAP_ARITY; i++)
    {
      __builtin_prefetch (&self->models[entries[i].model]);
      __builtin_prefetch (&self->models[entries[i].model].rank);
    }
}

void
orr_kernel_advance (OrrKernel *self, OrrTime time)
{
  if (time <= self->now || !is_going (self))
    return;
  g_return_if_fail (time <= orr_kernel_peek (self) && time <= ORR_TIME_MAX);
  self->now = time;
  self->instant_start = orr_kernel_sum_effort (self);
  self->instant_steps = 0;
  if (G_LIKELY (!self->is_crawling))
    {
      g_clear_pointer (&self->causes, orr_causes_free);
      self->check_at = orr_kernel_sum_effort (self) + self->patience;
    }
  if (self->later.count > 0 && self->later.entries[0].time == time)
    mark_ready (self, 0);
  if (self->later.count > MANY_EVENTS)
    fetch_ahead (self);
  if (self->hooks.advanced)
    self->hooks.advanced (self->hooks.data, time);
}

static guint64
count_active (const OrrKernel *self, OrrTime since)
{
  guint64 count = 0;

  for (guint32 i = 0; i < self->n_models; i++)
    count += self->models[i].last >= since && self->models[i].has_stepped;
  return count;
}

/* Long enough to go several times round a cycle through every active model. */
static void
start_watching (OrrKernel *self, guint64 n_active)
{
  self->causes = orr_causes_new ();
  self->n_overdue = 0;
  self->check_at = orr_kernel_sum_effort (self) + 4096 + MIN (16 * n_active, 4000000);
}

static G_GNUC_NO_INLINE void
check_instant (OrrKernel *self)
{
  guint64 n_active, limit;

  if (self->causes && ++self->n_overdue < LEAST_WATCHED)
    return;
  if (self->causes)
    {
      orr_causes_list_cycle (self->causes, self->cycle);
      self->ending =
          self->is_crawling || orr_gaps_have_collapsed (&self->gaps) ? ORR_KERNEL_ZENO : ORR_KERNEL_LOOP;
      return;
    }
  n_active = count_active (self, self->now);
  limit = self->instant_start + self->patience + self->patience / 1000 * MIN (n_active, self->n_first_models);
  if (orr_kernel_sum_effort (self) < limit)
    self->check_at = limit;
  else
    start_watching (self, n_active);
}

gboolean
orr_kernel_has_stalled (const OrrKernel *self)
{
  return orr_gaps_have_collapsed (&self->gaps) && orr_kernel_count_instant (self) >= LEAST_STALLED;
}

void
orr_kernel_suspect_zeno (OrrKernel *self)
{
  if (self->causes)
    return;
  self->is_crawling = TRUE;
  start_watching (self, count_active (self, self->now - ORR_MILLISECOND));
}

/* Only instants with steps count, so that how a run is driven cannot change its ending. */
static inline void
note_instant (OrrKernel *self)
{
  if (self->now == self->last_instant)
    return;
  orr_gaps_add (&self->gaps, self->now - self->last_instant);
  self->last_instant = self->now;
  self->n_first_models = self->n_models;
  if (G_UNLIKELY (self->gaps.n_crawled > self->patience / 8 / ORR_GAPS_STRETCH))
    orr_kernel_suspect_zeno (self);
}

OrrKernelStatus
orr_kernel_run (OrrKernel *self, OrrTime until, guint64 max_effort)
{
  guint64 n_steps = 0;

  self->stop_at = orr_kernel_sum_effort (self) + MIN (max_effort, G_MAXUINT64 / 2);
  if (self->n_transitions == 0)
    self->n_first_models = self->n_models;
  for (; is_going (self); n_steps++)
    {
      OrrTime next = orr_kernel_peek (self);

      if (next == ORR_NEVER)
        return ORR_KERNEL_QUIET;
      if (next > until)
        return ORR_KERNEL_REACHED;
      if (orr_kernel_sum_effort (self) >= self->stop_at || n_steps == max_effort)
        break;
      orr_kernel_advance (self, next);

      /* The hook may have put off what was due. */
      if (!is_going (self) || orr_kernel_peek (self) != next)
        continue;
      note_instant (self);
      take_step (self, list_imminent (self));
      if (G_UNLIKELY (orr_kernel_sum_effort (self) >= self->check_at) && is_going (self))
        check_instant (self);
    }
  return self->ending;
}

OrrKernelStatus
orr_kernel_step (OrrKernel *self, OrrTime until)
{
  return orr_kernel_run (self, until, 1);
}

OrrKernelStatus
orr_kernel_force (OrrKernel *self, guint32 model)
{
  if (is_going (self) && orr_kernel_is_alive (self, model))
    {
      orr_kernel_place (self, &self->models[model], self->now);
      self->imminent[0] = model;
      take_step (self, 1);
    }
  return orr_kernel_run (self, self->now, 0);
}
