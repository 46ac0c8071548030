#include "sim/orr-spaces-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-cell-reading.h"
#include "trace/orr-run-cells.h"

#include <glib/gi18n-lib.h>

/* Compiling spaces, and bringing them to life. */

static const OrrCellLink *
get_link (const OrrSpaceProgram *self, guint32 link)
{
  return &g_array_index (self->plan->links, OrrCellLink, link);
}

static void
number_links (OrrSpaceProgram *self, const OrrProgram *program, OrrSim *sim)
{
  self->ports = orr_sim_take (sim, self->plan->links->len * sizeof *self->ports);
  for (guint i = 0; i < program->inputs->len; i++)
    g_ptr_array_add (self->fed, orr_array_new (sizeof (guint32), NULL));
  for (guint32 i = 0; i < self->plan->links->len; i++)
    {
      self->ports[i] = orr_routes_get_port (sim->routes, program->body, get_link (self, i)->port,
                                            get_link (self, i)->is_input);
      if (get_link (self, i)->is_input)
        g_array_append_val (self->fed->pdata[self->ports[i]], i);
    }
}

static void
add_steps (OrrSpaceProgram *self, OrrSim *sim)
{
  guint n_links = self->plan->links->len;

  self->steps = orr_sim_take (sim, (n_links + 1) * sizeof *self->steps);
  for (guint32 i = 0; i < n_links; i++)
    if (get_link (self, i)->is_input)
      {
        g_autofree char *label = g_strconcat (get_link (self, i)->port, "?", NULL);

        self->steps[i] =
            orr_recorder_add_step (sim->recorder, &(OrrRunStep){ get_link (self, i)->id, .label = label });
      }
  self->steps[n_links] =
      orr_recorder_add_step (sim->recorder, &(OrrRunStep){ .label = (char *) _("cells try their rules") });
}

void
orr_spaces_prepare (OrrProgram *program, OrrSim *sim, GPtrArray *problems)
{
  OrrSpaceProgram *self = program->space = orr_sim_take (sim, sizeof *self);

  program->has_behavior = TRUE;
  self->fed = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->plan = orr_cell_space_read_plan (program->body, TRUE, problems);
  self->book = self->plan ? orr_cell_space_compile (program->body, self->plan, problems) : NULL;
  if (!self->book || orr_problems_count (problems, ORR_SEVERITY_ERROR) > 0)
    return;
  number_links (self, program, sim);
  if (!sim->recorder)
    return;
  self->pen = orr_cell_pen_new (sim->recorder, self->plan);
  add_steps (self, sim);
}

void
orr_spaces_unprepare (OrrProgram *program)
{
  g_ptr_array_unref (program->space->fed);
  g_clear_pointer (&program->space->pen, orr_cell_pen_free);
  g_clear_pointer (&program->space->book, orr_rulebook_free);
  g_clear_pointer (&program->space->plan, orr_cell_plan_free);
}

void
orr_spaces_trim (OrrSim *sim)
{
  GHashTableIter iter;
  OrrProgram *program;

  for (g_hash_table_iter_init (&iter, sim->programs);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &program);)
    if (program->space && !program->may_be_made)
      g_ptr_array_set_size (program->space->plan->sheets, 0);
}

static guint64
get_key (void)
{
  return orr_hash_text ("space", 0);
}

OrrRunningSpace *
orr_spaces_find (const OrrSim *sim, const OrrEsm *esm)
{
  return esm->program && esm->program->space ? orr_sim_recall (sim, orr_esm_get_entity (sim, esm), get_key ())
                                             : NULL;
}

/* Its name, as in CD++; or its path, where others may have that name. */
static char *
dup_prefix (OrrSim *sim, guint32 entity)
{
  const OrrEntity *space = orr_population_get (sim->population, entity);
  g_autoptr (GString) prefix = g_string_new (NULL);
  gboolean is_ambiguous = FALSE;
  guint64 key;

  orr_entity_append_name (space, prefix);
  for (guint32 i = space->parent; i != ORR_NONE; i = orr_population_get (sim->population, i)->parent)
    {
      const OrrEntity *holder = orr_population_get (sim->population, i);

      is_ambiguous |= holder->node != holder->body || holder->count > 1 || i >= sim->population->n_authored;
    }
  key = orr_hash_text (prefix->str, get_key ());
  if (is_ambiguous || orr_sim_recall (sim, ORR_NONE, key))
    return orr_sim_dup_path (sim, entity);
  orr_sim_remember (sim, ORR_NONE, key, (gpointer) space->node);
  return g_strdup (prefix->str);
}

