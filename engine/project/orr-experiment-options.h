#pragma once

#include "project/orr-options.h"
#include "study/orr-means.h"

/* What can be chosen on the Experiments page. Each gives the first @limit OrrOptions whose labels have @query
 * in them, in any case. */

/* Their values are ids. */
GArray *orr_experiment_list_all (const OrrDocument *document, const char *query, guint limit);

/* The parameters of the scene, its models and its instances that @experiment does not vary yet. */
GArray *orr_experiment_list_parameters (const OrrDocument *document, const OrrNode *experiment,
                                        const char *query, guint limit);
/* Has it vary one of those, as an edit. */
void orr_experiment_choose_parameter (OrrDocument *document, const OrrNode *experiment,
                                      const OrrOption *option);

/* @means may be NULL. */
GArray *orr_experiment_list_responses (const OrrMeans *means, const char *query, guint limit);
