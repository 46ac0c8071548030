#include "sim/orr-contacts-private.h"

#include "base/orr-array.h"

/* Following pairs of shapes, and adding them up into contacts. */

static guint64
make_key (guint32 a, guint32 b)
{
  return (guint64) MIN (a, b) << 32 | MAX (a, b);
}

static OrrContactShape *
get_shape (const OrrContacts *self, const OrrShapePair *pair, guint side)
{
  return self->shapes->pdata[pair->appointment.shapes[side]];
}

static guint32
get_parent (guint32 entity, gpointer data)
{
  return orr_sim_get_parent (((OrrContacts *) data)->sim, entity);
}

static guint32
get_former_parent (guint32 entity, gpointer data)
{
  guint32 former =
      GPOINTER_TO_UINT (g_hash_table_lookup (((OrrContacts *) data)->formers, GUINT_TO_POINTER (entity)));

  return former > 0 ? former - 1 : get_parent (entity, data);
}

static OrrPairing
judge (OrrContacts *self, guint32 a, guint32 b, OrrParentFunc parents)
{
  const OrrContactShape *one = self->shapes->pdata[a], *other = self->shapes->pdata[b];

  return orr_colliders_pair (self->colliders, one->entity, other->entity, parents, self);
}

/* Whether it counts only because one of its shapes has just been let go or handed over. */
static gboolean
was_excused (OrrContacts *self, const OrrShapePair *pair)
{
  return pair->pairing == ORR_PAIR_ALARM && g_hash_table_size (self->formers) > 0 &&
         judge (self, pair->appointment.shapes[0], pair->appointment.shapes[1], get_former_parent) ==
             ORR_PAIR_IGNORED;
}

gboolean
orr_contacts_is_grip (OrrContacts *self, const OrrContact *contact)
{
  const OrrSim *sim = self->sim;

  if (!orr_sim_has_model (sim, contact->shapes[0]) || !orr_sim_has_model (sim, contact->shapes[1]))
    return FALSE;
  for (guint side = 0; side < 2; side++)
    {
      guint32 carrier = orr_sim_get_parent (sim, contact->bodies[side].length);

      if (carrier != contact->carriers[side] &&
          orr_sim_is_within (sim, contact->shapes[!side].length, carrier))
        return TRUE;
    }
  return orr_colliders_pair (self->colliders, contact->shapes[0].length, contact->shapes[1].length,
                             get_parent, self) == ORR_PAIR_IGNORED;
}

static OrrMovingSolid
get_moving (const OrrContacts *self, const OrrShapePair *pair, guint side)
{
  const OrrContactShape *shape = get_shape (self, pair, side);

  return (OrrMovingSolid){ &shape->solid, &shape->trajectory };
}

static void
note_change (OrrContacts *self, OrrContact *contact)
{
  if (!contact->is_changed)
    g_ptr_array_add (self->changed, contact);
  contact->is_changed = TRUE;
}

static void
note_place (OrrContact *contact, const OrrShapePair *pair, const OrrProximity *where)
{
  contact->point = orr_proximity_get_point (where);
  contact->normal = orr_vec_scale (where->normal, pair->bodies[0] == contact->bodies[0].length ? 1 : -1);
}

static OrrContact *
make_contact (OrrContacts *self, const OrrShapePair *pair, OrrLevel level, const OrrProximity *where)
{
  OrrContact *contact = g_new0 (OrrContact, 1);

  contact->key = make_key (pair->bodies[0], pair->bodies[1]);
  contact->level = level;
  contact->is_alarm = pair->pairing == ORR_PAIR_ALARM;
  for (guint side = 0; side < 2; side++)
    {
      contact->bodies[side] = orr_sim_get_model (self->sim, pair->bodies[side]);
      contact->shapes[side] = orr_sim_get_model (self->sim, get_shape (self, pair, side)->entity);
      contact->carriers[side] = get_parent (pair->bodies[side], self);
    }
  note_place (contact, pair, where);
  return contact;
}

static gboolean
rests (const OrrShapePair *pair)
{
  const OrrContact *contact = pair->contacts[ORR_LEVEL_TOUCH];

  return contact && contact->is_alarm && !contact->is_struck && !contact->is_quiet;
}

static void
strike (OrrContacts *self, const OrrShapePair *pair, const OrrProximity *where)
{
  OrrContact *contact = pair->contacts[ORR_LEVEL_TOUCH];
  OrrContact *alarm = make_contact (self, pair, ORR_LEVEL_TOUCH, where);

  if (contact->is_told)
    {
      alarm->is_late_alarm = TRUE;
      g_queue_push_tail (&self->news, alarm);
    }
  else
    {
      /* It is told of the shapes that strike, rather than of some that rest. */
      alarm->n_pairs = contact->n_pairs;
      alarm->is_changed = contact->is_changed;
      *contact = *alarm;
      g_free (alarm);
    }
  contact->is_struck = TRUE;
}

