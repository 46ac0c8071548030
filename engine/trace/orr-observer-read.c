/* What each name stands for in a recorded run. */

#include "trace/orr-observer-private.h"

#include "model/orr-joints.h"
#include "model/orr-placement.h"
#include "trace/orr-run-changes.h"
#include "trace/orr-topology.h"

static const OrrNode *
lookup (const OrrSight *self, OrrId id)
{
  return orr_document_lookup (self->observer->document, id);
}

static const OrrRunEntity *
get_about (const OrrSight *self)
{
  return orr_run_get_entity (self->moment.trace->run, self->entity);
}

static void
note (const OrrSight *self, guint32 entity)
{
  if (self->observation->entities)
    g_array_append_val (self->observation->entities, entity);
}

static OrrExprValue
make_model (const OrrSight *self, guint32 entity)
{
  return entity != ORR_NONE ? orr_expr_model (entity, orr_moment_get_serial (self->moment, entity))
                            : ORR_EXPR_NOTHING;
}

/* FALSE if the run has not set it. */
static gboolean
read_recorded (const OrrSight *self, const char *name, OrrExprValue *value)
{
  const OrrTrace *trace = self->moment.trace;
  OrrCode code = orr_moment_get_code (
      self->moment, orr_trace_find_entity_channel (trace, self->entity, ORR_EVENT_VARIABLE, name));
  OrrSegment segment;

  if (code == ORR_CODE_NONE)
    return FALSE;
  if (orr_run_decode_segment (trace, code, &segment) && segment.n_terms > 1 &&
      orr_segment_get_seconds (&segment, self->moment.time) < segment.span)
    self->observation->moves = TRUE;
  *value = orr_run_decode (trace, code, self->moment.time, self->context->arena);
  return TRUE;
}

/* What it starts as, unless that took the run to work out. */
static OrrExprValue
read_initial (const OrrSight *self, const OrrSymbol *variable)
{
  const OrrNode *node = lookup (self, variable->owner);
  const char *source = orr_node_get (node, "initial")->text;
  const OrrExpr *expr = *source ? orr_observer_compile (self->observer, node->parent, source) : NULL;

  if (!expr)
    return orr_names_make_zero (variable->type, self->context->arena);
  if (expr->traits || expr->roles & ~(ORR_ROLE (PARAMETER) | ORR_ROLE (INDEX) | ORR_ROLE (COUNT)))
    return ORR_EXPR_NOTHING;
  return orr_observer_evaluate (self->observer, expr, self->moment, self->entity, NULL, self->context->arena);
}

static OrrExprValue
read_variable (const OrrSight *self, const OrrSymbol *variable)
{
  OrrExprValue value;

  if (!read_recorded (self, variable->name, &value))
    value = read_initial (self, variable);
  return orr_expr_convert (value, variable->type, self->context->arena);
}

static double
read_joint (const OrrSight *self, const OrrNode *joint)
{
  OrrExprValue value;

  return read_recorded (self, orr_node_get (joint, "name")->text, &value) ? orr_expr_get_real (value)
                                                                          : orr_joint_read (joint).start;
}

/* Its position, or its rotation. */
static OrrVec
read_placement (const OrrSight *self, gboolean is_position)
{
  const OrrNode *node = lookup (self, get_about (self)->node);
  OrrExprValue value;

  if (read_recorded (self, is_position ? "position" : "rotation", &value) && value.kind == ORR_EXPR_VECTOR)
    return orr_vec_load (value.parts);
  if (!node || !orr_node_is_model (node))
    return (OrrVec){ 0 };
  return is_position
             ? orr_entity_get_position (&(OrrEntity){ .node = node, .index = get_about (self)->index })
             : orr_vec_load (orr_node_get (node, "rotation")->vector);
}

static OrrPose
get_local_pose (const OrrSight *self, const OrrNode *body)
{
  OrrPose pose = { read_placement (self, TRUE), orr_quat_from_degrees (read_placement (self, FALSE)) };

  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_joint_type)
      {
        OrrJoint joint = orr_joint_read (orr_node_get_child (body, i));

        pose = orr_pose_compose (
            pose, orr_joint_get_pose (&joint, read_joint (self, orr_node_get_child (body, i))));
      }
  return pose;
}

