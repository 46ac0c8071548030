#pragma once

#include "formats/cdpp/orr-ma-text.h"
#include "trace/orr-blueprint.h"

#define ORR_MAX_DECLARED_CELLS (16 << 20)

/* Fills in @component's size and ports from the section of a cell space in the model at @path. */
gboolean orr_ma_read_space (const char *path, const OrrMaSection *section, OrrComponent *component,
                            GError **error);

/* Gives it its initial values, from the section and the .val and .map files that it names. Those that are
 * found are added to @files. */
void orr_ma_read_initial_values (const char *path, const OrrMaSection *section, OrrComponent *component,
                                 OrrBlueprint *blueprint, GPtrArray *files, GPtrArray *problems);
