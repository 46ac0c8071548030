#include "sim/orr-inquest-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-expressions.h"

/* Which deed last set each thing, or set it going. */

#define MAX_ORDER 4 /* of flows that feed one another */

typedef struct
{
  OrrExpr *of, *rate;
  const OrrSymbol *place;
  OrrId state;
} Flow;

static guint64
make_key (guint32 entity, OrrInquestMark mark, guint64 which)
{
  return orr_hash_mix (orr_hash_count (entity) + mark, which);
}

void
orr_inquest_mark (OrrInquest *self, guint32 entity, OrrInquestMark mark, guint64 which, OrrDeedId id)
{
  guint64 key = make_key (entity, mark, which);
  guint32 place = orr_id_map_lookup (&self->places, key);

  if (id == 0)
    return;
  if (place == ORR_NONE)
    {
      orr_id_map_insert (&self->places, key, self->marks->len);
      g_array_append_val (self->marks, id);
    }
  else
    g_array_index (self->marks, OrrDeedId, place) = id;
}

void
orr_inquest_mark_value (OrrInquest *self, guint32 entity, const char *name)
{
  orr_inquest_mark (self, entity, ORR_MARK_VALUE, orr_hash_text (name, 0), self->doing.id);
}

static OrrDeedId
look_up (const OrrInquest *self, guint32 entity, OrrInquestMark mark, guint64 which)
{
  guint32 place = orr_id_map_lookup (&self->places, make_key (entity, mark, which));

  return place != ORR_NONE ? g_array_index (self->marks, OrrDeedId, place) : 0;
}

OrrDeedId
orr_inquest_recall (const OrrInquest *self, guint32 entity, OrrInquestMark mark, guint64 which)
{
  const OrrSim *sim = self->sim;
  OrrDeedId birth =
      entity >= sim->population->n_authored ? look_up (self, sim->ties[entity].made, ORR_MARK_BIRTH, 0) : 0;
  OrrDeedId latest = look_up (self, entity, mark, which);

  return MAX (latest, birth);
}

static guint32
find_inside (const OrrSim *sim, guint32 entity, const OrrNode *model)
{
  guint32 found = model && model != sim->esms[entity].program->body
                      ? orr_population_find_inside (sim->population, entity, model)
                      : ORR_NONE;

  return found != ORR_NONE ? found : entity;
}

void
orr_inquest_mark_move (OrrInquest *self, guint32 entity, const OrrNode *controller)
{
  const OrrSim *sim = self->sim;
  gint64 drives = orr_node_get (controller, "drives")->integer;
  const OrrNode *joint = orr_document_lookup (sim->document, orr_node_get (controller, "joint")->id);
  const OrrNode *model = orr_document_lookup (sim->document, orr_node_get (controller, "model")->id);
  guint32 moved = find_inside (sim, entity, drives == ORR_DRIVES_JOINT && joint ? joint->parent : model);

  orr_inquest_mark_value (self, entity, orr_node_get (controller, "name")->text);
  if (drives == ORR_DRIVES_VARIABLE)
    {
      orr_inquest_mark_value (self, entity, orr_node_get (controller, "variable")->text);
      return;
    }
  orr_inquest_mark (self, moved, ORR_MARK_MOTION, 0, self->doing.id);
  if (drives == ORR_DRIVES_POSITION)
    orr_inquest_mark_value (self, moved, "position");
  else if (drives == ORR_DRIVES_JOINT && joint)
    orr_inquest_mark_value (self, moved, orr_node_get (joint, "name")->text);
  for (; drives == ORR_DRIVES_CHAIN && moved != ORR_NONE && orr_sim_is_within (sim, moved, entity);
       moved = orr_sim_get_parent (sim, moved))
    orr_inquest_mark (self, moved, ORR_MARK_CHAIN, 0, self->doing.id);
}

static void
flow_clear (gpointer data)
{
  Flow *flow = data;

  g_clear_pointer (&flow->of, orr_expr_free);
  g_clear_pointer (&flow->rate, orr_expr_free);
}

static const GArray *
get_flows (OrrInquest *self, guint32 entity)
{
  OrrProgram *program = self->sim->esms[entity].program;
  GArray *flows = g_hash_table_lookup (self->flows, program);
  g_autoptr (GPtrArray) nodes = flows ? NULL : orr_program_list_parts (program->body, &orr_flow_type);

  if (!flows)
    g_hash_table_insert (self->flows, program, flows = orr_array_new (sizeof (Flow), flow_clear));
  for (guint i = 0; nodes && i < nodes->len; i++)
    {
      OrrExprScope *scope = orr_program_get_scope (program, self->sim);
      Flow flow = { orr_expressions_compile_property (scope, nodes->pdata[i], "of"),
                    orr_expressions_compile_property (scope, nodes->pdata[i], "rate"),
                    .state = orr_node_get (nodes->pdata[i], "state")->id };
      int axis;

      flow.place = flow.of ? orr_expr_get_place (flow.of, &axis) : NULL;
      g_array_append_val (flows, flow);
    }
  return flows;
}

