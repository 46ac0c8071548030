#include "visual/orr-visual.h"

#include "base/orr-array.h"

typedef struct
{
  OrrId node;
  guint32 model;
  OrrMachine *machine;
} Binding;

/* The triggers of one machine that the rows of one channel can set off. */
typedef struct
{
  OrrMachine *machine;
  GPtrArray *rules;
  GPtrArray *animations;
  gboolean on_cell;
  gboolean is_for_done; /* it has no triggers, and sets an automatic machine's state */
} Listener;

struct _OrrVisual
{
  const OrrTrace *trace;
  GHashTable *bindings; /* by node id */
  GPtrArray **machines; /* for each model of the trace, or NULL */
  GArray **listeners;   /* for each channel, or NULL */
  OrrRow row;
};

static void
binding_free (gpointer data)
{
  g_clear_pointer (&((Binding *) data)->machine, orr_machine_free);
  g_free (data);
}

static void
listener_clear (gpointer data)
{
  g_ptr_array_unref (((Listener *) data)->rules);
  g_ptr_array_unref (((Listener *) data)->animations);
}

static GPtrArray *
select_triggers (GArray *triggers, const char *port, OrrDirection direction, gboolean bookkeeping)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < triggers->len; i++)
    {
      OrrTrigger *trigger = &g_array_index (triggers, OrrTrigger, i);

      if (orr_trigger_listens (trigger, port, direction, bookkeeping))
        g_ptr_array_add (selected, trigger);
    }
  return selected;
}

static Listener
make_listener (OrrMachine *machine, const char *port, OrrDirection direction, gboolean bookkeeping)
{
  return (Listener){ machine, select_triggers (machine->rules, port, direction, bookkeeping),
                     select_triggers (machine->animations, port, direction, bookkeeping), FALSE,
                     machine->automatic && !*port };
}

/* Lets @model, or its cells, hear the rows of channel @index as events on @port. */
static void
listen (OrrVisual *self, guint32 index, guint32 model, gboolean on_cell, const char *port,
        OrrDirection direction)
{
  GPtrArray *machines = model != ORR_NONE ? self->machines[model] : NULL;

  if (!machines || on_cell != (orr_trace_get_model (self->trace, model)->space != NULL))
    return;
  for (guint i = 0; i < machines->len; i++)
    {
      Listener listener = make_listener (machines->pdata[i], port, direction,
                                         orr_trace_get_channel (self->trace, index)->bookkeeping);

      listener.on_cell = on_cell;
      if (listener.rules->len + listener.animations->len == 0 && !listener.is_for_done)
        {
          listener_clear (&listener);
          continue;
        }
      if (!self->listeners[index])
        self->listeners[index] = orr_array_new (sizeof (Listener), listener_clear);
      g_array_append_val (self->listeners[index], listener);
    }
}

/* Where a log has outputs only, the couplings say who receives them. */
static void
listen_by_couplings (OrrVisual *self, const OrrTopology *topology, guint32 index)
{
  const OrrPort *origin = topology->channel_ports[index] != ORR_NONE
                              ? orr_topology_get_port (topology, topology->channel_ports[index])
                              : NULL;

  for (guint i = 0; origin && origin->is_origin && i < origin->receivers->len; i++)
    {
      const OrrPort *receiver =
          orr_topology_get_port (topology, g_array_index (origin->receivers, guint32, i));

      if (!receiver->logged)
        listen (self, index, receiver->model, FALSE, receiver->name,
                receiver->is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT);
    }
}

static void
add_listeners (OrrVisual *self, const OrrTopology *topology, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);
  OrrDirection at_model = orr_channel_goes_up (channel) ? ORR_DIRECTION_OUTPUT : ORR_DIRECTION_INPUT;
  OrrDirection at_peer = orr_channel_goes_up (channel) ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;

  if (channel->kind == ORR_EVENT_DONE)
    listen (self, index, channel->model, channel->on_cell, channel->port, at_model);
  if (!*channel->port || channel->superseded)
    return;
  listen (self, index, channel->model, channel->on_cell, channel->port, at_model);
  listen (self, index, channel->peer, FALSE, channel->port, at_peer);
  listen_by_couplings (self, topology, index);
}

