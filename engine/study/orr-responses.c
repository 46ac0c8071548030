#include "study/orr-responses.h"

#include "model/orr-results.h"
#include "study/orr-outcomes.h"

typedef struct
{
  OrrSim *sim;
  OrrArena arena;
} Evaluator;

const char *
orr_ending_get_name (OrrEndingKind kind)
{
  static const char *const names[] = {
    [ORR_ENDING_NONE] = "until",    [ORR_ENDING_UNTIL] = "until",       [ORR_ENDING_QUIET] = "quiet",
    [ORR_ENDING_BUDGET] = "budget", [ORR_ENDING_DEADLOCK] = "deadlock", [ORR_ENDING_LOOP] = "loop",
    [ORR_ENDING_FAULT] = "fault",   [ORR_ENDING_CONTACT] = "contact"
  };

  return names[kind];
}

void
orr_responses_prepare (OrrSim *sim)
{
}

static OrrExprValue
evaluate (guint32 entity, const char *source, gpointer data)
{
  Evaluator *self = data;
  OrrExprValue value;

  orr_arena_reset (&self->arena);
  return orr_sim_evaluate (self->sim, entity, source, &self->arena, &value, NULL) ? value : ORR_EXPR_NOTHING;
}

static void
add_results (OrrSim *sim, GArray *responses, GArray *values)
{
  Evaluator evaluator = { sim };
  g_autoptr (GArray) results = orr_results_collect (orr_sim_get_population (sim), evaluate, &evaluator);

  orr_arena_clear (&evaluator.arena);
  for (guint i = 0; i < results->len; i++)
    {
      const OrrResult *result = &g_array_index (results, OrrResult, i);

      orr_responses_add (responses, result->name, result->unit, ORR_RESPONSE_RESULT);
      g_array_append_val (values, result->value);
    }
}

void
orr_responses_measure (OrrSim *sim, GArray *responses, GArray *values)
{
  add_results (sim, responses, values);
  orr_responses_add (responses, ORR_TRANSITIONS, "", ORR_RESPONSE_STATISTIC);
  g_array_append_vals (values, &(double){ (double) orr_sim_count_transitions (sim) }, 1);
}
