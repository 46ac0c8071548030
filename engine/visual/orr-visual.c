#include "visual/orr-visual.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "visual/orr-audience.h"
#include "visual/orr-parts.h"
#include "visual/orr-taps.h"

/* A machine keeps its address when it is made anew. */
typedef struct
{
  OrrMachine machine;
  GArray *channels; /* guint32: those that it listens to; NULL for none */
  guint64 routes;   /* a hash of what the document's couplings bring it, or 0 for nothing */
} Entry;

struct _OrrVisual
{
  const OrrDocument *document;
  const OrrTrace *trace;
  OrrWiring *wiring;
  OrrParts *parts;
  GPtrArray *taps;
  OrrCommons commons;
  OrrRoster *roster;   /* or NULL */
  gboolean is_cast;    /* the roster and the entries have been made, which waits until they are needed */
  GHashTable *entries; /* by key */
  GHashTable *routed;  /* the entries that couplings bring something */

  /* Machines that were made since the others set out catch up as a second audience, and then join them. */
  OrrAudience main, late;
  GHashTable *latecomers;

  GHashTable *stale; /* the ids of models that have changed */
  gboolean routes_are_stale;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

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
get_taps (const OrrVisual *self, guint32 model)
{
  return model != ORR_NONE ? self->taps->pdata[model] : NULL;
}

static gboolean
reports_done (const OrrVisual *self, guint32 model)
{
  const GArray *taps = get_taps (self, model);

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

/* The taps that the document's couplings give a model. */
static GArray *
list_arrivals (OrrVisual *self, OrrId model)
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

static guint64
hash_taps (const GArray *taps)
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
tune_in (OrrVisual *self, Entry *entry, OrrAudience *audience, const GArray *taps, guint32 first)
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
start (OrrVisual *self, Entry *entry, const OrrMember *member, OrrAudience *audience)
{
  g_autoptr (GArray) arrivals = list_arrivals (self, member->key);

  orr_machine_init (&entry->machine, member, orr_parts_list (self->parts, member->body), &self->commons,
                    reports_done (self, member->model));
  tune_in (self, entry, audience, get_taps (self, member->model), 0);
  tune_in (self, entry, audience, arrivals, 0);
  entry->routes = hash_taps (arrivals);
  if (entry->routes)
    g_hash_table_add (self->routed, entry);
  if (audience == &self->late && entry->channels)
    g_hash_table_add (self->latecomers, entry);
}

/* Takes its listeners out of their audience, and hands them to @next unless that is NULL. */
static void
tune_out (Entry *entry, OrrAudience *audience, OrrAudience *next)
{
  for (guint i = 0; entry->channels && i < entry->channels->len; i++)
    orr_audience_remove (audience, g_array_index (entry->channels, guint32, i), &entry->machine, next);
}

static void
stop (OrrVisual *self, Entry *entry)
{
  tune_out (entry, g_hash_table_remove (self->latecomers, entry) ? &self->late : &self->main, NULL);
  g_clear_pointer (&entry->channels, g_array_unref);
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

static void
drop_entry (OrrVisual *self, OrrId key)
{
  Entry *entry = g_hash_table_lookup (self->entries, &key);

  if (!entry)
    return;
  stop (self, entry);
  g_hash_table_remove (self->entries, &key);
}

static void
renew (OrrVisual *self, OrrMember member, OrrAudience *audience)
{
  Entry *entry =
      g_hash_table_size (self->entries) > 0 ? g_hash_table_lookup (self->entries, &member.key) : NULL;

  member.model = orr_visual_get_member_model (self, &member);
  if (!reports_done (self, member.model) &&
      !orr_machine_is_needed (member.body, orr_parts_list (self->parts, member.body)))
    {
      if (entry)
        drop_entry (self, member.key);
      return;
    }
  if (entry)
    {
      stop (self, entry);
      orr_machine_clear (&entry->machine);
    }
  else
    {
      entry = g_new0 (Entry, 1);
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
        renew (self, orr_member_from_node (orr_node_get_child (holder, i), ORR_NONE), &self->main);
        start_within (self, orr_node_get_child (holder, i));
      }
}

static void
cast (OrrVisual *self)
{
  self->is_cast = TRUE;
  self->roster = orr_roster_new (self->document, self->trace);
  orr_wiring_set_roster (self->wiring, self->roster);
  self->taps = orr_taps_list (self->trace, orr_wiring_get_topology (self->wiring));
  orr_audience_init (&self->main, self->trace);
  orr_audience_init (&self->late, self->trace);
  g_hash_table_remove_all (self->stale);
  self->routes_are_stale = FALSE;

  if (!self->roster)
    start_within (self, orr_document_get_root (self->document));
  for (guint32 i = 0; self->roster && i < self->roster->members->len; i++)
    renew (self, *orr_roster_get (self->roster, i), &self->main);
}

static void
disband (OrrVisual *self)
{
  if (!self->is_cast)
    return;
  self->is_cast = FALSE;
  orr_audience_clear (&self->main);
  orr_audience_clear (&self->late);
  g_hash_table_remove_all (self->latecomers);
  g_hash_table_remove_all (self->routed);
  g_hash_table_remove_all (self->entries);
  g_ptr_array_unref (self->taps);
  orr_wiring_set_roster (self->wiring, NULL);
  g_clear_pointer (&self->roster, orr_roster_free);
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
  self->routed = g_hash_table_new (NULL, NULL);
  self->latecomers = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
orr_visual_free (OrrVisual *self)
{
  disband (self);
  g_hash_table_unref (self->stale);
  g_hash_table_unref (self->latecomers);
  g_hash_table_unref (self->routed);
  g_hash_table_unref (self->entries);
  orr_commons_clear (&self->commons);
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
  Entry *entry;

  g_ptr_array_unref (self->taps);
  self->taps = orr_taps_list (self->trace, orr_wiring_get_topology (self->wiring));
  for (g_hash_table_iter_init (&iter, self->entries);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry);)
    tune_in (self, entry, g_hash_table_contains (self->latecomers, entry) ? &self->late : &self->main,
             get_taps (self, entry->machine.model), n_channels);
  orr_roster_extend (self->roster, self->trace);
  for (guint32 i = n_members; i < self->roster->members->len; i++)
    renew (self, *orr_roster_get (self->roster, i), &self->main);
}

void
orr_visual_extend (OrrVisual *self, const OrrTrace *trace, const OrrTopology *topology)
{
  gboolean has_new_tables =
      trace->channels != self->trace->channels || topology != orr_wiring_get_topology (self->wiring);
  guint32 n_channels = self->trace->channels->len;
  GHashTableIter iter;
  Entry *entry;

  g_return_if_fail (trace->run);
  self->trace = self->commons.trace = trace;
  orr_wiring_extend (self->wiring, trace, topology);
  if (!self->is_cast)
    return;
  orr_audience_extend (&self->main, trace);
  orr_audience_extend (&self->late, trace);
  for (g_hash_table_iter_init (&iter, self->entries);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry);)
    {
      entry->machine.trace = trace;
      if (entry->machine.script)
        entry->machine.script->trace = trace;
    }
  if (has_new_tables)
    take_in_tables (self, n_channels);
}

static void
make_stale (OrrVisual *self, OrrId model)
{
  if (model && !g_hash_table_contains (self->stale, &model))
    g_hash_table_add (self->stale, g_memdup2 (&model, sizeof model));
}

/* A model that is renamed mostly stays bound to the same one of the log. */
static gboolean
survives_renaming (const OrrVisual *self, const OrrNode *node)
{
  const Entry *entry = g_hash_table_lookup (self->entries, &node->id);
  guint32 model = orr_wiring_find_model (self->wiring, node);

  if (self->roster)
    return FALSE;
  if (!entry)
    return !reports_done (self, model);
  return entry->machine.model == model && !(entry->machine.script && entry->machine.script->uses_name);
}

static void
follow_set (OrrVisual *self, const OrrNode *node, const OrrProperty *property)
{
  gboolean is_name = g_str_equal (property->name, "name") || g_str_equal (property->name, "logged-as");

  if (node->type == &orr_joint_type || node->type == &orr_point_type)
    make_stale (self, node->parent->id);
  if (!is_name && !(property->flags & ORR_PROPERTY_LOGIC))
    return;
  if (orr_type_is_machine_part (node->type))
    make_stale (self, node->parent->id);
  else if (orr_node_is_model (node) && !(is_name && survives_renaming (self, node)))
    make_stale (self, node->id);
}

/* Beyond its own parts: what decides whether a run drives it, and what its expressions can name. */
static gboolean
bears_on_machine (const OrrType *type)
{
  return orr_type_is_machine_part (type) || type == &orr_transition_type || type == &orr_flow_type ||
         type == &orr_controller_type || type == &orr_joint_type || type == &orr_point_type;
}

void
orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change)
{
  orr_parts_follow (self->parts, change);
  orr_commons_forget_scopes (&self->commons);
  self->routes_are_stale |= orr_wiring_follow (self->wiring, change);
  if (orr_roster_is_upset_by (self->roster, change))
    disband (self);
  if (!self->is_cast)
    return;
  if (change->kind == ORR_CHANGE_SET)
    follow_set (self, orr_document_lookup (document, change->id), change->property);
  else if (bears_on_machine (change->type))
    {
      make_stale (self, change->old_place.parent);
      make_stale (self, change->new_place.parent);
    }
  else if (change->kind != ORR_CHANGE_MOVE && orr_type_is_model (change->type))
    make_stale (self, change->id);
}

static void
check_arrivals (OrrVisual *self, const Entry *entry)
{
  g_autoptr (GArray) arrivals = list_arrivals (self, entry->machine.node);

  if (hash_taps (arrivals) != entry->routes)
    make_stale (self, entry->machine.node);
}

static void
follow_routes (OrrVisual *self)
{
  const GArray *routes = orr_wiring_get_routes (self->wiring);
  GHashTableIter iter;
  gpointer entry;

  for (g_hash_table_iter_init (&iter, self->routed); g_hash_table_iter_next (&iter, &entry, NULL);)
    check_arrivals (self, entry);
  for (guint i = 0; i < routes->len; i++)
    {
      const OrrRoute *route = &g_array_index (routes, OrrRoute, i);
      const Entry *receiver =
          route->channels ? g_hash_table_lookup (self->entries, &route->to.model->id) : NULL;

      if (receiver && !receiver->routes)
        make_stale (self, receiver->machine.node);
    }
  self->routes_are_stale = FALSE;
}

static void
renew_stale (OrrVisual *self)
{
  OrrAudience *audience = self->main.row > 0 ? &self->late : &self->main;
  GHashTableIter iter;
  const OrrId *id;

  for (g_hash_table_iter_init (&iter, self->stale);
       !self->roster && g_hash_table_iter_next (&iter, (gpointer *) &id, NULL);)
    {
      const OrrNode *node = orr_document_lookup (self->document, *id);

      if (node && orr_node_is_model (node))
        renew (self, orr_member_from_node (node, ORR_NONE), audience);
      else
        drop_entry (self, *id);
    }
  for (guint32 i = 0; self->roster && i < self->roster->members->len; i++)
    {
      const OrrMember *member = orr_roster_get (self->roster, i);

      if (g_hash_table_contains (self->stale, &member->key) ||
          g_hash_table_contains (self->stale, &member->node->id) ||
          g_hash_table_contains (self->stale, &member->body->id))
        renew (self, *member, audience);
    }
  g_hash_table_remove_all (self->stale);
}

/* Makes anew the machines that changes have made stale. */
static void
settle (OrrVisual *self)
{
  GHashTableIter iter;
  gpointer key;

  if (!self->is_cast)
    cast (self);
  if (self->routes_are_stale && !self->trace->run)
    follow_routes (self);
  if (g_hash_table_size (self->stale) == 0)
    return;

  /* Those that are catching up start again, so that there are never more than two audiences. */
  for (g_hash_table_iter_init (&iter, self->latecomers);
       self->late.row > 0 && g_hash_table_iter_next (&iter, &key, NULL);)
    make_stale (self, ((Entry *) key)->machine.node);
  self->late.row = 0;
  renew_stale (self);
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
  settle (self);
  orr_audience_advance (&self->late, MIN (row, self->main.row));
  if (self->late.n_listeners > 0 && self->late.row == self->main.row)
    admit_latecomers (self);
  orr_audience_advance (&self->main, row);
}

OrrRow
orr_visual_get_row (OrrVisual *self)
{
  settle (self);
  return self->late.n_listeners > 0   ? self->late.row
         : self->main.n_listeners > 0 ? self->main.row
                                      : self->trace->n_rows;
}

OrrWiring *
orr_visual_get_wiring (OrrVisual *self)
{
  if (self->trace->run)
    settle (self);
  return self->wiring;
}

const OrrRoster *
orr_visual_get_roster (OrrVisual *self)
{
  settle (self);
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
  const Entry *entry;

  if (performer != ORR_NONE)
    key = orr_roster_get (roster, performer)->key;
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
