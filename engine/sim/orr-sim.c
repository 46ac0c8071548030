#include "sim/orr-events.h"
#include "sim/orr-monitor.h"
#include "sim/orr-native.h"
#include "sim/orr-sim-books.h"
#include "sim/orr-spaces.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-pages.h"
#include "model/orr-measures.h"
#include "model/orr-parameters.h"

#define CACHE_LINE 64

G_STATIC_ASSERT (sizeof (OrrEsm) <= CACHE_LINE);

gpointer
orr_sim_take (OrrSim *self, gsize size)
{
  return memset (orr_arena_alloc (&self->memory, size), 0, size);
}

gpointer
orr_sim_recall (const OrrSim *self, guint32 entity, guint64 key)
{
  guint32 place = orr_id_map_lookup (&self->pairs, orr_hash_mix (entity, key));

  return place == ORR_NONE ? NULL : self->remembered->pdata[place];
}

void
orr_sim_remember (OrrSim *self, guint32 entity, guint64 key, gpointer data)
{
  orr_id_map_insert (&self->pairs, orr_hash_mix (entity, key), self->remembered->len);
  g_ptr_array_add (self->remembered, data);
}

gboolean
orr_sim_has_behavior (const OrrDocument *document)
{
  return orr_document_tally (document, orr_node_gives_behavior) > 0;
}

static gboolean
has_definitions (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_component_is_definition (node))
      return TRUE;
  return FALSE;
}

static void
clear_letter (gpointer letter)
{
  orr_arena_clear (&((OrrLetter *) letter)->memory);
}

static OrrSim *
make_sim (const OrrDocument *document, GPtrArray *problems)
{
  OrrSim *self = g_new0 (OrrSim, 1);

  self->document = document;
  self->problems = problems;
  self->population = orr_population_new (document, problems);
  self->last_row = (OrrRow) -1;
  self->writes = orr_array_new (sizeof (OrrWrite), NULL);
  self->stale = orr_array_new (sizeof (guint32), NULL);
  self->stirred = g_ptr_array_new ();
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->letters = orr_array_new (sizeof (OrrLetter), clear_letter);

  self->trail = orr_array_new (sizeof (OrrCulprit), NULL);
  self->born = orr_array_new (sizeof (guint32), NULL);
  self->doomed = orr_array_new (sizeof (OrrDoom), NULL);
  self->vacated = orr_array_new (sizeof (guint32), NULL);
  self->inputs = orr_array_new (sizeof (OrrPlannedInput), NULL);
  self->remembered = g_ptr_array_new ();
  self->pools = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->names = orr_names_world_new (self->document);
  self->exprs = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_expr_free);
  self->programs = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) orr_program_free);
  orr_id_map_init (&self->pairs);
  orr_id_map_init (&self->keys);
  orr_id_map_init (&self->trodden);

  self->capacity = self->population->entities->len + (has_definitions (document) ? ORR_MAX_MADE : 0);
  self->esms = orr_pages_reserve (self->capacity * sizeof (OrrEsm));
  self->ties = orr_pages_reserve (self->capacity * sizeof (OrrTies));
  self->first_tracks = orr_pages_reserve (self->capacity * sizeof (guint32));
  return self;
}

static void
record_link (gpointer data, guint32 from, const char *from_port, gboolean from_input, guint32 to,
             const char *to_port, gboolean to_input)
{
  orr_recorder_add_link (data, from, from_port, from_input, to, to_port, to_input);
}

