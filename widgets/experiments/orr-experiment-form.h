#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The settings of an <experiment>, and the parameters that it varies. */
#define ORR_TYPE_EXPERIMENT_FORM (orr_experiment_form_get_type ())
G_DECLARE_FINAL_TYPE (OrrExperimentForm, orr_experiment_form, ORR, EXPERIMENT_FORM, AdwBin)

OrrExperimentForm *orr_experiment_form_new (OrrSession *session);

/* Call it again after each change of the document. @experiment may be NULL. */
void orr_experiment_form_show (OrrExperimentForm *self, const OrrNode *experiment);
