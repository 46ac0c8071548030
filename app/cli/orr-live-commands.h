#pragma once

#include "orr-cli.h"

extern const OrrCommand orr_follow_command;
extern const OrrCommand orr_cdpp_command;

/* The file that @arguments name, or for “-” the path that standard input goes by. NULL on error. */
const char *orr_resolve_file (const OrrArguments *arguments, GError **error);

/* If @request names a pipe, reads it to its end, so that it can be opened like a file. */
gboolean orr_drain_log (OrrReplayRequest *request, OrrJob *job, GError **error);
