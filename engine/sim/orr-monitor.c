#include "sim/orr-monitor.h"

#include "base/orr-array.h"
#include "model/orr-expressions.h"
#include "sim/orr-sim-private.h"

#include <glib/gi18n-lib.h>

#define OWN_ROLES                                                                                            \
  (ORR_ROLE (DECLARED) | ORR_ROLE (STATE) | ORR_ROLE (PARAMETER) | ORR_ROLE (INDEX) | ORR_ROLE (COUNT))

/* A property that has not been sighted yet. */
typedef struct
{
  const OrrNode *node;
  OrrClaimKind kind;
  const OrrProgram *program;
  const OrrExpr *condition; /* or NULL */
  gboolean is_local; /* it reads only its own model, and so only those that were touched are looked at */
  GArray *entities;  /* guint32: those that have it */
} Vigil;

struct _OrrMonitor
{
  OrrSim *sim;
  GArray *vigils;
  GArray *touched; /* guint32 */
  guint32 n_known; /* entities */
  GArray *sightings;
  OrrArena arena;
};

static void
clear_vigil (gpointer vigil)
{
  g_array_unref (((Vigil *) vigil)->entities);
}

static void
clear_sighting (gpointer data)
{
  OrrSighting *sighting = data;

  g_ref_string_release (sighting->name);
  g_ref_string_release (sighting->message);
}

static void
add_vigil (OrrMonitor *self, const OrrNode *node)
{
  OrrProgram *program = g_hash_table_lookup (self->sim->programs, node->parent);
  Vigil vigil = { node, (OrrClaimKind) orr_node_get (node, "kind")->integer, program };

  if (vigil.kind <= ORR_CLAIM_REACHABLE)
    {
      OrrExpr *condition = program ? orr_expressions_compile_property (
                                         orr_program_get_scope (program, self->sim), node, "condition")
                                   : NULL;

      if (condition)
        g_ptr_array_add (self->sim->exprs, condition);
      if (!condition || condition->fault)
        return;
      vigil.condition = condition;
      vigil.is_local = condition->traits == 0 && !(condition->roles & ~OWN_ROLES) && program->has_behavior &&
                       !program->is_moving && !program->plugin;
    }
  vigil.entities = orr_array_new (sizeof (guint32), NULL);
  g_array_append_val (self->vigils, vigil);
}

/* With keys, models that have come to rest are only waiting. */
static GPtrArray *
list_properties (const OrrDocument *document, gboolean *has_keys)
{
  const OrrNode *root = orr_document_get_root (document);
  GPtrArray *nodes = g_ptr_array_new ();

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      *has_keys |= node->type == &orr_key_type;
      if (node->type == &orr_claim_type)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  return nodes;
}

OrrMonitor *
orr_monitor_new (OrrSim *sim)
{
  gboolean has_keys = FALSE;
  g_autoptr (GPtrArray) nodes = list_properties (sim->document, &has_keys);
  OrrMonitor *self;

  if (nodes->len == 0)
    return NULL;
  self = g_new (OrrMonitor, 1);
  *self =
      (OrrMonitor){ sim, orr_array_new (sizeof (Vigil), clear_vigil), orr_array_new (sizeof (guint32), NULL),
                    .sightings = orr_array_new (sizeof (OrrSighting), clear_sighting) };
  for (guint i = 0; i < nodes->len; i++)
    if (!has_keys || orr_node_get (nodes->pdata[i], "kind")->integer != ORR_CLAIM_NEVER_STOPS)
      add_vigil (self, nodes->pdata[i]);
  return self;
}

void
orr_monitor_free (OrrMonitor *self)
{
  g_array_unref (self->vigils);
  g_array_unref (self->touched);
  g_array_unref (self->sightings);
  orr_arena_clear (&self->arena);
  g_free (self);
}

static char *
describe (const OrrSim *sim, const Vigil *vigil, guint32 entity)
{
  g_autofree char *path = entity > 0 ? orr_sim_dup_path (sim, entity) : NULL;
  GString *text = g_string_new (NULL);

  g_string_printf (text, vigil->kind == ORR_CLAIM_REACHABLE ? _("“%s” came true at %s")
                                                            : _("“%s” was violated at %s"),
                                                                 orr_node_get (vigil->node, "name")->text,
                                                                 orr_time_format (sim->now).text);
  if (path)
    g_string_append_printf (text, _(", in “%s”"), path);
  return g_string_free (text, FALSE);
}

