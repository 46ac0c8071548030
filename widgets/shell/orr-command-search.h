#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* Finds a command, a node or a recent file by a few letters. It lies over a window's content, hidden until it
 * is opened. */
#define ORR_TYPE_COMMAND_SEARCH (orr_command_search_get_type ())
G_DECLARE_FINAL_TYPE (OrrCommandSearch, orr_command_search, ORR, COMMAND_SEARCH, AdwBin)

void orr_command_search_open (OrrCommandSearch *self, OrrSession *session, const char *query);
void orr_command_search_close (OrrCommandSearch *self);
