#pragma once

#include "trace/orr-cell-dossier.h"

/* An account in words, for the inspector and the command line. */

/* A sentence or two on what happened and when. @is_of_value tells one that orr_cell_dossier_explain() gave.
 */
char *orr_cell_account_summarize (const OrrCellAccount *self, gboolean is_of_value);

/* Values are as they would be typed; or have at most @digits significant ones, unless that is 0. */

/* "~heat := 2, $age := 3, with a delay of 100 ms". NULL if nothing fired. */
char *orr_cell_account_describe_results (const OrrCellAccount *self, int digits);

/* "(0,1)", "(0,1)~heat" or "$age" */
char *orr_cell_account_name_sight (const OrrCellAccount *self, const OrrCellSight *sight);
char *orr_cell_account_format_sight (const OrrCellAccount *self, const OrrCellSight *sight, int digits);

void orr_cell_account_append_text (const OrrCellAccount *self, gboolean is_of_value, GString *out);
/* An object. @space names the cells. */
void orr_cell_account_append_json (const OrrCellAccount *self, const OrrSpace *space, GString *out);

/* Translated. */
const char *orr_truth_describe (OrrTruth truth);
