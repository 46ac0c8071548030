#pragma once

#include "orr-ui.h"

/* The plain pieces that the inspector's pages are made of. */

/* The left column of a row, a box that holds its label. */
GtkWidget *orr_make_caption (const char *text);

/* One whose @child fills it, rather than standing in its middle. */
GtkMenuButton *orr_make_wide_menu_button (GtkWidget *child);

/* Dim text that wraps. */
GtkWidget *orr_make_hint (const char *text);

/* Rows under a heading that folds them away. */
#define ORR_TYPE_SECTION (orr_section_get_type ())
G_DECLARE_FINAL_TYPE (OrrSection, orr_section, ORR, SECTION, GtkBox)

/* Without a @title it has no heading. Its signal "unfolded" asks for its rows to be brought up to date. */
OrrSection *orr_section_new (const char *title);
void orr_section_set_title (OrrSection *self, const char *title);

/* Dim text after the title, such as a count. */
void orr_section_set_note (OrrSection *self, const char *note);
GtkWidget *orr_section_add_button (OrrSection *self, const char *icon, const char *tooltip,
                                   const char *action);
void orr_section_append (OrrSection *self, GtkWidget *row);
void orr_section_set_folded (OrrSection *self, gboolean folded);
gboolean orr_section_is_folded (OrrSection *self);

/* Names and values that cannot be edited. It keeps its rows for the next time that it is filled. */
#define ORR_TYPE_FACTS (orr_inspector_facts_get_type ())
G_DECLARE_FINAL_TYPE (OrrInspectorFacts, orr_inspector_facts, ORR, FACTS, GtkBox)

OrrInspectorFacts *orr_inspector_facts_new (void);

/* @tooltip may be NULL. */
void orr_inspector_facts_add (OrrInspectorFacts *self, const char *name, const char *value,
                              const char *tooltip);

/* Lets the fact that was just added be asked about, as the value @name of the selection. */
void orr_inspector_facts_offer_why (OrrInspectorFacts *self, const char *name);

/* Shows those added since the last call, and no others. Returns how many they are. */
guint orr_inspector_facts_finish (OrrInspectorFacts *self);
