#pragma once

#include "cells/orr-cell-grid.h"
#include "model/orr-tree-edit.h"

/* Cell spaces that run as soon as they are made. */
typedef enum
{
  ORR_STARTER_LIFE,
  ORR_STARTER_HEAT,
  ORR_STARTER_BLANK,
} OrrStarter;

/* In that order. */
#define ORR_STARTER_NAMES "life|heat|blank"

/* One step: adds one with a neighbourhood, rules and initial values, where orr_cells_add_space() would. @size
 * is as in "20, 30", or NULL for the usual one. */
gboolean orr_cells_add_starter (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, OrrStarter starter,
                                const char *size, GError **error);
