#pragma once

#include "project/orr-export-order.h"

/* What the Export dialog asks, and what the answers amount to. It takes all that it needs of a project when
 * it is made. */
typedef struct _OrrExportForm OrrExportForm;

/* In the order in which they are asked. */
typedef enum
{
  ORR_ASK_DIAGRAM,
  ORR_ASK_MACHINE,
  ORR_ASK_SPAN,
  ORR_ASK_AT,
  ORR_ASK_FROM,
  ORR_ASK_UNTIL,
  ORR_ASK_CAMERA,
  ORR_ASK_SIZE,
  ORR_ASK_PIXELS,
  ORR_ASK_FPS,
  ORR_ASK_SPEED,
  ORR_ASK_TOLERANCE,
  ORR_ASK_FILTER,
  ORR_ASK_BOOKKEEPING,
  ORR_ASK_STAMP,
  ORR_ASK_OVERLAYS,
  ORR_ASK_DARK,
  ORR_N_ASKS
} OrrAsk;

typedef enum
{
  ORR_ASK_FOR_TEXT,
  ORR_ASK_FOR_CHOICE,
  ORR_ASK_FOR_SWITCH
} OrrAskKind;

typedef struct
{
  const char *name;
  OrrAskKind kind;
  gboolean is_remembered;
  const char *label, *help; /* to be translated */
  const char *usual;        /* likewise: what empty text stands for, or NULL */
} OrrAskInfo;

extern const OrrAskInfo orr_asks[ORR_N_ASKS];

/* What a window shows, which is what the form starts from. */
typedef struct
{
  OrrExportOrder *view;    /* a picture of its scene view, and the events that it lists */
  gboolean is_framing;     /* the view keeps all of the scene in it, whatever its shape */
  OrrId tied_camera;       /* that the view looks through or follows with, or 0 */
  OrrTime from, until;     /* of the loop; equal without one */
  const OrrNode *selected; /* or NULL */
  OrrChartKind diagram;
} OrrExportContext;

/* Takes a reference to @memory, in which it keeps the answers that suit any document. It starts with the
 * format that was last chosen. */
OrrExportForm *orr_export_form_new (OrrProject *project, const OrrExportContext *context, GKeyFile *memory);
void orr_export_form_free (OrrExportForm *self);

const OrrExportFormat *orr_export_form_get_format (const OrrExportForm *self);
void orr_export_form_set_format (OrrExportForm *self, const OrrExportFormat *format);

/* To @extension's, or to the last that was chosen of those that are asked the same, as .webm is for .mp4. */
void orr_export_form_set_format_like (OrrExportForm *self, const char *extension);

/* Why @format cannot be written of this project, as a sentence; or NULL. */
const char *orr_export_form_get_obstacle (const OrrExportForm *self, const OrrExportFormat *format);

/* Whether @ask bears on the format, given the other answers. */
gboolean orr_export_form_asks (const OrrExportForm *self, OrrAsk ask);

const char *const *orr_export_form_list_choices (const OrrExportForm *self, OrrAsk ask);
const char *orr_export_form_get_text (const OrrExportForm *self, OrrAsk ask);
void orr_export_form_set_text (OrrExportForm *self, OrrAsk ask, const char *text);

/* The index of a choice, or whether a switch is on. */
guint orr_export_form_get_number (const OrrExportForm *self, OrrAsk ask);
void orr_export_form_set_number (OrrExportForm *self, OrrAsk ask, guint number);

/* NULL if an answer is wrong, and @culprit is then the first such. */
OrrExportOrder *orr_export_form_read (const OrrExportForm *self, OrrAsk *culprit, GError **error);

/* What @order would write, such as “1280 × 720 · 301 frames · plays for 10 s”. It may be empty. */
char *orr_export_form_summarize (const OrrExportForm *self, const OrrExportOrder *order);

/* Of a film. */
guint64 orr_export_form_count_frames (const OrrExportForm *self, const OrrExportOrder *order);

/* What follows the document's name in that of the file, such as “-couplings.svg”. */
char *orr_export_form_dup_suffix (const OrrExportForm *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExportForm, orr_export_form_free)
