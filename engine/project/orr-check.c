#include "project/orr-check-private.h"

#include "model/orr-cdpp-types.h"
#include "model/orr-cell-reading.h"
#include "model/orr-class-types.h"
#include "model/orr-describe.h"
#include "model/orr-expressions.h"
#include "model/orr-names.h"
#include "project/orr-check-cells.h"
#include "project/orr-check-classes.h"
#include "project/orr-check-connectors.h"
#include "project/orr-check-poses.h"
#include "project/orr-inspect.h"
#include "visual/orr-fields.h"
#include "visual/orr-visual-scope.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_PORTS 6

void
orr_check_report (OrrCheck *self, OrrSeverity severity, const OrrNode *node, const char *property,
                  const char *format, ...)
{
  g_autofree char *owner = orr_node_dup_path (orr_node_get_model (node) ? orr_node_get_model (node) : node);
  g_autofree char *message = NULL;
  OrrProblem *problem;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  if (!orr_node_get_model (node) &&
      (node->type == &orr_coupling_type || orr_node_get_depth (node) == 0 ||
       orr_type_find (node->type, "name") < 0) &&
      node->type != &orr_log_type && node->type != &orr_playback_type)
    problem = orr_problems_add (self->problems, severity, self->path, node->line, "%s", message);
  else
    problem = orr_problems_add (self->problems, severity, self->path, node->line, "%s: %s", owner, message);
  problem->node = node->id;
  problem->property = property;
}

static const GArray *
get_ports (OrrCheck *self, const OrrNode *model)
{
  if (self->ports_owner != model)
    {
      g_clear_pointer (&self->ports, g_array_unref);
      self->ports = orr_ports_list_heard (self->wiring, model);
      self->ports_owner = model;
    }
  return self->ports;
}

/* Cells have ports with initial values alone, and the simulator has some of its own. */
static gboolean
is_special_port (OrrCheck *self, const OrrNode *node, const char *name)
{
  g_auto (GStrv) ports = orr_inspect_list_ports (orr_project_get_stage (self->project), node);
  g_autofree char *stripped = g_strstrip (g_strdup (name));

  for (char **port = ports; *port; port++)
    if (g_ascii_strcasecmp (*port, stripped) == 0)
      return TRUE;
  /* The ports of cells that run are only known from a run. */
  return !*stripped || orr_cell_space_has_rules (orr_node_get_model (node));
}

/* Such as "in.card, out.cash", to show what may have been meant. */
static char *
name_ports (const GArray *ports)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < MIN (ports->len, MAX_NAMED_PORTS); i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      g_string_append_printf (names, "%s%s.%s", i > 0 ? ", " : "", port->is_input ? "in" : "out", port->name);
    }
  return g_string_free (g_string_append (names, ports->len > MAX_NAMED_PORTS ? "…" : ""), FALSE);
}

static void
report_unlogged_port (OrrCheck *self, const OrrNode *node, const OrrProperty *property, const char *name)
{
  g_autofree char *names = name_ports (get_ports (self, orr_node_get_model (node)));

  if (*names)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name,
                      _("the log has no such events on a port “%s”; the model has %s"), name, names);
  else
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name,
                      _("the log has no such events on a port “%s”"), name);
}

static void
check_port (OrrCheck *self, const OrrNode *node, const OrrProperty *property, const char *name)
{
  const OrrNode *model = orr_node_get_model (node);
  OrrDirection direction = orr_type_find (node->type, "match") >= 0
                               ? (OrrDirection) orr_node_get (node, "direction")->integer
                               : ORR_DIRECTION_OUTPUT;
  gboolean is_logged = model && orr_visual_get_model (self->visual, model->id) != ORR_NONE;

  if (!model || !self->knows_log || (!is_logged && !orr_node_find_child (model, &orr_port_type)) ||
      orr_ports_find (get_ports (self, model), name, direction) || is_special_port (self, node, name))
    return;
  if (!is_logged)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name,
                      direction == ORR_DIRECTION_INPUT ? _("it has no input “%s”")
                                                       : direction == ORR_DIRECTION_OUTPUT
                      ? _("it has no output “%s”")
                      : _("it has no port “%s”"), name);
  else
    report_unlogged_port (self, node, property, name);
}

