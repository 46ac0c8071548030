#include "world/orr-driver-private.h"

#include "base/orr-array.h"

/* What comes to a driver from others, and seeing that each message reaches each model once. */

#define MAX_MESSAGE_SIZE (16 << 20)

/* A run hurries by this much, so that no answer comes before its question. */
#define MAX_SKEW (2 * ORR_MILLISECOND)

typedef struct
{
  OrrTime time;
  gint64 revision;
  char text[];
} Input;

gboolean
orr_driver_accepts (OrrId object, gpointer driver)
{
  OrrDriver *self = driver;
  const OrrDelivery *delivery = &self->delivery;
  OrrCharge *charge = orr_driver_find (self, object);

  if ((delivery->is_late && !charge->is_new) ||
      (delivery->revision != 0 && delivery->revision <= charge->former.heard) ||
      (delivery->sender != 0 && ((delivery->sender == self->client && !delivery->is_late) ||
                                 orr_tenure_covers (&charge->former, delivery->sender, delivery->time))))
    return FALSE;
  if (delivery->revision > charge->tenure.heard)
    g_hash_table_add (self->reached, charge);
  charge->tenure.heard = MAX (charge->tenure.heard, delivery->revision);
  return TRUE;
}

/* Returns whether there were any. */
static gboolean
tell_reached (OrrDriver *self)
{
  gboolean has_any = g_hash_table_size (self->reached) > 0;
  GHashTableIter iter;
  OrrCharge *charge;

  for (g_hash_table_iter_init (&iter, self->reached);
       g_hash_table_iter_next (&iter, (gpointer *) &charge, NULL);)
    orr_driver_tell_tenure (self, charge);
  g_hash_table_remove_all (self->reached);
  return has_any;
}

static void
deliver_input (OrrDriver *self, const char *text, OrrDelivery delivery)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GError) error = NULL;
  OrrInput input;

  self->delivery = delivery;
  if (!orr_input_parse (text, &arena, &input) || input.time > self->time ||
      orr_cast_deliver_input (self->cast, &input, &error))
    return;
  g_free (self->notice);
  self->notice = g_strdup (error->message);
}

static void
queue_input (OrrDriver *self, const char *text, gint64 revision)
{
  g_auto (OrrArena) arena = { 0 };
  GList *before = self->inputs.tail;
  OrrInput given;
  Input *input;

  if (!orr_input_parse (text, &arena, &given))
    return;
  input = g_malloc (sizeof *input + strlen (text) + 1);
  input->time = MAX (given.time, self->time);
  input->revision = revision;
  memcpy (input->text, text, strlen (text) + 1);
  while (before && ((Input *) before->data)->time > input->time)
    before = before->prev;
  g_queue_insert_after (&self->inputs, before, input);
}

void
orr_driver_add_input (OrrDriver *self, const OrrInput *input)
{
  g_autofree char *text = orr_input_format (input);

  queue_input (self, text, 0);
}

OrrTime
orr_driver_get_next_input (const OrrDriver *self)
{
  return self->inputs.head ? ((const Input *) self->inputs.head->data)->time : ORR_TIME_END;
}

void
orr_driver_deliver_due (OrrDriver *self)
{
  while (orr_driver_get_next_input (self) <= self->time)
    {
      g_autofree Input *input = g_queue_pop_head (&self->inputs);

      if (self->cast)
        deliver_input (self, input->text, (OrrDelivery){ input->revision });
    }
  tell_reached (self);
}

static void
take_lines (OrrDriver *self, const OrrDispatch *dispatch, gboolean is_late)
{
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);

  for (guint i = 0; i < dispatch->facts->items->len; i++)
    orr_lines_add (lines, orr_facts_get (dispatch->facts, i), FALSE);
  orr_lines_sort (lines);
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrReadingLine *line = &g_array_index (lines, OrrReadingLine, i);
      gboolean is_output = line->kind == ORR_READING_OUTPUT;
      OrrReading reading;

      if (is_output && line->time > self->time && line->time - self->time < MAX_SKEW)
        orr_driver_run (self, line->time, G_MAXUINT32);
      orr_arena_reset (&self->arena);
      if ((!is_output && (is_late || orr_driver_find (self, line->who.object))) ||
          !orr_line_read (line, orr_cast_get_naming (self->cast), &self->arena, &reading))
        continue;
      self->delivery = (OrrDelivery){ dispatch->revision, dispatch->client, line->time, is_late };
      (is_output ? orr_cast_deliver_output : orr_cast_follow) (self->cast, &reading);
    }
  orr_cast_run (self->cast, self->time, G_MAXUINT32);
}

