#include "sim/orr-cast-private.h"

#include "model/orr-couplings.h"

/* What active models do, as readings. */

void
orr_cast_tell (OrrCast *self, guint32 entity, OrrReading reading)
{
  if (!orr_cast_is_active (self, entity))
    return;
  reading.time = self->sim->now;
  reading.who = orr_cast_get_member (self, entity)->who;
  self->host.tell (&reading, self->host.data);
}

void
orr_cast_tell_value (OrrCast *self, guint32 entity, OrrReadingKind kind, const char *name, OrrExprValue value)
{
  orr_cast_tell (self, entity, (OrrReading){ .kind = kind, .name = name, .value = value });
}

void
orr_cast_tell_pair (OrrCast *self, guint32 entity, OrrReadingKind kind, const char *name, guint32 other,
                    OrrExprValue value)
{
  orr_cast_tell (
      self, entity,
      (OrrReading){
          .kind = kind, .name = name, .value = value, .other = orr_cast_get_member (self, other)->who });
}

char *
orr_program_dup_port_name (const OrrProgram *self, guint32 slot)
{
  OrrEnd end = orr_port_get_end (g_array_index (self->ports, OrrPortPlan, slot - self->n_variables).node);

  return g_strconcat (end.is_input ? "in." : "out.", end.port, NULL);
}

void
orr_cast_tell_slot (OrrCast *self, const OrrEsm *esm, guint32 slot)
{
  const OrrSlot *about = &esm->program->slots[slot];
  g_autofree char *port = about->symbol ? NULL : orr_program_dup_port_name (esm->program, slot);

  if (!about->is_flowing)
    orr_cast_tell_value (self, orr_esm_get_entity (self->sim, esm),
                         port ? ORR_READING_KEPT : ORR_READING_VALUE,
                         port ? port : orr_node_get (about->node, "name")->text, esm->variables[slot]);
}

/* Timers go by the ids of their transitions, which outlast edits. */
void
orr_cast_tell_clocks (OrrCast *self, OrrEsm *esm)
{
  const OrrPhase *phase = orr_esm_get_phase (esm);
  OrrExprValue *timers = orr_arena_alloc (&self->scratch, (2 * (gsize) phase->n_arcs + 1) * sizeof *timers);
  guint count = 0;

  for (const OrrArc *arc = phase->arcs; arc < phase->arcs + phase->n_arcs; arc++)
    if (arc->timer != ORR_NONE)
      {
        timers[count++] = orr_expr_integer ((gint64) arc->node->id);
        timers[count++] = orr_expr_integer (orr_esm_get_timers (esm)[arc->timer]);
      }
  orr_cast_tell_value (
      self, orr_esm_get_entity (self->sim, esm), ORR_READING_KEPT, ORR_CAST_CLOCKS,
      orr_expr_record ((OrrExprField[]){ { "entered", orr_expr_integer (esm->entered) },
                                         { "drawn", orr_expr_integer ((gint64) esm->random.drawn) },
                                         { "timers", { ORR_EXPR_ARRAY, count, .items = timers } } },
                       3, &self->scratch));
  orr_arena_reset (&self->scratch);
}

void
orr_cast_tell_step (OrrCast *self, const OrrEsm *esm, const OrrArc *arc)
{
  guint32 entity = orr_esm_get_entity (self->sim, esm);
  const OrrPhase *phase = orr_esm_get_phase (esm);
  gboolean enters = !arc || arc->to;

  orr_cast_tell (self, entity,
                 (OrrReading){ .kind = ORR_READING_STEP,
                               .name = "",
                               .value = orr_expr_string (
                                   orr_span (phase->node ? orr_node_get (phase->node, "name")->text : "")),
                               .state = phase->node ? phase->node->id : 0,
                               .transition = arc ? arc->node->id : 0,
                               .enters = enters });
  if (!enters || phase->n_timers > 0 || esm->random.drawn > 0)
    orr_cast_tell_clocks (self, &self->sim->esms[entity]);
}

void
orr_cast_tell_life (OrrCast *self, guint32 entity, guint32 parent)
{
  OrrReading reading = { .kind = ORR_READING_LIFE, .name = "" };

  if (parent != ORR_NONE)
    reading.other = orr_cast_get_member (self, parent)->who;
  if (self->sim->ties[entity].made == entity)
    reading.holder =
        orr_cast_get_member (self, orr_population_get (self->sim->population, entity)->parent)->who;
  orr_cast_tell (self, entity, reading);
}

gboolean
orr_cast_on_adding (guint32 entity, gpointer sim)
{
  return orr_cast_is_active (((OrrSim *) sim)->cast, entity);
}

void
orr_cast_on_written (guint32 entity, const char *name, const OrrSegment *segment, gpointer sim)
{
  const double parts[3] = { segment->terms[0][0], segment->terms[1][0], segment->terms[2][0] };
  OrrReading reading = { .kind = ORR_READING_VALUE, .name = name };

  if (segment->n_terms > 1)
    reading.segment = *segment;
  else
    reading.value =
        segment->n_parts == 3 ? (OrrExprValue){ ORR_EXPR_VECTOR, .parts = parts } : orr_expr_real (parts[0]);
  orr_cast_tell (((OrrSim *) sim)->cast, entity, reading);
}

static OrrExprValue
make_vector (OrrCast *self, OrrVec vector)
{
  return orr_expr_vector (vector.x, vector.y, vector.z, &self->scratch);
}

void
orr_cast_on_ordered (guint32 entity, const char *controller, const OrrMoveOrder *order, gpointer sim)
{
  OrrCast *self = ((OrrSim *) sim)->cast;
  OrrExprValue value = ORR_EXPR_NOTHING;

  if (order)
    value = orr_expr_record ((OrrExprField[]){ { "start", orr_expr_integer (order->start) },
                                               { "from", make_vector (self, order->from) },
                                               { "rate", make_vector (self, order->rate) },
                                               { "goal", make_vector (self, order->goal) },
                                               { "seconds", orr_expr_real (order->seconds) } },
                             5, &self->scratch);
  orr_cast_tell_value (self, entity, ORR_READING_MOVE, controller, value);
  orr_arena_reset (&self->scratch);
}