OrrPose
orr_sight_get_world_pose (const OrrSight *self)
{
  OrrPose pose = ORR_POSE_IDENTITY;

  for (OrrSight sight = *self; sight.entity != 0;
       sight.entity = orr_moment_get_parent (self->moment, sight.entity))
    {
      const OrrNode *body = lookup (self, get_about (&sight)->body);

      if (!body)
        break;
      if (sight.entity != self->entity && orr_placement_is_platform (body))
        pose.position.z += ORR_PLATFORM_HEIGHT;
      pose = orr_pose_compose (get_local_pose (&sight, body), pose);
    }
  return pose;
}

static OrrExprValue
read_state (const OrrSight *self, const OrrSymbol *symbol)
{
  const OrrRunStep *step = orr_moment_get_step (self->moment, self->entity);
  const OrrNode *body = lookup (self, get_about (self)->body);
  const OrrNode *state = step   ? lookup (self, step->state)
                         : body ? lookup (self, orr_node_get (body, "initial")->id)
                                : NULL;
  OrrExprValue name;

  if (!state && (!step || !step->state_name || !*step->state_name))
    return orr_expr_member (symbol->type.enumeration, 0);
  name = orr_expr_string (orr_span (state ? orr_node_get (state, "name")->text : step->state_name));

  /* A model that is written in C names its own states. */
  return state ? orr_expr_convert (name, symbol->type, self->context->arena) : name;
}

static OrrExprValue
read_child (const OrrSight *self, const OrrSymbol *symbol, guint index)
{
  const OrrPopulation *population = orr_sight_get_population (self);
  const OrrNode *node = lookup (self, symbol->owner);
  guint32 child = population ? self->entity + 1 : ORR_NONE,
          end = population ? orr_population_get (population, self->entity)->end : 0;
  OrrExprValue *row;
  guint count;

  while (child < end && orr_population_get (population, child)->node != node)
    child = orr_population_get (population, child)->end;
  if (symbol->type.kind == ORR_EXPR_MODEL)
    return make_model (self, child < end ? child : ORR_NONE);
  count = child < end ? orr_population_get (population, child)->count : 0;
  if (index != ORR_EXPR_WHOLE && index >= count)
    return ORR_EXPR_NOTHING;
  row = index == ORR_EXPR_WHOLE ? orr_arena_alloc (self->context->arena, count * sizeof *row) : NULL;
  for (guint i = 0; i < count; i++, child = orr_population_get (population, child)->end)
    if (row)
      row[i] = make_model (self, child);
    else if (i == index)
      return make_model (self, child);
  return (OrrExprValue){ ORR_EXPR_ARRAY, count, .items = row };
}

static gboolean
is_port_of (const OrrSight *self, const OrrPort *port, const OrrSymbol *symbol)
{
  return port->model == self->entity && port->is_input == (symbol->role != ORR_NAME_OUTPUT) &&
         (!symbol->group || g_ascii_strcasecmp (port->name, symbol->name) == 0);
}

/* The name of the port, of those that @symbol stands for, at which the latest on @channel arrived; or NULL. A
 * meeting has the name "". */
static const char *
find_arrival (const OrrSight *self, guint32 channel, const OrrSymbol *symbol)
{
  const OrrTrace *trace = self->moment.trace;
  const OrrTopology *topology = orr_run_get_topology (trace);
  OrrEventKind kind = orr_trace_get_channel (trace, channel)->kind;
  OrrCode code = orr_values_get (self->moment.values, channel, 0);
  const OrrPort *origin;

  if (kind == ORR_EVENT_MEETING)
    return !symbol->group && code != ORR_CODE_NONE && orr_run_decode_receiver (trace, code) == self->entity
               ? ""
               : NULL;
  if ((kind != ORR_EVENT_INPUT && kind != ORR_EVENT_OUTPUT) || topology->channel_ports[channel] == ORR_NONE)
    return NULL;
  origin = orr_topology_get_port (topology, topology->channel_ports[channel]);
  if (is_port_of (self, origin, symbol))
    return origin->name;
  for (guint i = 0; origin->receivers && i < origin->receivers->len; i++)
    {
      const OrrPort *end = orr_topology_get_port (topology, g_array_index (origin->receivers, guint32, i));

      if (is_port_of (self, end, symbol))
        return end->name;
    }
  return NULL;
}

