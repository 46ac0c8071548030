#include "world/orr-driver-private.h"

#include "base/orr-array.h"

/* A driver's time, and changing its cast. */

/* Long motion is renewed between strides. */
#define STRIDE (ORR_SECOND / 2)

OrrDriver *
orr_driver_new (guint64 client, gint64 revision, OrrTime time)
{
  OrrDriver *self = g_new0 (OrrDriver, 1);

  *self = (OrrDriver){ client, revision, time, .bulletin = orr_bulletin_new () };
  self->charges = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  self->reached = g_hash_table_new (NULL, NULL);
  return self;
}

void
orr_driver_free (OrrDriver *self)
{
  g_clear_pointer (&self->cast, orr_cast_free);
  orr_bulletin_free (self->bulletin);
  g_hash_table_unref (self->charges);
  g_hash_table_unref (self->reached);
  g_queue_clear_full (&self->messages, (GDestroyNotify) orr_dispatch_free);
  g_queue_clear_full (&self->echoes, (GDestroyNotify) orr_dispatch_free);
  g_queue_clear_full (&self->inputs, g_free);
  orr_arena_clear (&self->arena);
  g_free (self->notice);
  g_free (self);
}

void
orr_driver_learn (OrrDriver *self, const OrrFacts *readings)
{
  OrrFactMap *latest = orr_bulletin_get_latest (self->bulletin);
  g_autoptr (GArray) objects = orr_fact_map_list_objects (latest);

  for (guint i = 0; i < objects->len; i++)
    if (!orr_driver_find (self, g_array_index (objects, OrrId, i)))
      orr_fact_map_remove_object (latest, g_array_index (objects, OrrId, i));
  for (guint i = 0; i < readings->items->len; i++)
    if (!orr_driver_find (self, orr_facts_get (readings, i)->object))
      orr_fact_map_apply (latest, orr_facts_get (readings, i));
}

static gboolean
has_readings (const OrrDriver *self, OrrId object)
{
  return orr_fact_map_list (orr_bulletin_get_latest (self->bulletin), object) != NULL;
}

/* What only stands there, as a building does, needs none. */
void
orr_driver_tell_tenure (OrrDriver *self, const OrrCharge *charge)
{
  g_auto (OrrArena) arena = { 0 };

  if (has_readings (self, charge->object))
    orr_bulletin_tell (
        self->bulletin,
        (OrrReading[]){ orr_tenure_describe (&charge->tenure, charge->object, self->time, &arena) }, NULL);
}

static gboolean
let_go (G_GNUC_UNUSED gpointer object, gpointer value, gpointer data)
{
  OrrDriver *self = data;
  OrrCharge *charge = value;

  if (charge->is_wanted)
    return FALSE;
  charge->tenure.until = self->time;
  charge->tenure.rests = charge->is_resting;
  orr_bulletin_drop (self->bulletin, charge->object, self->time, charge->is_resting);
  orr_driver_tell_tenure (self, charge);
  return TRUE;
}

static void
drop_others (OrrDriver *self, const GArray *objects, const GArray *resting)
{
  GHashTableIter iter;
  OrrCharge *charge;

  for (g_hash_table_iter_init (&iter, self->charges);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &charge);)
    *charge = (OrrCharge){ charge->object, charge->tenure, charge->former, { TRUE, TRUE } };
  for (guint i = 0; i < objects->len; i++)
    if ((charge = orr_driver_find (self, g_array_index (objects, OrrId, i))))
      charge->is_wanted = TRUE;
  for (guint i = 0; i < resting->len; i++)
    if ((charge = orr_driver_find (self, g_array_index (resting, OrrId, i))))
      charge->is_resting = TRUE;
  g_hash_table_foreach_remove (self->charges, let_go, self);
}

static void
adopt (OrrDriver *self, OrrId object)
{
  OrrCharge *charge = g_new0 (OrrCharge, 1);
  OrrTenure former = orr_tenure_read (orr_bulletin_get_latest (self->bulletin), object);

  *charge = (OrrCharge){ object,
                         { self->client, ORR_TIME_END, self->revision },
                         former,
                         { TRUE, former.client != 0, former.rests ? MAX (self->time - former.until, 0) : 0 },
                         .is_new = TRUE };
  g_hash_table_insert (self->charges, &charge->object, charge);
  orr_bulletin_adopt (self->bulletin, object);
}

static OrrRole
get_role (OrrId object, gpointer data)
{
  const OrrCharge *charge = orr_driver_find (data, object);

  return charge ? charge->role : (OrrRole){ 0 };
}

