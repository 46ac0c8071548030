#pragma once

#include "orr-property-card.h"

/* The document's properties, and what Verify last said of them. It passes on the signals of its cards. */
#define ORR_TYPE_VERIFY_PANE (orr_verify_pane_get_type ())
G_DECLARE_FINAL_TYPE (OrrVerifyPane, orr_verify_pane, ORR, VERIFY_PANE, GtkBox)

OrrVerifyPane *orr_verify_pane_new (OrrSession *session);

/* A search begins, of the document as it is now. Returns the bounds that the user has set. */
OrrVerifyOptions orr_verify_pane_begin (OrrVerifyPane *self);
/* It takes @result. Without one, it says the @failure, or for NULL goes back to what it showed. */
void orr_verify_pane_finish (OrrVerifyPane *self, OrrVerification *result, const char *failure);
gboolean orr_verify_pane_is_busy (OrrVerifyPane *self);

/* NULL if there is none, or the document has changed since. */
const OrrVerification *orr_verify_pane_get_result (OrrVerifyPane *self);

/* Starts typing the condition of @property. */
void orr_verify_pane_edit (OrrVerifyPane *self, const OrrNode *property);
