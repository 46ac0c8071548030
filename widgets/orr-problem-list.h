#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* What was skipped in the files and what is wrong with the document. Activating a row selects its node. Its
 * signal "counted" carries how many are more than notes. */
#define ORR_TYPE_PROBLEM_LIST (orr_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrProblemList, orr_problem_list, ORR, PROBLEM_LIST, AdwBin)

void orr_problem_list_set_session (OrrProblemList *self, OrrSession *session);
