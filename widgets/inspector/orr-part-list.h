#pragma once

#include "orr-inspector-rows.h"
#include "orr-session.h"

/* A model's parts of one type, under a heading with a button that adds one. Activating a part selects it. */
#define ORR_TYPE_PART_LIST (orr_part_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrPartList, orr_part_list, ORR, PART_LIST, AdwBin)

/* @title is NULL for the type's own. @actions are those of the window. */
OrrPartList *orr_part_list_new (OrrSession *session, GActionGroup *actions, const OrrType *type,
                                const char *title);

/* Lists the children of @holder, or only those of the state @target unless that is 0. While it is empty, it
 * shows only where such parts are usual. */
void orr_part_list_show (OrrPartList *self, const OrrNode *holder, OrrId target);

/* Orders types (OrrType **) as their lists stand. */
int orr_part_list_compare_types (gconstpointer a, gconstpointer b);
