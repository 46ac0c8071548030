#pragma once

#include "model/orr-targets.h"
#include "orr-session.h"
#include "orr-ui.h"

/* One row of the inspector, made from a row of a type's table. It edits that property of all its targets,
 * whichever those are at the time, and hides while the property does not matter. */
#define ORR_TYPE_PROPERTY_EDITOR (orr_property_editor_get_type ())
G_DECLARE_FINAL_TYPE (OrrPropertyEditor, orr_property_editor, ORR, PROPERTY_EDITOR, GtkBox)

/* @session and @targets must outlive it. */
GtkWidget *orr_property_editor_new (OrrSession *session, OrrTargets *targets, const OrrProperty *property);

/* Shows the targets as they were last refreshed. Returns whether it is visible. */
gboolean orr_property_editor_update (OrrPropertyEditor *self);

/* Makes its controls ahead of their first showing. */
void orr_property_editor_prepare (OrrPropertyEditor *self);

/* Ends typing or dragging, before the targets become others. */
void orr_property_editor_finish (OrrPropertyEditor *self);
const OrrProperty *orr_property_editor_get_property (OrrPropertyEditor *self);
