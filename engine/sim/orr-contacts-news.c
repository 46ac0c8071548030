#include "sim/orr-contacts-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "sim/orr-cast-private.h"
#include "sim/orr-inquest-private.h"
#include "trace/orr-alarms.h"

#include <glib/gi18n-lib.h>

/* Telling of contacts: to the recording, to machines, and to expressions that ask. */

typedef struct
{
  OrrExprValue model; /* that had the entity's place when it last counted */
  guint64 count;
  guint32 channel; /* plus 1 */
} Tally;

static guint64
get_tally_key (void)
{
  return orr_hash_text (ORR_CONTACTS_VARIABLE, 0);
}

guint64
orr_contacts_count (const OrrContacts *self, guint32 entity)
{
  const Tally *tally = orr_sim_recall (self->sim, entity, get_tally_key ());

  return tally && orr_sim_has_model (self->sim, tally->model) ? tally->count : 0;
}

static guint32
get_channel (OrrSim *sim, guint32 *known, guint32 entity, OrrEventKind kind, const char *name)
{
  if (*known == 0)
    *known = orr_recorder_add_channel (sim->recorder, entity, kind, name) + 1;
  return *known - 1;
}

void
orr_contacts_set_count (OrrContacts *self, guint32 entity, guint64 count)
{
  OrrSim *sim = self->sim;
  Tally *tally = orr_sim_recall (sim, entity, get_tally_key ());

  if (!tally)
    orr_sim_remember (sim, entity, get_tally_key (), tally = orr_sim_take (sim, sizeof *tally));
  tally->count = count;
  tally->model = orr_sim_get_model (sim, entity);
  if (sim->cast)
    orr_cast_tell_value (sim->cast, entity, ORR_READING_VALUE, ORR_CONTACTS_VARIABLE,
                         orr_expr_integer ((gint64) count));
  if (sim->recorder)
    orr_recorder_write_value (
        sim->recorder, get_channel (sim, &tally->channel, entity, ORR_EVENT_VARIABLE, ORR_CONTACTS_VARIABLE),
        orr_expr_integer ((gint64) tally->count));
}

/* The innermost model on that side that is still there, or ORR_NONE. */
static guint32
find_survivor (const OrrSim *sim, const OrrContact *contact, guint side)
{
  return orr_sim_has_model (sim, contact->shapes[side])   ? contact->shapes[side].length
         : orr_sim_has_model (sim, contact->bodies[side]) ? contact->bodies[side].length
                                                          : ORR_NONE;
}

void
orr_contacts_alert (OrrContacts *self, guint32 entity)
{
  for (; self->sim->asks_contacts && entity != ORR_NONE; entity = orr_sim_get_parent (self->sim, entity))
    orr_mover_alert (self->sim->mover, entity);
}

static void
record_touching (OrrSim *sim, OrrContactShape *shape)
{
  OrrExprValue *others = orr_arena_alloc (&sim->post, shape->contacts->len * sizeof *others);

  for (guint i = 0; i < shape->contacts->len; i++)
    {
      const OrrContact *contact = shape->contacts->pdata[i];

      others[i] = contact->shapes[contact->shapes[0].length == shape->entity];
    }
  if (sim->cast)
    orr_cast_tell_value (sim->cast, shape->entity, ORR_READING_VALUE, ORR_TOUCHING_VARIABLE,
                         (OrrExprValue){ ORR_EXPR_ARRAY, shape->contacts->len, .items = others });
  orr_recorder_write_value (
      sim->recorder,
      get_channel (sim, &shape->touching, shape->entity, ORR_EVENT_VARIABLE, ORR_TOUCHING_VARIABLE),
      (OrrExprValue){ ORR_EXPR_ARRAY, shape->contacts->len, .items = others });
}

static void
update_touching (OrrContacts *self, OrrContact *contact, guint side)
{
  OrrContactShape *shape = orr_contacts_find_shape (self, contact->shapes[side].length);

  if (contact->is_told)
    orr_contacts_append (&shape->contacts, contact);
  else
    g_ptr_array_remove (shape->contacts, contact);
  if (self->sim->recorder && orr_sim_has_model (self->sim, contact->shapes[side]))
    record_touching (self->sim, shape);
}

/* Adding zero takes the sign from a negative one. */
static OrrExprValue
make_vector (OrrSim *sim, OrrVec vector)
{
  return orr_expr_vector (vector.x + 0.0, vector.y + 0.0, vector.z + 0.0, &sim->post);
}

/* As the model on @side hears it: the normal points at itself. A row has only the first two fields. */
static OrrExprValue
describe (OrrSim *sim, const OrrContact *contact, guint side, gboolean is_row)
{
  const OrrExprField fields[] = {
    { "point", make_vector (sim, contact->point) },
    { "normal", make_vector (sim, orr_vec_scale (contact->normal, side == 0 ? -1 : 1)) },
    { "other", contact->bodies[!side] },
    { "other_shape", contact->shapes[!side] },
    { "own_shape", contact->shapes[side] },
  };

  return orr_expr_record (fields, is_row ? 2 : G_N_ELEMENTS (fields), &sim->post);
}

