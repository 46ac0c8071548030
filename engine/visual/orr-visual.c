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
  GHashTable *entries; /* by node id */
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
  const GPtrArray *routes = orr_wiring_get_arrivals (self->wiring, model);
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

static void
tune_in (OrrVisual *self, Entry *entry, OrrAudience *audience, const GArray *taps)
{
  guint32 model = entry->machine.model;

  for (guint i = 0; taps && i < taps->len; i++)
    {
      const OrrTap *tap = &g_array_index (taps, OrrTap, i);
      OrrListener listener;

      if (!orr_listener_init (&listener, &entry->machine, tap->channel, tap->port, tap->direction))
        continue;
      listener.on_cell = model != ORR_NONE && orr_trace_get_model (self->trace, model)->space;
      orr_audience_add (audience, tap->channel, listener);
      if (!entry->channels)
        entry->channels = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_array_append_vals (entry->channels, &tap->channel, 1);
    }
}

static void
start (OrrVisual *self, Entry *entry, const OrrNode *node, guint32 model)
{
  g_autoptr (GArray) arrivals = list_arrivals (self, node->id);
  OrrAudience *audience = self->main.row > 0 ? &self->late : &self->main;

  orr_machine_init (&entry->machine, node, orr_parts_list (self->parts, node), self->trace, model,
                    reports_done (self, model));
  tune_in (self, entry, audience, get_taps (self, model));
  tune_in (self, entry, audience, arrivals);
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

static gboolean
needs_machine (const OrrVisual *self, const OrrNode *node, guint32 model)
{
  return reports_done (self, model) || orr_machine_is_needed (node, orr_parts_list (self->parts, node));
}

static Entry *
add_entry (OrrVisual *self, OrrId id)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->machine.node = id;
  g_hash_table_insert (self->entries, &entry->machine.node, entry);
  return entry;
}

/* @node is NULL if it has gone. */
static void
renew (OrrVisual *self, OrrId id, const OrrNode *node)
{
  Entry *entry = g_hash_table_lookup (self->entries, &id);
  guint32 model = orr_wiring_find_model (self->wiring, node);

  if (entry)
    stop (self, entry);
  if (!node || !orr_node_is_model (node) || !needs_machine (self, node, model))
    {
      g_hash_table_remove (self->entries, &id);
      return;
    }
  if (entry)
    orr_machine_clear (&entry->machine);
  start (self, entry ? entry : add_entry (self, id), node, model);
}

static void
start_within (OrrVisual *self, const OrrNode *holder)
{
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *node = orr_node_get_child (holder, i);
      guint32 model;

      if (!orr_node_is_model (node))
        continue;
      model = orr_wiring_find_model (self->wiring, node);
      if (needs_machine (self, node, model))
        start (self, add_entry (self, node->id), node, model);
      start_within (self, node);
    }
}

OrrVisual *
orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology)
{
  OrrVisual *self = g_new0 (OrrVisual, 1);

  self->document = document;
  self->trace = trace;
  self->wiring = orr_wiring_new (document, trace, topology);
  self->parts = orr_parts_new (document);
  self->taps = orr_taps_list (trace, topology);
  self->entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, entry_free);
  self->routed = g_hash_table_new (NULL, NULL);
  self->latecomers = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  orr_audience_init (&self->main, trace);
  orr_audience_init (&self->late, trace);
  start_within (self, orr_document_get_root (document));
  return self;
}

void
orr_visual_free (OrrVisual *self)
{
  orr_audience_clear (&self->main);
  orr_audience_clear (&self->late);
  g_hash_table_unref (self->stale);
  g_hash_table_unref (self->latecomers);
  g_hash_table_unref (self->routed);
  g_hash_table_unref (self->entries);
  g_ptr_array_unref (self->taps);
  orr_parts_free (self->parts);
  orr_wiring_free (self->wiring);
  g_free (self);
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

  if (!entry)
    return !reports_done (self, model);
  return entry->machine.model == model && !(entry->machine.script && entry->machine.script->uses_name);
}

static void
follow_set (OrrVisual *self, const OrrNode *node, const OrrProperty *property)
{
  gboolean is_name = g_str_equal (property->name, "name") || g_str_equal (property->name, "logged-as");

  if (!is_name && !(property->flags & ORR_PROPERTY_LOGIC))
    return;
  if (orr_type_is_machine_part (node->type))
    make_stale (self, node->parent->id);
  else if (orr_node_is_model (node) && !(is_name && survives_renaming (self, node)))
    make_stale (self, node->id);
}

void
orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change)
{
  orr_parts_follow (self->parts, change);
  self->routes_are_stale |= orr_wiring_follow (self->wiring, change);
  if (change->kind == ORR_CHANGE_SET)
    follow_set (self, orr_document_lookup (document, change->id), change->property);
  else if (orr_type_is_machine_part (change->type))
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

/* Makes anew the machines that changes have made stale. */
static void
settle (OrrVisual *self)
{
  GHashTableIter iter;
  gpointer key;

  if (self->routes_are_stale)
    follow_routes (self);
  if (g_hash_table_size (self->stale) == 0)
    return;

  /* Those that are catching up start again, so that there are never more than two audiences. */
  for (g_hash_table_iter_init (&iter, self->latecomers);
       self->late.row > 0 && g_hash_table_iter_next (&iter, &key, NULL);)
    make_stale (self, ((Entry *) key)->machine.node);
  self->late.row = 0;
  for (g_hash_table_iter_init (&iter, self->stale); g_hash_table_iter_next (&iter, &key, NULL);)
    renew (self, *(OrrId *) key, orr_document_lookup (self->document, *(OrrId *) key));
  g_hash_table_remove_all (self->stale);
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
orr_visual_get_wiring (const OrrVisual *self)
{
  return self->wiring;
}

guint32
orr_visual_get_model (const OrrVisual *self, OrrId node)
{
  return self->trace->models->len > 0
             ? orr_wiring_find_model (self->wiring, orr_document_lookup (self->document, node))
             : ORR_NONE;
}

const OrrMachine *
orr_visual_get_machine (OrrVisual *self, OrrId node)
{
  const Entry *entry;

  settle (self);
  entry = g_hash_table_size (self->entries) > 0 ? g_hash_table_lookup (self->entries, &node) : NULL;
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
