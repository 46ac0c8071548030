#include "sim/orr-cast-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "sim/orr-kernel-private.h"

#include <glib/gi18n-lib.h>

/* Who is who in a shared run, and the messages that come into it. */

OrrEsm *
orr_cast_find (OrrCast *self, const OrrWho *who)
{
  OrrSim *sim = self->sim;
  guint32 first;

  if (who->serial == 0)
    return orr_sim_find_key (sim, who->key);
  first =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->made, &(OrrWho){ who->object, who->key, who->serial }));
  return first && who->part < orr_population_get (sim->population, first)->end - first &&
                 (sim->esms[first + who->part].flags & ORR_ESM_ALIVE)
             ? &sim->esms[first + who->part]
             : NULL;
}

static OrrWho
name_model (OrrExprValue model, gpointer data)
{
  OrrWho who = orr_cast_get_member (data, model.length)->who;

  who.serial = (guint64) model.integer;
  return who;
}

/* One that is gone must still be a model, for exists(); the scene never has that serial. */
static OrrExprValue
find_model (const OrrWho *who, gpointer data)
{
  OrrCast *self = data;
  const OrrEsm *esm = orr_cast_find (self, who);

  return esm ? orr_sim_get_model (self->sim, orr_esm_get_entity (self->sim, esm))
             : orr_expr_model (0, MAX (who->serial, 1));
}

static void
clear_member (gpointer member)
{
  g_clear_pointer (&((OrrCastMember *) member)->timers, g_array_unref);
}

static void
clear_move (gpointer move)
{
  g_free (((OrrCastMove *) move)->controller);
}

OrrCast *
orr_cast_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems)
{
  g_autoptr (OrrCast) self = g_new0 (OrrCast, 1);
  OrrSimOptions counting = { ORR_RECORD_COUNT,  NULL, options->plugins, FALSE, options->get_mesh,
                             options->mesh_data };

  self->naming = (OrrNaming){ name_model, find_model, self };
  self->members = orr_array_new (sizeof (OrrCastMember), clear_member);
  self->made = g_hash_table_new_full (orr_who_hash, orr_who_equal, g_free, NULL);
  self->serials = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  self->moves = orr_array_new (sizeof (OrrCastMove), clear_move);
  if (!(self->sim = orr_sim_prepare (document, &counting, self, problems)))
    return NULL;
  g_array_set_size (self->members, self->sim->population->n_authored);
  for (guint32 i = 0; i < self->members->len; i++)
    orr_cast_get_member (self, i)->who = (OrrWho){ orr_population_get_object (self->sim->population, i),
                                                   orr_population_get (self->sim->population, i)->key };
  return g_steal_pointer (&self);
}

void
orr_cast_free (OrrCast *self)
{
  self->has_started = FALSE;
  orr_sim_free (self->sim);
  g_array_unref (self->members);
  g_hash_table_unref (self->made);
  g_hash_table_unref (self->serials);
  g_array_unref (self->moves);
  orr_arena_clear (&self->scratch);
  g_free (self);
}

guint64 *
orr_cast_get_serial (OrrCast *self, OrrId definition)
{
  OrrWho *last = g_hash_table_lookup (self->serials, &definition);

  if (!last)
    {
      last = g_memdup2 (&(OrrWho){ .key = definition }, sizeof *last);
      g_hash_table_insert (self->serials, &last->key, last);
    }
  return &last->serial;
}

static OrrWho
name_newborn (OrrCast *self, guint32 maker, OrrId definition)
{
  guint64 *serial = orr_cast_get_serial (self, definition);
  OrrId object = orr_cast_get_member (self, maker)->who.object;
  g_autofree char *name = NULL;

  *serial = self->newborn ? MAX (*serial, self->newborn->serial) : *serial + 1;
  if (self->newborn)
    return *self->newborn;
  name = g_strdup_printf ("%" G_GINT64_MODIFIER "x", definition);
  if (orr_cast_is_active (self, maker))
    self->host.tell (
        &(OrrReading){
            self->sim->now, { object, object }, ORR_READING_MADE, name, orr_expr_integer ((gint64) *serial) },
        self->host.data);
  return (OrrWho){ object, definition, *serial };
}

