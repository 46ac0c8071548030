#pragma once

#include "formats/csv/orr-table-settings.h"

/* What a column's heading says, such as "car.position.x [mm]". */
typedef struct
{
  char *title; /* without the unit */
  char *unit;  /* as it is written, or NULL */
  OrrColumnRole role;
  char *model; /* or NULL */
  char *port;
  gboolean is_rotation; /* it is an angle about an axis, unless a W beside it makes that a quaternion */
  gboolean slides;      /* of a joint */
} OrrHeading;

/* Its role is ORR_COLUMN_VALUE or a later one. @models, keyed as those of @settings, are further names that
 * it may start with; or NULL. */
OrrHeading orr_heading_parse (const char *text, const OrrTableSettings *settings, GHashTable *models);
void orr_heading_clear (OrrHeading *self);

/* How surely @text heads a column of times: 0 for not at all. */
int orr_heading_rate_time (const char *text);

/* The unit that such a heading names, as "time_ms" and "seconds" do; or NULL. */
const char *orr_heading_find_time_unit (const OrrHeading *self);

/* What @text has within its brackets, or all of it if it has none. */
char *orr_heading_dup_unit (const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrHeading, orr_heading_clear)
