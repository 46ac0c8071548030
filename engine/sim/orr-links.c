#include "sim/orr-links.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-couplings.h"

/* All channels that couplings join, however indirectly, share one gate. Mostly each output among them leads
 * to each input. Otherwise the row is partial, and the pairs that may meet are looked up. */

/* One entity's channel. */
typedef struct
{
  guint32 holder, port;
  gboolean is_input;
  const OrrNode *channel;
  guint32 leader; /* toward the one that stands for its group */

  /* Of a group. */
  guint64 n_sides[2], n_links;
  OrrGateRow *row;
} Terminal;

typedef struct
{
  OrrSim *sim;
  GArray *terminals;
  OrrIdMap by_channel, by_input;
} Linker;

static Terminal *
get_terminal (const Linker *self, guint32 place)
{
  return &g_array_index (self->terminals, Terminal, place);
}

static Terminal *
find_group (const Linker *self, Terminal *terminal)
{
  while (get_terminal (self, terminal->leader) != terminal)
    {
      terminal->leader = get_terminal (self, terminal->leader)->leader;
      terminal = get_terminal (self, terminal->leader);
    }
  return terminal;
}

static guint64
name_link (const OrrNode *output, guint32 receiver, const OrrNode *input)
{
  return orr_hash_mix (orr_hash_mix (output->id, receiver), input->id);
}

static void
add_terminal (Linker *self, guint32 user, const OrrChannelPlan *plan)
{
  OrrSim *sim = self->sim;
  guint32 holder = orr_population_find_holder (sim->population, user, plan->node->parent);
  guint32 place = self->terminals->len;
  OrrEnd end = orr_port_get_end (plan->port);
  Terminal terminal = { holder, orr_routes_get_port (sim->routes, end.model, end.port, end.is_input),
                        end.is_input, plan->node, place };

  if (holder == ORR_NONE || orr_sim_recall (sim, holder, plan->node->id) ||
      orr_id_map_lookup (&self->by_channel, orr_hash_mix (holder, plan->node->id)) != ORR_NONE)
    return;
  orr_id_map_insert (&self->by_channel, orr_hash_mix (holder, plan->node->id), place);
  if (end.is_input)
    orr_id_map_insert (&self->by_input, orr_hash_mix (holder, terminal.port), place);
  g_array_append_val (self->terminals, terminal);
}

static void
link_output (Linker *self, Terminal *output)
{
  g_autoptr (GArray) reached = orr_routes_list_inputs (self->sim->routes, output->holder, output->port);

  for (guint i = 0; i < reached->len; i++)
    {
      OrrTarget target = g_array_index (reached, OrrTarget, i);
      guint32 place = orr_id_map_lookup (&self->by_input, orr_hash_mix (target.model, target.port));
      Terminal *input = place == ORR_NONE ? NULL : get_terminal (self, place);
      guint64 link = input ? name_link (output->channel, input->holder, input->channel) : 0;

      if (!input || orr_sim_recall (self->sim, output->holder, link))
        continue;
      orr_sim_remember (self->sim, output->holder, link, self->sim);
      output->n_links++;
      find_group (self, input)->leader = find_group (self, output)->leader;
    }
}

static void
give_rows (Linker *self)
{
  for (guint32 i = 0; i < self->terminals->len; i++)
    {
      Terminal *terminal = get_terminal (self, i), *group = find_group (self, terminal);

      group->n_sides[terminal->is_input]++;
      group->n_links += group == terminal ? 0 : terminal->n_links;
    }
  for (guint32 i = 0; i < self->terminals->len; i++)
    {
      Terminal *terminal = get_terminal (self, i), *group = find_group (self, terminal);

      if (!group->row)
        {
          group->row = orr_sim_take (self->sim, sizeof (OrrGateRow) + sizeof (OrrGate));
          *group->row = (OrrGateRow){ 1, group->n_links < group->n_sides[0] * group->n_sides[1],
                                      group->n_sides[0] == 0 };
          self->sim->has_partial_rows |= group->row->is_partial;
          self->sim->n_gates++;
        }
      orr_sim_remember (self->sim, terminal->holder, terminal->channel->id, group->row);
    }
}

void
orr_sim_link_channels (OrrSim *self, guint32 first)
{
  g_autoptr (GArray) terminals = orr_array_new (sizeof (Terminal), NULL);
  Linker linker = { self, terminals };

  orr_id_map_init (&linker.by_channel);
  orr_id_map_init (&linker.by_input);
  for (guint32 entity = first; entity < self->population->entities->len; entity++)
    {
      const GArray *plans = self->esms[entity].program->channels;

      for (guint i = 0; i < plans->len; i++)
        if (g_array_index (plans, OrrChannelPlan, i).port)
          add_terminal (&linker, entity, &g_array_index (plans, OrrChannelPlan, i));
    }
  for (guint32 i = 0; i < terminals->len; i++)
    if (!get_terminal (&linker, i)->is_input)
      link_output (&linker, get_terminal (&linker, i));
  give_rows (&linker);
  orr_id_map_clear (&linker.by_channel);
  orr_id_map_clear (&linker.by_input);
}

static guint32
find_holder (const OrrSim *sim, const OrrEsm *user, const OrrArc *arc, const OrrNode **channel)
{
  *channel = g_array_index (user->program->channels, OrrChannelPlan, arc->port).node;
  return orr_population_find_holder (sim->population, orr_esm_get_entity (sim, user), (*channel)->parent);
}

gboolean
orr_arcs_are_linked (const OrrSim *sim, const OrrEsm *sender, const OrrArc *send, const OrrEsm *receiver,
                     const OrrArc *receive)
{
  const OrrNode *output, *input;
  guint32 from = find_holder (sim, sender, send, &output), to = find_holder (sim, receiver, receive, &input);

  return (from == to && output == input) || orr_sim_recall (sim, from, name_link (output, to, input));
}
