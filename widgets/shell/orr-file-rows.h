#pragma once

#include "project/orr-journal.h"

#include <adwaita.h>

/* Rows of a boxed list that stand for files. */

/* Its texts are plain, and one line each. */
AdwActionRow *orr_file_row_new (const char *icon, const char *title, const char *subtitle);

/* With buttons for "win.recover" and "win.discard-journal". */
GtkWidget *orr_journal_row_new (const OrrLeftJournal *journal);

/* The detailed form of one of those actions. */
char *orr_journal_dup_action (const OrrLeftJournal *journal, const char *action);

/* Such as "today at 14:05". */
char *orr_describe_moment (gint64 seconds);

void orr_list_box_clear (GtkListBox *list);
