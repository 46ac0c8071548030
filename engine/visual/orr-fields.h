#pragma once

#include "trace/orr-census-fields.h"
#include "visual/orr-visual.h"

/* The fields of a model's state text, as things to pick from rather than to type. */

/* The names that may follow "state." for @model. */
GStrv orr_fields_list (OrrVisual *visual, const OrrNode *model);

/* Such as "state.queue". */
char *orr_field_spell (const char *field);

/* The condition that @field is @value, which is as orr_value_get_field() gives it. */
char *orr_field_spell_equality (const char *field, OrrValue value);

/* The values of @field in the reports of @model. Borrowed until the next count. */
const OrrHistogram *orr_field_count_values (OrrWiring *wiring, const OrrNode *model, const char *field);

/* The first field that the expressions of @node name, although its model has reports in the log and none has
 * that field; or NULL. @property is set to where it stands. */
char *orr_fields_find_missing (OrrVisual *visual, const OrrNode *node, const OrrProperty **property);
