#include "study/orr-proof.h"

#include "base/orr-array.h"
#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED 12     /* variables in a note */
#define MANY_LOCALS 10000 /* that point to a variable without a bound */

static void
clear_finding (gpointer data)
{
  OrrFinding *finding = data;

  g_free (finding->name);
  g_free (finding->reason);
  g_clear_pointer (&finding->story, g_ptr_array_unref);
  g_clear_pointer (&finding->trace, orr_trace_unref);
}

void
orr_verification_free (OrrVerification *self)
{
  g_array_unref (self->findings);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

char *
orr_verification_summarize (const OrrVerification *self)
{
  gulong n = self->n_states;
  gboolean is_answered = !self->is_exhaustive;

  for (guint i = 0; i < self->findings->len; i++)
    is_answered &= g_array_index (self->findings, OrrFinding, i).answer != ORR_ANSWER_UNKNOWN;
  if (is_answered)
    return g_strdup_printf (
        ngettext ("%'lu state was enough to answer.", "%'lu states were enough to answer.", n), n);

  return g_strdup_printf (
      self->is_exhaustive
          ? ngettext ("The models have %'lu state, and it was searched.",
                      "The models have %'lu states, and all were searched.", n)
          : ngettext ("The search stopped after %'lu state.", "The search stopped after %'lu states.", n),
      n);
}

static void
list_findings (GArray *findings, const OrrDocument *document, OrrId only)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_claim_type && (!only || node->id == only))
      g_array_append_vals (findings,
                           &(OrrFinding){ node->id, g_strdup (orr_node_get (node, "name")->text),
                                          (OrrClaimKind) orr_node_get (node, "kind")->integer },
                           1);
  if (findings->len == 0)
    g_array_append_vals (findings, &(OrrFinding){ 0, g_strdup ("no_deadlock"), ORR_CLAIM_NO_DEADLOCK }, 1);
}

static void
add_claim (OrrProof *self, OrrFinding *finding, guint32 entity, const OrrExpr *condition)
{
  OrrProofClaim claim = { finding,
                          { self->claims->len, ORR_MOVE_CLAIM, ORR_NONE, entity, .condition = condition },
                          .state = ORR_NONE };

  g_array_append_val (self->claims, claim);
}

static const OrrExpr *
compile (OrrProof *self, const OrrNode *node, OrrProgram *program, GPtrArray *problems)
{
  OrrExpr *expr =
      orr_expressions_compile_property (orr_program_get_scope (program, self->sim), node, "condition");

  if (!expr)
    orr_program_refuse (self->sim, node, "condition", _("it is empty"), problems);
  return orr_program_adopt (self->sim, expr, node, "condition", problems);
}

static gboolean
add_claims (OrrProof *self, OrrFinding *finding, GPtrArray *problems)
{
  const OrrNode *node = orr_document_lookup (self->sim->document, finding->node);
  const OrrExpr *condition = NULL;

  if (finding->kind > ORR_CLAIM_REACHABLE)
    add_claim (self, finding, 0, NULL);
  for (guint32 i = 0; finding->kind <= ORR_CLAIM_REACHABLE && i < self->sim->population->n_authored; i++)
    if (self->sim->esms[i].program->body == node->parent)
      {
        if (!condition && !(condition = compile (self, node, self->sim->esms[i].program, problems)))
          return FALSE;
        add_claim (self, finding, i, condition);
      }
  return TRUE;
}

static char *
describe_obstacle (const OrrProof *self)
{
  const OrrProcess *largest = self->processes;
  g_autofree char *path = NULL;

  for (guint32 i = 0; i < self->n_processes; i++)
    largest = self->processes[i].locals->len > largest->locals->len ? &self->processes[i] : largest;
  if (!self->is_at_bound || !largest || largest->locals->len < MIN (MANY_LOCALS, self->states.count / 4))
    return g_strdup (self->obstacle);
  path = orr_sim_dup_path (self->sim, largest->entity);
  return g_strdup_printf (_("%s; “%s” alone has had %u, so a variable of it may grow without end"),
                             self->obstacle, path, largest->locals->len);
}

/* Why @claim, which no state has settled, is still open; or NULL. */
static char *
find_hindrance (const OrrProof *self, const OrrProofClaim *claim)
{
  g_autofree char *doubts = orr_proof_describe_doubts (1u << claim->doubt);

  if (self->obstacle)
    return describe_obstacle (self);
  if (claim->fault)
    return g_strdup_printf (_("in some state it cannot be worked out: %s"), claim->fault);
  if (claim->doubt)
    return g_strdup_printf (_("it depends on what the search does not follow: %s"), doubts);
  if (claim->rests_on_hope)
    return g_strdup (_("in some state, going on depends on what need never happen: a guard on the time, motion or chance, an input, a contact, or a delay that can be infinite"));
  if (claim->move.condition && self->sim->esms[claim->move.place].program->may_be_made)
    return g_strdup (_("models that have it are made during the run"));
  return g_strdup (self->gap);
}

