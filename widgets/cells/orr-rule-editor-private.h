#pragma once

#include "orr-expression-popup.h"
#include "orr-rule-editor.h"
#include "orr-rule-view.h"

struct _OrrRuleEditor
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrId space, text; /* the rules or the macro that is open, or 0 */

  GtkDropDown *chooser;
  GtkStringList *titles;
  GArray *listed; /* OrrId, for each of those */
  GtkWidget *rename, *name, *message, *remedy;
  OrrRuleView *view;
  OrrExpressionPopup *popup;
  gboolean is_filling; /* the widgets are being made to match the document */
  guint lit_serial;

  OrrRuleDraft *saved; /* of the document's text; NULL while none is open */
  OrrRuleDraft *draft; /* of the view's */
  gboolean is_typed;   /* the view has what the document lacks */
  guint check_source, apply_source;
  guint64 gesture; /* changes whenever typing is to start a new step of undo */
  int line;        /* of the last typing */

  OrrExprRange replaced;
  enum
  {
    ORR_RULE_OFFER_NOTHING,
    ORR_RULE_OFFER_WHILE_IN_WORD,
    ORR_RULE_OFFER_ALWAYS
  } offer;
  gboolean has_picked; /* with the arrows, so that Enter completes too */
};

/* orr-rule-editor.c */

/* NULL if there is none. */
const OrrNode *orr_rule_editor_get_text (OrrRuleEditor *self);

/* orr-rule-editor-typing.c */

void orr_rule_editor_init_typing (OrrRuleEditor *self);
void orr_rule_editor_clear_typing (OrrRuleEditor *self);

/* Gives the document what has been typed, whatever state that is in. */
void orr_rule_editor_apply (OrrRuleEditor *self);
/* Follows the document. What is typed and not applied stays, unless its text has changed there or @is_another
 * is open. */
void orr_rule_editor_load (OrrRuleEditor *self, gboolean is_another);
/* Brings the draft, its marks and the completions up to date. */
void orr_rule_editor_check (OrrRuleEditor *self);
