#pragma once

#include "trace/orr-run.h"

/* The alarms that a run has written. It raises one for solids that strike, even if a machine then stops them
 * before they overlap. */

/* The names of the rows with which a contact between solids begins. */
#define ORR_ALARM_ROW "begins"
#define ORR_REST_ROW "touches"

/* Those rows (OrrRow), in order. */
GArray *orr_trace_list_alarms (const OrrTrace *trace);

/* Whether one of @alarms is between the shapes of two entities, within a microsecond of @time. */
gboolean orr_trace_has_alarm (const OrrTrace *trace, const GArray *alarms, guint32 a, guint32 b,
                              OrrTime time);