static void
check_reference (OrrCheck *self, const OrrNode *node, const OrrProperty *property, OrrId id)
{
  const OrrNode *target = orr_document_lookup (self->document, id);

  if (g_strcmp0 (property->target, orr_state_type.name) == 0 && node->type != &orr_breakpoint_type)
    {
      if (!target || target->type != &orr_state_type || target->parent != orr_node_get_model (node))
        orr_check_report (self, ORR_SEVERITY_ERROR, node, property->name,
                          _("“%s” refers to a state that this model does not have"), property->name);
    }
  else if (!target && node->type != &orr_coupling_type)
    orr_check_report (self, ORR_SEVERITY_ERROR, node, property->name,
                      _("“%s” refers to something that is gone"), property->name);
}

static void
check_file (OrrCheck *self, const OrrNode *node, const OrrProperty *property, const char *path)
{
  const char *failure;

  if (*path)
    orr_assets_update_node (self->assets, node);
  failure = g_hash_table_lookup (self->assets->failures, path);

  if (failure)
    orr_check_report (self, ORR_SEVERITY_ERROR, node, property->name, "%s", failure);
  else if (property->hint == ORR_HINT_MODEL && *path && !g_file_test (path, G_FILE_TEST_EXISTS))
    orr_check_report (self, ORR_SEVERITY_ERROR, node, property->name,
                      _("the model file “%s” is missing"), path);
  else if (property->hint == ORR_HINT_MESH && !property->unset &&
           !orr_recipe_from_node (node, &(OrrRecipe){ 0 }))
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name, "%s", _("no mesh file is chosen"));
  else if (property->hint == ORR_HINT_IMAGE && !*path && !property->unset)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name, "%s", _("no picture is chosen"));
}

static void
check_properties (OrrCheck *self, const OrrNode *node)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      OrrDatum value = node->values[i];

      if (property->kind == ORR_KIND_REFERENCE && value.id && orr_node_uses (node, property))
        check_reference (self, node, property, value.id);
      else if (property->kind == ORR_KIND_PATH && orr_node_uses (node, property))
        check_file (self, node, property, value.text);
      else if (property->hint == ORR_HINT_PORT && *value.text && node->type != &orr_transition_type &&
               node->type != &orr_key_type && node->type != &orr_event_type &&
               node->type != &orr_cell_link_type && orr_node_uses (node, property))
        check_port (self, node, property, value.text);
    }
}

/* Whether it is an action of a state that would be right if its model had behaviour. */
static gboolean
lacks_behavior (OrrCheck *self, const OrrNode *node, const OrrProperty *property)
{
  g_autoptr (OrrExprScope) scope = NULL;
  g_autoptr (OrrExpr) expr = NULL;

  if (node->type != &orr_state_type || property->hint != ORR_HINT_STATEMENTS ||
      node->parent->type != &orr_model_type || orr_model_has_behavior (node->parent) ||
      orr_node_find_child (node->parent, &orr_rule_type))
    return FALSE;
  scope = orr_names_make_scope (self->document, node->parent);
  expr = orr_expressions_compile_property (scope, node, property->name);
  return expr && !expr->fault;
}

static void
check_expressions (OrrCheck *self, const OrrNode *node)
{
  g_autoptr (GArray) faults = orr_visual_check_node (self->visual, node);
  g_autofree char *title = faults ? orr_describe_title (self->document, node) : NULL;

  for (guint i = 0; faults && i < faults->len; i++)
    {
      const OrrExpressionFault *fault = &g_array_index (faults, OrrExpressionFault, i);

      orr_check_report (
          self, ORR_SEVERITY_ERROR, node, fault->property->name,
          _("in “%s” of %s: %s"),
             _(fault->property->label), title,
                lacks_behavior (self, node, fault->property)
                ? _("This works only in a run, and the model has no transition, flow or controller")
                : fault->message);
    }
}

static void
check_fields (OrrCheck *self, const OrrNode *node)
{
  const OrrProperty *property = NULL;
  g_autofree char *field = self->knows_log ? orr_fields_find_missing (self->visual, node, &property) : NULL;
  g_autofree char *title = field ? orr_describe_title (self->document, node) : NULL;

  if (field)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, property->name,
                      _("in “%s” of %s: the model’s state has no field “%s” in the log"),
                         _(property->label), title, field);
}

static void
check_element (OrrCheck *self, const OrrNode *node)
{
  const OrrStage *stage = orr_project_get_stage (self->project);
  const OrrCells *cells = orr_stage_get_actor (stage, orr_stage_find_actor (stage, node))->cells;
  gint64 element = orr_node_get (node, "element")->integer;

  if (cells && cells->port && element > (gint64) cells->element)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "element",
                      _("its values have no element %d, so element %u is shown"), (int) element,
                         cells->element);
}

