#include "sim/orr-contacts-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"

static void
shape_free (gpointer data)
{
  OrrContactShape *shape = data;

  orr_trajectory_clear (&shape->trajectory);
  g_clear_pointer (&shape->pairs, g_ptr_array_unref);
  g_clear_pointer (&shape->contacts, g_ptr_array_unref);
  g_free (shape);
}

/* GLib's own folds the two halves together, and the numbers in a key lie close. */
static guint
hash_key (gconstpointer key)
{
  return (guint) orr_hash_mix (*(const guint64 *) key, 0);
}

static gboolean
has_attach (const OrrNode *root)
{
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_transition_type
            ? strstr (orr_node_get (node, "action")->text, "attach") != NULL
            : node->type == &orr_state_type && (strstr (orr_node_get (node, "entry")->text, "attach") ||
                                                strstr (orr_node_get (node, "exit")->text, "attach")))
      return TRUE;
  return FALSE;
}

OrrContacts *
orr_contacts_new (OrrSim *sim, const OrrSimOptions *options, gboolean stops)
{
  OrrContacts *self;

  if (!orr_document_has_colliders (sim->document))
    return NULL;
  self = g_new0 (OrrContacts, 1);
  self->sim = sim;
  self->stops = stops;
  self->may_grip = has_attach (orr_document_get_root (sim->document));
  self->colliders = orr_colliders_new ();
  self->entries = orr_array_new (sizeof (OrrContactEntry), NULL);
  self->shapes = g_ptr_array_new_with_free_func (shape_free);
  self->frames = orr_array_new (sizeof (OrrPose), NULL);
  self->broad = orr_broad_phase_new ();
  self->pairs = g_hash_table_new_full (hash_key, g_int64_equal, NULL, g_free);
  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    self->contacts[level] = g_hash_table_new (hash_key, g_int64_equal);
  self->agenda = g_sequence_new (NULL);
  self->moved = orr_array_new (sizeof (guint32), NULL);
  self->formers = g_hash_table_new (NULL, NULL);
  self->dirty = g_ptr_array_new ();
  self->changed = g_ptr_array_new ();
  orr_contacts_prepare_looks (self, options);
  return self;
}

/* A contact may be in several lists at once. */
static void
free_contacts (OrrContacts *self)
{
  g_autoptr (GHashTable) all = g_hash_table_new_full (NULL, NULL, g_free, NULL);
  GList *list = g_list_copy (self->news.head);

  for (OrrLevel level = 0; level < ORR_N_LEVELS; level++)
    {
      list = g_list_concat (g_hash_table_get_values (self->contacts[level]), list);
      g_hash_table_unref (self->contacts[level]);
    }
  for (guint i = 0; i < self->changed->len; i++)
    list = g_list_prepend (list, self->changed->pdata[i]);
  for (; list; list = g_list_delete_link (list, list))
    if (!g_hash_table_contains (all, list->data))
      g_hash_table_add (all, list->data);
  g_queue_clear (&self->news);
  g_ptr_array_unref (self->changed);
}

void
orr_contacts_free (OrrContacts *self)
{
  free_contacts (self);
  g_sequence_free (self->agenda);
  g_hash_table_unref (self->pairs);
  orr_broad_phase_free (self->broad);
  g_ptr_array_unref (self->shapes);
  g_hash_table_unref (self->looks);
  g_array_unref (self->entries);
  g_array_unref (self->frames);
  g_array_unref (self->moved);
  g_hash_table_unref (self->formers);
  g_ptr_array_unref (self->dirty);
  orr_colliders_free (self->colliders);
  g_free (self->summary.first.paths[0]);
  g_free (self->summary.first.paths[1]);
  g_free (self);
}

static void
mark_holders (OrrContacts *self, guint32 entity)
{
  for (; entity != ORR_NONE && !orr_contacts_get_entry (self, entity)->holds;
       entity = orr_sim_get_parent (self->sim, entity))
    orr_contacts_get_entry (self, entity)->holds = TRUE;
}

static void
add_shape (OrrContacts *self, guint32 entity, GPtrArray *problems)
{
  OrrContactShape *shape = g_new0 (OrrContactShape, 1);

  shape->renewal = (OrrAppointment){ ORR_TIME_END, { self->shapes->len, ORR_NONE } };
  shape->entity = entity;
  if (!orr_contacts_make_solid (self, shape, problems))
    {
      g_free (shape);
      return;
    }
  orr_contacts_get_entry (self, entity)->shape = self->shapes->len;
  g_ptr_array_add (self->shapes, shape);
  mark_holders (self, entity);
}

void
orr_contacts_admit (OrrContacts *self, GPtrArray *problems)
{
  guint32 first = self->entries->len, end = self->sim->population->entities->len;

  orr_colliders_extend (self->colliders, self->sim->population);
  g_array_set_size (self->entries, end);
  for (guint32 i = first; i < end; i++)
    {
      *orr_contacts_get_entry (self, i) =
          (OrrContactEntry){ ORR_NONE, .is_bound = orr_contacts_is_bound (self, i) };
      if (orr_colliders_get (self->colliders, i)->has_shape)
        add_shape (self, i, problems);
    }
  orr_contacts_note_move (self, first);
}

void
orr_contacts_note_move (OrrContacts *self, guint32 entity)
{
  OrrContactEntry *entry = orr_contacts_get_entry (self, entity);

  if (!entry->holds || entry->is_moved)
    return;
  entry->is_moved = TRUE;
  g_array_append_val (self->moved, entity);
}

