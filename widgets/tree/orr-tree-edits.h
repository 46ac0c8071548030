#pragma once

#include "orr-session.h"
#include "project/orr-project-edit.h"

/* Selects what @edit made and tells the user its note, or else @error, which may be NULL. */
void orr_session_finish_edit (OrrSession *session, const OrrTreeEdit *edit, const GError *error);