/* A model that is in no log is at fault only if it waits for events, and has no ports to get them by. */
static void
check_binding (OrrCheck *self, const OrrNode *model)
{
  if (!self->replay->dialect || !self->knows_log ||
      orr_visual_get_model (self->visual, model->id) != ORR_NONE)
    return;
  if (model->type == &orr_cell_space_type ||
      ((orr_node_find_child (model, &orr_rule_type) || orr_node_find_child (model, &orr_animation_type)) &&
       !orr_node_find_child (model, &orr_port_type)))
    orr_check_report (self, ORR_SEVERITY_WARNING, model, "logged-as",
                      _("the log has no model “%s”"), orr_node_get_logged_name (model));
}

static void
check_node (OrrCheck *self, const OrrNode *node)
{
  check_properties (self, node);
  check_expressions (self, node);
  check_fields (self, node);
  orr_check_geometry (self, node);
  orr_check_behavior (self, node);
  orr_check_collisions (self, node);
  orr_check_classes (self, node);
  orr_check_connectors (self, node);
  orr_check_poses (self, node);
  orr_check_cells (self, node);
  if (!node->parent)
    orr_check_population (self);
  if (node->type == &orr_rule_type || node->type == &orr_animation_type)
    orr_check_trigger (self, node);
  if (node->type == &orr_cell_space_type)
    check_element (self, node);
  if (orr_node_is_model (node))
    check_binding (self, node);
  if (node->children)
    {
      orr_check_states (self, node);
      orr_check_parts (self, node);
      orr_check_couplings (self, node);
    }
  if ((node->type == &orr_log_type || node->type == &orr_playback_type ||
       node->type == &orr_simulation_type) &&
      orr_node_find_child (node->parent, node->type) != node)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, NULL,
                      _("only the first <%s> is used"), node->type->name);
}

static gboolean
knows_log (const OrrNode *root, const OrrReplay *replay)
{
  const OrrNode *log = orr_node_find_child (root, &orr_log_type);

  return !replay->partial && (replay->dialect || !log || !*orr_node_get (log, "path")->text);
}

const OrrNode *
orr_check_nodes (OrrProject *project, const char *path, GPtrArray *problems, const OrrNode *first,
                 gint64 deadline)
{
  const OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);
  const OrrReplay *replay = orr_project_get_replay (project);
  OrrVisual *visual = orr_project_get_visual (project);
  OrrCheck check = { project,
                     visual,
                     replay,
                     orr_project_get_assets (project),
                     path,
                     problems,
                     document,
                     orr_visual_get_wiring (visual),
                     knows_log (root, replay) };
  const OrrNode *node = first;

  do
    check_node (&check, node);
  while ((node = orr_node_walk (node, root)) && g_get_monotonic_time () < deadline);
  g_clear_pointer (&check.ports, g_array_unref);
  g_clear_pointer (&check.groups, g_hash_table_unref);
  return node;
}

void
orr_check_document (OrrProject *project, const char *path, GPtrArray *problems)
{
  orr_check_nodes (project, path, problems, orr_document_get_root (orr_project_get_document (project)),
                   G_MAXINT64);
}

/* A drag that only resizes a model must not start the checks anew. */
static gboolean
changes_flatness (const OrrChange *change)
{
  return g_str_equal (change->property->name, "size") &&
         orr_check_is_flat (change->old_value.vector) != orr_check_is_flat (change->new_value.vector);
}

gboolean
orr_check_depends_on (const OrrChange *change)
{
  const OrrProperty *property = change->property;

  if (change->kind != ORR_CHANGE_SET || change->type == &orr_mapping_type ||
      (property->flags & ORR_PROPERTY_LOGIC) ||
      (change->type == &orr_joint_type && property->flags & ORR_PROPERTY_BEHAVIOR) ||
      g_strv_contains (
          (const char *[]){ "definition", "collides", "clearance", "stop-at-contact", "optional", NULL },
          property->name) ||
      changes_flatness (change))
    return TRUE;
  return !(property->flags & ORR_PROPERTY_DIAGRAM) && property->kind != ORR_KIND_VECTOR &&
         property->kind != ORR_KIND_COLOR && property->kind != ORR_KIND_REAL &&
         property->kind != ORR_KIND_BOOLEAN;
}