static void
configure (OrrSim *self, const OrrSimOptions *options)
{
  g_autoptr (OrrNode) defaults = orr_node_new (&orr_simulation_type, 1);
  const OrrNode *found = orr_node_find_child (orr_document_get_root (self->document), &orr_simulation_type);
  const OrrNode *settings = found ? found : defaults;
  double until = orr_node_get (settings, "until")->real;
  gsize budget = (gsize) orr_node_get (settings, "budget")->integer << 20;

  self->plugins = options->plugins;
  self->keeps_ports = options->keeps_ports;
  self->measures = !self->cast && orr_document_measures (self->document);
  self->seed = (guint64) orr_node_get (settings, "seed")->integer;
  self->until = until > 0 ? (OrrTime) (until * ORR_SECOND + 0.5) : ORR_TIME_END;
  /* With an end, it is not over when nothing is due. */
  if (self->cast)
    self->until = ORR_TIME_MAX;
  self->is_parallel = orr_node_get (settings, "formalism")->integer == ORR_FORMALISM_PARALLEL;
  self->inputs_first =
      self->is_parallel && orr_node_get (settings, "confluence")->integer == ORR_CONFLUENCE_EXTERNAL;
  if (options->record != ORR_RECORD_NOTHING)
    self->recorder = orr_recorder_new (self->population, options->record == ORR_RECORD_ALL ? budget : 0);
  self->kernel =
      orr_kernel_new (self->is_parallel, &(OrrKernelHooks){ orr_sim_on_advanced, orr_sim_on_stepped, self });
  self->patience = (guint64) orr_node_get (settings, "patience")->integer;
  orr_kernel_set_patience (self->kernel, self->patience);
  self->routes =
      orr_routes_new (self->population, self->kernel, self->recorder ? record_link : NULL, self->recorder);
  self->contacts = orr_contacts_new (self, options,
                                     !self->cast && orr_node_get (settings, "stop-at-contact")->integer != 0);
  self->is_moving = self->contacts != NULL;
  self->mover = orr_sim_make_mover (self);
}

