#pragma once

#include "trace/orr-trace.h"

/* Finds the files that belong together. Nothing in a log names its model, so they are matched by content. */

/* The .ma file near @log that clearly fits @trace, or NULL. @rival gets another that fits as well, or NULL.
 */
char *orr_companions_find_model (const char *log, const OrrTrace *trace, char **rival);

/* The palettes beside @log and @model, the likeliest first. Either may be NULL. */
GPtrArray *orr_companions_list_palettes (const char *log, const char *model);

/* The logs near @model that it fits, in order of name. */
GPtrArray *orr_companions_list_logs (const char *model, GError **error);