guint64
orr_cast_admit (OrrCast *self, guint32 maker, guint32 first)
{
  const OrrEntity *entity = orr_population_get (self->sim->population, first);
  OrrWho who = name_newborn (self, maker, entity->node->id);
  OrrRole role = self->host.get_role (who.object, self->host.data);

  g_array_set_size (self->members, self->sim->population->entities->len);
  if (GPOINTER_TO_UINT (g_hash_table_lookup (self->made, &orr_cast_get_member (self, first)->who)) == first)
    g_hash_table_remove (self->made, &orr_cast_get_member (self, first)->who);
  g_hash_table_insert (self->made, g_memdup2 (&who, sizeof who), GUINT_TO_POINTER (first));
  role.is_resumed = self->newborn != NULL;
  for (guint32 i = first; i < entity->end; i++, who.part++)
    {
      clear_member (orr_cast_get_member (self, i));
      *orr_cast_get_member (self, i) = (OrrCastMember){ who, role };
      if (!role.is_active)
        orr_kernel_retire (self->sim->kernel, i);
    }
  return who.serial;
}

gboolean
orr_turn_may_change (OrrTurn *self, const OrrEsm *target)
{
  guint32 entity = orr_esm_get_entity (self->sim, target);
  g_autofree char *path = NULL;

  if (!self->sim->cast || orr_cast_is_active (self->sim->cast, entity))
    return TRUE;
  path = orr_sim_dup_path (self->sim, entity);
  orr_expr_fail (&self->context, _("it changes “%s”, which is not simulated here; the two need one owner"),
                                    path);
  return FALSE;
}

gboolean
orr_cast_is_old_contact (const OrrCast *self, guint32 shape)
{
  if (self->sim->now != self->start)
    return FALSE;
  for (; shape != ORR_NONE; shape = orr_sim_get_parent (self->sim, shape))
    if (orr_cast_is_active (self, shape) && orr_cast_get_member (self, shape)->role.is_resumed)
      return TRUE;
  return FALSE;
}

gboolean
orr_cast_run (OrrCast *self, OrrTime until, guint64 max_steps)
{
  OrrSim *sim = self->sim;
  gboolean is_there = orr_sim_run (sim, MAX (until, sim->now), max_steps);

  if (!is_there)
    orr_sim_run (sim, sim->now, G_MAXUINT32);
  return is_there;
}

static gboolean
accepts (const OrrCast *self, guint32 entity)
{
  return orr_cast_is_active (self, entity) &&
         self->host.accepts (orr_cast_get_member (self, entity)->who.object, self->host.data);
}

/* Relays are followed here, since each model behind one answers for itself. */
static gboolean
post (OrrCast *self, const GArray *targets, OrrExprValue value)
{
  OrrKernel *kernel = self->sim->kernel;
  gboolean is_posted = FALSE;

  for (guint i = 0; i < targets->len; i++)
    {
      const OrrTarget *target = &g_array_index (targets, OrrTarget, i);

      if (target->model == ORR_NONE)
        is_posted |= post (self, kernel->relays->pdata[target->port], value);
      else if (accepts (self, target->model))
        {
          orr_kernel_post (kernel, target, 1, value);
          is_posted = TRUE;
        }
    }
  return is_posted;
}

static void
deliver (OrrCast *self, guint32 entity, guint32 port, gboolean is_input, OrrExprValue value)
{
  OrrSim *sim = self->sim;
  g_autoptr (GArray) targets = orr_routes_list_targets (sim->routes, entity, port, is_input);
  OrrKernelStatus status;

  if (orr_cast_get_fault (self) || !post (self, targets, value))
    return;
  if ((status = orr_kernel_step (sim->kernel, sim->now)) >= ORR_KERNEL_LOOP)
    orr_sim_end_loop (sim, status);
  orr_cast_run (self, sim->now, G_MAXUINT32);
}

