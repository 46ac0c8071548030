#pragma once

#include "base/orr-job.h"
#include "trace/orr-run.h"

/* Writes what leaves the outermost models of a run as CD++'s .out file does, in lines of "time port value".
 */
gboolean orr_out_write (const OrrTrace *trace, const char *path, OrrJob *job, GError **error);
