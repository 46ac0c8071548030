#pragma once

#include "trace/orr-survey.h"

/* The survey of a run's @trace, from the one of an @earlier snapshot and a sample of the rows since. While
 * those change no range or category, it is a new reference to @survey itself. */
GArray *orr_survey_extend (GArray *survey, const OrrTrace *earlier, const OrrTrace *trace);
