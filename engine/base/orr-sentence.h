#pragma once

#include <glib.h>

/* A message of the form "/file:line: cause", reworded for a dialog: a sentence, and below it the place. Any
 * other text only gets a capital and a full stop. */
char *orr_sentence_from_message (const char *message);
