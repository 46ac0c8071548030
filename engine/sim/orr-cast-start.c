#include "sim/orr-cast-private.h"

/* Beginning in the middle. All models are passive until they have been put where their readings say. */

void
orr_cast_open (OrrCast *self, const OrrCastHost *host, OrrTime time)
{
  OrrSim *sim = self->sim;

  self->host = *host;
  self->start = time;
  sim->is_moving = sim->is_entangled = sim->is_observed = TRUE;
  orr_kernel_advance (sim->kernel, time);
  for (guint32 i = 0; i < self->members->len; i++)
    {
      OrrCastMember *member = orr_cast_get_member (self, i);

      member->role = host->get_role (member->who.object, host->data);
      sim->esms[i].entered = time;
      if (!member->role.is_active)
        orr_kernel_retire (sim->kernel, i);
    }
  for (guint32 i = 0; i < sim->population->n_authored && !orr_sim_has_failed (sim); i++)
    {
      orr_esm_set_up (sim, &sim->esms[i]);
      orr_arena_reset (&sim->scratch);
    }
}

static gboolean
plays (const OrrCast *self, guint32 entity)
{
  return orr_cast_is_active (self, entity) && (self->sim->esms[entity].flags & ORR_ESM_ALIVE) &&
         !orr_sim_has_failed (self->sim);
}

/* What is overdue takes place just after the start, and so after the messages that have waited longer. */
static void
resume_timer (OrrCast *self, OrrEsm *esm, const OrrCastMember *member, const OrrArc *arc)
{
  OrrTurn turn;

  for (guint i = 0; member->timers && i < member->timers->len; i++)
    {
      const OrrCastTimer *timer = &g_array_index (member->timers, OrrCastTimer, i);

      if (timer->transition == arc->node->id)
        {
          orr_esm_get_timers (esm)[arc->timer] = timer->due > ORR_TIME_MAX - member->role.pause
                                                     ? ORR_NEVER
                                                     : MAX (timer->due + member->role.pause, self->start + 1);
          return;
        }
    }
  orr_turn_init (&turn, self->sim, esm);
  orr_turn_start_timer (&turn, arc);
}

/* Its entry action has been run, by whoever had it then. */
static void
resume (OrrCast *self, OrrEsm *esm, const OrrCastMember *member)
{
  OrrSim *sim = self->sim;
  const OrrPhase *phase = orr_esm_get_phase (esm);

  esm->flags |= ORR_ESM_RUNNING;
  esm->entered += MIN (member->role.pause, sim->now - esm->entered);
  /* The time advance of a plain state must not come out negative. */
  if (phase->is_plain && phase->first_delay <= sim->now - esm->entered)
    esm->entered = sim->now - MAX (phase->first_delay - 1, 0);
  orr_esm_load (sim, esm);
  for (const OrrArc *arc = phase->arcs; arc < phase->arcs + phase->n_arcs; arc++)
    if (arc->timer != ORR_NONE)
      resume_timer (self, esm, member, arc);
  if (member->role.pause > 0 || phase->n_timers > 0)
    orr_cast_tell_clocks (self, esm);
  orr_esm_wake (sim, esm);
}

static void
take_new_place (OrrCast *self, guint32 entity, const OrrCast *before)
{
  const OrrEntity *now = orr_population_get (self->sim->population, entity), *then;
  const OrrEsm *esm = orr_sim_find_key (before->sim, now->key);
  OrrVec rotation = orr_vec_load (orr_node_get (now->node, "rotation")->vector);

  if (!esm)
    return;
  then = orr_population_get (before->sim->population, orr_esm_get_entity (before->sim, esm));
  if (!orr_vec_equal (orr_entity_get_position (now), orr_entity_get_position (then)))
    orr_mover_place_anew (self->sim->mover, entity, ORR_PLACING_POSITION, orr_entity_get_position (now));
  if (!orr_vec_equal (rotation, orr_vec_load (orr_node_get (then->node, "rotation")->vector)))
    orr_mover_place_anew (self->sim->mover, entity, ORR_PLACING_ROTATION, rotation);
}

static void
resume_motion (OrrCast *self, const OrrCast *before)
{
  OrrSim *sim = self->sim;

  for (guint32 i = 1; before && i < sim->population->n_authored; i++)
    if (plays (self, i))
      take_new_place (self, i, before);
  for (guint i = 0; i < self->moves->len; i++)
    {
      OrrCastMove *move = &g_array_index (self->moves, OrrCastMove, i);

      move->order.start +=
          MIN (orr_cast_get_member (self, move->entity)->role.pause, sim->now - move->order.start);
      if (plays (self, move->entity))
        orr_mover_resume (sim->mover, move->entity, move->controller, move->order);
    }
  g_array_set_size (self->moves, 0);
  for (guint32 i = 0; i < self->members->len; i++)
    if (plays (self, i))
      orr_mover_activate (sim->mover, i);
}

static gboolean
must_start (const OrrCast *self, guint32 entity)
{
  const OrrEsm *esm = &self->sim->esms[entity];

  return plays (self, entity) && esm->program->has_behavior && !(esm->flags & ORR_ESM_RUNNING);
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer kernel)
{
  return (int) orr_kernel_get_rank (kernel, *(const guint32 *) a) -
         (int) orr_kernel_get_rank (kernel, *(const guint32 *) b);
}

void
orr_cast_start (OrrCast *self, const OrrCast *before)
{
  OrrSim *sim = self->sim;

  self->has_started = TRUE;
  resume_motion (self, before);
  for (guint32 i = 0; i < self->members->len; i++)
    {
      const OrrCastMember *member = orr_cast_get_member (self, i);
      OrrEsm *esm = &sim->esms[i];

      for (guint32 slot = 0; plays (self, i) && slot < esm->program->n_variables; slot++)
        orr_cast_tell_slot (self, esm, slot);
      if (member->was_touching)
        orr_cast_tell_value (self, i, ORR_READING_VALUE, ORR_TOUCHING_VARIABLE,
                             (OrrExprValue){ ORR_EXPR_ARRAY });
      /* The state of a model that is written in C is in no reading. */
      if (must_start (self, i) && member->has_state && !esm->program->plugin)
        resume (self, esm, member);
    }
  for (guint32 i = 0; i < self->members->len; i++)
    if (must_start (self, i))
      {
        orr_esm_start (sim, &sim->esms[i]);
        orr_sim_start_born (sim);
      }
  orr_mover_settle (sim->mover);
  if (sim->has_channels)
    g_array_sort_with_data (sim->stale, compare_ranks, sim->kernel);
  orr_sim_tidy (sim);
  orr_cast_run (self, sim->now, G_MAXUINT32);
}
