#pragma once

#include "orr-session.h"
#include "study/orr-verify.h"

#include <gtk/gtk.h>

/* One property, to edit in place, with its answer and what the run has seen of it. Its signal "witness"
 * carries the OrrFinding whose trace is asked for, and "sighting" the OrrSighting to go to. */
#define ORR_TYPE_PROPERTY_CARD (orr_property_card_get_type ())
G_DECLARE_FINAL_TYPE (OrrPropertyCard, orr_property_card, ORR, PROPERTY_CARD, GtkBox)

/* @session must outlive it. */
OrrPropertyCard *orr_property_card_new (OrrSession *session);

/* @node is NULL for the question that a document without properties is asked. @finding may be NULL, and is
 * borrowed until the next call. */
void orr_property_card_show (OrrPropertyCard *self, const OrrNode *node, const OrrFinding *finding,
                             gboolean is_stale);

/* Shows what the run has seen by now. */
void orr_property_card_follow_run (OrrPropertyCard *self);
void orr_property_card_focus_condition (OrrPropertyCard *self);
