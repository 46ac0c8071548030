#pragma once

#include "base/orr-problems.h"
#include "study/orr-experiment.h"
#include "study/orr-manifest.h"
#include "study/orr-shard-file.h"

/* A folder that the shards of an experiment share. Each writes only its own file, so they need not meet. */

/* Takes in the runs that @shard need not make again, and opens its file for the rest. What was cut short or
 * is out of date goes to @problems. */
OrrShardFile *orr_sweep_folder_enter (const char *folder, const OrrExperiment *experiment, OrrShard shard,
                                      GPtrArray *problems, GError **error);

/* The runs of every shard that fits @manifest. @problems gets an error for each shard whose runs are not all
 * there, and a warning for any other file that is left out. */
OrrOutcomes *orr_sweep_folder_gather (const char *folder, const OrrManifest *manifest, GPtrArray *problems);

/* How many of the runs of @shard are known. */
guint orr_shard_count_known (OrrShard shard, const OrrOutcomes *outcomes);