static gboolean
plan_inputs (OrrSim *self, const GArray *inputs)
{
  for (guint i = 0; inputs && i < inputs->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!orr_sim_plan_input (self, &g_array_index (inputs, OrrInput, i), &error))
        {
          orr_problems_add (self->problems, ORR_SEVERITY_ERROR, NULL, 0, "%s", error->message);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
plan_events (OrrSim *self, const OrrDocument *document)
{
  g_autoptr (GArray) events = !self->cast && orr_document_tally (document, orr_node_is_event) > 0
                                  ? orr_events_list (self->population, self->problems)
                                  : NULL;

  return orr_problems_count (self->problems, ORR_SEVERITY_ERROR) == 0 && plan_inputs (self, events);
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer kernel)
{
  return ORR_COMPARE (orr_kernel_get_rank (kernel, *(const guint32 *) a),
                      orr_kernel_get_rank (kernel, *(const guint32 *) b));
}

static void
start (OrrSim *self)
{
  guint32 count = self->population->n_authored;

  if (self->measures)
    orr_sim_open_books (self);
  self->monitor = orr_monitor_new (self);
  self->is_observed = self->monitor || self->recorder || self->is_entangled || self->books;
  for (guint32 i = 0; i < count && !orr_sim_has_failed (self); i++)
    {
      orr_esm_set_up (self, &self->esms[i]);
      orr_arena_reset (&self->scratch);
    }
  for (guint32 i = 0; i < count && !orr_sim_has_failed (self); i++)
    if (self->esms[i].program->has_behavior && (self->esms[i].flags & ORR_ESM_ALIVE))
      {
        orr_esm_start (self, &self->esms[i]);
        orr_sim_start_born (self);
      }
  /* They queue at their channels in this order. */
  if (self->has_channels)
    g_array_sort_with_data (self->stale, compare_ranks, self->kernel);
  orr_sim_tidy (self);
  orr_spaces_trim (self);
  if (self->recorder)
    orr_recorder_end_opening (self->recorder);
  if (self->monitor)
    orr_monitor_look (self->monitor);
}

OrrSim *
orr_sim_prepare (const OrrDocument *document, const OrrSimOptions *options, struct _OrrCast *cast,
                 GPtrArray *problems)
{
  g_autoptr (GPtrArray) found = orr_problems_new ();
  g_autoptr (OrrSim) self = make_sim (document, found);
  gboolean is_sound = orr_problems_count (found, ORR_SEVERITY_ERROR) == 0;

  self->cast = cast;
  if (is_sound)
    {
      configure (self, options);
      is_sound = orr_sim_admit (self, 0, found) && plan_events (self, document) &&
                 plan_inputs (self, options->inputs);
    }
  self->problems = NULL;
  if (problems)
    orr_problems_append (problems, found);
  return is_sound ? g_steal_pointer (&self) : NULL;
}

OrrSim *
orr_sim_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems)
{
  OrrSim *self = orr_sim_prepare (document, options, NULL, problems);

  if (self)
    start (self);
  return self;
}

void
orr_sim_free (OrrSim *self)
{
  if (!self)
    return;
  for (guint32 i = 0; i < self->population->entities->len; i++)
    {
      orr_native_finish (&self->esms[i]);
      orr_spaces_finish (self, &self->esms[i]);
    }
  for (guint32 i = 0; i < self->population->entities->len; i++)
    orr_esm_clear (&self->esms[i]);
  g_clear_pointer (&self->monitor, orr_monitor_free);
  g_clear_pointer (&self->mover, orr_mover_free);
  g_clear_pointer (&self->contacts, orr_contacts_free);
  g_clear_pointer (&self->routes, orr_routes_free);
  g_clear_pointer (&self->kernel, orr_kernel_free);
  g_clear_pointer (&self->recorder, orr_recorder_free);
  g_clear_pointer (&self->books, orr_books_free);
  orr_sim_clear_ending (self);
  g_ptr_array_unref (self->exprs);
  g_hash_table_unref (self->programs);
  orr_names_world_unref (self->names);
  g_ptr_array_unref (self->pools);
  g_ptr_array_unref (self->remembered);
  g_ptr_array_unref (self->stirred);
  g_ptr_array_unref (self->warnings);
  g_array_unref (self->writes);
  g_array_unref (self->stale);
  g_array_unref (self->letters);
  orr_pages_release (self->first_tracks, self->capacity * sizeof (guint32));
  g_array_unref (self->trail);
  g_array_unref (self->born);
  g_array_unref (self->doomed);
  g_array_unref (self->vacated);
  g_array_unref (self->inputs);
  orr_id_map_clear (&self->pairs);
  orr_id_map_clear (&self->keys);
  orr_id_map_clear (&self->trodden);
  orr_arena_clear (&self->scratch);
  orr_arena_clear (&self->post);
  orr_arena_clear (&self->trial);
  orr_arena_clear (&self->memory);
  orr_population_free (self->population);
  g_free (self->cause);
  orr_pages_release (self->esms, self->capacity * sizeof (OrrEsm));
  orr_pages_release (self->ties, self->capacity * sizeof (OrrTies));
  g_free (self);
}

OrrTime
orr_sim_get_time (const OrrSim *self)
{
  return self->now;
}

guint32
orr_sim_count_instant (const OrrSim *self)
{
  return (guint32) MIN (orr_kernel_count_instant (self->kernel), ORR_NONE - 1);
}

guint64
orr_sim_count_transitions (const OrrSim *self)
{
  return (guint64) MAX ((gint64) orr_kernel_count_transitions (self->kernel) + self->miscount, 0);
}

const OrrEnding *
orr_sim_get_ending (const OrrSim *self)
{
  return &self->ending;
}

const GPtrArray *
orr_sim_list_warnings (const OrrSim *self)
{
  return self->warnings;
}

const OrrContactSummary *
orr_sim_get_contacts (const OrrSim *self)
{
  return self->contacts ? orr_contacts_get_summary (self->contacts) : NULL;
}

const OrrPopulation *
orr_sim_get_population (const OrrSim *self)
{
  return self->population;
}

OrrTrace *
orr_sim_snapshot (OrrSim *self)
{
  OrrTrace *trace = orr_recorder_snapshot (self->recorder, &self->ending, orr_sim_count_transitions (self));

  if (self->monitor)
    trace->run->sightings = orr_monitor_ref_sightings (self->monitor);
  return trace;
}
