#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The parameters of the scene or of a model, as labelled fields. Those of an instance are its definition's,
 * and typing in one overrides it. */
#define ORR_TYPE_PARAMETER_FIELDS (orr_parameter_fields_get_type ())
G_DECLARE_FINAL_TYPE (OrrParameterFields, orr_parameter_fields, ORR, PARAMETER_FIELDS, AdwBin)

/* @session must outlive it. */
OrrParameterFields *orr_parameter_fields_new (OrrSession *session);

/* With a NULL @holder, it hides. */
void orr_parameter_fields_show (OrrParameterFields *self, const OrrNode *holder);