static OrrDeedId recall_value (OrrInquest *self, guint32 entity, const char *name, guint order);

/* A flow changes its course with what its rate reads, and with the state if it has one. */
static OrrDeedId
recall_flow (OrrInquest *self, guint32 entity, const Flow *flow, guint order)
{
  OrrDeedId latest = flow->state ? orr_inquest_recall (self, entity, ORR_MARK_STATE, 0) : 0;

  for (guint i = 0; flow->rate && order < MAX_ORDER && i < flow->rate->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (flow->rate->uses, OrrExprUse, i).symbol;
      OrrDeedId set = symbol->kind == ORR_SYMBOL_VARIABLE
                          ? recall_value (self, entity, symbol->name, order + 1)
                      : symbol->role == ORR_NAME_STATE ? orr_inquest_recall (self, entity, ORR_MARK_STATE, 0)
                                                       : 0;

      latest = MAX (latest, set);
    }
  return latest;
}

static OrrDeedId
recall_value (OrrInquest *self, guint32 entity, const char *name, guint order)
{
  const GArray *flows = self->sim->esms[entity].program->is_moving ? get_flows (self, entity) : NULL;
  OrrDeedId latest = orr_inquest_recall (self, entity, ORR_MARK_VALUE, orr_hash_text (name, 0));

  for (guint i = 0; flows && i < flows->len; i++)
    {
      const Flow *flow = &g_array_index (flows, Flow, i);
      OrrDeedId changed =
          flow->place && g_str_equal (flow->place->name, name) ? recall_flow (self, entity, flow, order) : 0;

      latest = MAX (latest, changed);
    }
  return latest;
}

OrrDeedId
orr_inquest_recall_motion (OrrInquest *self, guint32 entity)
{
  OrrDeedId latest = 0;

  for (; entity < self->sim->population->entities->len; entity = orr_sim_get_parent (self->sim, entity))
    {
      const GArray *flows = get_flows (self, entity);
      OrrDeedId own = orr_inquest_recall (self, entity, ORR_MARK_MOTION, 0);

      latest = MAX (latest, MAX (own, look_up (self, entity, ORR_MARK_CHAIN, 0)));
      for (guint i = 0; i < flows->len; i++)
        {
          const Flow *flow = &g_array_index (flows, Flow, i);

          own = flow->place && flow->place->kind != ORR_SYMBOL_VARIABLE ? recall_flow (self, entity, flow, 0)
                                                                        : 0;
          latest = MAX (latest, own);
        }
    }
  return latest;
}

OrrClue
orr_inquest_ask_state (OrrInquest *self, guint32 entity)
{
  OrrClue clue = orr_clue_make (ORR_CLUE_VALUE, entity, orr_inquest_recall (self, entity, ORR_MARK_STATE, 0));

  clue.name = "state";
  return clue;
}

OrrClue
orr_inquest_ask_value (OrrInquest *self, guint32 entity, const char *name)
{
  const OrrProgram *program = self->sim->esms[entity].program;
  OrrClue clue = orr_clue_make (ORR_CLUE_MOTION, entity, 0);
  gboolean is_variable = FALSE;

  /* It has yet to be made. */
  if (entity >= self->sim->population->entities->len)
    return clue;
  clue.by = recall_value (self, entity, name, 0);

  clue.name = name;
  for (guint i = 0; !is_variable && i < program->n_variables; i++)
    if ((is_variable = g_str_equal (program->slots[i].symbol->name, name)) && !program->slots[i].is_flowing)
      clue.kind = ORR_CLUE_VALUE;
  if (g_str_equal (name, ORR_TOUCHING_VARIABLE) || g_str_equal (name, ORR_CONTACTS_VARIABLE))
    {
      clue.kind = ORR_CLUE_VALUE;
      clue.by = orr_inquest_recall (self, entity, ORR_MARK_TOUCH, 0);
    }
  else if (!is_variable || program->plugin)
    clue.by = MAX (clue.by, look_up (self, entity, is_variable ? ORR_MARK_TURN : ORR_MARK_CHAIN, 0));
  return clue;
}
