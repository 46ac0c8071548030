#include "sim/orr-mover-private.h"

#include "sim/orr-sim.h"

static void
free_body (gpointer data)
{
  OrrBody *body = data;

  if (!body)
    return;
  for (guint i = 0; body->tracks && i < orr_motion_plan_count_tracks (body->plan); i++)
    if (body->tracks[i])
      {
        g_free (body->tracks[i]->expiry);
        g_free (body->tracks[i]);
      }
  for (guint i = 0; body->moves && i <= body->plan->controllers->len; i++)
    g_clear_pointer (&body->moves[i], orr_move_free);
  g_clear_pointer (&body->readers, g_ptr_array_unref);
  g_clear_pointer (&body->peeks, g_array_unref);
  g_clear_pointer (&body->followers, g_ptr_array_unref);
  g_clear_pointer (&body->own_group, orr_group_free);
  g_clear_pointer (&body->vigil, orr_vigil_free);
  g_free (body->tracks);
  g_free (body->moves);
  g_free (body);
}

static double
get_tolerance (const OrrDocument *document)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);
  g_autoptr (OrrNode) defaults = orr_node_new (&orr_simulation_type, 0);

  return orr_node_get (settings ? settings : defaults, "tolerance")->real;
}

OrrMover *
orr_mover_new (const OrrMoverHost *host)
{
  OrrMover *self = g_new0 (OrrMover, 1);

  self->host = *host;
  self->tolerance = get_tolerance (host->population->document);
  self->plans = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) orr_motion_plan_free);
  self->mimics = orr_mimics_list (host->population->document);
  self->bodies = g_ptr_array_new_with_free_func (free_body);
  self->unwritten = g_ptr_array_new ();
  self->queue = g_array_new (FALSE, FALSE, sizeof (OrrTicket));
  self->lag_time = -1;
  return self;
}

void
orr_mover_free (OrrMover *self)
{
  g_array_unref (self->queue);
  g_ptr_array_unref (self->unwritten);
  g_ptr_array_unref (self->bodies);
  g_hash_table_unref (self->plans);
  g_hash_table_unref (self->mimics);
  g_free (self);
}

void
orr_mover_fail (OrrMover *self, const OrrBody *body, const OrrNode *node, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  self->probe = NULL;
  self->has_failed = TRUE;
  self->host.fail (body->entity, node, cause, self->host.data);
}

OrrBody *
orr_mover_find_body (const OrrMover *self, guint32 entity)
{
  return entity < self->bodies->len ? self->bodies->pdata[entity] : NULL;
}

OrrBody *
orr_mover_get_body (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_find_body (self, entity);

  if (body)
    return body;
  if (entity >= self->bodies->len)
    g_ptr_array_set_size (self->bodies, (int) entity + 1);
  body = self->bodies->pdata[entity] = g_new0 (OrrBody, 1);
  body->entity = entity;
  body->plan = orr_mover_get_plan (self, orr_population_get (self->host.population, entity)->body);
  return body;
}

void
orr_mover_add (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_get_body (self, entity);

  body->is_running = TRUE;
  body->is_passive = self->host.is_active && !self->host.is_active (entity, self->host.data);
  orr_body_start_variables (self, body);
  if (!body->is_passive)
    orr_body_start_moves (self, body);
  orr_mover_touch (self, entity);
}

void
orr_mover_remove (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_find_body (self, entity);

  if (!body)
    return;
  body->is_running = FALSE;
  for (guint i = 0; body->moves && i <= body->plan->controllers->len; i++)
    if (body->moves[i])
      orr_move_stop (self, body->moves[i]);
  if (body->vigil)
    orr_vigil_reset (self, body->vigil);
  orr_body_reset_tracks (self, body);
  orr_body_disturb_peekers (self, body, TRUE);
  orr_chores_disturb (self, body->readers);
}

static void
load (OrrMover *self, OrrBody *body)
{
  orr_chores_note (self, &body->readers);
  orr_body_take_variables (self, body);
  orr_body_show_variables (self, body);
}

