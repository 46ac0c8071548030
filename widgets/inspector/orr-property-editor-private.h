#pragma once

#include "orr-property-editor.h"

/* How one kind of property is edited. */
typedef struct
{
  /* Fills in the editor's controls. */
  void (*make) (OrrPropertyEditor *self);

  /* @mixed is as orr_targets_get_mixed() gives it. */
  void (*show) (OrrPropertyEditor *self, const OrrNode *leader, guint mixed);

  /* May be NULL. */
  void (*finish) (OrrPropertyEditor *self);
} OrrControlKind;

struct _OrrPropertyEditor
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrTargets *targets;
  const OrrProperty *property;
  const OrrControlKind *kind;
  const char *unit;       /* in the node that is shown, or NULL */
  GtkWidget *reset;       /* NULL until the row is first shown, as are the controls */
  GtkWidget *controls[3]; /* one for each part of a vector; or one, and perhaps a button beside it */
  GtkWidget *complaint;   /* a popover, or NULL */
  gboolean updating;

  GtkWidget *typing; /* the entry whose text is the user's own, or NULL */
  OrrDraft draft;
  gboolean scrubbing;
};

/* In orr-controls-typed.c and orr-controls-chosen.c. */
extern const OrrControlKind orr_text_control, orr_number_control;
extern const OrrControlKind orr_option_control, orr_boolean_control, orr_color_control, orr_path_control,
    orr_key_control;

/* Not while it shows a value, or while something else is halfway through an edit. */
gboolean orr_property_editor_can_edit (OrrPropertyEditor *self);
void orr_property_editor_submit (OrrPropertyEditor *self, OrrDatum value);

/* Shows the document as it is now. */
void orr_property_editor_refresh (OrrPropertyEditor *self);

/* Says what is wrong, beside the row; NULL takes that away. */
void orr_property_editor_complain (OrrPropertyEditor *self, const char *text);

static inline OrrDocument *
orr_property_editor_get_document (OrrPropertyEditor *self)
{
  return orr_session_get_document (self->session);
}

static inline const OrrStage *
orr_property_editor_get_stage (OrrPropertyEditor *self)
{
  return orr_project_get_stage (orr_session_get_project (self->session));
}