static void
join (OrrContacts *self, OrrShapePair *pair, OrrLevel level)
{
  guint64 key = make_key (pair->bodies[0], pair->bodies[1]);
  OrrContact *contact = g_hash_table_lookup (self->contacts[level], &key);

  /* That of a destroyed model does not pass to the next in its place. */
  if (!contact || (contact->n_pairs == 0 && !(orr_sim_has_model (self->sim, contact->bodies[0]) &&
                                              orr_sim_has_model (self->sim, contact->bodies[1]))))
    {
      contact = make_contact (self, pair, level, &pair->next[level].where);
      g_hash_table_replace (self->contacts[level], &contact->key, contact);
    }
  contact->is_quiet |= !contact->is_told && was_excused (self, pair);
  contact->n_pairs++;
  pair->contacts[level] = contact;
  note_change (self, contact);
  if (level != ORR_LEVEL_TOUCH)
    return;
  pair->sinking = (OrrAdvance){ ORR_ADVANCE_PAUSES, self->sim->now };
  if (rests (pair) && orr_strike_is_foreseen (get_moving (self, pair, 0), get_moving (self, pair, 1),
                                              pair->since, self->sim->now))
    strike (self, pair, &pair->next[level].where);
}

static void
leave (OrrContacts *self, OrrShapePair *pair, OrrLevel level)
{
  OrrContact *contact = g_steal_pointer (&pair->contacts[level]);

  contact->n_pairs--;
  note_change (self, contact);
}

void
orr_contacts_drop_pair (OrrContacts *self, OrrShapePair *pair)
{
  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    if (pair->contacts[level])
      leave (self, pair, level);
  for (guint side = 0; side < 2; side++)
    g_ptr_array_remove_fast (get_shape (self, pair, side)->pairs, pair);
  orr_contacts_schedule (self, &pair->appointment, ORR_TIME_END);
  g_hash_table_remove (self->pairs, &pair->key);
}

static double
get_gap (const OrrContacts *self, const OrrShapePair *pair, OrrLevel level)
{
  return level == ORR_LEVEL_NEAR && pair->pairing == ORR_PAIR_ALARM
             ? orr_colliders_get_clearance (self->colliders, get_shape (self, pair, 0)->entity,
                                            get_shape (self, pair, 1)->entity)
             : 0;
}

static void
look_ahead (OrrContacts *self, OrrShapePair *pair, OrrLevel level)
{
  const OrrContactShape *a = get_shape (self, pair, 0), *b = get_shape (self, pair, 1);
  double gap = get_gap (self, pair, level);
  gboolean is_within = pair->contacts[level] != NULL;
  OrrAdvance *next = &pair->next[level];

  if (level == ORR_LEVEL_NEAR && gap == 0)
    next->outcome = ORR_ADVANCE_STAYS;
  else
    *next = orr_advance (get_moving (self, pair, 0), get_moving (self, pair, 1),
                         is_within ? gap + a->play + b->play : gap, is_within, self->sim->now,
                         MAX (MIN (a->until, b->until), self->sim->now));
  if (next->outcome == ORR_ADVANCE_STAYS)
    next->time = ORR_TIME_END;
}

static void
cross (OrrContacts *self, OrrShapePair *pair, OrrLevel level)
{
  OrrContact *contact = pair->contacts[level];

  if (!contact)
    {
      join (self, pair, level);
      return;
    }
  if (contact->is_told)
    note_place (contact, pair, &pair->next[level].where);
  leave (self, pair, level);
}

/* Returns when to look again at two that rest on each other. */
static OrrTime
watch_rest (OrrContacts *self, OrrShapePair *pair)
{
  OrrTime now = self->sim->now;
  OrrTime until = MIN (get_shape (self, pair, 0)->until, get_shape (self, pair, 1)->until);
  OrrAdvance *sinking = &pair->sinking;

  if (!rests (pair))
    return ORR_TIME_END;
  if (sinking->outcome == ORR_ADVANCE_PAUSES && sinking->time <= now)
    *sinking =
        orr_advance_cores (get_moving (self, pair, 0), get_moving (self, pair, 1), now, MAX (until, now));
  if (sinking->outcome == ORR_ADVANCE_STAYS)
    return ORR_TIME_END;
  if (sinking->outcome == ORR_ADVANCE_PAUSES || sinking->time > now)
    return MAX (sinking->time, now + 1);
  strike (self, pair, &sinking->where);
  return ORR_TIME_END;
}

