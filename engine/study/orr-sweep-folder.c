#include "study/orr-sweep-folder.h"

#include "base/orr-path.h"

#include <glib/gi18n-lib.h>

static char *
dup_path (const char *folder, OrrShard shard)
{
  g_autofree char *name = g_strdup_printf ("shard-%u-of-%u.runs", shard.index, shard.count);

  return g_build_filename (folder, name, NULL);
}

static const char *
describe_state (OrrShardState state)
{
  switch (state)
    {
    case ORR_SHARD_ABSENT:
      return _("has not been run");
    case ORR_SHARD_DAMAGED:
      return _("is damaged");
    case ORR_SHARD_OTHER_PROGRAM:
      return _("was run by another version of Orrery");
    case ORR_SHARD_OTHER_MODEL:
      return _("is stale: it was run on another edit of the model, or with other settings or files");
    case ORR_SHARD_OTHER_OPTIONS:
      return _("is stale: it was run with other options");
    case ORR_SHARD_SOUND:
    default:
      return _("is incomplete: it was cut short, or run with fewer replications");
    }
}

guint
orr_shard_count_known (OrrShard shard, const OrrOutcomes *outcomes)
{
  guint n_runs = orr_design_count_runs (orr_outcomes_get_design (outcomes)), count = 0;

  for (guint run = shard.index; run < n_runs; run += shard.count)
    count += orr_outcomes_get (outcomes, run) != NULL;
  return count;
}

static guint
count_own (OrrShard shard, const OrrOutcomes *outcomes)
{
  return orr_shard_count_runs (shard, orr_design_count_runs (orr_outcomes_get_design (outcomes)));
}

static void
leave_out (const char *path, OrrShardState state, GPtrArray *problems)
{
  if (state >= ORR_SHARD_DAMAGED)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0,
                      _("%s; other runs take its place"), describe_state (state));
}

/* Reads the files of any division but that into @count shards; their runs are as good as any. */
static void
read_others (const char *folder, guint count, OrrProvenance provenance, OrrOutcomes *outcomes,
             GPtrArray *problems)
{
  g_autoptr (GPtrArray) paths = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  g_autofree char *ending = g_strdup_printf ("-of-%u.runs", count);

  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix (paths->pdata[i], ".runs") && !g_str_has_suffix (paths->pdata[i], ending))
      leave_out (paths->pdata[i], orr_shard_file_read (paths->pdata[i], provenance, outcomes), problems);
}

OrrShardFile *
orr_sweep_folder_enter (const char *folder, const OrrExperiment *experiment, OrrShard shard,
                        GPtrArray *problems, GError **error)
{
  OrrProvenance provenance = { ORR_VERSION, orr_experiment_get_digest (experiment) };
  OrrOutcomes *outcomes = orr_experiment_get_outcomes (experiment);
  g_autofree char *path = dup_path (folder, shard);
  OrrShardState state;
  OrrShardFile *file = orr_shard_file_open (path, provenance, outcomes, &state, error);
  guint n_own = count_own (shard, outcomes), n_left;

  if (!file)
    return NULL;
  read_others (folder, shard.count, provenance, outcomes, problems);
  n_left = n_own - orr_shard_count_known (shard, outcomes);
  if (state != ORR_SHARD_ABSENT && n_left > 0)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0,
                      _("%s; redoing %u of its %u runs"), describe_state (state), n_left, n_own);
  return file;
}

OrrOutcomes *
orr_sweep_folder_gather (const char *folder, const OrrManifest *manifest, GPtrArray *problems)
{
  OrrProvenance provenance = { manifest->program, manifest->digest };
  OrrOutcomes *outcomes = orr_outcomes_new (manifest->design);
  g_autofree OrrShardState *states = g_new (OrrShardState, manifest->n_shards);

  read_others (folder, manifest->n_shards, provenance, outcomes, problems);
  for (OrrShard shard = { 0, manifest->n_shards }; shard.index < shard.count; shard.index++)
    {
      g_autofree char *path = dup_path (folder, shard);

      states[shard.index] = orr_shard_file_read (path, provenance, outcomes);
    }
  for (OrrShard shard = { 0, manifest->n_shards }; shard.index < shard.count; shard.index++)
    {
      g_autofree char *path = dup_path (folder, shard);
      guint n_own = count_own (shard, outcomes), n_left = n_own - orr_shard_count_known (shard, outcomes);

      if (n_left == 0)
        leave_out (path, states[shard.index], problems);
      else
        orr_problems_add (problems, ORR_SEVERITY_ERROR, path, 0,
                          _("shard %u/%u %s; %u of its %u runs are missing"), shard.index, shard.count,
                             orr_shard_file_is_busy (path)
                             ? _("is still running") : describe_state (states[shard.index]), n_left, n_own);
    }
  return outcomes;
}