/* Each owner tells of a contact between solids from its own side. A sensor's is for its owner alone. */
static void
tell_others (OrrSim *sim, const OrrContact *contact, const char *word)
{
  guint side = contact->is_alarm && !orr_cast_is_active (sim->cast, contact->shapes[0].length);

  orr_cast_tell_pair (sim->cast, contact->shapes[side].length, ORR_READING_CONTACT, word,
                      contact->shapes[!side].length, describe (sim, contact, side, TRUE));
}

static void
record (OrrContacts *self, const OrrContact *contact, OrrCause cause, gboolean is_rest)
{
  static const char *const words[2][ORR_CAUSE_SEND] = {
    { [ORR_CAUSE_CONTACT] = "senses", [ORR_CAUSE_PARTING] = "loses" },
    { [ORR_CAUSE_CONTACT] = ORR_ALARM_ROW,
      [ORR_CAUSE_PARTING] = "ends",
      [ORR_CAUSE_NEAR] = "near",
      [ORR_CAUSE_CLEAR] = "clear" },
  };
  OrrContactShape *shape = orr_contacts_find_shape (self, contact->shapes[0].length);
  const char *word = is_rest ? ORR_REST_ROW : words[contact->is_alarm][cause];

  if (self->sim->cast)
    tell_others (self->sim, contact, word);
  orr_recorder_write_meeting (self->sim->recorder,
                              get_channel (self->sim, is_rest ? &shape->rests : &shape->rows[cause],
                                           shape->entity, ORR_EVENT_CONTACT, word),
                              contact->shapes[1].length, describe (self->sim, contact, 0, TRUE));
  if (self->sim->inquest)
    orr_inquest_note_contact (self->sim->inquest, shape->entity, contact->shapes[1].length);
}

typedef void (*PartyFunc) (OrrContacts *self, guint32 entity, guint side, gpointer data);

/* The models that either shape is in. One that holds both comes once, on the first side. */
static void
visit_parties (OrrContacts *self, const OrrContact *contact, PartyFunc func, gpointer data)
{
  const OrrSim *sim = self->sim;
  guint32 first = find_survivor (sim, contact, 0);

  for (guint32 entity = first; entity != ORR_NONE; entity = orr_sim_get_parent (sim, entity))
    func (self, entity, 0, data);
  for (guint32 entity = find_survivor (sim, contact, 1);
       entity != ORR_NONE && !orr_sim_is_within (sim, first, entity);
       entity = orr_sim_get_parent (sim, entity))
    func (self, entity, 1, data);
}

static void
count_party (OrrContacts *self, guint32 entity, G_GNUC_UNUSED guint side, G_GNUC_UNUSED gpointer data)
{
  orr_contacts_set_count (self, entity, orr_contacts_count (self, entity) + 1);
}

static void
raise_alarm (OrrContacts *self, const OrrContact *contact)
{
  OrrContactSummary *summary = &self->summary;

  visit_parties (self, contact, count_party, NULL);
  if (summary->n_contacts++ > 0)
    return;
  summary->first.time = self->sim->now;
  summary->first.point = contact->point;
  summary->first.normal = orr_vec_scale (contact->normal, -1);
  for (guint side = 0; side < 2; side++)
    summary->first.paths[side] = orr_sim_dup_path (self->sim, contact->shapes[side].length);
}

static void
stop (OrrContacts *self, const OrrContact *contact)
{
  GArray *culprits = orr_array_new (sizeof (OrrCulprit), NULL);

  for (guint side = 0; side < 2; side++)
    {
      guint32 entity = contact->shapes[side].length;

      g_array_append_vals (
          culprits, &(OrrCulprit){ entity, orr_population_get (self->sim->population, entity)->node->id }, 1);
    }
  orr_sim_end (self->sim, ORR_ENDING_CONTACT,
               g_strdup_printf (_("“%s” and “%s” collide at %s"), self->summary.first.paths[0],
                                   self->summary.first.paths[1], orr_time_format (self->sim->now).text),
                                culprits);
}

typedef struct
{
  const OrrContact *contact;
  OrrCause cause;
  gboolean is_heard;
} Posting;

static void
post (OrrContacts *self, guint32 entity, guint side, gpointer data)
{
  Posting *posting = data;
  OrrSim *sim = self->sim;

  if (!(sim->esms[entity].program->hears >> posting->cause & 1))
    return;
  orr_kernel_post (sim->kernel, &(OrrTarget){ entity, ORR_FIRST_CONTACT_PORT + posting->cause }, 1,
                   describe (sim, posting->contact, side, FALSE));
  if (sim->inquest)
    orr_inquest_note_post (sim->inquest);
  posting->is_heard = TRUE;
}

static void
listen_for_contact (OrrContacts *self, guint32 entity, G_GNUC_UNUSED guint side, gpointer is_heard)
{
  *(gboolean *) is_heard |= (self->sim->esms[entity].program->hears >> ORR_CAUSE_CONTACT & 1) != 0;
}