static OrrTrigger *
find_rule (const Listener *listener, guint32 state, OrrValue value)
{
  for (guint i = 0; i < listener->rules->len; i++)
    if (orr_trigger_accepts (listener->rules->pdata[i], state, value))
      return listener->rules->pdata[i];
  return NULL;
}

/* A cell's initial value counts as its first output. */
static void
apply_initial_values (OrrMachine *machine, const OrrSpace *space)
{
  for (char **port = space->initial_ports; port && *port; port++)
    {
      Listener listener = make_listener (machine, *port, ORR_DIRECTION_OUTPUT, FALSE);

      for (guint32 cell = 0; cell < space->n_cells; cell++)
        {
          OrrValue value = g_array_index (space->initial, OrrValue, cell);
          const OrrTrigger *rule =
              value.type != ORR_VALUE_NONE ? find_rule (&listener, machine->current[cell], value) : NULL;

          if (rule)
            machine->current[cell] = rule->to;
        }
      listener_clear (&listener);
    }
}

static void
bind (OrrVisual *self, const OrrNode *node, guint32 model, gboolean reports_done)
{
  Binding *binding = g_new0 (Binding, 1);
  const OrrSpace *space = model != ORR_NONE ? orr_trace_get_model (self->trace, model)->space : NULL;
  gboolean has_states = orr_node_find_child (node, &orr_state_type) != NULL;

  *binding = (Binding){ node->id, model, NULL };
  g_hash_table_insert (self->bindings, &binding->node, binding);
  if (!has_states && !reports_done && !orr_node_find_child (node, &orr_animation_type))
    return;

  binding->machine = orr_machine_new (node, model, space ? MAX (space->n_cells, 1) : 1);
  binding->machine->automatic = !has_states && reports_done;
  if (space)
    apply_initial_values (binding->machine, space);
  orr_machine_start (binding->machine);
  if (model == ORR_NONE)
    return;
  if (!self->machines[model])
    self->machines[model] = g_ptr_array_new ();
  g_ptr_array_add (self->machines[model], binding->machine);
}

guint32
orr_visual_find_model (const OrrTrace *trace, GHashTable *names, const OrrNode *node)
{
  g_autofree char *folded = g_ascii_strdown (orr_node_get_logged_name (node), -1);
  guint32 model = orr_blueprint_find_name (names, orr_node_get_logged_name (node));

  if (model == ORR_NONE)
    model = orr_blueprint_find_name (names, folded);
  return model != ORR_NONE &&
                 (node->type == &orr_cell_space_type) == (orr_trace_get_model (trace, model)->space != NULL)
             ? model
             : ORR_NONE;
}

static void
bind_all (OrrVisual *self, const OrrNode *root)
{
  const OrrTrace *trace = self->trace;
  g_autoptr (GHashTable) names = orr_blueprint_index_names (trace);
  g_autofree gboolean *reports_done = g_new0 (gboolean, trace->models->len);

  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      const OrrTraceModel *model = orr_trace_get_model (trace, channel->model);

      reports_done[channel->model] |=
          channel->kind == ORR_EVENT_DONE && !model->has_children && !model->space;
    }
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      guint32 model = orr_node_is_model (node) ? orr_visual_find_model (trace, names, node) : ORR_NONE;

      if (orr_node_is_model (node))
        bind (self, node, model, model != ORR_NONE && reports_done[model]);
    }
}

OrrVisual *
orr_visual_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology)
{
  OrrVisual *self = g_new0 (OrrVisual, 1);
  gboolean anyone_listens = FALSE;

  self->trace = trace;
  self->bindings = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, binding_free);
  self->machines = g_new0 (GPtrArray *, trace->models->len);
  self->listeners = g_new0 (GArray *, trace->channels->len);
  bind_all (self, orr_document_get_root (document));
  for (guint i = 0; i < trace->channels->len; i++)
    {
      add_listeners (self, topology, i);
      anyone_listens |= self->listeners[i] != NULL;
    }
  self->row = anyone_listens ? 0 : trace->n_rows;
  return self;
}

