#pragma once

#include <glib.h>

/* A share of an experiment: every @count-th run, from run number @index. */
typedef struct
{
  guint index, count;
} OrrShard;

#define ORR_WHOLE ((OrrShard){ 0, 1 })

/* "I/N", where I counts from 0. */
gboolean orr_shard_parse (const char *text, OrrShard *out);

/* The share of this process by the variables that Slurm, Open MPI or MPICH put in @environment; the whole if
 * there are none. The ranks of a task of a job array divide that task's share. */
gboolean orr_shard_detect (GStrv environment, OrrShard *out, GError **error);

/* How many of @n_runs are its own. */
static inline guint
orr_shard_count_runs (OrrShard self, guint n_runs)
{
  return n_runs / self.count + (self.index < n_runs % self.count);
}
