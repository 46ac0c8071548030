#include "study/orr-trial-private.h"

#include "base/orr-array.h"
#include "model/orr-transition-label.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED 6

char *
orr_proof_describe_doubts (guint32 causes)
{
  /* clang-format off */
  static const char *const names[] = {
    [ORR_DOUBT_TIME] = N_("the time"),
    [ORR_DOUBT_MOTION] = N_("motion or contacts"),
    [ORR_DOUBT_CHANCE] = N_("a random number"),
    [ORR_DOUBT_INPUT] = N_("an input from outside"),
    [ORR_DOUBT_OPAQUE] = N_("a cell space or a model in C"),
    [ORR_DOUBT_MADE] = N_("a model that was made in the run"),
    [ORR_DOUBT_ARRIVAL] = N_("whether a controller has arrived"),
  };
  /* clang-format on */
  GString *text = g_string_new (NULL);

  for (guint cause = 1; cause < G_N_ELEMENTS (names); cause++)
    if (causes & 1u << cause)
      g_string_append (g_string_append (text, text->len > 0 ? "; " : ""), _(names[cause]));
  return g_string_free (text, FALSE);
}

/* "left: support → transfer". It keeps @phases, one for each process, up to date. */
static void
append_deed (const OrrProof *self, const OrrScenarioDeed *deed, guint32 *phases, GString *out)
{
  guint32 process = self->process_of[deed->entity];
  const OrrPhase *phase = &self->processes[process].program->phases[phases[process]];
  const OrrArc *arc = &phase->arcs[deed->arc];
  g_autofree char *path = orr_sim_dup_path (self->sim, deed->entity);
  g_autofree char *label = orr_transition_label_format (self->sim->document, arc->node);

  g_string_append_printf (out, "%s%s:", out->len > 0 ? "; " : "", path);
  if (phase->node)
    g_string_append_printf (out, " %s", orr_node_get (phase->node, "name")->text);
  if (arc->to)
    g_string_append_printf (out, " → %s", orr_node_get (arc->to->node, "name")->text);
  else if (*label)
    g_string_append_printf (out, " (%s)", g_strdelimit (label, "\n", ' '));
  phases[process] = arc->to ? arc->to->number : phase->number;
}

/* Of the last step of @scenario, which was taken from the state at hand. */
static char *
tell_step (const OrrProof *self, const OrrScenario *scenario, guint first_deed)
{
  const OrrScenarioStep *step = &g_array_index (scenario->steps, OrrScenarioStep, scenario->steps->len - 1);
  g_autofree guint32 *phases = g_new (guint32, self->n_processes + 1);
  g_autofree char *path = orr_sim_dup_path (self->sim, step->entity);
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < self->n_processes; i++)
    phases[i] = self->locals[i]->phase;
  if (step->kind == ORR_SCENARIO_LETTERS)
    g_string_printf (text, _("%s sends its messages"), path);
  else if (step->kind == ORR_SCENARIO_INPUT)
    g_string_assign (text, _("an input or a contact comes"));
  for (guint i = first_deed; i < step->end_of_deeds; i++)
    append_deed (self, &g_array_index (scenario->deeds, OrrScenarioDeed, i), phases, text);
  return g_string_free (text, FALSE);
}

static void
add_step (OrrProof *self, guint32 from, guint32 to, OrrScenario *scenario, guint32 *guessed)
{
  g_autofree guint32 *wanted = g_new (guint32, self->n_processes + 1);

  orr_proof_unpack (self, to, wanted);
  orr_proof_unpack (self, from, self->present);
  orr_proof_list_pairs (self);
  for (guint i = 0; i < self->n_pairs; i++)
    if (orr_trial_retrace (self->trial, g_array_index (self->pairs, OrrMovePair, i), wanted, scenario,
                           guessed))
      return;
  g_warn_if_reached ();
}

static OrrScenario *
write_scenario (OrrProof *self, guint32 last, GPtrArray *story, guint32 *guessed)
{
  g_autoptr (GArray) path = orr_array_new (sizeof (guint32), NULL);
  OrrScenario *scenario = orr_scenario_new ();
  const guint32 *states;

  for (guint32 state = last; state != ORR_NONE; state = self->states.parents[state])
    g_array_append_val (path, state);
  states = (gconstpointer) path->data;
  orr_proof_unpack (self, states[path->len - 1], self->present);
  for (guint32 i = 0; i < self->n_processes; i++)
    orr_scenario_add_settings (scenario, self, i, self->processes[i].locals->pdata[self->present[i]]);
  scenario->n_opening = scenario->settings->len;
  for (guint i = path->len - 1; i > 0; i--)
    {
      guint first_deed = scenario->deeds->len;

      add_step (self, states[i], states[i - 1], scenario, guessed);
      g_ptr_array_add (story, tell_step (self, scenario, first_deed));
    }
  return scenario;
}

