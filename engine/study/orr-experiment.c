#include "study/orr-experiment.h"

#include "base/orr-crew.h"
#include "base/orr-error.h"
#include "base/orr-problems.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-assign.h"
#include "model/orr-parameters.h"
#include "sim/orr-inputs.h"
#include "sim/orr-sim-stats.h"
#include "sim/orr-sim-watch.h"
#include "study/orr-digest.h"
#include "study/orr-responses.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In microseconds, between looks at the job. */
#define SLICE 10000

struct _OrrExperiment
{
  OrrDocument *document; /* never changed, and only ever copied: even reading one fills its caches */
  OrrSimOptions options;
  GArray *inputs;
  GMutex mesh_lock;
  guint64 digest;
  OrrOutcomes *outcomes;
};

/* One call of orr_experiment_run(). */
typedef struct
{
  OrrExperiment *experiment;
  const OrrExperimentOrder *order;
  OrrJob *job;
  GArray *runs; /* the numbers of those to make */
  guint n_own;  /* those, and the ones that were known */

  GMutex lock;
  double n_done; /* with the fractions of those under way */
  GError *error;
} Batch;

static OrrDatum
get_setting (const OrrDocument *document, const char *name)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);

  return settings ? *orr_node_get (settings, name)
                  : orr_simulation_type.properties[orr_type_find (&orr_simulation_type, name)].initial;
}

static OrrTime
get_time (const OrrDocument *document, const char *name)
{

  return llround (get_setting (document, name).real * ORR_SECOND);
}

/* ORR_TIME_END for a run that has to end by itself. */
static OrrTime
get_length (const OrrDocument *document, const OrrDesign *design)
{
  OrrTime own_end = get_time (document, "until");

  return design->until == ORR_TIME_END && own_end > 0 ? own_end : design->until;
}

static void
set_time (OrrDocument *document, const char *name, OrrTime time)
{
  orr_document_begin (document, "", ORR_ORIGIN_IMPORT);
  orr_document_set (document, orr_assign_provide_simulation (document), name,
                    (OrrDatum){ .real = (double) time / ORR_SECOND });
  orr_document_commit (document);
}

static gboolean
assign (OrrDocument *document, const char *name, const char *value, GError **error)
{
  g_autofree char *assignment = g_strconcat (name, "=", value, NULL);

  return orr_assign (document, assignment, error);
}

static const char *
find_unit (const OrrDocument *document, const char *name)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *address = dot ? g_strndup (name, (gsize) (dot - name)) : NULL;
  const OrrNode *node = dot ? orr_address_find (document, address, NULL) : NULL;
  const OrrNode *parameter =
      node ? orr_node_find_named_child (orr_component_get_body (document, node), &orr_parameter_type, dot + 1)
           : orr_parameter_find (document, name, NULL);
  int index = node ? orr_type_find (node->type, dot + 1) : -1;

  if (parameter)
    return orr_node_get (parameter, "unit")->text;
  return index >= 0 && node->type->properties[index].unit ? node->type->properties[index].unit : "";
}

/* Tries each value, so that a wrong one is found before hours are spent. */
static gboolean
try_factor (const OrrDocument *original, OrrFactor *factor, GError **error)
{
  g_autoptr (OrrDocument) document = orr_document_copy (original);

  for (guint i = 0; i < factor->n_values; i++)
    {
      if (!assign (document, factor->name, factor->values[i], error))
        return FALSE;
      if (get_setting (document, "seed").integer != get_setting (original, "seed").integer)
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                         _("The seed cannot be varied; each replication gets another by itself"));
    }
  g_free (factor->unit);
  factor->unit = g_strdup (find_unit (document, factor->name));
  return TRUE;
}

static gboolean
check_times (const OrrDocument *document, const OrrDesign *design, GError **error)
{
  OrrTime until = get_length (document, design);
  OrrTime warm_up = design->warm_up >= 0 ? design->warm_up : get_time (document, "warm-up");

  if (until == 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     _("Runs of no length have nothing to measure"));
  return warm_up < until ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("A warm-up of %s leaves nothing of runs that last %s"),
                      orr_time_format_length (warm_up).text, orr_time_format_length (until).text);
}

