#include "sim/orr-cast-private.h"
#include "sim/orr-links.h"
#include "sim/orr-native.h"
#include "sim/orr-sim-books.h"
#include "sim/orr-spaces.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"

#include <glib/gi18n-lib.h>

/* Models that are made, moved to other parents and destroyed in a run. */

#define MAX_BIRTHS 100000 /* in one step, which cannot be interrupted */

/* The models that are made from one definition in one entity that holds it. */
typedef struct
{
  GArray *vacant;  /* guint32 */
  guint64 *serial; /* of the latest from that definition anywhere */
  guint64 n_made;
} Pool;

static Pool *
get_pool (OrrSim *sim, guint32 holder, const OrrNode *definition)
{
  Pool *pool = orr_sim_recall (sim, holder, definition->id);

  if (pool)
    return pool;
  pool = orr_sim_take (sim, sizeof (Pool));
  pool->vacant = orr_array_new (sizeof (guint32), NULL);
  pool->serial = orr_sim_recall (sim, ORR_NONE, definition->id);
  if (!pool->serial)
    orr_sim_remember (sim, ORR_NONE, definition->id, pool->serial = orr_sim_take (sim, sizeof (guint64)));
  g_ptr_array_add (sim->pools, pool->vacant);
  orr_sim_remember (sim, holder, definition->id, pool);
  return pool;
}

static void
bring_to_life (OrrSim *sim, guint32 entity)
{
  OrrEsm *esm = &sim->esms[entity];

  *esm = (OrrEsm){ esm->program,
                   esm->variables,
                   sim->now,
                   ORR_NEVER,
                   { sim->seed, orr_population_get (sim->population, entity)->key },
                   .choice = ORR_NO_CHOICE,
                   .flags = ORR_ESM_ALIVE };
  if (esm->program->has_behavior)
    orr_kernel_start (sim->kernel, entity, esm->program->plugin ? &orr_native_dynamics : &orr_esm_dynamics,
                      esm);
}

gboolean
orr_sim_admit (OrrSim *self, guint32 first, GPtrArray *problems)
{
  guint32 end = self->population->entities->len;
  guint n_problems = orr_problems_count (problems, ORR_SEVERITY_ERROR);
  OrrProgram *program = NULL;

  orr_routes_add_models (self->routes);
  for (guint32 i = first; i < end; i++)
    {
      const OrrNode *body = orr_population_get (self->population, i)->body;

      if (!program || program->body != body)
        program = orr_program_prepare (self, body, problems);
      self->esms[i].program = program;
    }
  if (self->contacts)
    orr_contacts_admit (self->contacts, problems);
  if (orr_problems_count (problems, ORR_SEVERITY_ERROR) > n_problems)
    return FALSE;
  for (guint32 i = first; i < end; i++)
    {
      orr_esm_equip (self, &self->esms[i]);
      bring_to_life (self, i);
    }
  self->shows = self->has_shows && (self->recorder || self->contacts || self->asks_places);
  /* Any field of another model may be a joint. */
  self->is_moving |= self->shows || (self->is_entangled && (self->has_joints || self->recorder));
  self->is_entangled |= self->is_moving;
  if (!orr_routes_connect (self->routes, problems))
    return FALSE;
  orr_sim_link_channels (self, first);
  for (guint32 i = first; i < end; i++)
    if (!orr_esm_join_channels (self, &self->esms[i], problems))
      return FALSE;
  return TRUE;
}

static void
leave_parent (OrrSim *sim, guint32 entity)
{
  const OrrTies *ties = &sim->ties[entity];

  if (!(sim->esms[entity].flags & ORR_ESM_MOVED))
    return;
  *(ties->previous_guest ? &sim->ties[ties->previous_guest].next_guest
                         : &sim->ties[ties->parent].first_guest) = ties->next_guest;
  if (ties->next_guest)
    sim->ties[ties->next_guest].previous_guest = ties->previous_guest;
}

/* @parent is ORR_NONE when it is destroyed. */
static void
record_life (OrrSim *sim, guint32 entity, guint32 parent)
{
  OrrTies *ties = &sim->ties[entity];

  if (!sim->recorder)
    return;
  if (sim->cast)
    orr_cast_tell_life (sim->cast, entity, parent);
  if (!ties->life)
    ties->life = orr_recorder_add_channel (sim->recorder, entity, ORR_EVENT_LIFE, "") + 1;
  orr_recorder_write_life (sim->recorder, ties->life - 1, parent, ties->serial);
}

static void
join_parent (OrrSim *sim, guint32 entity, guint32 parent)
{
  OrrTies *ties = &sim->ties[entity];
  guint32 former = sim->esms[entity].flags & ORR_ESM_SET_UP ? orr_sim_get_parent (sim, entity) : ORR_NONE;

  sim->esms[entity].flags |= ORR_ESM_MOVED;
  ties->parent = parent;
  ties->previous_guest = 0;
  ties->next_guest = sim->ties[parent].first_guest;
  if (ties->next_guest)
    sim->ties[ties->next_guest].previous_guest = entity;
  sim->ties[parent].first_guest = entity;
  record_life (sim, entity, parent);
  if (sim->contacts)
    orr_contacts_note_parent (sim->contacts, entity, former);
}