void
orr_mover_load (OrrMover *self, guint32 entity)
{
  OrrBody *body = self->probe ? orr_mover_get_body (self, entity) : orr_mover_find_body (self, entity);

  if (body)
    load (self, body);
}

void
orr_mover_touch (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_find_body (self, entity);

  if (!body)
    return;
  orr_body_take_variables (self, body);
  orr_chores_disturb (self, body->readers);
  orr_body_disturb_peekers (self, body, FALSE);
  if (body->plan->flows->len > 0)
    orr_body_restart_flows (self, body);
}

void
orr_mover_alert (OrrMover *self, guint32 entity)
{
  const OrrBody *body = orr_mover_find_body (self, entity);

  if (body)
    orr_chores_disturb (self, body->readers);
}

static gboolean
has_tracks_due (const OrrMover *self)
{
  return orr_mover_get_next (self) <= orr_mover_now (self) &&
         orr_mover_get_first (self)->chore->turn != ORR_TURN_GUARD;
}

void
orr_mover_settle (OrrMover *self)
{
  self->round++;
  while (has_tracks_due (self))
    orr_chores_run_first (self);
  orr_tracks_flush (self);
}

OrrTime
orr_mover_get_next (const OrrMover *self)
{
  return self->queue->len > 0 && !self->has_failed ? orr_mover_get_first (self)->due : ORR_TIME_END;
}

void
orr_mover_advance (OrrMover *self)
{
  if (orr_mover_get_next (self) > orr_mover_now (self))
    return;
  if (self->round_time != orr_mover_now (self))
    self->round++;
  self->round_time = orr_mover_now (self);
  orr_chores_run_first (self);
  orr_tracks_flush (self);
}

void
orr_mover_list_pending (const OrrMover *self, GArray *pending)
{
  for (guint32 entity = 0; entity < self->bodies->len; entity++)
    {
      const OrrBody *body = self->bodies->pdata[entity];

      if (body && body->vigil)
        orr_vigil_list_pending (body->vigil, pending);
      for (guint i = 0; body && body->moves && i < body->plan->controllers->len; i++)
        {
          const OrrMove *move = body->moves[i];

          if (move && orr_move_get_arrival (move) != ORR_TIME_END)
            g_array_append_vals (
                pending, &(OrrPending){ orr_move_get_arrival (move), entity, move->plan->node->id }, 1);
        }
    }
}

double
orr_mover_read_clock (OrrMover *self, OrrTime from)
{
  double seconds;

  if (!self->probe)
    return orr_to_seconds (orr_mover_now (self) - from);
  self->probe->moves = TRUE;
  seconds = orr_to_seconds (self->probe->time - from) + self->probe->offset;
  return MAX (seconds, 0);
}

gboolean
orr_mover_evaluate (OrrMover *self, OrrBody *body, const OrrExpr *expr, OrrExprValue *value, GError **error)
{
  load (self, body);
  return self->host.evaluate (body->entity, expr, NULL, NULL, value, error, self->host.data);
}

gboolean
orr_mover_convert (OrrExprValue value, guint n_parts, const char *what, OrrVec *parts, GError **error)
{
  g_auto (OrrArena) arena = { 0 };

  if (n_parts == 3 && value.kind == ORR_EXPR_ARRAY)
    value = orr_expr_convert (value, ORR_EXPR_TYPE (ORR_EXPR_VECTOR), &arena);
  if (n_parts == 3 && value.kind != ORR_EXPR_VECTOR)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s has to be a vector"), _(what));
  if (n_parts == 1 && !orr_expr_is_number (value))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s has to be a number"), _(what));
  *parts = n_parts == 3 ? orr_vec_load (value.parts) : (OrrVec){ orr_expr_get_real (value) };
  if (!isfinite (parts->x + parts->y + parts->z))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s has to be finite"), _(what));
  return TRUE;
}

gboolean
orr_mover_evaluate_parts (OrrMover *self, OrrBody *body, const OrrExpr *expr, guint n_parts, const char *what,
                          OrrVec *value, GError **error)
{
  OrrExprValue result;

  return orr_mover_evaluate (self, body, expr, &result, error) &&
         orr_mover_convert (result, n_parts, what, value, error);
}