void
orr_driver_deliver_late (OrrDriver *self, OrrFacts *unsent)
{
  for (const GList *item = self->messages.head; item; item = item->next)
    {
      const OrrDispatch *dispatch = item->data;

      take_lines (self, dispatch, TRUE);
      for (guint i = 0; i < dispatch->facts->items->len; i++)
        if (orr_fact_is_event (orr_facts_get (dispatch->facts, i)))
          deliver_input (self, orr_facts_get (dispatch->facts, i)->value,
                         (OrrDelivery){ dispatch->revision, .is_late = TRUE });
    }
  for (const GList *item = self->echoes.head; item; item = item->next)
    take_lines (self, item->data, TRUE);
  take_lines (self, &(OrrDispatch){ .client = self->client, .facts = unsent }, TRUE);
}

static OrrDispatch *
pick_messages (const OrrDispatch *dispatch)
{
  OrrRevision revision = { dispatch->revision, .time = dispatch->time, .client = dispatch->client,
                           .count = dispatch->facts->items->len };

  return orr_dispatch_new (&revision, (const OrrFact *) dispatch->facts->items->data, TRUE);
}

OrrFacts *
orr_driver_take (OrrDriver *self)
{
  OrrFacts *batch = orr_bulletin_take (self->bulletin);
  OrrDispatch *echo = pick_messages (&(OrrDispatch){ .client = self->client, .facts = batch });

  if (echo)
    g_queue_push_tail (&self->echoes, echo);
  return batch;
}

static gsize
measure (const OrrDispatch *dispatch)
{
  gsize size = 0;

  for (guint i = 0; i < dispatch->facts->items->len; i++)
    size += strlen (orr_facts_get (dispatch->facts, i)->value);
  return size;
}

void
orr_driver_recall (OrrDriver *self, GPtrArray *messages)
{
  while (messages->len > 0)
    {
      g_queue_push_head (&self->messages, g_ptr_array_steal_index (messages, messages->len - 1));
      self->message_size += measure (self->messages.head->data);
    }
  g_ptr_array_unref (messages);
}

static void
keep_messages (OrrDriver *self, const OrrDispatch *dispatch)
{
  OrrDispatch *kept = pick_messages (dispatch);

  if (kept && kept->client == self->client && self->echoes.head &&
      orr_fact_is_reading (orr_facts_get (kept->facts, 0)))
    orr_dispatch_free (g_queue_pop_head (&self->echoes));
  if (kept)
    {
      g_queue_push_tail (&self->messages, kept);
      self->message_size += measure (kept);
    }
  while ((kept = g_queue_peek_head (&self->messages)) &&
         (kept->time < dispatch->time - ORR_MESSAGE_PATIENCE || self->message_size > MAX_MESSAGE_SIZE))
    {
      self->message_size -= measure (kept);
      orr_dispatch_free (g_queue_pop_head (&self->messages));
    }
}

gboolean
orr_driver_hear (OrrDriver *self, OrrDispatch *dispatch)
{
  gboolean has_input = FALSE, has_output;

  self->revision = dispatch->revision;
  if (self->cast)
    take_lines (self, dispatch, FALSE);
  has_output = tell_reached (self);
  for (guint i = 0; i < dispatch->facts->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (dispatch->facts, i);

      has_input |= orr_fact_is_event (fact);
      if (orr_fact_is_event (fact))
        queue_input (self, fact->value, dispatch->revision);
      else if (!orr_driver_find (self, fact->object))
        orr_fact_map_apply (orr_bulletin_get_latest (self->bulletin), fact);
    }
  orr_driver_deliver_due (self);
  keep_messages (self, dispatch);
  orr_dispatch_free (dispatch);
  return has_input || has_output;
}