/* Snapshots hold the array that there was, so a new one takes its place. */
static void
sight (OrrMonitor *self, guint index, guint32 entity)
{
  const Vigil *vigil = &g_array_index (self->vigils, Vigil, index);
  const OrrSim *sim = self->sim;
  g_autofree char *message = describe (sim, vigil, entity);
  g_autoptr (GArray) earlier = self->sightings;

  self->sightings =
      g_array_append_vals (orr_array_new (sizeof (OrrSighting), clear_sighting), earlier->data, earlier->len);
  for (guint i = 0; i < earlier->len; i++)
    {
      g_ref_string_acquire (g_array_index (earlier, OrrSighting, i).name);
      g_ref_string_acquire (g_array_index (earlier, OrrSighting, i).message);
    }
  g_array_append_vals (
      self->sightings,
      &(OrrSighting){ vigil->node->id,
                      g_ref_string_new (orr_node_get (vigil->node, "name")->text),
                      entity,
                      { sim->now, sim->recorder ? orr_recorder_count_rows (sim->recorder) : 0 },
                      vigil->kind != ORR_CLAIM_REACHABLE,
                      g_ref_string_new (message) },
      1);
  g_array_remove_index (self->vigils, index);
}

void
orr_monitor_refute (OrrMonitor *self, OrrClaimKind kind)
{
  for (guint i = 0; i < self->vigils->len;)
    if (g_array_index (self->vigils, Vigil, i).kind == kind)
      sight (self, i, 0);
    else
      i++;
}

void
orr_monitor_touch (OrrMonitor *self, guint32 entity)
{
  guint count = self->touched->len;

  if (count == 0 || g_array_index (self->touched, guint32, count - 1) != entity)
    g_array_append_val (self->touched, entity);
}

/* The place of a model that was made in the run is only ever taken by another of its kind. */
static void
follow_population (OrrMonitor *self)
{
  for (; self->n_known < self->sim->population->entities->len; self->n_known++)
    for (guint i = 0; i < self->vigils->len; i++)
      if (g_array_index (self->vigils, Vigil, i).program == self->sim->esms[self->n_known].program)
        g_array_append_val (g_array_index (self->vigils, Vigil, i).entities, self->n_known);
}

/* A condition that cannot be worked out does not hold. */
static gboolean
is_sighted_in (OrrMonitor *self, const Vigil *vigil, OrrEsm *esm)
{
  g_autofree char *fault = NULL;
  gboolean holds;
  OrrTurn turn;

  if (esm->program != vigil->program ||
      (esm->flags & (ORR_ESM_ALIVE | ORR_ESM_SET_UP)) != (ORR_ESM_ALIVE | ORR_ESM_SET_UP))
    return FALSE;
  orr_arena_reset (&self->arena);
  orr_esm_load (self->sim, esm);
  orr_turn_init (&turn, self->sim, esm);
  turn.context.arena = &self->arena;
  turn.context.fault = &fault;
  holds = orr_expr_holds (orr_expr_run (vigil->condition, &turn.context)) && !fault;
  return holds == (vigil->kind == ORR_CLAIM_REACHABLE);
}

static guint32
find_sighted (OrrMonitor *self, const Vigil *vigil)
{
  const GArray *entities = vigil->is_local ? self->touched : vigil->entities;

  for (guint i = 0; vigil->condition && i < entities->len; i++)
    if (is_sighted_in (self, vigil, &self->sim->esms[g_array_index (entities, guint32, i)]))
      return g_array_index (entities, guint32, i);
  return ORR_NONE;
}

void
orr_monitor_look (OrrMonitor *self)
{
  follow_population (self);
  for (guint i = 0; i < self->vigils->len && !orr_sim_has_failed (self->sim);)
    {
      guint32 entity = find_sighted (self, &g_array_index (self->vigils, Vigil, i));

      if (entity != ORR_NONE)
        sight (self, i, entity);
      else
        i++;
    }
  self->touched->len = 0;
}

GArray *
orr_monitor_ref_sightings (const OrrMonitor *self)
{
  return g_array_ref (self->sightings);
}

const GArray *
orr_sim_list_sightings (const OrrSim *self)
{
  return self->monitor ? self->monitor->sightings : NULL;
}
