#pragma once

#include "formats/cdpp/orr-ma-outline.h"
#include "trace/orr-blueprint.h"

/* What a log needs of the CD++ model at @path. The .val and .map files that it uses are added to @files; with
 * NULL for that, initial values are left out, which is enough to measure a fit. */
OrrBlueprint *orr_ma_read (const char *path, GPtrArray *files, GPtrArray *problems, GError **error);
OrrBlueprint *orr_ma_make_blueprint (const OrrMaOutline *outline, GPtrArray *files, GPtrArray *problems);

/* Adds the path of every file that it names to @paths. */
void orr_ma_list_files (const char *path, GPtrArray *paths);
