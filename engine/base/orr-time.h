#pragma once

#include "base/orr-number.h"

/* Simulated time, in nanoseconds from the start of a run. */
typedef gint64 OrrTime;

#define ORR_MILLISECOND G_GINT64_CONSTANT (1000000)
#define ORR_SECOND (1000 * ORR_MILLISECOND)
#define ORR_MINUTE (60 * ORR_SECOND)
#define ORR_HOUR (60 * ORR_MINUTE)

/* About 285 years, which leaves room to round and to add a step. */
#define ORR_TIME_MAX (9000000000 * ORR_SECOND)

/* Stands for the last time of whatever trace it is applied to. */
#define ORR_TIME_END G_MAXINT64

typedef enum
{
  ORR_TIME_VALID,
  ORR_TIME_MALFORMED,
  ORR_TIME_TOO_LATE
} OrrTimeStatus;

/* A time as logs write it: H:M:S:ms with an optional fraction of a millisecond, or plain seconds. */
OrrTimeStatus orr_time_parse_logged (OrrSpan text, OrrTime *out);

/* A time as people write it: H:M:S:ms, H:M:S, M:S, a number with a unit (90s, 250ms, 2h), or "end". */
gboolean orr_time_parse (const char *text, OrrTime *out, GError **error);

/* HH:MM:SS:mmm, with a fifth field when @time is not a whole millisecond. */
OrrDigits orr_time_format (OrrTime time);

/* A rounded length with its unit, such as "250 ms" or "1.5 h". orr_time_parse() reads it. */
OrrDigits orr_time_format_length (OrrTime length);

/* The least round length (1, 2, 5 … 15 s, 30 s, 1 min … 1 d) of at least @length. */
OrrTime orr_time_round_up (OrrTime length);