static void
answer_unsettled (const OrrProof *self, const OrrProofClaim *claim, OrrFinding *finding)
{
  g_autofree char *path = orr_sim_dup_path (self->sim, claim->move.place);

  finding->entity = claim->move.place;
  if ((finding->reason = find_hindrance (self, claim)))
    finding->answer = ORR_ANSWER_UNKNOWN;
  else if (finding->kind == ORR_CLAIM_REACHABLE)
    {
      finding->answer = ORR_ANSWER_FAILS;
      finding->reason =
          finding->entity > 0 ? g_strdup_printf (_("no order of steps makes it true in “%s”"), path)
                              : g_strdup (_("no order of steps makes it true"));
    }
  else if (finding->kind == ORR_CLAIM_NO_DEADLOCK && self->may_stand_still)
    finding->reason =
        g_strdup (_("the models can all come to rest, but none then waits on a channel in vain"));
}

/* An invariant fails by any of its entities, and what is to be reached must be reached by each. */
static void
answer (OrrProof *self, OrrFinding *finding, const OrrSimOptions *options)
{
  const OrrProofClaim *settled = NULL, *unsettled = NULL;

  for (guint i = 0; i < self->claims->len; i++)
    {
      const OrrProofClaim *claim = &g_array_index (self->claims, OrrProofClaim, i);

      if (claim->finding == finding && claim->state != ORR_NONE)
        settled = !settled || claim->state < settled->state ? claim : settled;
      else if (claim->finding == finding && (!unsettled || claim->doubt || claim->fault))
        unsettled = claim;
    }
  if (settled && (finding->kind != ORR_CLAIM_REACHABLE || !unsettled))
    {
      finding->answer = finding->kind == ORR_CLAIM_REACHABLE ? ORR_ANSWER_HOLDS : ORR_ANSWER_FAILS;
      orr_proof_bear_witness (self, settled, options);
    }
  else if (unsettled)
    answer_unsettled (self, unsettled, finding);
  else
    {
      finding->answer = ORR_ANSWER_UNKNOWN;
      finding->reason = g_strdup (_("the scene has no instance of the model that holds it"));
    }
}

static char *
list_shown (const OrrProof *self)
{
  GString *text = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < self->slots->len; i++)
    {
      const OrrProofSlot *slot = &g_array_index (self->slots, OrrProofSlot, i);
      const OrrProgram *program = slot->program;
      const OrrNode *node =
          slot->slot < program->n_variables
              ? program->slots[slot->slot].node
              : g_array_index (program->ports, OrrPortPlan, slot->slot - program->n_variables).node;

      if (!slot->is_shown || count++ >= MAX_LISTED)
        continue;
      g_string_append (text, count > 1 ? ", " : "");
      if (orr_node_is_model (program->body))
        g_string_append_printf (text, "%s.", orr_node_get (program->body, "name")->text);
      g_string_append (text, orr_node_get (node, "name")->text);
    }
  if (count > MAX_LISTED)
    g_string_append_printf (text, _(", and %u more"), count - MAX_LISTED);
  return g_string_free (text, FALSE);
}

static void
add_notes (const OrrProof *self, GPtrArray *notes)
{
  g_autofree char *shown = list_shown (self);
  g_autofree char *doubts = orr_proof_describe_doubts (self->guessed);
  guint n_open = 0;

  for (guint32 i = 0; i < self->n_processes; i++)
    n_open += self->processes[i].open_ports->len;
  g_ptr_array_add (notes,
                   g_strdup (_("Every delay may take any time, and every random choice may go any way.")));
  g_ptr_array_add (
      notes, *shown
      ? g_strdup_printf (_("These variables were followed, and no other bears on the answers: %s."), shown)
      : g_strdup (_("Only states were followed, since no variable bears on the answers.")));
  if (n_open > 0)
    g_ptr_array_add (
        notes,
        g_strdup (_("Contacts, keys and inputs that no model is coupled to may come at any time, with any value.")));
  if (*doubts)
    g_ptr_array_add (notes,
                     g_strdup_printf (_("A condition was taken both ways where it reads: %s."), doubts));
  if (self->has_hurried)
    g_ptr_array_add (
        notes,
        g_strdup (_("Once a model has more messages waiting than it has senders, they leave before any delay ends.")));
  if (self->fault)
    g_ptr_array_add (notes, g_strdup_printf (_("Some orders of steps end in a fault, and go no further. The first is %s."),
                                self->fault));
}

OrrVerification *
orr_verify (const OrrDocument *document, const OrrVerifyOptions *options, OrrJob *job, GPtrArray *problems)
{
  g_autoptr (OrrProof) proof = orr_proof_new (document, &options->sim, problems);
  g_autoptr (OrrVerification) self = g_new0 (OrrVerification, 1);

  self->findings = orr_array_new (sizeof (OrrFinding), clear_finding);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  if (!proof)
    return NULL;
  list_findings (self->findings, document, options->only);
  for (guint i = 0; i < self->findings->len; i++)
    if (!add_claims (proof, &g_array_index (self->findings, OrrFinding, i), problems))
      return NULL;
  self->is_exhaustive = orr_proof_search (proof, options, job);
  if (!orr_job_check (job, NULL))
    return NULL;
  self->n_states = proof->states.count;
  self->n_steps = proof->n_steps;
  add_notes (proof, self->notes);
  for (guint i = 0; i < self->findings->len; i++)
    answer (proof, &g_array_index (self->findings, OrrFinding, i), &options->sim);
  return g_steal_pointer (&self);
}
