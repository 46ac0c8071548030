#include "visual/orr-wiring.h"

#include "base/orr-array.h"
#include "visual/orr-visual.h"

struct _OrrWiring
{
  const OrrDocument *document;
  const OrrTrace *trace;
  const OrrTopology *topology;
  GHashTable *couplings; /* the id of each in the document */
  const OrrRoster *roster;

  /* NULL until they are needed. */
  GHashTable *names;
  OrrCensus *census;
  GArray *routes;
  GHashTable *arrivals; /* by the id of each model that a coupling ends at, on either side */
  gboolean has_unsound; /* so that any model may be the one that a coupling lacks */
};

/* A port that the document's couplings use. */
typedef struct
{
  OrrEnd end;
  const OrrLoggedPort *logged; /* NULL unless the log has messages on it */
  GArray *targets;             /* guint32 */
  gboolean has_source;
  guint32 visit; /* one more than the last start that reached it */
} Junction;

typedef struct
{
  OrrWiring *wiring;
  GArray *junctions;
  OrrIdMap indices;
} Graph;

static gpointer
dup_id (OrrId id)
{
  return g_memdup2 (&id, sizeof id);
}

OrrWiring *
orr_wiring_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology)
{
  OrrWiring *self = g_new0 (OrrWiring, 1);
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  *self = (OrrWiring){ document, trace, topology,
                       g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };
  g_ptr_array_add (scopes, (gpointer) orr_document_get_root (document));
  for (guint i = 0; i < scopes->len; i++)
    for (guint c = 0; c < orr_node_count_children (scopes->pdata[i]); c++)
      {
        const OrrNode *child = orr_node_get_child (scopes->pdata[i], c);

        if (child->type == &orr_coupling_type)
          g_hash_table_add (self->couplings, dup_id (child->id));
        else if (child->children)
          g_ptr_array_add (scopes, (gpointer) child);
      }
  return self;
}

static void
drop_routes (OrrWiring *self)
{
  g_clear_pointer (&self->routes, g_array_unref);
  g_clear_pointer (&self->arrivals, g_hash_table_unref);
}

void
orr_wiring_free (OrrWiring *self)
{
  drop_routes (self);
  g_clear_pointer (&self->census, orr_census_free);
  g_clear_pointer (&self->names, g_hash_table_unref);
  g_hash_table_unref (self->couplings);
  g_free (self);
}

void
orr_wiring_set_roster (OrrWiring *self, const OrrRoster *roster)
{
  self->roster = roster;
  drop_routes (self);
}

void
orr_wiring_extend (OrrWiring *self, const OrrTrace *trace, const OrrTopology *topology)
{
  if (self->census && topology->ports == self->topology->ports)
    orr_census_extend (self->census, trace, topology);
  else
    g_clear_pointer (&self->census, orr_census_free);
  self->trace = trace;
  self->topology = topology;
  drop_routes (self);
}

static guint32
find_in_run (const OrrWiring *self, const OrrNode *node)
{
  guint32 member = self->roster ? orr_roster_find_performer (self->roster, node->id) : ORR_NONE;

  return member != ORR_NONE ? orr_roster_get (self->roster, member)->model : ORR_NONE;
}

static gboolean
concerns (const OrrWiring *self, const OrrChange *change)
{
  if (change->type == &orr_coupling_type)
    return TRUE;
  if (g_hash_table_size (self->couplings) == 0 ||
      (change->type != &orr_model_type && change->type != &orr_cell_space_type))
    return FALSE;
  if (change->kind == ORR_CHANGE_SET && !g_str_equal (change->property->name, "name") &&
      !g_str_equal (change->property->name, "logged-as"))
    return FALSE;
  return !self->routes || self->has_unsound || g_hash_table_contains (self->arrivals, &change->id);
}

gboolean
orr_wiring_follow (OrrWiring *self, const OrrChange *change)
{
  if (change->type == &orr_coupling_type && change->kind == ORR_CHANGE_INSERT)
    g_hash_table_add (self->couplings, dup_id (change->id));
  else if (change->type == &orr_coupling_type && change->kind == ORR_CHANGE_REMOVE)
    g_hash_table_remove (self->couplings, &change->id);
  if (!concerns (self, change))
    return FALSE;
  drop_routes (self);
  return TRUE;
}

const OrrDocument *
orr_wiring_get_document (const OrrWiring *self)
{
  return self->document;
}

const OrrTrace *
orr_wiring_get_trace (const OrrWiring *self)
{
  return self->trace;
}

const OrrTopology *
orr_wiring_get_topology (const OrrWiring *self)
{
  return self->topology;
}

OrrCensus *
orr_wiring_get_census (OrrWiring *self)
{
  if (!self->census)
    self->census = orr_census_new (self->trace, self->topology);
  return self->census;
}

guint32
orr_wiring_find_model (OrrWiring *self, const OrrNode *node)
{
  if (self->trace->models->len == 0 || !node || !orr_node_is_model (node))
    return ORR_NONE;
  if (self->trace->run)
    return find_in_run (self, node);
  if (!self->names)
    self->names = orr_blueprint_index_names (self->trace);
  return orr_visual_find_model (self->trace, self->names, node);
}

