#pragma once

#include "formats/log/orr-log-parser.h"

#define ORR_CADMIUM_MESSAGES "cadmium-v1-messages"
#define ORR_CADMIUM_STATES "cadmium-v1-state"

/* Cadmium's first logs: a file of messages and a file of states. Read the messages first, since only they
 * tell which models are cells when those have no coordinates. */
extern const OrrLogFormat orr_cadmium_text_format;

/* The names of the models in @head, the start of either file, as a set. */
GHashTable *orr_cadmium_list_models (OrrSpan head);

/* The parser's state for a file that is read alongside the one whose state is @other. */
gpointer orr_cadmium_text_begin_beside (gpointer other);