static gboolean
check_depth (OrrTurn *self, guint32 parent)
{
  guint depth = 0;

  for (; parent != ORR_NONE; parent = orr_sim_get_parent (self->sim, parent))
    depth++;
  if (depth > ORR_MAX_DEPTH)
    orr_expr_fail (&self->context, _("models would lie more than %d deep in one another"), ORR_MAX_DEPTH);
  return depth <= ORR_MAX_DEPTH;
}

static const char *
get_first_error (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    if (((const OrrProblem *) problems->pdata[i])->severity == ORR_SEVERITY_ERROR)
      return ((const OrrProblem *) problems->pdata[i])->message;
  return NULL;
}

/* ORR_NONE after a fault. */
static guint32
add_place (OrrTurn *self, const OrrNode *definition)
{
  OrrSim *sim = self->sim;
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  guint32 first =
      orr_population_add (sim->population, definition, orr_esm_get_entity (sim, self->esm), problems);

  if (sim->population->entities->len > sim->capacity)
    {
      g_array_set_size (sim->population->entities, first);
      orr_expr_fail (&self->context, _("more than %u models that were made in the run would exist at once"),
                                        ORR_MAX_MADE);
    }
  else if (first != ORR_NONE && !get_first_error (problems) && orr_sim_admit (sim, first, problems))
    return first;
  else
    orr_expr_fail (&self->context, "%s", get_first_error (problems));
  return ORR_NONE;
}

static guint32
reuse_place (OrrSim *sim, Pool *pool)
{
  guint32 first = g_array_index (pool->vacant, guint32, pool->vacant->len - 1);

  g_array_set_size (pool->vacant, pool->vacant->len - 1);
  for (guint32 i = first; i < orr_population_get (sim->population, first)->end; i++)
    bring_to_life (sim, i);
  return first;
}

OrrExprValue
orr_turn_create (OrrTurn *self, const OrrNode *definition, const OrrEsm *parent)
{
  OrrSim *sim = self->sim;
  guint32 holder =
      orr_population_find_holder (sim->population, orr_esm_get_entity (sim, self->esm), definition->parent);
  guint32 home = parent ? orr_esm_get_entity (sim, parent) : holder;
  guint32 first, end;
  guint64 stream;
  Pool *pool;

  if (holder == ORR_NONE || !(sim->esms[home].flags & ORR_ESM_ALIVE))
    return orr_expr_fail (&self->context, _("the model that holds “%s” is not around this one"),
                                             orr_node_get (definition, "name")->text);
  pool = get_pool (sim, holder, definition);
  if (!check_depth (self, home))
    return ORR_EXPR_NOTHING;
  first = pool->vacant->len > 0 ? reuse_place (sim, pool) : add_place (self, definition);
  if (first == ORR_NONE)
    return ORR_EXPR_NOTHING;
  end = orr_population_get (sim->population, first)->end;
  /* A shared run cannot count by itself, since it does not start from the beginning. */
  if (sim->cast)
    pool->n_made = *pool->serial = orr_cast_admit (sim->cast, orr_esm_get_entity (sim, self->esm), first) - 1;
  /* What it draws depends on which of its kind it is, and not on the place that it happens to get. */
  stream = orr_hash_mix (orr_hash_mix (sim->esms[holder].random.stream, definition->id), ++pool->n_made);
  ++*pool->serial;
  for (guint32 i = first; i < end; i++)
    {
      sim->ties[i].made = first;
      sim->ties[i].serial = *pool->serial;
      sim->esms[i].random.stream = orr_hash_mix (stream, i - first);
    }
  if (sim->books)
    orr_sim_book_births (sim, first, end);
  join_parent (sim, first, home);
  for (guint32 i = first; i < end; i++)
    orr_esm_set_up (sim, &sim->esms[i]);
  g_array_append_val (sim->born, first);
  return orr_sim_get_model (sim, first);
}

void
orr_sim_start_born (OrrSim *self)
{
  for (guint i = 0; i < self->born->len; i++)
    {
      guint32 first = g_array_index (self->born, guint32, i);

      if (i == MAX_BIRTHS)
        orr_sim_fail (self, &self->esms[first], NULL,
                      _("the entry actions of new models have made %d more, and do not seem to stop"),
                         MAX_BIRTHS);

      for (guint32 k = first;
           k < orr_population_get (self->population, first)->end && !orr_sim_has_failed (self); k++)
        if (self->esms[k].program->has_behavior && (self->esms[k].flags & ORR_ESM_ALIVE))
          orr_esm_start (self, &self->esms[k]);
    }
  self->born->len = 0;
}