void
orr_visual_free (OrrVisual *self)
{
  for (guint i = 0; i < self->trace->channels->len; i++)
    g_clear_pointer (&self->listeners[i], g_array_unref);
  for (guint i = 0; i < self->trace->models->len; i++)
    g_clear_pointer (&self->machines[i], g_ptr_array_unref);
  g_free (self->listeners);
  g_free (self->machines);
  g_hash_table_unref (self->bindings);
  g_free (self);
}

/* Whether @change can alter states or firings, rather than only how they look. */
static gboolean
depends_on (const OrrChange *change)
{
  if (change->kind != ORR_CHANGE_SET)
    return change->type != &orr_camera_type;
  return (change->property->flags & ORR_PROPERTY_LOGIC) ||
         ((change->type == &orr_model_type || change->type == &orr_cell_space_type) &&
          g_str_equal (change->property->name, "name"));
}

gboolean
orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change)
{
  return !depends_on (change);
}

static void
hear (const Listener *listener, OrrRow row, guint32 cell, OrrValue value)
{
  OrrMachine *machine = listener->machine;
  OrrTrigger *rule = find_rule (listener, machine->current[cell], value);

  for (guint i = 0; i < listener->animations->len; i++)
    {
      OrrTrigger *animation = listener->animations->pdata[i];

      if (!orr_trigger_accepts (animation, machine->current[cell], value))
        continue;
      animation->n_fired++;
      g_array_append_vals (
          machine->firings,
          &(OrrHappening){ row, cell, (guint32) (animation - (OrrTrigger *) machine->animations->data) }, 1);
    }
  if (rule)
    {
      rule->n_fired++;
      g_array_append_vals (
          machine->takings,
          &(OrrHappening){ row, cell, (guint32) (rule - (OrrTrigger *) machine->rules->data) }, 1);
      orr_machine_enter (machine, row, cell, rule->to);
    }
}

static void
hear_row (const OrrVisual *self, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (self->trace, row);
  const GArray *listeners = self->listeners[event.channel];

  for (guint i = 0; i < listeners->len; i++)
    {
      const Listener *listener = &g_array_index (listeners, Listener, i);

      if (listener->is_for_done)
        orr_machine_enter (listener->machine, row, 0,
                           event.code == ORR_CODE_UNDEFINED ? ORR_STATE_PASSIVE : ORR_STATE_ACTIVE);
      else
        hear (listener, row, listener->on_cell ? event.cell : 0, orr_trace_decode (self->trace, event.code));
    }
}

void
orr_visual_advance (OrrVisual *self, OrrRow row)
{
  guint16 heard[ORR_CHUNK_ROWS] = { 0 };

  for (row = MIN (row, self->trace->n_rows); self->row < row;)
    {
      const OrrColumn channels = orr_trace_get_chunk (self->trace, self->row / ORR_CHUNK_ROWS)->channels;
      OrrRow first = self->row - self->row % ORR_CHUNK_ROWS;
      guint end = MIN (row - first, ORR_CHUNK_ROWS);
      guint n_heard = 0;

      /* Which rows have listeners cannot be foreseen, so they are picked out without a branch. */
      for (guint i = self->row - first; i < end; i++)
        {
          heard[n_heard] = (guint16) i;
          n_heard += self->listeners[orr_column_get (channels, i)] != NULL;
        }
      for (guint i = 0; i < n_heard; i++)
        hear_row (self, first + heard[i]);
      self->row = first + end;
    }
}

OrrRow
orr_visual_get_row (const OrrVisual *self)
{
  return self->row;
}

guint32
orr_visual_get_model (const OrrVisual *self, OrrId node)
{
  const Binding *binding = g_hash_table_lookup (self->bindings, &node);

  return binding ? binding->model : ORR_NONE;
}

const OrrMachine *
orr_visual_get_machine (const OrrVisual *self, OrrId node)
{
  const Binding *binding = g_hash_table_lookup (self->bindings, &node);

  return binding ? binding->machine : NULL;
}

guint64
orr_visual_count_firings (const OrrVisual *self, const OrrNode *trigger)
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
