#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-text.h"
#include "model/orr-experiment-types.h"
#include "orr-report.h"
#include "orr-study-commands.h"
#include "study/orr-sweep-folder.h"
#include "world/orr-address.h"

#include <glib/gi18n.h>

static GStrv varied;
static char *experiment_name, *shard_text;
static gboolean is_independent, merges, lists_runs, redoes, takes_as_run;

/* An experiment, and the project that it borrows from. */
typedef struct
{
  OrrProject *project;
  GArray *inputs;
  OrrExperiment *experiment;
} Sweep;

static void
sweep_clear (Sweep *self)
{
  g_clear_pointer (&self->experiment, orr_experiment_free);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->project, orr_project_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sweep, sweep_clear)

static int
print_table (const OrrOutcomes *outcomes, const char *path, const char *name, GError **error)
{
  g_autoptr (OrrMeans) means = orr_means_new (outcomes);
  g_autoptr (GString) table = lists_runs ? orr_means_write_runs (means) : orr_means_write (means);

  if (!path)
    orr_print (g_steal_pointer (&table));
  else if (!orr_output_save (path, table->str, table->len, error))
    return ORR_EXIT_FAILURE;
  return orr_tell_of_means (means, name);
}

static gboolean
run_shard (OrrExperiment *experiment, const char *folder, OrrShard shard, OrrJob *job, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrShardFile) file = orr_sweep_folder_enter (folder, experiment, shard, problems, error);

  orr_tell_problems (problems);
  if (!file)
    return FALSE;
  if (orr_experiment_run (experiment, &(OrrExperimentOrder){ shard, 0, orr_shard_file_append, file }, job,
                          error))
    return orr_shard_file_sync (file, error);
  if (!orr_job_check (job, NULL))
    orr_tell (_("The runs that were finished are kept, and the same command goes on from there."));
  return FALSE;
}

static OrrDesign *
load_design (const OrrProject *project, GError **error)
{
  const OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *node = orr_node_find_named_child (root, &orr_experiment_type, experiment_name);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;
  OrrDesign *design = node ? orr_design_new_from_node (document, node, &cause) : NULL;

  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_get_child (root, i)->type == &orr_experiment_type)
      g_string_append_printf (names, "%s“%s”", names->len ? ", " : "",
                              orr_node_get (orr_node_get_child (root, i), "name")->text);
  if (cause)
    orr_fail (error, cause->code, orr_project_get_origin (project), node->line, "%s", cause->message);
  else if (!node)
    orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (project), 0,
              _("has no experiment “%s”; it has %s"), experiment_name, names->len ? names->str : _("none"));
  return design;
}

static gboolean
shape_design (const OrrArguments *arguments, OrrDesign *design, GError **error)
{
  design->is_independent |= is_independent;
  for (guint i = 0; varied && varied[i]; i++)
    {
      g_auto (GStrv) sides = g_strsplit (varied[i], "=", 2);
      g_autoptr (GError) cause = NULL;

      if (g_strv_length (sides) != 2 || !*sides[0] || !g_utf8_validate (varied[i], -1, NULL))
        return orr_fail_usage (error, "%s", _("--vary takes NAME=A,B,… or NAME=FROM..TO:STEP"));
      if (!orr_design_vary (design, sides[0], sides[1], &cause))
        return orr_fail_usage (error, "--vary: %s", cause->message);
    }
  return orr_arguments_shape_design (arguments, design, error);
}

static gboolean
choose_shard (OrrShard *shard, GError **error)
{
  g_auto (GStrv) environment = g_get_environ ();

  if (!shard_text)
    return orr_shard_detect (environment, shard, error);
  return orr_shard_parse (shard_text, shard) ||
         orr_fail_usage (error, _("--shard takes I/N, where I is from 0 to N - 1, not “%s”"), shard_text);
}

/* NULL for what cannot be opened again, or not without a password. */
static char *
dup_lasting_path (const char *path)
{
  return path && g_file_test (path, G_FILE_TEST_IS_REGULAR) && !orr_address_is_world (path)
             ? g_canonicalize_filename (path, NULL)
             : NULL;
}

