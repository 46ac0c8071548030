#pragma once

#include "scene/orr-stage.h"

/* Where one value of a channel that moves an actor takes it. A number is in X. */

/* Between two times, in seconds from its start. It is everywhere if it overflows. */
OrrBox orr_leg_measure_segment (const OrrSegment *segment, double from, double to);

/* Of a value that holds still. Empty for one that frames ignore. */
OrrBox orr_leg_measure_value (const OrrTrace *trace, OrrCode code, gboolean is_number);

/* Within its parent, for @length from the time @from, unless @actor has another row after @moment. @expires
 * tells whether it may be elsewhere at other times. */
OrrBox orr_leg_measure (const OrrStage *stage, OrrMoment moment, guint32 actor, OrrTime from, OrrTime length,
                        gboolean *expires);
