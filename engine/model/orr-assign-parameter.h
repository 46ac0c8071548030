#pragma once

#include "model/orr-document.h"

/* The parameter called @name at the top of the scene, or else the only one anywhere. */
const OrrNode *orr_parameter_find (const OrrDocument *document, const char *name, GError **error);

/* @text as it is, unless it is a quantity: "25 cm" is no expression, and becomes a number in the parameter's
 * own unit. */
char *orr_parameter_dup_source (const OrrNode *parameter, const char *text);

/* The same, and also for the plainer forms of orr_parameter_assign(). */
char *orr_parameter_read_plain (const OrrNode *parameter, const char *text);

/* Gives @parameter a value for @model, as an edit: its own, or an override if @model is an instance. @text is
 * an expression of its type, or the plainer form that a command line has: unquoted text, "1,2,3", "yes". */
gboolean orr_parameter_assign (OrrDocument *document, const OrrNode *model, const OrrNode *parameter,
                               const char *text, GError **error);

/* The document's settings for a run, which are added as an edit if it has none. */
const OrrNode *orr_assign_provide_simulation (OrrDocument *document);

/* Sets the seed of the simulation, as an edit. */
void orr_assign_seed (OrrDocument *document, gint64 seed);
