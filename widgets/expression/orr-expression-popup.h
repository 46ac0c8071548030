#pragma once

#include "expr/orr-expr-complete.h"

#include <gtk/gtk.h>

/* What hangs under an expression entry: completions, or else what is wrong. It never takes the keyboard. Its
 * signal "chosen" says that the present completion was clicked, and "mended" that the remedy was. */
#define ORR_TYPE_EXPRESSION_POPUP (orr_expression_popup_get_type ())
G_DECLARE_FINAL_TYPE (OrrExpressionPopup, orr_expression_popup, ORR, EXPRESSION_POPUP, GtkPopover)

/* Takes @completions. With neither those nor a @message, it hides. @remedy, which may be NULL, goes under the
 * message. */
void orr_expression_popup_show (OrrExpressionPopup *self, GArray *completions, const char *message,
                                const char *remedy);

/* NULL when it offers none. */
const OrrCompletion *orr_expression_popup_get_present (OrrExpressionPopup *self);

/* Goes @step completions down the list, and round at its ends. */
void orr_expression_popup_move (OrrExpressionPopup *self, int step);
