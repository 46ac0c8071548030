#pragma once

#include "orr-session.h"

/* Whether @what brings another file, log or run, rather than another stretch of a world's history. */
gboolean orr_session_has_imported (OrrSession *self, OrrChanged what);
