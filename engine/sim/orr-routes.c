#include "base/orr-array.h"
#include "base/orr-problems.h"
#include "model/orr-couplings.h"
#include "sim/orr-routes-private.h"

#include <glib/gi18n-lib.h>

/* The names of a body's outputs, and of its inputs. */
typedef struct
{
  GPtrArray *names[2];
} Ports;

/* A model among its siblings, or their parent's own behaviour. */
typedef struct
{
  guint32 entity;
  gint32 priority;
} Contender;

static void
ports_free (Ports *self)
{
  g_ptr_array_unref (self->names[0]);
  g_ptr_array_unref (self->names[1]);
  g_free (self);
}

OrrRoutes *
orr_routes_new (const OrrPopulation *population, OrrKernel *kernel, OrrLinkFunc on_link, gpointer data)
{
  OrrRoutes *self = g_new (OrrRoutes, 1);

  *self = (OrrRoutes){ population, kernel, on_link, data };
  self->ports = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ports_free);
  self->couplings = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->made_from = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  orr_id_map_init (&self->relays);
  self->hops = orr_array_new (sizeof (OrrHop), NULL);
  self->fans = orr_array_new (sizeof (OrrFan), NULL);
  self->first_hops = g_array_set_size (orr_array_new (sizeof (guint32), NULL), 1);
  self->listens = g_byte_array_new ();
  return self;
}

void
orr_routes_free (OrrRoutes *self)
{
  g_hash_table_unref (self->ports);
  g_hash_table_unref (self->couplings);
  g_hash_table_unref (self->made_from);
  orr_id_map_clear (&self->relays);
  g_array_unref (self->hops);
  g_array_unref (self->fans);
  g_array_unref (self->first_hops);
  g_byte_array_unref (self->listens);
  g_free (self);
}

static GPtrArray *
get_names (OrrRoutes *self, const OrrNode *body, gboolean is_input)
{
  Ports *ports = g_hash_table_lookup (self->ports, body);

  if (ports)
    return ports->names[is_input != FALSE];
  ports = g_new (Ports, 1);
  *ports = (Ports){ { g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) } };
  g_hash_table_insert (self->ports, (gpointer) body, ports);
  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_port_type)
      {
        OrrEnd end = orr_port_get_end (orr_node_get_child (body, i));

        g_ptr_array_add (ports->names[end.is_input], g_strdup (end.port));
      }
  return ports->names[is_input != FALSE];
}

guint32
orr_routes_find_port (OrrRoutes *self, const OrrNode *body, const char *name, gboolean is_input)
{
  const GPtrArray *names = get_names (self, body, is_input);

  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp (names->pdata[i], name) == 0)
      return i;
  return ORR_NONE;
}

guint32
orr_routes_get_port (OrrRoutes *self, const OrrNode *body, const char *name, gboolean is_input)
{
  guint32 port = orr_routes_find_port (self, body, name, is_input);
  GPtrArray *names;

  if (port != ORR_NONE)
    return port;
  names = get_names (self, body, is_input);
  g_ptr_array_add (names, g_strdup (name));
  return names->len - 1;
}

const char *
orr_routes_get_port_name (OrrRoutes *self, const OrrNode *body, guint32 port, gboolean is_input)
{
  const GPtrArray *names = get_names (self, body, is_input);

  return port < names->len ? names->pdata[port] : NULL;
}

static gint32
read_priority (const OrrNode *node, int property)
{
  return node->type == &orr_model_type ? (gint32) node->values[property].integer : 0;
}

static int
compare_contenders (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const Contender *) b)->priority, ((const Contender *) a)->priority);
}

/* SELECT picks a child and then asks that child in turn, so all of a subtree goes before its next sibling. */
static void
append_in_order (const OrrPopulation *population, guint32 entity, int priority, int own_priority,
                 GArray *order)
{
  const OrrEntity *parent = orr_population_get (population, entity);
  g_autoptr (GArray) contenders = g_array_new (FALSE, FALSE, sizeof (Contender));
  Contender own = { entity, read_priority (parent->body, own_priority) };
  gboolean is_level = TRUE;

  g_array_append_val (contenders, own);
  for (guint32 i = entity + 1; i < parent->end; i = orr_population_get (population, i)->end)
    {
      const OrrNode *node = orr_population_get (population, i)->node;
      Contender child = { i, node->type == &orr_cell_space_type
                                 ? (gint32) orr_node_get (node, "priority")->integer
                                 : read_priority (node, priority) };

      is_level &= child.priority == own.priority;
      g_array_append_val (contenders, child);
    }
  if (!is_level)
    g_array_sort (contenders, compare_contenders);
  for (guint i = 0; i < contenders->len; i++)
    {
      guint32 next = g_array_index (contenders, Contender, i).entity;

      if (next == entity || orr_population_get (population, next)->end == next + 1)
        g_array_append_val (order, next);
      else
        append_in_order (population, next, priority, own_priority, order);
    }
}

void
orr_routes_add_models (OrrRoutes *self)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = orr_kernel_count_models (self->kernel); i < self->population->entities->len;
       i = orr_population_get (self->population, i)->end)
    append_in_order (self->population, i, orr_type_find (&orr_model_type, "priority"),
                     orr_type_find (&orr_model_type, "own-priority"), order);
  orr_kernel_add_models (self->kernel, order->len, (const guint32 *) (gpointer) order->data);
}

gboolean
orr_routes_blame (const OrrRoutes *self, GPtrArray *problems, guint32 entity, const OrrNode *coupling,
                  const char *property, const char *cause)
{
  g_autofree char *path = orr_population_dup_path (self->population, entity);
  g_autofree char *name = orr_coupling_describe (self->population->document, coupling);
  OrrProblem *problem = orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, coupling->line, "%s%s%s: %s",
                                          path, *path ? ": " : "", name, cause);

  problem->node = coupling->id;
  problem->property = property;
  return FALSE;
}

gboolean
orr_routes_blame_size (const OrrRoutes *self, GPtrArray *problems, guint32 entity, const OrrNode *coupling)
{
  g_autofree char *cause =
      g_strdup_printf (_("there would be more than %u routes between models"), ORR_MAX_ROUTES);

  return orr_routes_blame (self, problems, entity, coupling, NULL, cause);
}

gboolean
orr_routes_connect (OrrRoutes *self, GPtrArray *problems)
{
  g_autoptr (GArray) joins = g_array_new (FALSE, FALSE, sizeof (OrrHop));
  guint32 first = self->listens->len;

  g_byte_array_set_size (self->listens, self->population->entities->len);
  for (guint32 i = first; i < self->listens->len; i++)
    self->listens->data[i] = (guint8) orr_kernel_is_alive (self->kernel, i);
  return first == self->listens->len || (orr_routes_add_hops (self, first, joins, problems) &&
                                         orr_routes_flatten (self, first, joins, problems));
}