/* Links to ports of one name share a channel. */
static void
add_inputs (OrrRunningSpace *self, guint32 entity)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  guint32 *channels = self->channels + orr_space_program_get_first_link (self->program);

  for (guint32 i = 0; i < self->program->plan->links->len; i++)
    {
      const OrrCellLink *link = get_link (self->program, i);
      const guint32 *earlier = g_hash_table_lookup (known, link->cell_port);

      if (!link->is_input)
        continue;
      channels[i] = earlier ? *earlier
                            : orr_recorder_add_cell_channel (self->sim->recorder, entity, ORR_EVENT_INPUT,
                                                             link->cell_port);
      g_hash_table_insert (known, link->cell_port, &channels[i]);
    }
}

static void
add_channels (OrrRunningSpace *self)
{
  OrrSim *sim = self->sim;
  const OrrCellPlan *plan = self->program->plan;
  const GPtrArray *sends = orr_rulebook_list_sends (self->program->book);
  guint32 entity = orr_esm_get_entity (sim, self->esm);
  g_autofree char *prefix = dup_prefix (sim, entity);

  orr_cell_pen_add_space (self->program->pen, entity, prefix);
  self->channels = orr_sim_take (sim, (plan->slots->len + sends->len + plan->links->len) * sizeof (guint32));
  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      g_autofree char *name = orr_cell_plan_dup_channel_name (plan, slot);

      self->channels[slot] = orr_recorder_add_cell_channel (
          sim->recorder, entity, slot < plan->n_ports ? ORR_EVENT_OUTPUT : ORR_EVENT_VARIABLE, name);
    }
  for (guint i = 0; i < sends->len; i++)
    self->channels[plan->slots->len + i] =
        orr_recorder_add_cell_channel (sim->recorder, entity, ORR_EVENT_OUTPUT, sends->pdata[i]);
  add_inputs (self, entity);
}

/* The trace knows how the ports start, unless another model has had this place. */
static void
record_start (OrrRunningSpace *self)
{
  const OrrCellPlan *plan = self->program->plan;
  guint first = self->channels ? 0 : plan->n_ports;

  if (!self->channels)
    add_channels (self);
  for (guint slot = first; slot < plan->slots->len; slot++)
    orr_cell_pen_write_sheet (self->program->pen, self->channels[slot], slot);
}

void
orr_spaces_start (OrrSim *sim, OrrEsm *self)
{
  guint32 entity = orr_esm_get_entity (sim, self);
  OrrRunningSpace *space = orr_spaces_find (sim, self);
  OrrLatticeOptions options = { sim->seed, orr_population_get (sim->population, entity)->key, sim->now };
  g_autoptr (GError) error = NULL;

  g_assert (self->program->space);
  if (sim->cast)
    {
      orr_sim_fail (sim, self, NULL, "%s", _("cell spaces run only in a document, not in a shared world"));
      return;
    }
  if (!space)
    orr_sim_remember (sim, entity, get_key (), space = orr_sim_take (sim, sizeof *space));
  *space = (OrrRunningSpace){ sim, self, self->program->space, .channels = space->channels,
                              .has_warned = space->has_warned };
  options.hooks = (OrrLatticeHooks){ sim->recorder ? orr_running_space_on_changed : NULL,
                                     orr_running_space_on_left, space };
  if (!(space->lattice = orr_lattice_new (space->program->book, &options, &error)))
    {
      orr_sim_fail (sim, self, NULL, "%s", error->message);
      return;
    }
  self->flags |= ORR_ESM_RUNNING;
  if (sim->recorder)
    record_start (space);
  orr_kernel_start (sim->kernel, entity, &orr_space_dynamics, space);
  orr_kernel_schedule (sim->kernel, entity, sim->now);
}

void
orr_spaces_finish (OrrSim *sim, const OrrEsm *self)
{
  OrrRunningSpace *space = orr_spaces_find (sim, self);

  if (space)
    g_clear_pointer (&space->lattice, orr_lattice_free);
}