gboolean
orr_design_apply_times (const OrrDesign *design, OrrDocument *document, GError **error)
{
  if (design->until != ORR_TIME_END && get_time (document, "until") < design->until)
    set_time (document, "until", 0);
  if (design->warm_up >= 0)
    set_time (document, "warm-up", design->warm_up);
  return check_times (document, design, error);
}

OrrExperiment *
orr_experiment_new (const OrrDocument *document, const OrrDesign *design, const OrrSimOptions *options,
                    GError **error)
{
  g_autoptr (OrrDesign) settled = orr_design_copy (design);
  OrrExperiment *self;

  if (!orr_design_check (design, error) || !check_times (document, design, error))
    return NULL;
  for (guint i = 0; i < design->factors->len; i++)
    if (!try_factor (document, orr_design_get_factor (settled, i), error))
      return NULL;
  settled->seed = get_setting (document, "seed").integer;
  self = g_new0 (OrrExperiment, 1);
  self->document = orr_document_copy (document);
  self->options = options ? *options : self->options;
  self->options.inputs = self->inputs = orr_inputs_new (self->options.inputs);
  self->digest = orr_digest_model (document, &self->options);
  self->outcomes = orr_outcomes_new (settled);
  g_mutex_init (&self->mesh_lock);
  return self;
}

void
orr_experiment_free (OrrExperiment *self)
{
  orr_outcomes_free (self->outcomes);
  orr_document_free (self->document);
  g_array_unref (self->inputs);
  g_mutex_clear (&self->mesh_lock);
  g_free (self);
}

OrrOutcomes *
orr_experiment_get_outcomes (const OrrExperiment *self)
{
  return self->outcomes;
}

guint64
orr_experiment_get_digest (const OrrExperiment *self)
{
  return self->digest;
}

OrrDocument *
orr_experiment_dup_document (const OrrExperiment *self, guint run, GError **error)
{
  const OrrDesign *design = orr_outcomes_get_design (self->outcomes);
  g_autoptr (OrrDocument) document = orr_document_copy (self->document);

  for (guint i = 0; i < design->factors->len; i++)
    if (!assign (document, orr_design_get_factor (design, i)->name,
                 orr_design_get_value (design, run / design->n_replications, i), error))
      return NULL;
  orr_assign_seed (document, orr_design_get_seed (design, run));
  return orr_design_apply_times (design, document, error) ? g_steal_pointer (&document) : NULL;
}

static OrrMesh *
get_mesh (const OrrRecipe *recipe, gpointer data, GError **error)
{
  OrrExperiment *self = data;
  OrrMesh *mesh;

  g_mutex_lock (&self->mesh_lock);
  mesh = self->options.get_mesh (recipe, self->options.mesh_data, error);
  g_mutex_unlock (&self->mesh_lock);
  return mesh;
}

/* A run with no end in time is recorded, so that the budget stops it if nothing else does. */
static OrrSim *
start_sim (OrrExperiment *self, const OrrDocument *document, OrrTime length, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrSimOptions options = self->options;
  OrrSim *sim;

  options.record = length == ORR_TIME_END ? ORR_RECORD_ALL : ORR_RECORD_NOTHING;
  options.get_mesh = options.get_mesh ? get_mesh : NULL;
  options.mesh_data = self;
  if ((sim = orr_sim_new (document, &options, problems)))
    {
      orr_sim_keep_stats (sim);
      return sim;
    }
  for (guint i = 0; i < problems->len && !*error; i++)
    if (((OrrProblem *) problems->pdata[i])->severity == ORR_SEVERITY_ERROR)
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", ((OrrProblem *) problems->pdata[i])->message);
  if (!*error)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("its models cannot be run"));
  return NULL;
}

/* FALSE once the batch is to stop. */
static gboolean
report_progress (Batch *self, double gain)
{
  gboolean goes_on;

  g_mutex_lock (&self->lock);
  self->n_done += gain;
  orr_job_set_progress (self->job, self->n_done / self->n_own);
  goes_on = !self->error && orr_job_check (self->job, &self->error);
  g_mutex_unlock (&self->lock);
  return goes_on;
}

