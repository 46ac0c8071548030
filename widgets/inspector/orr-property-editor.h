#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* One row of the inspector, made from a property's row in its type's table. It keeps itself up to date, and
 * hides while the property does not matter. */
#define ORR_TYPE_PROPERTY_EDITOR (orr_property_editor_get_type ())
G_DECLARE_FINAL_TYPE (OrrPropertyEditor, orr_property_editor, ORR, PROPERTY_EDITOR, GtkBox)

GtkWidget *orr_property_editor_new (OrrSession *session, const OrrNode *node, const OrrProperty *property);

/* A row of the same shape, with @content in place of an editor. */
GtkWidget *orr_make_property_row (const char *label, GtkWidget *content);