const OrrLoggedPort *
orr_wiring_find_port (OrrWiring *self, OrrEnd end)
{
  const GArray *ports =
      orr_census_get_ports (orr_wiring_get_census (self), orr_wiring_find_model (self, end.model));

  for (guint i = 0; ports && i < ports->len; i++)
    {
      const OrrLoggedPort *port = &g_array_index (ports, OrrLoggedPort, i);

      if (port->role == ORR_ROLE_PORT &&
          orr_end_equal ((OrrEnd){ end.model, port->name, port->is_input }, end))
        return port;
    }
  return NULL;
}

static gboolean
lists_port (const GArray *ports, const OrrLoggedPort *port)
{
  for (guint i = 0; ports && port && i < ports->len; i++)
    if (g_array_index (ports, guint32, i) == port->port)
      return TRUE;
  return FALSE;
}

gboolean
orr_wiring_is_logged (OrrWiring *self, OrrEnd from, OrrEnd to)
{
  const OrrLoggedPort *source = orr_wiring_find_port (self, from);

  return source && lists_port (orr_topology_get_port (self->topology, source->port)->targets,
                               orr_wiring_find_port (self, to));
}

static void
junction_clear (gpointer data)
{
  g_array_unref (((Junction *) data)->targets);
}

static Junction *
get_junction (const Graph *self, guint32 index)
{
  return &g_array_index (self->junctions, Junction, index);
}

static guint32
intern_junction (Graph *self, OrrEnd end)
{
  OrrWiring *wiring = self->wiring;
  guint64 key = orr_end_hash (end);
  guint32 index = orr_id_map_lookup (&self->indices, key);
  Junction junction = { end };

  if (index != ORR_NONE)
    return index;
  junction.logged = orr_wiring_find_port (wiring, end);
  if (junction.logged && !orr_topology_get_port (wiring->topology, junction.logged->port)->logged)
    junction.logged = NULL;
  junction.targets = orr_array_new (sizeof (guint32), NULL);
  index = g_array_append_val (self->junctions, junction)->len - 1;
  orr_id_map_insert (&self->indices, key, index);
  if (!g_hash_table_contains (wiring->arrivals, &end.model->id))
    g_hash_table_insert (wiring->arrivals, dup_id (end.model->id), g_ptr_array_new ());
  return index;
}

static void
add_coupling (Graph *self, const OrrNode *coupling)
{
  const OrrDocument *document = self->wiring->document;
  guint32 from, to;

  if (!orr_coupling_is_sound (document, coupling))
    {
      self->wiring->has_unsound = TRUE;
      return;
    }
  from = intern_junction (self, orr_coupling_get_end (document, coupling, ORR_SIDE_SOURCE));
  to = intern_junction (self, orr_coupling_get_end (document, coupling, ORR_SIDE_TARGET));
  g_array_append_val (get_junction (self, from)->targets, to);
  get_junction (self, to)->has_source = TRUE;
}

static OrrRoute
make_route (OrrWiring *self, const Junction *from, const Junction *to)
{
  OrrRoute route = { from->end, to->end, ORR_NONE, NULL, to->targets->len == 0 || to->logged };

  if (from->logged && !to->logged &&
      !lists_port (orr_topology_get_port (self->topology, from->logged->port)->receivers,
                   orr_wiring_find_port (self, to->end)))
    {
      route.origin = from->logged->port;
      route.channels = from->logged->channels;
    }
  return route;
}

/* A port with messages in the log starts routes of its own. */
static void
add_routes (Graph *self, guint32 start)
{
  g_autoptr (GArray) queue = g_array_copy (get_junction (self, start)->targets);

  for (guint i = 0; i < queue->len; i++)
    {
      Junction *junction = get_junction (self, g_array_index (queue, guint32, i));
      OrrRoute route;

      if (junction->visit == start + 1)
        continue;
      junction->visit = start + 1;
      route = make_route (self->wiring, get_junction (self, start), junction);
      g_array_append_val (self->wiring->routes, route);
      if (!route.is_final)
        g_array_append_vals (queue, junction->targets->data, junction->targets->len);
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const OrrId *) a, *(const OrrId *) b);
}

static void
find_routes (OrrWiring *self)
{
  g_autoptr (GList) ids = g_list_sort (g_hash_table_get_keys (self->couplings), compare_ids);
  g_autoptr (GArray) junctions = orr_array_new (sizeof (Junction), junction_clear);
  Graph graph = { self, junctions };

  self->routes = orr_array_new (sizeof (OrrRoute), NULL);
  self->arrivals =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->has_unsound = FALSE;
  orr_id_map_init (&graph.indices);
  for (const GList *id = ids; id; id = id->next)
    add_coupling (&graph, orr_document_lookup (self->document, *(const OrrId *) id->data));
  orr_id_map_clear (&graph.indices);
  for (guint32 i = 0; i < junctions->len; i++)
    if (!get_junction (&graph, i)->has_source || get_junction (&graph, i)->logged)
      add_routes (&graph, i);
  for (guint i = 0; i < self->routes->len; i++)
    {
      OrrRoute *route = &g_array_index (self->routes, OrrRoute, i);

      g_ptr_array_add (g_hash_table_lookup (self->arrivals, &route->to.model->id), route);
    }
}

const GArray *
orr_wiring_get_routes (OrrWiring *self)
{
  if (!self->routes)
    find_routes (self);
  return self->routes;
}

const GPtrArray *
orr_wiring_get_arrivals (OrrWiring *self, OrrId model)
{
  return orr_wiring_get_routes (self)->len > 0 ? g_hash_table_lookup (self->arrivals, &model) : NULL;
}