void
orr_contacts_note_parent (OrrContacts *self, guint32 entity, guint32 former)
{
  guint32 parent = orr_sim_get_parent (self->sim, entity);

  if (!orr_contacts_get_entry (self, entity)->holds)
    return;
  mark_holders (self, parent);
  orr_contacts_note_move (self, entity);
  if (former == ORR_NONE)
    return;
  if (!g_hash_table_contains (self->formers, GUINT_TO_POINTER (entity)))
    g_hash_table_insert (self->formers, GUINT_TO_POINTER (entity), GUINT_TO_POINTER (former + 1));
  orr_contacts_alert (self, former);
  orr_contacts_alert (self, parent);
}

/* At once, since another may take its place within the instant. */
void
orr_contacts_note_death (OrrContacts *self, guint32 entity)
{
  OrrContactShape *shape = orr_contacts_find_shape (self, entity);

  g_hash_table_remove (self->formers, GUINT_TO_POINTER (entity));
  if (!shape)
    return;
  orr_broad_phase_remove (self->broad, shape->renewal.shapes[0]);
  orr_contacts_schedule (self, &shape->renewal, ORR_TIME_END);
  while (shape->pairs && shape->pairs->len > 0)
    orr_contacts_drop_pair (self, shape->pairs->pdata[shape->pairs->len - 1]);
}

void
orr_contacts_visit (OrrContacts *self, guint32 entity, OrrContactShapeFunc func, gpointer data)
{
  const OrrSim *sim = self->sim;

  if (!orr_contacts_get_entry (self, entity)->holds || !(sim->esms[entity].flags & ORR_ESM_ALIVE))
    return;
  func (self, entity, orr_contacts_find_shape (self, entity), data);
  for (guint32 i = entity + 1; i < orr_population_get (sim->population, entity)->end;
       i = orr_population_get (sim->population, i)->end)
    if (orr_contacts_get_entry (self, i)->holds && !(sim->esms[i].flags & ORR_ESM_MOVED))
      orr_contacts_visit (self, i, func, data);
  for (guint32 guest = sim->ties[entity].first_guest; guest; guest = sim->ties[guest].next_guest)
    orr_contacts_visit (self, guest, func, data);
}

/* At one time, the boxes that run out come first. */
static int
compare_appointments (gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer data)
{
  const OrrAppointment *a = one, *b = other;

  return a->due != b->due               ? ORR_COMPARE (a->due, b->due)
         : a->shapes[1] != b->shapes[1] ? ORR_COMPARE (b->shapes[1], a->shapes[1])
                                        : ORR_COMPARE (a->shapes[0], b->shapes[0]);
}

void
orr_contacts_schedule (OrrContacts *self, OrrAppointment *appointment, OrrTime due)
{
  if (due == appointment->due)
    return;
  g_clear_pointer (&appointment->place, g_sequence_remove);
  appointment->due = due;
  if (due != ORR_TIME_END)
    appointment->place = g_sequence_insert_sorted (self->agenda, appointment, compare_appointments, NULL);
  self->first =
      g_sequence_is_empty (self->agenda) ? NULL : g_sequence_get (g_sequence_get_begin_iter (self->agenda));
}

OrrTime
orr_contacts_get_next (const OrrContacts *self)
{
  if (self->moved->len > 0 || self->changed->len > 0 || self->news.length > 0)
    return self->sim->now;
  return self->first ? self->first->due : ORR_TIME_END;
}

static void
soil (OrrContacts *self, OrrContactShape *shape)
{
  if (!shape->is_dirty)
    g_ptr_array_add (self->dirty, shape);
  shape->is_dirty = TRUE;
}

static void
unsettle (OrrContacts *self, guint32 entity, OrrContactShape *shape, G_GNUC_UNUSED gpointer data)
{
  orr_contacts_get_entry (self, entity)->has_frame = FALSE;
  if (shape)
    soil (self, shape);
}

static void
take_moves (OrrContacts *self)
{
  for (guint i = 0; i < self->moved->len; i++)
    {
      guint32 entity = g_array_index (self->moved, guint32, i);

      orr_contacts_get_entry (self, entity)->is_moved = FALSE;
      orr_contacts_visit (self, entity, unsettle, NULL);
    }
  g_array_set_size (self->moved, 0);
  while (self->first && self->first->due <= self->sim->now && self->first->shapes[1] == ORR_NONE)
    {
      soil (self, self->shapes->pdata[self->first->shapes[0]]);
      orr_contacts_schedule (self, self->first, ORR_TIME_END);
    }
}

static void
look (OrrContacts *self)
{
  self->round++;
  take_moves (self);
  for (guint i = 0; i < self->dirty->len; i++)
    orr_contacts_renew (self, self->dirty->pdata[i]);
  if (self->dirty->len > 0)
    orr_contacts_pair_up (self);
  g_ptr_array_set_size (self->dirty, 0);
  g_hash_table_remove_all (self->formers);
  while (self->first && self->first->due <= self->sim->now)
    orr_contacts_keep_appointment (self, (OrrShapePair *) self->first);
  orr_contacts_gather_news (self);
}

gboolean
orr_contacts_work (OrrContacts *self)
{
  if (self->news.length > 0)
    return orr_contacts_tell (self, g_queue_pop_head (&self->news));
  look (self);
  return FALSE;
}

const OrrContactSummary *
orr_contacts_get_summary (const OrrContacts *self)
{
  return &self->summary;
}
