/* Which machines are in a chart, and who hears whom. */

#include "formats/scxml/orr-scxml-private.h"

#include "base/orr-error.h"
#include "base/orr-problems.h"
#include "diagram/orr-machine-diagram.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "sim/orr-routes.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrScxml *chart;
  GHashTable *kept;   /* the entities that are in the chart, with a machine or not */
  GHashTable *bodies; /* of those */
  GArray *machines;   /* guint32 */
} Cast;

static const OrrEntity *
get_entity (const Cast *self, guint32 entity)
{
  return orr_population_get (self->chart->population, entity);
}

static gboolean
has_machine (const OrrNode *body)
{
  return orr_node_is_model (body) && orr_machine_diagram_weigh (body) > 0;
}

static gboolean
is_crowded (const Cast *self, guint32 top)
{
  guint count = 0;

  for (guint32 i = top; i < get_entity (self, top)->end && count <= ORR_SCXML_MAX_MACHINES; i++)
    count += has_machine (get_entity (self, i)->body);
  return count > ORR_SCXML_MAX_MACHINES;
}

static void
keep (Cast *self, guint32 top)
{
  gboolean is_thinned = is_crowded (self, top);

  for (guint32 i = top; i < get_entity (self, top)->end; i++)
    {
      const OrrNode *body = get_entity (self, i)->body;

      if (!g_hash_table_add (self->bodies, (gpointer) body) && is_thinned)
        {
          orr_losses_add (
              self->chart->losses,
              _("There are so many machines that only the first replica or instance of each is written"),
                 orr_node_get (body, "name")->text);
          i = get_entity (self, i)->end - 1;
          continue;
        }
      g_hash_table_add (self->kept, GUINT_TO_POINTER (i));
      if (has_machine (body))
        g_array_append_val (self->machines, i);
      if (body->type == &orr_model_type && *orr_node_get (body, "plugin")->text)
        orr_losses_add (self->chart->losses, _("Behaviour that is written in C is left out"),
                                                orr_node_get (body, "name")->text);
    }
}

static guint32
search (const OrrPopulation *population, const OrrNode *node, guint32 start)
{
  for (guint32 i = start; i < population->entities->len; i++)
    if (orr_population_get (population, i)->node == node || orr_population_get (population, i)->body == node)
      return i;
  return ORR_NONE;
}

/* The first entity that is made from @node. If only a run would make one, it is made now. */
static guint32
ensure_entity (OrrPopulation *population, const OrrNode *node, GPtrArray *problems)
{
  guint32 entity = search (population, node, 0), holder;

  if (entity != ORR_NONE || (holder = ensure_entity (population, node->parent, problems)) == ORR_NONE)
    return entity;
  return orr_component_is_definition (node) ? orr_population_add (population, node, holder, problems)
                                            : search (population, node, holder);
}

static void
keep_definitions (Cast *self, const OrrNode *top, GPtrArray *problems)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    if (orr_component_is_definition (node) && !g_hash_table_contains (self->bodies, node))
      {
        guint32 entity = ensure_entity (self->chart->population, node, problems);

        if (entity != ORR_NONE)
          keep (self, entity);
      }
}

static void
count_namesakes (const Cast *self)
{
  GHashTable *namesakes = self->chart->namesakes;
  GHashTableIter iter;
  gpointer entity;

  g_hash_table_iter_init (&iter, self->kept);
  while (g_hash_table_iter_next (&iter, &entity, NULL))
    if (entity)
      {
        gpointer name =
            (gpointer) orr_node_get (get_entity (self, GPOINTER_TO_UINT (entity))->node, "name")->text;

        g_hash_table_insert (namesakes, name,
                             GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (namesakes, name)) + 1));
      }
}

/* Machines and their states are named first, so they get the plainest ids. */
static void
enrol (const Cast *self, guint n_active)
{
  OrrScxml *chart = self->chart;

  chart->lone = self->machines->len == 1 ? g_array_index (self->machines, guint32, 0) : ORR_NONE;
  for (guint i = 0; i < self->machines->len; i++)
    {
      OrrScxmlModel *model = orr_scxml_get_model (chart, g_array_index (self->machines, guint32, i));

      model->is_written = TRUE;
      model->is_dormant = n_active > 0 && i >= n_active;
      g_ptr_array_add (chart->machines, model);
      for (guint j = 0; j < orr_node_count_children (model->body); j++)
        if (orr_node_get_child (model->body, j)->type == &orr_state_type)
          orr_scxml_get_state_id (chart, model, orr_node_get_child (model->body, j));
      if (i >= n_active)
        orr_losses_add (chart->losses,
                        _("A definition is written once, and not for each model that a run makes"),
                           model->path);
      if (model->body->type == &orr_cell_space_type)
        orr_losses_add (chart->losses, _("A cell space is written as the machine of one cell"), model->path);
    }
}

static void
on_link (gpointer data, guint32 from, const char *from_port, gboolean from_input, guint32 to,
         const char *to_port, gboolean to_input)
{
  const Cast *self = data;
  OrrScxml *chart = self->chart;
  OrrScxmlPort *source;

  if (!g_hash_table_contains (self->kept, GUINT_TO_POINTER (from)) ||
      !g_hash_table_contains (self->kept, GUINT_TO_POINTER (to)))
    return;
  source = orr_scxml_get_port (chart, orr_scxml_get_model (chart, from), from_port, from_input);
  g_ptr_array_add (source->targets,
                   orr_scxml_get_port (chart, orr_scxml_get_model (chart, to), to_port, to_input));
}

/* The simulator's own routing says what couplings mean among replicas and instances. */
static void
couple (Cast *self, GPtrArray *problems)
{
  g_autoptr (OrrKernel) kernel = orr_kernel_new (FALSE, &(OrrKernelHooks){ 0 });
  g_autoptr (OrrRoutes) routes = orr_routes_new (self->chart->population, kernel, on_link, self);

  orr_routes_add_models (routes);
  orr_routes_connect (routes, problems);
}

static gboolean
refuse (const OrrScxmlRequest *request, GError **error)
{
  g_autofree char *path = request->model->parent ? orr_node_dup_path (request->model) : NULL;

  return orr_fail (error, ORR_ERROR_INVALID, request->origin, 0,
                   path ? _("“%s” has no states or transitions, so there is no machine to write")
                        : _("no model has states or transitions, so there is no machine to write"), path);
}

gboolean
orr_scxml_cast (OrrScxml *self, const OrrScxmlRequest *request, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) bodies = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) machines = g_array_new (FALSE, FALSE, sizeof (guint32));
  Cast cast = { self, kept, bodies, machines };
  guint32 top = request->entity;
  guint n_active;

  self->population = orr_population_new (self->document, problems);
  if (top == ORR_NONE && (top = ensure_entity (self->population, request->model, problems)) != ORR_NONE &&
      search (self->population, request->model, top + 1) != ORR_NONE)
    orr_losses_add (self->losses, _("Only the first replica or instance is written"),
                                     orr_node_get (request->model, "name")->text);
  if (top != ORR_NONE)
    keep (&cast, top);
  n_active = machines->len;
  keep_definitions (&cast, request->model, problems);
  if (machines->len == 0)
    return refuse (request, error);
  count_namesakes (&cast);
  enrol (&cast, n_active);
  if (g_hash_table_size (kept) > 1)
    couple (&cast, problems);
  for (guint i = 0; i < problems->len; i++)
    orr_losses_add (self->losses, _("What is faulty in the document is left out"),
                                     ((const OrrProblem *) problems->pdata[i])->message);
  return TRUE;
}
