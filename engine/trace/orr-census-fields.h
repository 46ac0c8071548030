#pragma once

#include "trace/orr-census.h"

/* What an expression reads as the @field of @report, such as the 4 of "queue: 4". Text is borrowed, and a
 * boolean is the text "true" or "false". Of type ORR_VALUE_NONE if there is no such field, or it is a list.
 */
OrrValue orr_value_get_field (OrrValue report, const char *field);

/* As orr_census_count_values(), of one field of the values; or of the whole if @field is NULL. */
const OrrHistogram *orr_census_count_field (OrrCensus *self, const GArray *channels, const char *field);
