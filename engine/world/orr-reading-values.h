#pragma once

#include "sim/orr-reading.h"

/* The words of a reading. Each reader takes one from the start of @text, with the spaces before it, and is
 * FALSE if it is not there. */

/* ?, true, 12, 1.5, "text", (1,2,3), #ff8800ff, [a,b], {name:a} or @model. A real always looks like one, and
 * a member of an enumeration is its name. */
void orr_word_append_value (GString *out, OrrExprValue value, const OrrNaming *naming);
gboolean orr_word_take_value (OrrSpan *text, const OrrNaming *naming, OrrArena *arena, OrrExprValue *value);

/* key, or object:definition#serial.part; without "object:" where that is 0. */
void orr_word_append_who (GString *out, const OrrWho *who);
gboolean orr_word_take_who (OrrSpan *text, OrrWho *who);

/* Exact seconds. */
void orr_word_append_time (GString *out, OrrTime time);
gboolean orr_word_take_time (OrrSpan *text, OrrTime *time);

void orr_word_append_id (GString *out, OrrId id);
gboolean orr_word_take_digits (OrrSpan *text, guint base, guint64 *number);
gboolean orr_word_take_real (OrrSpan *text, double *real);
gboolean orr_word_take (OrrSpan *text, const char *word);
