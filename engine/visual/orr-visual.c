#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "visual/orr-visual-private.h"

static void
entry_free (gpointer data)
{
  OrrVisualEntry *entry = data;

  orr_machine_clear (&entry->machine);
  g_clear_pointer (&entry->channels, g_array_unref);
  g_free (entry);
}

static gboolean
has_capitals (const char *text)
{
  while (*text && !g_ascii_isupper (*text))
    text++;
  return *text != '\0';
}

guint32
orr_visual_find_model (const OrrTrace *trace, GHashTable *names, const OrrNode *node)
{
  const char *name = orr_node_get_logged_name (node);
  guint32 model = orr_blueprint_find_name (names, name);

  if (model == ORR_NONE && trace->models->len > 0 && has_capitals (name))
    {
      g_autofree char *folded = g_ascii_strdown (name, -1);

      model = orr_blueprint_find_name (names, folded);
    }
  return model != ORR_NONE &&
                 (node->type == &orr_cell_space_type) == (orr_trace_get_model (trace, model)->space != NULL)
             ? model
             : ORR_NONE;
}

static const GArray *
get_taps (OrrVisual *self, guint32 model)
{
  if (model != ORR_NONE && !self->taps)
    self->taps = orr_taps_list (self->trace, orr_wiring_get_topology (self->wiring));
  return model != ORR_NONE ? self->taps->pdata[model] : NULL;
}

gboolean
orr_visual_reports_done (OrrVisual *self, guint32 model)
{
  const GArray *taps = self->trace->run ? NULL : get_taps (self, model);

  if (!taps || orr_trace_get_model (self->trace, model)->has_children ||
      orr_trace_get_model (self->trace, model)->space)
    return FALSE;
  for (guint i = 0; i < taps->len; i++)
    {
      const OrrChannel *channel =
          orr_trace_get_channel (self->trace, g_array_index (taps, OrrTap, i).channel);

      if (channel->kind == ORR_EVENT_DONE && channel->model == model)
        return TRUE;
    }
  return FALSE;
}

GArray *
orr_visual_list_arrivals (OrrVisual *self, OrrId model)
{
  const GPtrArray *routes = self->trace->run ? NULL : orr_wiring_get_arrivals (self->wiring, model);
  GArray *taps = routes ? orr_array_new (sizeof (OrrTap), NULL) : NULL;

  for (guint i = 0; routes && i < routes->len; i++)
    {
      const OrrRoute *route = routes->pdata[i];

      for (guint c = 0;
           route->channels && route->to.model->type != &orr_cell_space_type && c < route->channels->len; c++)
        g_array_append_vals (taps,
                             &(OrrTap){ g_array_index (route->channels, guint32, c),
                                        route->to.is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT,
                                        route->to.port },
                             1);
    }
  return taps;
}

guint64
orr_taps_hash (const GArray *taps)
{
  guint64 hash = 0;

  for (guint i = 0; taps && i < taps->len; i++)
    {
      const OrrTap *tap = &g_array_index (taps, OrrTap, i);

      hash = orr_hash_text (tap->port, orr_hash_mix (orr_hash_mix (hash + 1, tap->channel), tap->direction));
    }
  return hash;
}

/* To those of @taps that are on the channel @first or a later one. */
static void
tune_in (OrrVisual *self, OrrVisualEntry *entry, OrrAudience *audience, const GArray *taps, guint32 first)
{
  guint32 model = entry->machine.model;

  for (guint i = 0; taps && i < taps->len; i++)
    {
      const OrrTap *tap = &g_array_index (taps, OrrTap, i);
      OrrListener listener;

      if (tap->channel < first ||
          !orr_listener_init (&listener, &entry->machine, tap->channel, tap->port, tap->direction))
        continue;
      listener.on_cell = model != ORR_NONE && orr_trace_get_model (self->trace, model)->space;
      orr_audience_add (audience, tap->channel, listener);
      if (!entry->channels)
        entry->channels = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_array_append_vals (entry->channels, &tap->channel, 1);
    }
}

static void
start (OrrVisual *self, OrrVisualEntry *entry, const OrrMember *member, OrrAudience *audience)
{
  g_autoptr (GArray) arrivals = orr_visual_list_arrivals (self, member->key);

  orr_machine_init (&entry->machine, member, orr_parts_list (self->parts, member->body), &self->commons,
                    orr_visual_reports_done (self, member->model));
  if (self->trace->run && orr_machine_is_deaf (&entry->machine))
    return;
  if (self->trace->run)
    g_hash_table_add (self->keen, entry);
  tune_in (self, entry, audience, get_taps (self, member->model), 0);
  tune_in (self, entry, audience, arrivals, 0);
  entry->routes = orr_taps_hash (arrivals);
  if (entry->routes)
    g_hash_table_add (self->routed, entry);
  if (audience == &self->late && entry->channels)
    g_hash_table_add (self->latecomers, entry);
}

