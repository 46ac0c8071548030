#pragma once

#include "orr-means-view.h"
#include "orr-session.h"

/* The document's experiments, one at a time: its settings, its progress and its results. Its signal "changed"
 * comes when any of the answers below may be another. */
#define ORR_TYPE_EXPERIMENTS_PAGE (orr_experiments_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrExperimentsPage, orr_experiments_page, ORR, EXPERIMENTS_PAGE, AdwBin)

OrrExperimentsPage *orr_experiments_page_new (OrrSession *session);

/* NULL if the document has none. */
const OrrNode *orr_experiments_page_get_experiment (OrrExperimentsPage *self);
void orr_experiments_page_choose (OrrExperimentsPage *self, OrrId experiment);

/* Runs, resumes or stops it. */
void orr_experiments_page_toggle (OrrExperimentsPage *self);

OrrMeansView *orr_experiments_page_get_view (OrrExperimentsPage *self);

/* While the view has means: a project for the run of its selected row. */
OrrProject *orr_experiments_page_open_run (OrrExperimentsPage *self, GError **error);
