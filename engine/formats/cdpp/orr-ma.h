#pragma once

#include "base/orr-problems.h"
#include "trace/orr-blueprint.h"

/* The structure of the CD++ model at @path. Rules are not read. The .val and .map files that it uses are
 * added to @files; with NULL for that, initial values are left out, which is enough to measure a fit. */
OrrBlueprint *orr_ma_read (const char *path, GPtrArray *files, GPtrArray *problems, GError **error);
