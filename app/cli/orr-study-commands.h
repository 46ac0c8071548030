#pragma once

#include "orr-cli.h"
#include "study/orr-experiment.h"
#include "study/orr-means.h"

extern const OrrCommand orr_sweep_command;

/* “run --replications” */
int orr_run_replications (const OrrArguments *arguments, GError **error);

/* Opens the file as “run” does. *@inputs stays NULL without --events. */
OrrProject *orr_open_to_run (const OrrArguments *arguments, GArray **inputs, GError **error);

/* Lets --until, --warm-up and --replications have their say. */
gboolean orr_arguments_shape_design (const OrrArguments *arguments, OrrDesign *design, GError **error);

/* For a single run. */
gboolean orr_arguments_set_warm_up (const OrrArguments *arguments, OrrDocument *document, GError **error);

/* @project must outlive it. */
OrrExperiment *orr_make_experiment (OrrProject *project, const OrrDesign *design, const GArray *inputs,
                                    GError **error);

/* Tells of failed runs and missing values, and returns the exit status. */
int orr_tell_of_means (const OrrMeans *means, const char *file);