static char *
describe_deadlock (OrrProof *self, guint32 state, GArray *culprits)
{
  g_autoptr (GPtrArray) stuck = g_ptr_array_new ();
  GString *text = g_string_new (_("deadlock: "));

  orr_proof_find_deadlock (self, orr_proof_survey (self, state), stuck);
  for (OrrMoveKind kind = ORR_MOVE_SEND; kind <= ORR_MOVE_RECEIVE; kind++)
    for (guint i = 0; i < stuck->len; i++)
      {
        const OrrMove *move = stuck->pdata[i];
        const OrrProcess *process = &self->processes[move->process];
        guint32 count, first = orr_proof_find_row (self, process, move->arc, &count);

        if (move->kind != kind)
          continue;
        if (culprits->len < MAX_NAMED)
          orr_sim_append_wait (self->sim, process->entity, move->arc, move->place - first,
                               g_string_append (text, culprits->len > 0 ? ", " : ""));
        g_array_append_vals (culprits, &(OrrCulprit){ process->entity, move->arc->node->id }, 1);
      }
  if (culprits->len > MAX_NAMED)
    g_string_append_printf (text, _(", and %u more"), culprits->len - MAX_NAMED);
  return g_string_free (text, FALSE);
}

static char *
describe_way (const OrrProof *self, const OrrProofClaim *claim, const char *deadlock, guint32 guessed)
{
  const OrrFinding *finding = claim->finding;
  guint n = finding->n_steps;
  GString *text = g_string_new (NULL);
  g_autofree char *doubts = orr_proof_describe_doubts (guessed);
  g_autofree char *path = orr_sim_dup_path (self->sim, finding->entity);

  if (finding->kind == ORR_CLAIM_ALWAYS)
    g_string_printf (text, ngettext ("it is false after %u step", "it is false after %u steps", n), n);
  else if (finding->kind == ORR_CLAIM_REACHABLE)
    g_string_printf (text, ngettext ("it is true after %u step", "it is true after %u steps", n), n);
  else if (deadlock)
    g_string_printf (text, ngettext ("after %u step, %s", "after %u steps, %s", n), n, deadlock);
  else
    g_string_printf (
        text, ngettext ("nothing can happen after %u step", "nothing can happen after %u steps", n), n);
  if (claim->move.condition && finding->entity > 0)
    g_string_append_printf (text, _(", in “%s”"), path);
  if (guessed)
    g_string_append_printf (text, _(". That way depends on a guess about: %s"), doubts);
  if (claim->state >= self->n_near_states)
    g_string_append (text, _(". There are too many states to rule out a shorter way"));
  return g_string_free (text, FALSE);
}

void
orr_proof_bear_witness (OrrProof *self, const OrrProofClaim *claim, const OrrSimOptions *options)
{
  g_autoptr (GArray) culprits = orr_array_new (sizeof (OrrCulprit), NULL);
  g_autofree char *obstacle = g_steal_pointer (&self->obstacle);
  g_autofree char *deadlock = NULL;
  OrrFinding *finding = claim->finding;
  guint32 guessed = 0;
  g_autoptr (OrrScenario) scenario = NULL;

  finding->story = g_ptr_array_new_with_free_func (g_free);
  scenario = write_scenario (self, claim->state, finding->story, &guessed);
  /* The time, chance and inputs are free choices. The rest may well forbid that way. */
  if (finding->kind == ORR_CLAIM_REACHABLE &&
      (guessed & (1u << ORR_DOUBT_MOTION | 1u << ORR_DOUBT_OPAQUE | 1u << ORR_DOUBT_MADE)))
    finding->answer = ORR_ANSWER_UNKNOWN;

  scenario->ending.kind = ORR_ENDING_UNTIL;
  if (finding->kind == ORR_CLAIM_NO_DEADLOCK)
    scenario->ending = (OrrEnding){ ORR_ENDING_DEADLOCK, 0,
                                    deadlock = describe_deadlock (self, claim->state, culprits), culprits };
  finding->n_steps = scenario->steps->len;
  finding->entity = claim->move.place;
  finding->trace = orr_scenario_play (scenario, self->sim->document, options);
  finding->reason = describe_way (self, claim, deadlock, guessed);
  g_free (self->obstacle);
  self->obstacle = g_steal_pointer (&obstacle);
}
