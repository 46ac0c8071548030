#pragma once

#include <gtk/gtk.h>

/* An entry for a name that is guessed while it is empty, with a list of likely ones. Its signal "edited"
 * carries the trimmed text, when it is the user who changed it. */
#define ORR_TYPE_NAME_ENTRY (orr_name_entry_get_type ())
G_DECLARE_FINAL_TYPE (OrrNameEntry, orr_name_entry, ORR, NAME_ENTRY, GtkBox)

/* Takes @choices. @guess may be NULL. */
void orr_name_entry_show (OrrNameEntry *self, const char *text, const char *guess, GStrv choices);
