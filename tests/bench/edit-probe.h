#pragma once

#include <glib.h>

/* What one process finds by opening a document in the real window and editing it, in milliseconds. Each
 * figure but the first is at the 95th percentile. */
typedef enum
{
  EDIT_OPEN,
  EDIT_PICK,
  EDIT_SELECT,
  EDIT_MOVE,
  EDIT_RENAME,
  EDIT_DUPLICATE,
  EDIT_DELETE,
  EDIT_UNDO,
  /* For a log, in place of those: from the edit of a rule to the frame at the end of the run. */
  EDIT_RANGE,
  EDIT_CONDITION,
  EDIT_ACTION,
  N_EDIT_FIGURES
} EditFigure;

gboolean edit_probe (const char *path, double figures[N_EDIT_FIGURES]);
