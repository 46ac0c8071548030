#pragma once

#include "expr/orr-expr-value.h"

/* Fields of the text that models print of themselves, such as "index: 2 & Queue Length: 0" or "{a=1, b=2}".
 */

/* Takes the next field from @rest. FALSE if there is none. */
gboolean orr_expr_next_field (OrrSpan *rest, OrrSpan *key, OrrSpan *content);

/* The name that expressions have for @key, such as "Queue_Length". */
char *orr_expr_name_field (OrrSpan key);

/* The field of a string, or of the strings in an array, whose key is @name apart from case, spaces and
 * punctuation. Numbers, times, booleans and lists are read as such. */
OrrExprValue orr_expr_get_field (OrrExprValue value, OrrSpan name, OrrArena *arena);