static gboolean
run_out (Batch *self, OrrSim *sim, OrrTime length)
{
  gint64 began = g_get_monotonic_time ();
  double share = 0;

  for (guint64 n_steps = 64; !orr_sim_run (sim, length, n_steps);)
    {
      gint64 now = g_get_monotonic_time ();
      double before = share;

      share = (double) orr_sim_get_time (sim) / (double) length;
      if (!report_progress (self, share - before))
        return FALSE;
      n_steps = orr_sim_adapt_slice (n_steps, now - began, SLICE);
      began = now;
    }
  report_progress (self, 1 - share);
  orr_sim_check_deadlock (sim);
  return TRUE;
}

static void
conclude (Batch *self, guint run, OrrSim *sim, const char *refusal)
{
  OrrOutcomes *outcomes = self->experiment->outcomes;
  const OrrEnding *ending = sim ? orr_sim_get_ending (sim) : NULL;
  const char *failure = !ending ? refusal : ending->kind > ORR_ENDING_BUDGET ? ending->message : NULL;
  g_autoptr (GArray) responses = orr_responses_new ();
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GError) error = NULL;
  const OrrReplication *replication = NULL;

  if (!failure)
    orr_responses_measure (sim, responses, values);
  if (ending && ending->kind == ORR_ENDING_BUDGET)
    orr_fail (&error, ORR_ERROR_LIMIT, NULL, 0, "%s",
              _("The runs do not end by themselves; give them a length"));
  else
    replication =
        orr_outcomes_add (outcomes, run, ending ? orr_ending_get_name (ending->kind) : "refused", failure,
                          orr_outcomes_share (outcomes, responses), (const double *) values->data);
  g_mutex_lock (&self->lock);
  if (replication && self->order->ran)
    self->order->ran (run, replication, self->order->data, &error);
  if (!self->error)
    self->error = g_steal_pointer (&error);
  g_mutex_unlock (&self->lock);
}

/* Each run has a document and a simulator of its own, so none can affect another. */
static void
make_run (gpointer data, guint item, guint hand)
{
  Batch *self = data;
  guint run = g_array_index (self->runs, guint, item);
  g_autoptr (GError) refusal = NULL;
  g_autoptr (OrrDocument) document = NULL;
  g_autoptr (OrrSim) sim = NULL;
  OrrTime length;

  if (!report_progress (self, 0))
    return;
  document = orr_experiment_dup_document (self->experiment, run, &refusal);
  length = document ? get_length (document, orr_outcomes_get_design (self->experiment->outcomes)) : 0;
  sim = document ? start_sim (self->experiment, document, length, &refusal) : NULL;
  if (!sim)
    report_progress (self, 1);
  if (!sim || run_out (self, sim, length))
    conclude (self, run, sim, refusal ? refusal->message : NULL);
}

/* Every point gets its first replication before any gets its second, so a table soon has all its rows. */
static GArray *
list_wanted (const OrrOutcomes *outcomes, OrrShard shard)
{
  const OrrDesign *design = orr_outcomes_get_design (outcomes);
  guint n_runs = orr_design_count_runs (design);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint replication = 0; replication < design->n_replications; replication++)
    for (guint run = replication; run < n_runs; run += design->n_replications)
      if (run % shard.count == shard.index && !orr_outcomes_get (outcomes, run))
        g_array_append_val (runs, run);
  return runs;
}

gboolean
orr_experiment_run (OrrExperiment *self, const OrrExperimentOrder *order, OrrJob *job, GError **error)
{
  OrrShard shard = order->shard.count ? order->shard : ORR_WHOLE;
  g_autoptr (GArray) runs = list_wanted (self->outcomes, shard);
  g_autoptr (OrrCrew) crew = orr_crew_new (order->n_threads ? order->n_threads : orr_crew_get_usual_size ());
  Batch batch = { self, order, job, runs,
                  orr_shard_count_runs (shard,
                                        orr_design_count_runs (orr_outcomes_get_design (self->outcomes))) };

  batch.n_done = batch.n_own - runs->len;
  g_mutex_init (&batch.lock);
  orr_crew_run (crew, runs->len, make_run, &batch);
  g_mutex_clear (&batch.lock);
  if (batch.error)
    g_propagate_error (error, batch.error);
  return !batch.error;
}
