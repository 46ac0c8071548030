#pragma once

#include "base/orr-time.h"
#include "model/orr-document.h"

/* What a document asks to have measured. */

/* The choices of a variable's "measure". */
typedef enum
{
  ORR_MEASURED_NOT,
  ORR_MEASURED_LEVEL,
  ORR_MEASURED_SAMPLES,
  ORR_MEASURED_COUNT
} OrrMeasured;

/* Of any node. */
OrrMeasured orr_node_get_measured (const OrrNode *node);

/* Whether it has a measured variable, or a result that may ask for the share of a state. */
gboolean orr_document_measures (const OrrDocument *document);

OrrTime orr_document_get_warm_up (const OrrDocument *document);