static gboolean
save_manifest (const OrrArguments *arguments, const OrrExperiment *experiment, guint n_shards,
               const char *folder, GError **error)
{
  g_autoptr (OrrManifest) manifest = g_new (OrrManifest, 1);

  *manifest =
      (OrrManifest){ orr_design_copy (orr_outcomes_get_design (orr_experiment_get_outcomes (experiment))),
                     g_strdup (ORR_VERSION),
                     orr_experiment_get_digest (experiment),
                     n_shards,
                     dup_lasting_path (arguments->file),
                     dup_lasting_path (arguments->model),
                     dup_lasting_path (arguments->events),
                     g_strdupv (arguments->settings),
                     arguments->has_seed };
  return orr_manifest_save (manifest, folder, error);
}

static int
conclude_shard (const OrrExperiment *experiment, const OrrArguments *arguments, OrrShard shard)
{
  const OrrOutcomes *outcomes = orr_experiment_get_outcomes (experiment);
  g_autoptr (OrrMeans) means = orr_means_new (outcomes);
  g_autofree char *note =
      g_strdup_printf (_("shard %u/%u has its %u runs; “sweep --merge” prints the table"), shard.index,
                          shard.count, orr_shard_count_known (shard, outcomes));
  g_autofree char *message = orr_locate_message (arguments->output, 0, note);

  orr_tell (message);
  return orr_tell_of_means (means, arguments->file);
}

static int
sweep (const OrrArguments *arguments, GError **error)
{
  g_auto (Sweep) self = { 0 };
  g_autoptr (OrrDesign) design = NULL;
  OrrShard shard;

  if (!arguments->output)
    return !orr_fail_usage (error, "%s", _("“sweep” needs a folder for its runs: give -o"));
  if (redoes || takes_as_run)
    return !orr_fail_usage (error, "%s", _("--redo and --as-run go with --merge"));
  if (!choose_shard (&shard, error) || !(self.project = orr_open_to_run (arguments, &self.inputs, error)) ||
      !(design = experiment_name ? load_design (self.project, error) : orr_design_new ()) ||
      !shape_design (arguments, design, error) ||
      !(self.experiment = orr_make_experiment (self.project, design, self.inputs, error)) ||
      orr_has_told_errors () ||
      !save_manifest (arguments, self.experiment, shard.count, arguments->output, error) ||
      !run_shard (self.experiment, arguments->output, shard, arguments->job, error))
    return ORR_EXIT_FAILURE;
  return shard.count > 1
             ? conclude_shard (self.experiment, arguments, shard)
             : print_table (orr_experiment_get_outcomes (self.experiment), NULL, arguments->file, error);
}

/* What the sweep was started with, borrowed from @manifest. */
static OrrArguments
recall_arguments (const OrrManifest *manifest, OrrJob *job)
{
  return (OrrArguments){ .file = manifest->file,
                         .model = manifest->model,
                         .events = manifest->events,
                         .settings = manifest->settings,
                         .has_seed = manifest->has_seed,
                         .seed = manifest->design->seed,
                         .until = ORR_TIME_END,
                         .job = job };
}

static gboolean
reopen (Sweep *self, const OrrManifest *manifest, OrrJob *job, GError **error)
{
  OrrArguments arguments = recall_arguments (manifest, job);

  return (self->project = orr_open_to_run (&arguments, &self->inputs, error)) &&
         (self->experiment = orr_make_experiment (self->project, manifest->design, self->inputs, error));
}

static gboolean
has_model (const OrrManifest *manifest)
{
  return manifest->file && g_file_test (manifest->file, G_FILE_TEST_EXISTS);
}

/* Another version would hash the same model otherwise, so it cannot tell. */
static gboolean
check_model (const char *folder, const OrrManifest *manifest, OrrJob *job, GError **error)
{
  g_auto (Sweep) self = { 0 };

  if (takes_as_run || !has_model (manifest) || !g_str_equal (manifest->program, ORR_VERSION) ||
      (reopen (&self, manifest, job, NULL) &&
       orr_experiment_get_digest (self.experiment) == manifest->digest))
    return TRUE;
  return orr_job_check (job, error) &&
         orr_fail (
             error, ORR_ERROR_INVALID, folder, 0,
             _("is stale: its shards were run on an older edit of %s. Run them again, or add --redo to run them here, or --as-run for the table as it was"),
                manifest->file);
}

