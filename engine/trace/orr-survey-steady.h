#pragma once

#include "trace/orr-survey.h"

/* Makes @survey, of a log that has grown, agree with @earlier as far as its values allow, so that they keep
 * their colours: categories stay in order, and ranges only widen. */
void orr_survey_steady (GArray *survey, const OrrTrace *trace, const GArray *earlier,
                        const OrrTrace *earlier_trace);
