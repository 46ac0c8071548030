#pragma once

#include "cells/orr-cell-value.h"

/* Takes one entry. FALSE stops the reading. */
typedef gboolean (*OrrEntryFunc) (guint row, guint column, const OrrCellValue *value, gpointer data,
                                  GError **error);

/* Reads a table of numbers, "?" and tuples with any usual separator. Headings and row labels are not counted,
 * and empty entries are passed over. */
gboolean orr_csv_read_matrix (const char *path, OrrEntryFunc take, gpointer data, GError **error);