/* A machine that hears of a strike may answer by attaching the part, so the alarm waits for its steps. */
static gboolean
put_off_alarm (OrrContacts *self, const OrrContact *contact)
{
  gboolean is_heard = FALSE;
  OrrContact *alarm;

  if (self->may_grip)
    visit_parties (self, contact, listen_for_contact, &is_heard);
  if (!is_heard)
    return FALSE;
  alarm = g_memdup2 (contact, sizeof *contact);
  alarm->is_late_alarm = TRUE;
  g_queue_push_tail (&self->news, alarm);
  return TRUE;
}

static void
tell_late_alarm (OrrContacts *self, const OrrContact *alarm)
{
  if (orr_contacts_is_grip (self, alarm))
    return;
  raise_alarm (self, alarm);
  if (self->sim->recorder)
    record (self, alarm, ORR_CAUSE_CONTACT, FALSE);
  if (self->stops)
    stop (self, alarm);
}

static gboolean
is_old (const OrrContacts *self, const OrrContact *contact)
{
  const OrrCast *cast = self->sim->cast;

  return cast && (orr_cast_is_old_contact (cast, contact->shapes[0].length) ||
                  orr_cast_is_old_contact (cast, contact->shapes[1].length));
}

static gboolean
tell_change (OrrContacts *self, OrrContact *contact)
{
  gboolean begins = contact->is_told = !contact->is_told;
  Posting posting = { contact, contact->level == ORR_LEVEL_TOUCH
                                   ? (begins ? ORR_CAUSE_CONTACT : ORR_CAUSE_PARTING)
                                   : (begins ? ORR_CAUSE_NEAR : ORR_CAUSE_CLEAR) };
  gboolean solids_meet = posting.cause == ORR_CAUSE_CONTACT && contact->is_alarm;
  gboolean is_known = begins && is_old (self, contact);
  gboolean is_alarm = !is_known && solids_meet && contact->is_struck &&
                      !orr_contacts_is_grip (self, contact) && !put_off_alarm (self, contact);

  for (guint side = 0; contact->level == ORR_LEVEL_TOUCH && side < 2; side++)
    {
      update_touching (self, contact, side);
      orr_contacts_alert (self, find_survivor (self->sim, contact, side));
    }
  if (is_known)
    return FALSE;
  self->summary.n_near += posting.cause == ORR_CAUSE_NEAR;
  if (is_alarm)
    raise_alarm (self, contact);
  if (self->sim->recorder)
    record (self, contact, posting.cause, solids_meet && !is_alarm);
  if (is_alarm && self->stops)
    stop (self, contact);
  else
    visit_parties (self, contact, post, &posting);
  if (!begins)
    g_free (contact);
  return posting.is_heard;
}

gboolean
orr_contacts_tell (OrrContacts *self, OrrContact *contact)
{
  if (!contact->is_late_alarm)
    return tell_change (self, contact);
  tell_late_alarm (self, contact);
  g_free (contact);
  return FALSE;
}

typedef struct
{
  guint32 other;
  gboolean is_found;
} Touching;

static void
find_touch (OrrContacts *self, guint32 entity, OrrContactShape *shape, gpointer data)
{
  Touching *touching = data;

  for (guint i = 0; shape && shape->contacts && i < shape->contacts->len; i++)
    {
      const OrrContact *contact = shape->contacts->pdata[i];
      guint side = contact->shapes[0].length != entity;

      touching->is_found |=
          orr_sim_has_model (self->sim, contact->shapes[side]) &&
          (touching->other == ORR_NONE ||
           orr_sim_is_within (self->sim, find_survivor (self->sim, contact, !side), touching->other));
    }
}

gboolean
orr_contacts_are_touching (OrrContacts *self, guint32 entity, guint32 other)
{
  Touching touching = { other };

  orr_contacts_visit (self, entity, find_touch, &touching);
  return touching.is_found;
}

static void
list_solid (OrrContacts *self, G_GNUC_UNUSED guint32 entity, OrrContactShape *shape, gpointer solids)
{
  if (shape)
    g_array_append_vals (solids, (OrrSolid[]){ orr_contacts_locate (self, shape) }, 1);
}

double
orr_contacts_measure (OrrContacts *self, guint32 entity, guint32 other)
{
  g_autoptr (GArray) solids = orr_array_new (sizeof (OrrSolid), NULL);
  double least = INFINITY;
  guint n_own;

  orr_contacts_visit (self, entity, list_solid, solids);
  n_own = solids->len;
  orr_contacts_visit (self, other, list_solid, solids);
  for (guint i = 0; i < n_own; i++)
    for (guint k = n_own; k < solids->len; k++)
      {
        OrrProximity found;

        if (orr_solid_measure (&g_array_index (solids, OrrSolid, i), &g_array_index (solids, OrrSolid, k),
                               least, &found))
          least = MIN (least, found.distance);
      }
  return least;
}
