#pragma once

#include "project/orr-project.h"
#include "study/orr-outcomes.h"

/* An <experiment> of a project, run in the background on a copy of the document. No call waits for it. */
typedef struct _OrrCampaign OrrCampaign;

/* It takes over the runs of @earlier, which may be NULL, if they are of the same model and design. */
OrrCampaign *orr_campaign_start (OrrProject *project, const OrrNode *experiment, const OrrCampaign *earlier,
                                 GError **error);
/* The runs that are over stay. */
void orr_campaign_stop (OrrCampaign *self);
/* Its threads end by themselves soon after. */
void orr_campaign_abandon (OrrCampaign *self);

gboolean orr_campaign_is_running (const OrrCampaign *self);
double orr_campaign_get_progress (const OrrCampaign *self);
/* What has ended it early, other than being stopped; or NULL. */
const GError *orr_campaign_get_error (const OrrCampaign *self);
const OrrOutcomes *orr_campaign_get_outcomes (const OrrCampaign *self);

/* Whether it is of the project's model as that is now. This walks the document. */
gboolean orr_campaign_fits_model (const OrrCampaign *self, OrrProject *project);
/* Whether @design asks for the same runs, or for more or fewer replications of them. */
gboolean orr_campaign_fits_design (const OrrCampaign *self, const OrrDesign *design);

/* An untitled project whose own run is @run. */
OrrProject *orr_campaign_open_run (const OrrCampaign *self, guint run, GError **error);
