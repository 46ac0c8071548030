#pragma once

#include "base/orr-job.h"
#include "trace/orr-run.h"

/* Writes the messages of a run as CD++ would have logged them: see docs/logs.md. */
gboolean orr_cdpp_write_log (const OrrTrace *trace, const char *path, OrrJob *job, GError **error);
