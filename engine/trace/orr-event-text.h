#pragma once

#include "trace/orr-trace.h"

/* The parts of an event as people read them, for the event table and for CSV. */
typedef enum
{
  ORR_FIELD_TIME,
  ORR_FIELD_KIND,
  ORR_FIELD_SENDER,
  ORR_FIELD_RECEIVER,
  ORR_FIELD_PORT,
  ORR_FIELD_VALUE,
  ORR_N_FIELDS
} OrrEventField;

/* What a run's rows of @kind are called, translated. */
const char *orr_event_kind_get_word (OrrEventKind kind);

/* Appends @field of @row. */
void orr_event_append_field (GString *out, const OrrTrace *trace, OrrRow row, OrrEventField field);
