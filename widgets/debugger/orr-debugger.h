#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* What is true of a run at the playhead, and what could happen next. */
#define ORR_TYPE_DEBUGGER (orr_debugger_get_type ())
G_DECLARE_FINAL_TYPE (OrrDebugger, orr_debugger, ORR, DEBUGGER, GtkBox)

void orr_debugger_set_session (OrrDebugger *self, OrrSession *session);

/* Starts typing a watch or a breakpoint's condition, as @type says. */
void orr_debugger_draft (OrrDebugger *self, const OrrType *type);