/* Takes its listeners out of their audience, and hands them to @next unless that is NULL. */
static void
tune_out (OrrVisualEntry *entry, OrrAudience *audience, OrrAudience *next)
{
  for (guint i = 0; entry->channels && i < entry->channels->len; i++)
    orr_audience_remove (audience, g_array_index (entry->channels, guint32, i), &entry->machine, next);
}

static void
stop (OrrVisual *self, OrrVisualEntry *entry)
{
  tune_out (entry, g_hash_table_remove (self->latecomers, entry) ? &self->late : &self->main, NULL);
  g_clear_pointer (&entry->channels, g_array_unref);
  g_hash_table_remove (self->keen, entry);
  g_hash_table_remove (self->routed, entry);
}

guint32
orr_visual_get_member_model (OrrVisual *self, const OrrMember *member)
{
  /* A log knows models by their names, which replicas share. */
  return self->trace->run || member->key != member->node->id || member->spare != ORR_NONE
             ? member->model
             : orr_wiring_find_model (self->wiring, member->node);
}

void
orr_visual_drop_entry (OrrVisual *self, OrrId key)
{
  OrrVisualEntry *entry = g_hash_table_lookup (self->entries, &key);

  if (!entry)
    return;
  stop (self, entry);
  g_hash_table_remove (self->entries, &key);
}

void
orr_visual_renew (OrrVisual *self, OrrMember member, OrrAudience *audience)
{
  OrrVisualEntry *entry =
      g_hash_table_size (self->entries) > 0 ? g_hash_table_lookup (self->entries, &member.key) : NULL;

  member.model = orr_visual_get_member_model (self, &member);
  if (!orr_visual_reports_done (self, member.model) &&
      !orr_machine_is_needed (member.body, orr_parts_list (self->parts, member.body)))
    {
      if (entry)
        orr_visual_drop_entry (self, member.key);
      return;
    }
  if (entry)
    {
      stop (self, entry);
      orr_machine_clear (&entry->machine);
    }
  else
    {
      entry = g_new0 (OrrVisualEntry, 1);
      entry->machine.node = member.key;
      g_hash_table_insert (self->entries, &entry->machine.node, entry);
    }
  start (self, entry, &member, audience);
}

static void
start_within (OrrVisual *self, const OrrNode *holder)
{
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    if (orr_node_is_model (orr_node_get_child (holder, i)))
      {
        orr_visual_renew (self, orr_member_from_node (orr_node_get_child (holder, i), ORR_NONE), &self->main);
        start_within (self, orr_node_get_child (holder, i));
      }
}

static void
enrol (OrrVisual *self)
{
  if (self->is_enrolled)
    return;
  self->is_enrolled = TRUE;
  self->commons.roster = self->roster = orr_roster_new (self->document, self->trace);
  orr_wiring_set_roster (self->wiring, self->roster);
}

static void
drop_roster (OrrVisual *self)
{
  if (!self->is_enrolled)
    return;
  self->is_enrolled = FALSE;
  orr_wiring_set_roster (self->wiring, NULL);
  g_clear_pointer (&self->roster, orr_roster_free);
}

void
orr_visual_cast (OrrVisual *self)
{
  self->is_cast = TRUE;
  enrol (self);
  orr_audience_init (&self->main, self->trace);
  orr_audience_init (&self->late, self->trace);
  g_hash_table_remove_all (self->stale);
  self->routes_are_stale = FALSE;

  if (!self->roster)
    start_within (self, orr_document_get_root (self->document));
  for (guint32 i = 0; self->roster && i < self->roster->members->len; i++)
    orr_visual_renew (self, *orr_roster_get (self->roster, i), &self->main);
}

static void
drop_entries (OrrVisual *self)
{
  if (!self->is_cast)
    return;
  self->is_cast = FALSE;
  orr_audience_clear (&self->main);
  orr_audience_clear (&self->late);
  g_hash_table_remove_all (self->latecomers);
  g_hash_table_remove_all (self->routed);
  g_hash_table_remove_all (self->keen);
  g_hash_table_remove_all (self->entries);
  g_clear_pointer (&self->taps, g_ptr_array_unref);
}

void
orr_visual_disband (OrrVisual *self)
{
  drop_entries (self);
  drop_roster (self);
}

OrrVisual *
orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology)
{
  OrrVisual *self = g_new0 (OrrVisual, 1);

  self->document = document;
  self->trace = trace;
  self->wiring = orr_wiring_new (document, trace, topology);
  self->parts = orr_parts_new (document);
  self->commons.trace = trace;
  self->entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, entry_free);
  self->keen = g_hash_table_new (NULL, NULL);
  self->routed = g_hash_table_new (NULL, NULL);
  self->latecomers = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
orr_visual_free (OrrVisual *self)
{
  orr_visual_disband (self);
  g_hash_table_unref (self->stale);
  g_hash_table_unref (self->latecomers);
  g_hash_table_unref (self->keen);
  g_hash_table_unref (self->routed);
  g_hash_table_unref (self->entries);
  orr_commons_clear (&self->commons);
  g_clear_pointer (&self->checked, orr_expr_scope_unref);
  g_clear_pointer (&self->names, orr_names_world_unref);
  orr_parts_free (self->parts);
  orr_wiring_free (self->wiring);
  g_free (self);
}