static void
tell (const OrrReading *reading, gpointer data)
{
  OrrDriver *self = data;

  orr_bulletin_tell (self->bulletin, reading, orr_cast_get_naming (self->cast));
}

static void
follow_all (OrrDriver *self, const GArray *lines, gboolean lives)
{
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrReadingLine *line = &g_array_index (lines, OrrReadingLine, i);
      OrrReading reading;

      if ((line->kind == ORR_READING_LIFE) == lives &&
          orr_line_read (line, orr_cast_get_naming (self->cast), &self->arena, &reading))
        orr_cast_follow (self->cast, &reading);
      orr_arena_reset (&self->arena);
    }
}

/* Clocks differ a little, and a reading must not come before those that it follows on from. */
static OrrTime
find_start (const OrrDriver *self, const GArray *lines)
{
  OrrTime start = self->time + (g_hash_table_size (self->charges) > 0 || lines->len > 0);

  for (guint i = 0; i < lines->len; i++)
    if (g_array_index (lines, OrrReadingLine, i).time < self->time + ORR_SECOND)
      start = MAX (start, g_array_index (lines, OrrReadingLine, i).time + 1);
  return start;
}

static void
open_cast (OrrDriver *self, const GArray *objects)
{
  g_autoptr (GArray) lines = orr_bulletin_list (self->bulletin);

  self->time = find_start (self, lines);
  for (guint i = 0; i < objects->len; i++)
    if (!orr_driver_find (self, g_array_index (objects, OrrId, i)))
      adopt (self, g_array_index (objects, OrrId, i));
  orr_cast_open (self->cast, &(OrrCastHost){ get_role, tell, orr_driver_accepts, self }, self->time);

  /* Twice, since what a model is in may have been moved, and so be told, after it. */
  follow_all (self, lines, TRUE);
  follow_all (self, lines, TRUE);
  follow_all (self, lines, FALSE);
}

void
orr_driver_recast (OrrDriver *self, OrrCast *cast, const GArray *objects, const GArray *resting)
{
  g_autoptr (OrrCast) before = self->cast;
  guint n_before = g_hash_table_size (self->charges);
  g_autoptr (OrrFacts) unsent = orr_bulletin_peek (self->bulletin);
  GHashTableIter iter;
  OrrCharge *charge;

  drop_others (self, objects, resting);
  orr_bulletin_forget_motion (self->bulletin);
  if (!(self->cast = cast))
    return;
  open_cast (self, objects);
  orr_cast_start (cast, before);
  for (g_hash_table_iter_init (&iter, self->charges);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &charge);)
    if (charge->is_new)
      orr_driver_tell_tenure (self, charge);
  orr_driver_deliver_late (self, unsent);
  if (!self->notice && n_before != g_hash_table_size (self->charges))
    self->notice = orr_cast_find_split_channel (cast);
}

void
orr_driver_rest (OrrDriver *self)
{
  g_autoptr (GArray) none = orr_array_new (sizeof (OrrId), NULL);
  g_autoptr (GArray) all = orr_array_new (sizeof (OrrId), NULL);
  g_autoptr (GList) objects = g_hash_table_get_keys (self->charges);

  for (const GList *item = objects; item; item = item->next)
    g_array_append_vals (all, item->data, 1);
  orr_driver_recast (self, NULL, none, all);
}

gboolean
orr_driver_run (OrrDriver *self, OrrTime until, guint64 max_steps)
{
  gboolean goes_on = TRUE;

  if (!self->cast)
    self->time = MAX (self->time, until);
  while (self->cast && goes_on && !orr_driver_get_fault (self))
    {
      orr_driver_deliver_due (self);
      if (self->time >= until)
        break;
      goes_on = orr_cast_run (
          self->cast, MIN (MIN (until, self->time + STRIDE), orr_driver_get_next_input (self)), max_steps);
      self->time = orr_cast_get_time (self->cast);
      orr_bulletin_renew (self->bulletin, self->time);
    }
  return goes_on;
}

OrrTime
orr_driver_get_time (const OrrDriver *self)
{
  return self->time;
}

const char *
orr_driver_get_fault (const OrrDriver *self)
{
  return self->cast ? orr_cast_get_fault (self->cast) : NULL;
}

char *
orr_driver_take_notice (OrrDriver *self)
{
  return g_steal_pointer (&self->notice);
}

gsize
orr_driver_measure (const OrrDriver *self)
{
  return orr_bulletin_measure (self->bulletin);
}
