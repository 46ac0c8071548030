#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The values that nodes have by their class, each with the control that its kind has in a built-in type. */
#define ORR_TYPE_FIELD_ROWS (orr_field_rows_get_type ())
G_DECLARE_FINAL_TYPE (OrrFieldRows, orr_field_rows, ORR, FIELD_ROWS, AdwBin)

/* @session must outlive it. */
OrrFieldRows *orr_field_rows_new (OrrSession *session);
void orr_field_rows_set_nodes (OrrFieldRows *self, const OrrNode *const *nodes, guint count);

/* After a change to the document, which may be one to the class. */
void orr_field_rows_update (OrrFieldRows *self);

/* The row of that property of a field, or NULL. */
GtkWidget *orr_field_rows_reveal (OrrFieldRows *self, const char *property);
