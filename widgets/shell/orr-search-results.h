#pragma once

#include "base/orr-fuzzy.h"
#include "model/orr-document.h"
#include "orr-menus.h"

/* What the command search finds: commands, named nodes and recent files. */

typedef struct
{
  char *label;
  char *place; /* its menu, parent or folder */
  const char *icon;
  gboolean enabled;
  int score;

  /* One of these. */
  const OrrMenuEntry *entry;
  OrrId node;
  char *path;
} OrrResult;

/* The entries (OrrMenuEntry) that can run in @window now. */
GHashTable *orr_results_find_enabled (GtkWindow *window);

/* The best for @query first, or the last used for an empty one. A query that starts with @ is for nodes
 * alone.
 * @document may be NULL. */
GArray *orr_results_find (const char *query, GHashTable *enabled, const OrrDocument *document);

/* @query without that sign, ready to match. */
OrrFuzzy orr_results_parse (const char *query);

void orr_results_note_use (const OrrMenuEntry *entry);
