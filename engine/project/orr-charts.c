#include "project/orr-charts-private.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "diagram/orr-machine-diagram.h"
#include "model/orr-assign.h"
#include "model/orr-kin.h"
#include "model/orr-machine-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-population.h"
#include "model/orr-transition-edit.h"
#include "scene/orr-hearers.h"

#include <glib/gi18n-lib.h>

#define MAX_TITLE 200
#define MAX_PREVIEW_ZOOM 1.25

static void
chart_free (gpointer data)
{
  OrrChart *self = data;

  g_free (self->of);
  g_free (self->title);
  g_free (self);
}

static char *
make_title (OrrChartKind kind, const char *of)
{
  g_autofree char *path = of ? orr_text_dup_excerpt (orr_span (of), MAX_TITLE) : NULL;

  if (!path)
    return g_strdup (kind == ORR_CHART_SEQUENCE ? _("Sequence of the whole scene")
                                                : _("Couplings of the scene"));
  return g_strdup_printf (kind == ORR_CHART_MACHINE ? _("Machine of %s")
                                                    : kind == ORR_CHART_COUPLINGS
                          ? _("Couplings of %s")
                          : _("Sequence of %s"), path);
}

static void
add_chart (GPtrArray *charts, OrrChartKind kind, const OrrNode *node)
{
  OrrChart *chart = g_new (OrrChart, 1);

  *chart = (OrrChart){ kind, node->id, node->parent ? orr_node_dup_path (node) : g_strdup ("/") };
  chart->title = make_title (kind, node->parent ? chart->of : NULL);
  g_ptr_array_add (charts, chart);
}

/* How many of the models in it are coupled, or could be. */
static guint
count_coupled (const OrrStage *stage, const OrrNode *scope)
{
  guint count = 0;

  for (guint i = orr_node_holds_models (scope) ? orr_node_count_children (scope) : 0; i-- > 0;)
    {
      const OrrNode *child = orr_node_get_child (scope, i);

      count += orr_node_is_model (child) &&
               (orr_node_find_child (orr_component_get_body (stage->in.document, child), &orr_port_type) ||
                orr_stage_has_wires (stage, orr_stage_find_actor (stage, child)));
    }
  return count;
}

GPtrArray *
orr_charts_list (OrrProject *project, const OrrNode *selected)
{
  GPtrArray *charts = g_ptr_array_new_with_free_func (chart_free);
  const OrrStage *stage = orr_project_get_stage (project);
  const OrrNode *root = orr_document_get_root (stage->in.document);

  g_assert (root != NULL);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_node_is_model (node) && orr_machine_diagram_weigh (node) > 0)
      add_chart (charts, ORR_CHART_MACHINE, node);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node == root ? orr_node_holds_models (root) : count_coupled (stage, node) > 0)
      add_chart (charts, ORR_CHART_COUPLINGS, node);
  if (stage->in.trace->n_rows == 0)
    return charts;
  add_chart (charts, ORR_CHART_SEQUENCE, root);
  if (orr_node_get_model (selected))
    add_chart (charts, ORR_CHART_SEQUENCE, orr_node_get_model (selected));
  return charts;
}

static guint
find_chart (const GPtrArray *charts, OrrChartKind kind, const OrrNode *node)
{
  for (guint i = 0; i < charts->len; i++)
    {
      const OrrChart *chart = charts->pdata[i];

      if ((kind == ORR_CHART_ANY ? chart->kind != ORR_CHART_SEQUENCE : chart->kind == kind) &&
          (!node || chart->node == node->id))
        return i;
    }
  return ORR_NONE;
}

guint
orr_charts_choose (const GPtrArray *charts, OrrChartKind kind, const OrrNode *selected)
{
  guint index = ORR_NONE;

  for (const OrrNode *node = kind == ORR_CHART_SEQUENCE ? NULL : selected; node && index == ORR_NONE;
       node = node->parent)
    index = find_chart (charts, kind, node);
  if (index == ORR_NONE)
    index = find_chart (charts, kind, NULL);
  return index == ORR_NONE && charts->len > 0 ? 0 : index;
}

const OrrNode *
orr_charts_find_model (const OrrDocument *document, const char *path, guint32 *entity, GError **error)
{
  g_autoptr (GError) miss = NULL;
  const OrrNode *node = orr_address_find (document, path, &miss);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrPopulation) population = NULL;

  *entity = ORR_NONE;
  if (node && (orr_node_is_model (node) || !node->parent))
    return node;
  population = orr_population_new (document, problems);
  *entity = orr_population_find (population, path, miss ? NULL : error);
  if (*entity != ORR_NONE)
    return orr_population_get (population, *entity)->node;
  if (miss)
    g_propagate_error (error, g_steal_pointer (&miss));
  return NULL;
}

/* Its couplings, and the models that they join. A log's couplings are no nodes, and count one for each model.
 */
static guint
weigh_network (const OrrStage *stage, const OrrNode *scope)
{
  guint n_couplings = 0, n_wired = 0;

  for (guint i = orr_node_holds_models (scope) ? orr_node_count_children (scope) : 0; i-- > 0;)
    {
      const OrrNode *child = orr_node_get_child (scope, i);

      n_couplings += child->type == &orr_coupling_type;
      n_wired +=
          orr_node_is_model (child) && orr_stage_has_wires (stage, orr_stage_find_actor (stage, child));
    }
  return n_couplings > 0 ? n_couplings + count_coupled (stage, scope) : 2 * n_wired;
}

