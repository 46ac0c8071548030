#pragma once

#include "cells/orr-sheet.h"
#include "formats/cdpp/orr-ma-outline.h"

/* How the cells of a space start. The files that are read for it are added to @files. */

/* Its "initialValue", or "?". */
OrrCellValue orr_ma_read_start_value (const OrrMaComponent *space);

/* From its section, and the .val and .map files that it names. NULL, with a problem, if that is too much. */
OrrSheet *orr_ma_read_initial_values (const OrrMaComponent *space, GPtrArray *files, GPtrArray *problems);

/* The "stateValues" (OrrCellValue) of its first @count variables. */
GArray *orr_ma_read_state_values (const OrrMaComponent *space, guint count);

/* A sheet for each of those @starts, from its file of them; or none, if it has no such file. */
GPtrArray *orr_ma_read_variables (const OrrMaComponent *space, const GArray *starts, GPtrArray *files,
                                  GPtrArray *problems);

/* As orr_cell_value_take(), but like CD++ it ignores what is left of a word after its number, as in "3;". */
gboolean orr_ma_take_value (OrrSpan *text, OrrCellValue *value);
