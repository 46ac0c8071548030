#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* All that the inspector shows for one type of node. It is made once, and then shows any nodes of that type.
 */
#define ORR_TYPE_INSPECTOR_PAGE (orr_inspector_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrInspectorPage, orr_inspector_page, ORR, INSPECTOR_PAGE, GtkBox)

/* @actions are those of the window. */
OrrInspectorPage *orr_inspector_page_new (OrrSession *session, GActionGroup *actions, const OrrType *type);

/* Makes the controls of one more section ahead of their first showing. FALSE once there are no more. */
gboolean orr_inspector_page_prepare (OrrInspectorPage *self);

/* The last node is of its type. With none, it hides. */
void orr_inspector_page_set_nodes (OrrInspectorPage *self, const OrrNode *const *nodes, guint count);

/* Shows the root's first child of its type. If there is none it shows the defaults, and an edit adds one. */
void orr_inspector_page_show_setting (OrrInspectorPage *self);

/* A heading for a page that stands under another, or NULL. */
void orr_inspector_page_set_title (OrrInspectorPage *self, const char *title);
void orr_inspector_page_update (OrrInspectorPage *self, OrrChanged what);

/* Unfolds the row of a property and returns it, or NULL if it is not shown. */
GtkWidget *orr_inspector_page_reveal (OrrInspectorPage *self, const char *property);
