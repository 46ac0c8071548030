#pragma once

#include "model/orr-document.h"

/* CD++'s built-in atomic models, as definitions. */

/* A document whose only model is the definition for the class @name, or NULL if that is not built in. */
OrrDocument *orr_ma_class_load (const char *name);

/* Whether @model is one of those, with its transitions as they came. */
gboolean orr_ma_class_is_built_in (const OrrNode *model);

/* The key of a .ma file that sets @parameter. */
const char *orr_ma_class_get_key (const char *parameter);
