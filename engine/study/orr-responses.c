#include "study/orr-responses.h"

#include "model/orr-results.h"
#include "sim/orr-monitor.h"
#include "sim/orr-sim-stats.h"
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

static void
add (GArray *responses, GArray *values, const char *name, const char *unit, OrrResponseKind kind,
     double value)
{
  orr_responses_add (responses, name, unit, kind);
  g_array_append_val (values, value);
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

      add (responses, values, result->name, result->unit, ORR_RESPONSE_RESULT, result->value);
    }
}

static gboolean
is_sighted (const GArray *sightings, const char *name)
{
  for (guint i = 0; i < sightings->len; i++)
    if (g_str_equal (g_array_index (sightings, OrrSighting, i).name, name))
      return TRUE;
  return FALSE;
}

/* Those that share a name count as one. */
static void
add_properties (OrrSim *sim, GArray *responses, GArray *values)
{
  const GArray *sightings = orr_sim_list_sightings (sim);
  const OrrNode *root = orr_document_get_root (orr_sim_get_population (sim)->document);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (const OrrNode *node = root; node && sightings; node = orr_node_walk (node, root))
    if (node->type == &orr_claim_type &&
        g_hash_table_add (seen, (gpointer) orr_node_get (node, "name")->text))
      {
        gboolean is_goal = orr_node_get (node, "kind")->integer == ORR_CLAIM_REACHABLE;
        const char *name = orr_node_get (node, "name")->text;
        g_autofree char *title = g_strconcat (name, is_goal ? " reached" : " violated", NULL);

        add (responses, values, title, "", is_goal ? ORR_RESPONSE_TALLY : ORR_RESPONSE_PROPERTY,
             is_sighted (sightings, name));
      }
}

/* The one or two figures of each kind of row that decisions rest on; all would make a table too wide to read.
 */
static void
add_statistic (const OrrStat *row, GArray *responses, GArray *values)
{
  static const struct
  {
    OrrStatKind kind;
    OrrStatFigure figure;
    const char *label;
    OrrResponseKind response;
    const char *unit; /* NULL for the row's own */
  } picks[] = {
    { ORR_STAT_STATE, ORR_STAT_SHARE, "share", ORR_RESPONSE_TALLY, "" },
    { ORR_STAT_INPUT, ORR_STAT_RATE, "input rate", ORR_RESPONSE_TALLY, "1/s" },
    { ORR_STAT_OUTPUT, ORR_STAT_RATE, "output rate", ORR_RESPONSE_TALLY, "1/s" },
    { ORR_STAT_CHANNEL, ORR_STAT_RATE, "meeting rate", ORR_RESPONSE_TALLY, "1/s" },
    { ORR_STAT_COUNT, ORR_STAT_N, "count", ORR_RESPONSE_TALLY },
    { ORR_STAT_COUNT, ORR_STAT_RATE, "rate", ORR_RESPONSE_TALLY, "1/s" },
    { ORR_STAT_SAMPLES, ORR_STAT_MEAN, "mean", ORR_RESPONSE_STATISTIC },
    { ORR_STAT_SAMPLES, ORR_STAT_P95, "p95", ORR_RESPONSE_STATISTIC },
    { ORR_STAT_LEVEL, ORR_STAT_MEAN, "mean", ORR_RESPONSE_STATISTIC },
    { ORR_STAT_LEVEL, ORR_STAT_HIGH, "max", ORR_RESPONSE_STATISTIC },
    { ORR_STAT_STAY, ORR_STAT_MEAN, "time in system mean", ORR_RESPONSE_STATISTIC },
    { ORR_STAT_STAY, ORR_STAT_P95, "time in system p95", ORR_RESPONSE_STATISTIC },
  };

  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    if (picks[i].kind == row->kind)
      {
        g_autofree char *name = g_strdup_printf (
            "%s%s%s %s", row->component, *row->component && *row->name ? "." : "", row->name, picks[i].label);

        add (responses, values, name, picks[i].unit ? picks[i].unit : row->unit, picks[i].response,
             row->figures[picks[i].figure]);
      }
}

void
orr_responses_measure (OrrSim *sim, GArray *responses, GArray *values)
{
  g_autoptr (OrrStats) stats = orr_sim_get_stats (sim);

  add_results (sim, responses, values);
  add_properties (sim, responses, values);
  for (guint i = 0; i < stats->rows->len; i++)
    add_statistic (orr_stats_get (stats, i), responses, values);
  add (responses, values, ORR_TRANSITIONS, "", ORR_RESPONSE_STATISTIC,
       (double) orr_sim_count_transitions (sim));
}