/* New channels and models have no rows among those that have been heard, so there is nothing to catch up on.
 */
static void
take_in_tables (OrrVisual *self, guint32 n_channels)
{
  guint32 n_members = self->roster->members->len;
  GHashTableIter iter;
  OrrVisualEntry *entry;

  if (self->taps)
    orr_taps_extend (self->taps, self->trace, orr_wiring_get_topology (self->wiring), n_channels);
  for (g_hash_table_iter_init (&iter, self->keen); g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry);)
    tune_in (self, entry, g_hash_table_contains (self->latecomers, entry) ? &self->late : &self->main,
             get_taps (self, entry->machine.model), n_channels);
  orr_roster_extend (self->roster, self->trace);
  for (guint32 i = n_members; i < self->roster->members->len; i++)
    orr_visual_renew (self, *orr_roster_get (self->roster, i), &self->main);
}

void
orr_visual_extend (OrrVisual *self, const OrrTrace *trace, const OrrTopology *topology)
{
  gboolean has_new_tables =
      trace->channels != self->trace->channels || topology != orr_wiring_get_topology (self->wiring);
  guint32 n_channels = self->trace->channels->len;

  g_return_if_fail (trace->run);
  if (topology->ports != orr_wiring_get_topology (self->wiring)->ports)
    g_clear_pointer (&self->taps, g_ptr_array_unref);
  if (!self->is_cast)
    drop_roster (self);
  self->trace = self->commons.trace = trace;
  orr_wiring_extend (self->wiring, trace, topology);
  if (!self->is_cast)
    return;
  orr_audience_extend (&self->main, trace);
  orr_audience_extend (&self->late, trace);
  if (has_new_tables)
    take_in_tables (self, n_channels);
}

static void
admit_latecomers (OrrVisual *self)
{
  GHashTableIter iter;
  gpointer entry;

  for (g_hash_table_iter_init (&iter, self->latecomers); g_hash_table_iter_next (&iter, &entry, NULL);)
    tune_out (entry, &self->late, &self->main);
  g_hash_table_remove_all (self->latecomers);
  self->late.row = 0;
}

void
orr_visual_advance (OrrVisual *self, OrrRow row)
{
  if (self->trace->n_rows == 0)
    return;
  orr_visual_settle (self);
  orr_audience_advance (&self->late, MIN (row, self->main.row));
  if (self->late.n_listeners > 0 && self->late.row == self->main.row)
    admit_latecomers (self);
  orr_audience_advance (&self->main, row);
}

void
orr_visual_lend_values (OrrVisual *self, const OrrValues *values)
{
  self->commons.lent = values;
}

OrrRow
orr_visual_get_row (OrrVisual *self)
{
  orr_visual_settle (self);
  return self->late.n_listeners > 0   ? self->late.row
         : self->main.n_listeners > 0 ? self->main.row
                                      : self->trace->n_rows;
}

OrrWiring *
orr_visual_get_wiring (OrrVisual *self)
{
  if (self->trace->run)
    orr_visual_settle (self);
  return self->wiring;
}

const OrrRoster *
orr_visual_get_roster (OrrVisual *self)
{
  enrol (self);
  return self->roster;
}

guint32
orr_visual_get_model (OrrVisual *self, OrrId node)
{
  return self->trace->models->len > 0 ? orr_wiring_find_model (orr_visual_get_wiring (self),
                                                               orr_document_lookup (self->document, node))
                                      : ORR_NONE;
}

const OrrMachine *
orr_visual_get_machine (OrrVisual *self, OrrId key)
{
  const OrrRoster *roster = orr_visual_get_roster (self);
  guint32 performer = roster && orr_roster_find_key (roster, key) == ORR_NONE
                          ? orr_roster_find_performer (roster, key)
                          : ORR_NONE;

  return orr_visual_get_own_machine (self,
                                     performer != ORR_NONE ? orr_roster_get (roster, performer)->key : key);
}

const OrrMachine *
orr_visual_get_own_machine (OrrVisual *self, OrrId key)
{
  const OrrVisualEntry *entry;

  orr_visual_settle (self);
  entry = g_hash_table_size (self->entries) > 0 ? g_hash_table_lookup (self->entries, &key) : NULL;
  return entry ? &entry->machine : NULL;
}

guint64
orr_visual_count_firings (OrrVisual *self, const OrrNode *trigger)
{
  const OrrMachine *machine = orr_visual_get_machine (self, trigger->parent->id);
  const GArray *triggers = !machine                          ? NULL
                           : trigger->type == &orr_rule_type ? machine->rules
                                                             : machine->animations;

  for (guint i = 0; triggers && i < triggers->len; i++)
    if (g_array_index (triggers, OrrTrigger, i).node == trigger->id)
      return g_array_index (triggers, OrrTrigger, i).n_fired;
  return 0;
}
