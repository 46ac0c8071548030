#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The messages and meetings around the playhead, as a sequence diagram. */
#define ORR_TYPE_SEQUENCE_VIEW (orr_sequence_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrSequenceView, orr_sequence_view, ORR, SEQUENCE_VIEW, AdwBin)

void orr_sequence_view_set_session (OrrSequenceView *self, OrrSession *session);