static int
redo (const OrrArguments *arguments, const OrrManifest *manifest, GError **error)
{
  const char *folder = arguments->file;
  OrrArguments recalled = recall_arguments (manifest, arguments->job);
  g_auto (Sweep) self = { 0 };

  if (!has_model (manifest))
    return !orr_fail (error, ORR_ERROR_READ, folder, 0, "%s",
                      _("cannot be redone, since its model is not where it was"));
  if (!reopen (&self, manifest, arguments->job, error) || orr_has_told_errors () ||
      !save_manifest (&recalled, self.experiment, manifest->n_shards, folder, error))
    return ORR_EXIT_FAILURE;
  for (OrrShard shard = { 0, manifest->n_shards }; shard.index < shard.count; shard.index++)
    if (!run_shard (self.experiment, folder, shard, arguments->job, error))
      return ORR_EXIT_FAILURE;
  return print_table (orr_experiment_get_outcomes (self.experiment), arguments->output, folder, error);
}

static int
merge (const OrrArguments *arguments, GError **error)
{
  const char *folder = arguments->file;
  g_autoptr (OrrManifest) manifest = NULL;
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrOutcomes) outcomes = NULL;

  if (varied || experiment_name || shard_text || is_independent || arguments->has_until ||
      arguments->replications || arguments->warm_up || arguments->settings || arguments->has_seed ||
      arguments->events)
    return !orr_fail_usage (
        error, "%s", _("--merge takes the experiment from its folder, and no options that shape one"));
  if (!(manifest = orr_manifest_load (folder, error)))
    return ORR_EXIT_FAILURE;
  if (redoes)
    return redo (arguments, manifest, error);
  outcomes = orr_sweep_folder_gather (folder, manifest, problems);
  orr_tell_problems (problems);
  if (!check_model (folder, manifest, arguments->job, error))
    return ORR_EXIT_FAILURE;
  if (orr_outcomes_count (outcomes) < orr_design_count_runs (manifest->design))
    return !orr_fail (error, ORR_ERROR_INVALID, folder, 0, "%s",
                      _("has no table yet. Run those shards again, or add --redo to run them here"));
  return print_table (outcomes, arguments->output, folder, error);
}

static int
run_sweep (const OrrArguments *arguments, GError **error)
{
  return merges ? merge (arguments, error) : sweep (arguments, error);
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &varied,
    N_("A parameter and its values, such as lines=1,2,4 or lines=1..8 or rate=0.1..0.9:0.2"), N_("NAME=VALUES") },
  { "experiment", 0, 0, G_OPTION_ARG_FILENAME, &experiment_name, N_("Run this experiment of the document"), N_("NAME") },
  { "independent", 0, 0, G_OPTION_ARG_NONE, &is_independent, N_("Give each setting seeds of its own"), NULL },
  { "shard", 0, 0, G_OPTION_ARG_STRING, &shard_text,
    N_("Make only this share of the runs, from 0; by default that of the Slurm task or the MPI rank"), "I/N" },
  { "merge", 0, 0, G_OPTION_ARG_NONE, &merges, N_("Print the table of the folder that is given in place of FILE"), NULL },
  { "runs", 0, 0, G_OPTION_ARG_NONE, &lists_runs, N_("Print a row for each run, with its seed, in place of means"), NULL },
  { "redo", 0, 0, G_OPTION_ARG_NONE, &redoes, N_("With --merge, first make the runs that are missing or stale"), NULL },
  { "as-run", 0, 0, G_OPTION_ARG_NONE, &takes_as_run, N_("With --merge, ignore later edits of the model"), NULL },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_sweep_command = {
  "sweep", N_("Run an experiment, or a shard of one, into the folder -o; or merge the shards"),
  ORR_TAKES_FILE | ORR_TAKES_STUDY | ORR_TAKES_INPUTS | ORR_TAKES_OUTPUT | ORR_MAY_LACK_OUTPUT, run_sweep, options
};
/* clang-format on */
