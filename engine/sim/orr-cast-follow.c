#include "sim/orr-cast-private.h"

#include "base/orr-array.h"
#include "model/orr-parameters.h"

/* Putting a model where a reading says that it is. Readings come from a database, so none is trusted. */

static OrrExprValue
get_field (const OrrReading *reading, const char *name)
{
  const OrrExprField *field =
      reading->value.kind == ORR_EXPR_RECORD ? orr_expr_find_field (reading->value, name) : NULL;

  return field ? field->value : ORR_EXPR_NOTHING;
}

static gint64
get_integer (OrrExprValue value)
{
  return value.kind == ORR_EXPR_INTEGER ? value.integer : 0;
}

static OrrVec
get_vector (OrrExprValue value)
{
  return value.kind == ORR_EXPR_VECTOR ? orr_vec_load (value.parts) : (OrrVec){ 0 };
}

static void
follow_step (OrrCast *self, OrrEsm *esm, const OrrReading *reading)
{
  const OrrProgram *program = esm->program;

  for (guint i = 0; i < program->n_phases; i++)
    if ((program->phases[i].node ? program->phases[i].node->id : 0) == reading->state)
      {
        esm->phase = (guint16) i;
        orr_cast_get_member (self, orr_esm_get_entity (self->sim, esm))->has_state = TRUE;
      }
  if (reading->enters)
    esm->entered = MIN (reading->time, self->sim->now);
}

static void
follow_clocks (OrrCast *self, OrrEsm *esm, const OrrReading *reading)
{
  OrrCastMember *member = orr_cast_get_member (self, orr_esm_get_entity (self->sim, esm));
  OrrExprValue timers = get_field (reading, "timers");

  esm->entered = CLAMP (get_integer (get_field (reading, "entered")), 0, self->sim->now);
  esm->random.drawn = (guint64) get_integer (get_field (reading, "drawn"));
  if (!member->role.is_active || member->timers || timers.kind != ORR_EXPR_ARRAY)
    return;
  member->timers = orr_array_new (sizeof (OrrCastTimer), NULL);
  for (guint i = 0; i + 1 < timers.length; i += 2)
    g_array_append_vals (
        member->timers,
        &(OrrCastTimer){ (OrrId) get_integer (timers.items[i]), get_integer (timers.items[i + 1]) }, 1);
}

static void
follow_port (OrrEsm *esm, const OrrReading *reading)
{
  for (guint32 i = esm->program->n_variables; i < esm->program->n_slots; i++)
    {
      g_autofree char *name = orr_program_dup_port_name (esm->program, i);

      if (g_str_equal (name, reading->name))
        orr_esm_keep (esm, i, reading->value);
    }
}

static OrrSegment
make_segment (const OrrReading *reading)
{
  OrrExprValue value = reading->value;
  OrrSegment held = { reading->time, 0, value.kind == ORR_EXPR_VECTOR ? 3 : orr_expr_is_number (value), 1 };

  for (guint i = 0; i < held.n_parts; i++)
    held.terms[i][0] = value.kind == ORR_EXPR_VECTOR ? value.parts[i] : orr_expr_get_real (value);
  return reading->segment.n_terms > 0 ? reading->segment : held;
}

static guint32
find_variable (const OrrProgram *program, const char *name)
{
  for (guint32 i = 0; i < program->n_variables; i++)
    if (g_str_equal (orr_node_get (program->slots[i].node, "name")->text, name))
      return i;
  return ORR_NONE;
}

/* What flowed before an edit may be a plain variable now. */
static OrrExprValue
get_present (OrrCast *self, const OrrReading *reading)
{
  const OrrSegment *segment = &reading->segment;
  double seconds = MAX (orr_segment_get_seconds (segment, self->sim->now), 0), parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = orr_segment_get_part (segment, i, seconds);
  return segment->n_terms == 0   ? reading->value
         : segment->n_parts == 1 ? orr_expr_real (parts[0])
                                 : orr_expr_vector (parts[0], parts[1], parts[2], &self->scratch);
}

