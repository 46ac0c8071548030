#pragma once

#include "orr-session.h"
#include "project/orr-mapping.h"

#include <adwaita.h>

/* Shows the start of a table, and asks how it is read and what its columns mean. */
#define ORR_TYPE_TABLE_DIALOG (orr_table_dialog_get_type ())
G_DECLARE_FINAL_TYPE (OrrTableDialog, orr_table_dialog, ORR, TABLE_DIALOG, AdwWindow)

/* Takes @mapping. */
void orr_table_dialog_present (GtkWindow *parent, OrrSession *session, OrrMapping *mapping);