/* Only what is sent is recorded, so what a model got is the latest of all that is routed to it. */
static OrrExprValue
read_message (const OrrSight *self, const OrrSymbol *symbol)
{
  const OrrTrace *trace = self->moment.trace;
  const OrrValues *values = self->moment.values;
  guint32 latest = ORR_NONE;
  const char *port = NULL;

  for (guint32 i = 0; i < MIN (trace->channels->len, values->n_tracks); i++)
    {
      const char *name = find_arrival (self, i, symbol);

      if (name)
        note (self, orr_trace_get_channel (trace, i)->model);
      if (name && values->tracks[i].after > (port ? values->tracks[latest].after : 0))
        {
          latest = i;
          port = name;
        }
    }
  if (!port)
    return ORR_EXPR_NOTHING;
  if (symbol->role == ORR_NAME_PORT)
    return orr_expr_string (orr_span (port));
  return orr_run_decode (trace, orr_values_get (values, latest, 0), self->moment.time, self->context->arena);
}

static OrrExprValue
read_name (const OrrSight *self)
{
  g_autoptr (GString) name = g_string_new (NULL);

  orr_moment_append_name (self->moment, self->entity, name);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), self->context->arena);
}

static OrrExprValue
count_seconds (const OrrSight *self, OrrTime from)
{
  self->observation->moves = TRUE;
  return orr_expr_real ((double) (self->moment.time - from) / ORR_SECOND);
}

static OrrExprValue
read_parameter (const OrrSight *self, const OrrSymbol *symbol)
{
  const OrrPopulation *population = orr_sight_get_population (self);
  guint32 channel =
      population ? orr_trace_find_change (self->moment.trace, population, self->entity, symbol) : ORR_NONE;

  if (channel != ORR_NONE)
    note (self, orr_trace_get_channel (self->moment.trace, channel)->model);
  if (channel != ORR_NONE && orr_moment_get_code (self->moment, channel) != ORR_CODE_NONE)
    return orr_expr_convert (orr_moment_read_channel (self->moment, channel, self->context->arena),
                             symbol->type, self->context->arena);
  return population
             ? orr_expr_copy (orr_population_read (population, self->entity, symbol), self->context->arena)
             : ORR_EXPR_NOTHING;
}

OrrExprValue
orr_sight_read (const OrrSight *self, const OrrSymbol *symbol, guint index)
{
  OrrVec vector;

  note (self, self->entity);
  switch ((OrrNameRole) symbol->role)
    {
    case ORR_NAME_DECLARED:
      return symbol->kind == ORR_SYMBOL_VARIABLE ? read_variable (self, symbol) : symbol->value;
    case ORR_NAME_VALUE:
    case ORR_NAME_PORT:
    case ORR_NAME_INPUT:
    case ORR_NAME_OUTPUT:
      return read_message (self, symbol);
    case ORR_NAME_MODEL:
      return read_name (self);
    case ORR_NAME_TIME:
      return count_seconds (self, 0);
    case ORR_NAME_SINCE:
      return count_seconds (self, orr_moment_get_entry_time (self->moment, self->entity));
    case ORR_NAME_STATE:
      return read_state (self, symbol);
    case ORR_NAME_PARAMETER:
    case ORR_NAME_INDEX:
    case ORR_NAME_COUNT:
      return read_parameter (self, symbol);
    case ORR_NAME_JOINT:
      return orr_expr_real (read_joint (self, lookup (self, symbol->owner)));
    case ORR_NAME_POSITION:
    case ORR_NAME_ROTATION:
      vector = read_placement (self, symbol->role == ORR_NAME_POSITION);
      return orr_expr_vector (vector.x, vector.y, vector.z, self->context->arena);
    case ORR_NAME_SELF:
      return make_model (self, self->entity);
    case ORR_NAME_PARENT:
      return make_model (self, orr_moment_get_parent (self->moment, self->entity));
    case ORR_NAME_SCENE:
      return make_model (self, 0);
    case ORR_NAME_CHILD:
      return read_child (self, symbol, index);
    default:
      return ORR_EXPR_NOTHING;
    }
}
