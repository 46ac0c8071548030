#include "study/orr-shard.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "study/orr-design.h"

#include <glib/gi18n-lib.h>

gboolean
orr_shard_parse (const char *text, OrrShard *out)
{
  OrrSpan rest = orr_span (text);

  return orr_count_parse (orr_span_split (&rest, '/'), &out->index) && orr_count_parse (rest, &out->count) &&
         out->index < out->count && out->count <= ORR_MAX_RUNS;
}

static gboolean
has (GStrv environment, const char *name)
{
  const char *text = g_environ_getenv (environment, name);

  return text && *text;
}

/* Leaves @out alone if the variable is not set. */
static gboolean
read_count (GStrv environment, const char *name, guint *out, GError **error)
{
  const char *text = g_environ_getenv (environment, name);

  return !has (environment, name) || orr_count_parse (orr_span (text), out) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("%s is “%s”, which is not a whole number"), name, text);
}

static gboolean
refuse (const char *name, GError **error)
{
  return orr_fail (
      error, ORR_ERROR_INVALID, NULL, 0,
      _("%s is set, but the variables beside it do not say which of how many shards this is; give --shard I/N"),
         name);
}

/* A task cannot find its place in a list such as 1,4,9, since it is told only of the ends and the count. */
static gboolean
detect_task (GStrv environment, OrrShard *out, GError **error)
{
  guint id = 0, first = 0, last = G_MAXUINT, step = 1, count = 0;

  if (!has (environment, "SLURM_ARRAY_TASK_ID"))
    return TRUE;
  if (!read_count (environment, "SLURM_ARRAY_TASK_ID", &id, error) ||
      !read_count (environment, "SLURM_ARRAY_TASK_MIN", &first, error) ||
      !read_count (environment, "SLURM_ARRAY_TASK_MAX", &last, error) ||
      !read_count (environment, "SLURM_ARRAY_TASK_STEP", &step, error) ||
      !read_count (environment, "SLURM_ARRAY_TASK_COUNT", &count, error))
    return FALSE;
  if (last != G_MAXUINT && count > 1 && last > first && (last - first) % (count - 1) == 0)
    step = (last - first) / (count - 1);
  else if (last != G_MAXUINT && count == 0 && step > 0 && last >= first)
    count = (last - first) / step + 1;
  else if (last != G_MAXUINT && count > 1)
    step = 0;
  if (step == 0 || id < first || (id - first) % step != 0 || (id - first) / step >= count)
    return refuse ("SLURM_ARRAY_TASK_ID", error);
  *out = (OrrShard){ (id - first) / step, count };
  return TRUE;
}

/* The script of a batch job is told that it is task 0 of all those reserved, though it runs alone. */
static gboolean
is_batch_script (GStrv environment)
{
  return (has (environment, "SLURM_JOB_ID") || has (environment, "SLURM_ARRAY_TASK_ID")) &&
         !has (environment, "SLURM_STEP_ID") &&
         g_strcmp0 (g_environ_getenv (environment, "SLURM_PROCID"), "0") == 0;
}

static gboolean
detect_rank (GStrv environment, OrrShard *out, GError **error)
{
  /* The ranks of mpirun inherit Slurm's variables from the daemon of their node, so their own come first. */
  static const struct
  {
    const char *rank, *size;
  } launchers[] = {
    { "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE" },
    { "PMI_RANK", "PMI_SIZE" },
    { "SLURM_PROCID", "SLURM_STEP_NUM_TASKS" },
    { "SLURM_PROCID", "SLURM_NTASKS" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (launchers); i++)
    {
      if (!has (environment, launchers[i].rank) || !has (environment, launchers[i].size) ||
          (g_str_equal (launchers[i].size, "SLURM_NTASKS") && is_batch_script (environment)))
        continue;
      return read_count (environment, launchers[i].rank, &out->index, error) &&
             read_count (environment, launchers[i].size, &out->count, error) &&
             (out->index < out->count || refuse (launchers[i].rank, error));
    }
  return TRUE;
}

gboolean
orr_shard_detect (GStrv environment, OrrShard *out, GError **error)
{
  OrrShard task = ORR_WHOLE, rank = ORR_WHOLE;

  if (!detect_task (environment, &task, error) || !detect_rank (environment, &rank, error))
    return FALSE;
  if ((guint64) task.count * rank.count > ORR_MAX_RUNS)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, _("There can be at most %u shards"), ORR_MAX_RUNS);
  *out = (OrrShard){ task.index * rank.count + rank.index, task.count * rank.count };
  return TRUE;
}
