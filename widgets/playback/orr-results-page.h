#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The statistics of the run or the log, for a range. While it is on show, it works them out again on a thread
 * whenever there is more. */
#define ORR_TYPE_RESULTS_PAGE (orr_results_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrResultsPage, orr_results_page, ORR, RESULTS_PAGE, AdwBin)

void orr_results_page_set_session (OrrResultsPage *self, OrrSession *session);