/* Past the models that only wrap another. */
static const OrrNode *
find_outline (const OrrNode *scope)
{
  const OrrNode *only = NULL;

  for (guint i = 0; i < orr_node_count_children (scope); i++)
    if (orr_node_is_model (orr_node_get_child (scope, i)))
      {
        if (only)
          return scope;
        only = orr_node_get_child (scope, i);
      }
  return only && orr_node_holds_models (only) ? find_outline (only) : scope;
}

static void
note_choice (const OrrChartRequest *request, const OrrNode *node)
{
  g_autofree char *path = node->parent ? orr_node_dup_path (node) : NULL;
  g_autofree char *title = make_title (request->kind, path);

  orr_losses_add (request->losses, _("Only one diagram is drawn, and --diagram or --of chooses another"),
                                      title);
}

/* The fullest diagram of the kind that is asked for; of equals, the first. */
static const OrrNode *
choose_subject (const OrrStage *stage, OrrChartRequest *request)
{
  const OrrNode *root = orr_document_get_root (stage->in.document), *best = NULL;
  OrrChartKind wanted = request->kind;
  guint most = 0, count = 0;

  g_assert (root != NULL);
  for (const OrrNode *node = root; node && wanted != ORR_CHART_SEQUENCE; node = orr_node_walk (node, root))
    {
      guint machine =
          wanted != ORR_CHART_COUPLINGS && orr_node_is_model (node) ? orr_machine_diagram_weigh (node) : 0;
      guint network = wanted != ORR_CHART_MACHINE ? weigh_network (stage, node) : 0;

      count += (machine > 0) + (network > 0);
      if (MAX (machine, network) <= most)
        continue;
      most = MAX (machine, network);
      best = node;
      request->kind = machine > network ? ORR_CHART_MACHINE : ORR_CHART_COUPLINGS;
    }
  if (count > 1)
    note_choice (request, best);
  if (request->kind == ORR_CHART_ANY)
    request->kind = ORR_CHART_COUPLINGS;
  return best ? best : request->kind == ORR_CHART_COUPLINGS ? find_outline (root) : root;
}

static OrrPlate *
print_sequence (const OrrStage *stage, const OrrNode *node, guint32 entity, OrrChartRequest *request)
{
  guint32 actor = node->parent ? orr_stage_find_performer (stage, node) : ORR_NONE;

  request->excerpt.focus = stage->in.trace->run && entity != ORR_NONE ? entity
                           : actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->model
                                               : ORR_NONE;
  return node->parent && request->excerpt.focus == ORR_NONE
             ? NULL
             : orr_plate_new_sequence (stage, &request->excerpt, request->losses);
}

static const char *
explain_emptiness (OrrChartKind kind, gboolean is_scene)
{
  if (kind == ORR_CHART_MACHINE)
    return is_scene ? _("no model has states or transitions, so there is no machine to draw")
                    : _("“%s” has no states or transitions, so there is no machine to draw");
  if (kind == ORR_CHART_COUPLINGS)
    return is_scene ? _("there are no models to draw")
                    : _("“%s” holds no models, so it has no couplings to draw");
  return is_scene ? _("no messages pass between models in that time, so there is no sequence to draw")
                  : _("“%s” has no messages in that time, so there is no sequence to draw");
}

OrrPlate *
orr_charts_print (OrrProject *project, OrrChartRequest request, char **title, GError **error)
{
  const OrrStage *stage = orr_project_get_stage (project);
  guint32 entity = ORR_NONE;
  const OrrNode *node = !request.of ? choose_subject (stage, &request)
                                    : orr_charts_find_model (stage->in.document, request.of, &entity, error);
  const OrrNode *body = node ? orr_component_get_body (stage->in.document, node) : NULL;
  g_autofree char *path = node && node->parent ? orr_node_dup_path (node) : NULL;
  OrrPlate *plate;

  if (!node)
    return NULL;
  if (request.kind == ORR_CHART_ANY)
    request.kind = orr_machine_diagram_weigh (body) > 0 || !orr_node_holds_models (body)
                       ? ORR_CHART_MACHINE
                       : ORR_CHART_COUPLINGS;
  if (request.kind == ORR_CHART_SEQUENCE)
    plate = print_sequence (stage, node, entity, &request);
  else if (request.kind == ORR_CHART_COUPLINGS)
    plate = orr_plate_new_couplings (stage, body, request.losses);
  else
    plate = orr_machine_diagram_weigh (body) > 0 ? orr_plate_new_machine (stage, body) : NULL;
  if (!plate)
    orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (project), 0,
              explain_emptiness (request.kind, !path), path);
  else if (title)
    *title = make_title (request.kind, path);
  return plate;
}

gboolean
orr_chart_preview (const OrrChart *self, OrrProject *project, OrrTime from, OrrTime until, cairo_t *cr,
                   double width, double height, GError **error)
{
  OrrChartRequest request = { self->kind, self->of, { from, until, ORR_NONE, ORR_PLATE_PAGE_LINES, 1 } };
  g_autoptr (OrrPlate) plate = orr_charts_print (project, request, NULL, error);
  OrrArea area;
  double zoom;

  if (!plate)
    return FALSE;
  area = orr_plate_measure (plate, NULL);
  zoom = fmin (MAX_PREVIEW_ZOOM, fmin (width / (area.right - area.left), height / (area.bottom - area.top)));
  cairo_save (cr);
  cairo_scale (cr, zoom, zoom);
  orr_plate_paint (plate, cr, orr_area_about (orr_area_middle (area), width / zoom, height / zoom));
  cairo_restore (cr);
  return TRUE;
}