void
orr_contacts_keep_appointment (OrrContacts *self, OrrShapePair *pair)
{
  OrrTime now = self->sim->now, due;

  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    if (pair->next[level].time <= now)
      {
        if (pair->next[level].outcome == ORR_ADVANCE_CROSSES)
          cross (self, pair, level);
        look_ahead (self, pair, level);
        pair->next[level].time = MAX (pair->next[level].time, now + 1);
      }
  due = watch_rest (self, pair);
  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    due = MIN (due, pair->next[level].time);
  orr_contacts_schedule (self, &pair->appointment, due);
}

static void
review (OrrContacts *self, OrrShapePair *pair)
{
  pair->round = self->round;
  pair->since = self->sim->now;
  pair->sinking = (OrrAdvance){ ORR_ADVANCE_PAUSES, pair->since };
  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    look_ahead (self, pair, level);
  orr_contacts_keep_appointment (self, pair);
}

static OrrShapePair *
make_pair (OrrContacts *self, OrrBoxPair boxes, OrrPairing pairing)
{
  const OrrContactShape *second = self->shapes->pdata[boxes.second];
  gboolean swaps = orr_colliders_get (self->colliders, second->entity)->rules->kind != ORR_COLLIDER_SOLID;
  OrrShapePair *pair = g_new0 (OrrShapePair, 1);

  pair->appointment =
      (OrrAppointment){ ORR_TIME_END,
                        { swaps ? boxes.second : boxes.first, swaps ? boxes.first : boxes.second } };
  pair->key = make_key (boxes.first, boxes.second);
  pair->pairing = pairing;
  for (guint side = 0; side < 2; side++)
    {
      pair->bodies[side] = orr_colliders_get (self->colliders, get_shape (self, pair, side)->entity)->body;
      orr_contacts_append (&get_shape (self, pair, side)->pairs, pair);
    }
  g_hash_table_insert (self->pairs, &pair->key, pair);
  return pair;
}

static void
take_candidate (OrrContacts *self, OrrBoxPair boxes)
{
  OrrPairing pairing = judge (self, boxes.first, boxes.second, get_parent);
  guint64 key = make_key (boxes.first, boxes.second);
  OrrShapePair *pair;

  if (pairing == ORR_PAIR_IGNORED)
    return;
  if (!(pair = g_hash_table_lookup (self->pairs, &key)))
    pair = make_pair (self, boxes, pairing);
  get_shape (self, pair, 0)->n_neighbours++;
  get_shape (self, pair, 1)->n_neighbours++;
  review (self, pair);
}

void
orr_contacts_pair_up (OrrContacts *self)
{
  guint n_candidates;
  const OrrBoxPair *candidates = orr_broad_phase_take_pairs (self->broad, &n_candidates);

  for (guint i = 0; i < n_candidates; i++)
    take_candidate (self, candidates[i]);
  for (guint i = 0; i < self->dirty->len; i++)
    {
      OrrContactShape *shape = self->dirty->pdata[i];

      shape->is_dirty = FALSE;
      for (guint k = shape->pairs ? shape->pairs->len : 0; k-- > 0;)
        if (((OrrShapePair *) shape->pairs->pdata[k])->round != self->round)
          orr_contacts_drop_pair (self, shape->pairs->pdata[k]);
    }
}

/* What ends comes before what begins, so a sensor that one part leaves as the next arrives stays tripped. */
static int
get_turn (const OrrContact *contact)
{
  return contact->n_pairs == 0 ? (int) contact->level : 2 * ORR_N_LEVELS - (int) contact->level;
}

static int
compare_contacts (gconstpointer one, gconstpointer other)
{
  const OrrContact *a = *(OrrContact *const *) one, *b = *(OrrContact *const *) other;

  return get_turn (a) != get_turn (b) ? get_turn (a) - get_turn (b) : ORR_COMPARE (a->key, b->key);
}

void
orr_contacts_gather_news (OrrContacts *self)
{
  if (self->changed->len > 1)
    g_ptr_array_sort (self->changed, compare_contacts);
  for (guint i = 0; i < self->changed->len; i++)
    {
      OrrContact *contact = self->changed->pdata[i];
      GHashTable *table = self->contacts[contact->level];

      contact->is_changed = FALSE;
      if (contact->n_pairs == 0 && g_hash_table_lookup (table, &contact->key) == contact)
        g_hash_table_remove (table, &contact->key);
      if (!contact->is_quiet && contact->is_told != (contact->n_pairs > 0))
        g_queue_push_tail (&self->news, contact);
      else if (contact->n_pairs == 0)
        g_free (contact);
    }
  g_ptr_array_set_size (self->changed, 0);
}
