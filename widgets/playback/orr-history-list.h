#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* Who changed what in a world, newest first. Choosing a row goes to its time. */
#define ORR_TYPE_HISTORY_LIST (orr_history_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrHistoryList, orr_history_list, ORR, HISTORY_LIST, AdwBin)

GtkWidget *orr_history_list_new (OrrSession *session);