static void
attach (OrrTurn *self, OrrEsm *target, const OrrEsm *parent, gboolean stays_put)
{
  OrrSim *sim = self->sim;
  guint32 entity = orr_esm_get_entity (sim, target);
  guint32 home = orr_esm_get_entity (sim, parent);

  if (orr_sim_is_within (sim, home, entity))
    {
      g_autofree char *path = orr_sim_dup_path (sim, entity);

      orr_expr_fail (&self->context, _("“%s” cannot be attached to itself, or to a model inside it"), path);
    }
  else if (home != orr_sim_get_parent (sim, entity) && check_depth (self, home))
    {
      if (stays_put)
        orr_mover_attach (sim->mover, entity, home);
      leave_parent (sim, entity);
      join_parent (sim, entity, home);
      orr_mover_touch (sim->mover, entity);
    }
}

void
orr_turn_attach (OrrTurn *self, OrrEsm *target, const OrrEsm *parent)
{
  attach (self, target, parent, TRUE);
}

void
orr_turn_reparent (OrrTurn *self, OrrEsm *target, const OrrEsm *parent)
{
  attach (self, target, parent, FALSE);
}

void
orr_turn_destroy (OrrTurn *self, const OrrEsm *target)
{
  OrrDoom doom = { self->esm, orr_sim_get_model (self->sim, orr_esm_get_entity (self->sim, target)) };

  g_array_append_val (self->sim->doomed, doom);
  self->sim->has_chores = TRUE;
}

static void
doom (OrrSim *sim, guint32 entity)
{
  OrrDoom doom = { NULL, orr_sim_get_model (sim, entity) };

  g_array_append_val (sim->doomed, doom);
}

/* Its guests go with it, and its own children unless they have moved out. What was made as one goes as one,
 * since its place is used again. */
static void
doom_dependants (OrrSim *sim, guint32 entity)
{
  guint32 end = MIN (orr_population_get (sim->population, entity)->end, sim->population->entities->len);
  gboolean is_whole = sim->ties[entity].made == entity;

  for (guint32 guest = sim->ties[entity].first_guest; guest; guest = sim->ties[guest].next_guest)
    doom (sim, guest);
  for (guint32 i = entity + 1; i < end; i = is_whole ? i + 1 : orr_population_get (sim->population, i)->end)
    if (is_whole || !(sim->esms[i].flags & ORR_ESM_MOVED))
      doom (sim, i);
}

static void
bury (OrrSim *sim, guint32 entity, gboolean is_told)
{
  OrrEsm *esm = &sim->esms[entity];

  if (is_told || (esm->flags & ORR_ESM_MOVED))
    record_life (sim, entity, ORR_NONE);
  doom_dependants (sim, entity);
  leave_parent (sim, entity);
  for (guint i = 0; i < esm->program->n_offers; i++)
    orr_offer_withdraw (sim, &orr_esm_get_offers (esm)[i]);
  if (esm->flags & ORR_ESM_LETTERS)
    orr_esm_empty_letters (sim, esm, FALSE);
  if (esm->program->has_behavior)
    orr_kernel_retire (sim->kernel, entity);
  orr_native_finish (esm);
  orr_spaces_finish (sim, esm);
  if (sim->is_moving)
    orr_mover_remove (sim->mover, entity);
  if (sim->contacts)
    orr_contacts_note_death (sim->contacts, entity);
  if (sim->books)
    orr_books_note_death (sim->books, orr_books_get_folio (sim->books, entity), sim->now);
  esm->flags = 0;
  if (sim->ties[entity].made == entity)
    g_array_append_val (sim->vacated, entity);
  sim->must_tidy = TRUE;
}

void
orr_sim_bury_doomed (OrrSim *self)
{
  for (guint i = 0; i < self->doomed->len; i++)
    {
      OrrDoom doom = g_array_index (self->doomed, OrrDoom, i);

      if (!orr_sim_has_model (self, doom.model))
        continue;
      /* A model that sends and then destroys itself is still heard. */
      if (doom.by && (doom.by->flags & ORR_ESM_LETTERS) &&
          orr_sim_is_within (self, orr_esm_get_entity (self, doom.by), doom.model.length))
        orr_esm_add_letter (self, doom.by, ORR_NONE, doom.model);
      else
        bury (self, doom.model.length, doom.by != NULL);
    }
  self->doomed->len = 0;
}

void
orr_sim_reuse_vacated (OrrSim *self)
{
  for (guint i = 0; i < self->vacated->len; i++)
    {
      guint32 first = g_array_index (self->vacated, guint32, i);
      const OrrEntity *entity = orr_population_get (self->population, first);

      g_array_append_val (get_pool (self, entity->parent, entity->node)->vacant, first);
    }
  self->vacated->len = 0;
}