void
orr_cast_deliver_output (OrrCast *self, const OrrReading *output)
{
  OrrSim *sim = self->sim;
  const OrrWho *who = &output->who;
  const OrrEsm *esm = orr_cast_find (self, who);
  guint32 port = esm ? orr_routes_find_port (sim->routes, esm->program->body, output->name, FALSE) : ORR_NONE;

  if (port != ORR_NONE)
    deliver (self, orr_esm_get_entity (sim, esm), port, FALSE, output->value);
}

static gboolean
take_by_hand (OrrCast *self, OrrInput input, GError **error)
{
  input.time = self->sim->now;
  input.after = ORR_NONE;
  if (!orr_sim_add_input (self->sim, &input, error))
    return FALSE;
  orr_cast_run (self, input.time, G_MAXUINT32);
  return TRUE;
}

gboolean
orr_cast_deliver_input (OrrCast *self, const OrrInput *input, GError **error)
{
  OrrSim *sim = self->sim;
  const OrrEsm *esm = orr_sim_find_key (sim, input->entity);
  guint32 entity = esm ? orr_esm_get_entity (sim, esm) : ORR_NONE, port;
  gboolean is_here = esm && accepts (self, entity);
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value;

  if (!esm || input->transition || !input->port)
    return !is_here || take_by_hand (self, *input, error);
  if ((port = orr_routes_find_port (sim->routes, esm->program->body, input->port, TRUE)) == ORR_NONE)
    {
      g_autofree char *path = orr_sim_dup_path (sim, entity);

      return !is_here || orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                                   _("“%s” has no input called “%s”"), path, input->port);
    }
  if (!orr_input_read_value (input->value, &arena, &value, is_here ? error : NULL))
    return !is_here;
  if (is_here)
    orr_cast_tell_value (self, entity, ORR_READING_INPUT,
                         orr_routes_get_port_name (sim->routes, esm->program->body, port, TRUE), value);
  deliver (self, entity, port, TRUE, value);
  return TRUE;
}

static char *
describe_split (const OrrSim *sim, guint32 active, guint32 passive, const OrrChannelPlan *channel)
{
  g_autofree char *one = orr_sim_dup_path (sim, active), *other = orr_sim_dup_path (sim, passive);

  return g_strdup_printf (_("“%s” cannot meet “%s” on the channel “%s” unless the two have one owner"), one,
                             other, orr_node_get (channel->node, "name")->text);
}

char *
orr_cast_find_split_channel (const OrrCast *self)
{
  const OrrSim *sim = self->sim;
  g_autoptr (GHashTable) users = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; sim->has_channels && i < self->members->len; i++)
    for (guint k = 0; k < sim->esms[i].program->channels->len; k++)
      {
        OrrGateRow *row = orr_esm_get_rows (&sim->esms[i])[k];
        const OrrEsm *user = g_hash_table_lookup (users, row);
        guint32 other = user ? orr_esm_get_entity (sim, user) : i;
        gboolean is_active = orr_cast_is_active (self, i);

        if (is_active != orr_cast_is_active (self, other))
          return describe_split (sim, is_active ? i : other, is_active ? other : i,
                                 &g_array_index (sim->esms[i].program->channels, OrrChannelPlan, k));
        g_hash_table_insert (users, row, &sim->esms[i]);
      }
  return NULL;
}

const OrrNaming *
orr_cast_get_naming (const OrrCast *self)
{
  return &self->naming;
}

OrrTime
orr_cast_get_time (const OrrCast *self)
{
  return self->sim->now;
}

const char *
orr_cast_get_fault (const OrrCast *self)
{
  return self->sim->ending.message;
}
