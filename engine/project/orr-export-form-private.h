#pragma once

#include "project/orr-export-form.h"

/* The choices of ORR_ASK_SPAN, and the first of ORR_ASK_CAMERA. */
enum
{
  ORR_SPAN_MOMENT,
  ORR_SPAN_RANGE
};

enum
{
  ORR_THROUGH_VIEW,
  ORR_THROUGH_WHOLE,
  ORR_THROUGH_SAVED
};

/* The choices of ORR_ASK_SIZE are the view's, these, and any other. */
#define ORR_N_USUAL_SIZES 3
#define ORR_OTHER_SIZE (ORR_N_USUAL_SIZES + 1)

extern const int orr_usual_sizes[ORR_N_USUAL_SIZES][2];

typedef struct
{
  char *text;
  guint number;
  GPtrArray *choices; /* ends with NULL */
} OrrAnswer;

struct _OrrExportForm
{
  const OrrExportFormat *format;
  OrrAnswer answers[ORR_N_ASKS];
  GKeyFile *memory;

  OrrExportContext context; /* without its selection */
  GArray *cameras;          /* OrrId */
  GPtrArray *charts;        /* OrrChart; the machines come first */
  guint n_machines;
  OrrTrace *trace;
  OrrTime playhead;
  gboolean is_world; /* whose document differs from one moment to another */
  gboolean can_run;  /* further than the trace goes */
  gboolean is_stale;
  char *no_encoder; /* why there is none, or NULL */
};

static inline gboolean
orr_export_format_is_video (const OrrExportFormat *format)
{
  return (format->takes & ORR_EXPORT_FILM) && !(format->takes & ORR_EXPORT_MOMENT);
}

/* The diagram or the machine that is chosen, or NULL. */
const OrrChart *orr_export_form_get_chart (const OrrExportForm *self);