static void
follow_value (OrrCast *self, OrrEsm *esm, const OrrReading *reading)
{
  OrrSim *sim = self->sim;
  guint32 entity = orr_esm_get_entity (sim, esm), slot = find_variable (esm->program, reading->name);

  if (slot != ORR_NONE && !esm->program->slots[slot].is_flowing)
    {
      OrrExprValue given = get_present (self, reading);
      OrrExprValue value = orr_expr_convert (given, esm->program->slots[slot].symbol->type, &self->scratch);

      if (value.kind != ORR_EXPR_UNDEFINED || given.kind == ORR_EXPR_UNDEFINED)
        orr_esm_keep (esm, slot, value);
      orr_arena_reset (&self->scratch);
    }
  else if (g_str_equal (reading->name, ORR_TOUCHING_VARIABLE))
    orr_cast_get_member (self, entity)->was_touching = reading->value.length > 0;
  else if (!g_str_equal (reading->name, ORR_CONTACTS_VARIABLE))
    orr_mover_follow (sim->mover, entity, reading->name, (OrrSegment[]){ make_segment (reading) });
  else if (sim->contacts)
    orr_contacts_set_count (sim->contacts, entity, (guint64) get_integer (reading->value));
}

static void
note_move (OrrCast *self, guint32 entity, const OrrReading *reading)
{
  OrrCastMove move = { entity,
                       g_strdup (reading->name),
                       { CLAMP (get_integer (get_field (reading, "start")), 0, self->sim->now),
                         get_vector (get_field (reading, "from")), get_vector (get_field (reading, "rate")),
                         get_vector (get_field (reading, "goal")),
                         orr_expr_get_real (get_field (reading, "seconds")) } };

  g_array_append_val (self->moves, move);
}

static void
make (OrrCast *self, const OrrReading *reading, const OrrEsm *parent)
{
  OrrSim *sim = self->sim;
  const OrrNode *definition = orr_document_lookup (sim->document, reading->who.key);
  OrrEsm *holder = orr_cast_find (self, &reading->holder);
  OrrTurn turn;

  if (!holder || !definition || !orr_component_is_definition (definition))
    return;
  orr_turn_init (&turn, sim, holder);
  self->newborn = &reading->who;
  orr_turn_create (&turn, definition, parent);
  self->newborn = NULL;
  g_clear_pointer (&sim->cause, g_free);
  g_array_set_size (sim->born, 0);
}

static void
follow_life (OrrCast *self, OrrEsm *esm, const OrrReading *reading)
{
  OrrSim *sim = self->sim;
  const OrrEsm *parent = orr_cast_find (self, &reading->other);
  OrrTurn turn;

  orr_turn_init (&turn, sim, sim->esms);
  if (!esm && reading->other.key && reading->who.serial && reading->who.part == 0)
    make (self, reading, parent);
  else if (esm && esm != sim->esms && parent)
    orr_turn_reparent (&turn, esm, parent);
  else if (esm && esm != sim->esms && !reading->other.key)
    {
      orr_turn_destroy (&turn, esm);
      orr_sim_bury_doomed (sim);
    }
  g_clear_pointer (&sim->cause, g_free);
}

static void
follow_model (OrrCast *self, OrrEsm *esm, const OrrReading *reading)
{
  guint32 entity = orr_esm_get_entity (self->sim, esm);

  if (reading->kind == ORR_READING_STEP)
    follow_step (self, esm, reading);
  else if (reading->kind == ORR_READING_VALUE)
    follow_value (self, esm, reading);
  else if (reading->kind == ORR_READING_KEPT && g_str_equal (reading->name, ORR_CAST_CLOCKS))
    follow_clocks (self, esm, reading);
  else if (reading->kind == ORR_READING_KEPT)
    follow_port (esm, reading);
  else if (reading->kind == ORR_READING_MOVE && reading->value.kind == ORR_EXPR_RECORD &&
           orr_cast_get_member (self, entity)->role.is_active)
    note_move (self, entity, reading);
  else
    return;
  orr_mover_touch (self->sim->mover, entity);
}

void
orr_cast_follow (OrrCast *self, const OrrReading *reading)
{
  OrrSim *sim = self->sim;
  OrrEsm *esm = orr_cast_find (self, &reading->who);

  if (orr_cast_get_fault (self) || (esm && orr_cast_is_active (self, orr_esm_get_entity (sim, esm))))
    return;
  if (reading->kind == ORR_READING_MADE)
    {
      guint64 *serial = orr_cast_get_serial (self, g_ascii_strtoull (reading->name, NULL, 16));

      *serial = MAX (*serial, (guint64) get_integer (reading->value));
    }
  else if (reading->kind == ORR_READING_LIFE)
    follow_life (self, esm, reading);
  else if (esm)
    follow_model (self, esm, reading);
  orr_mover_settle (sim->mover);
  orr_arena_reset (&sim->scratch);
  if (sim->must_tidy)
    orr_sim_tidy (sim);
}
