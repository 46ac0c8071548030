#pragma once

#include <gtk/gtk.h>

/* Every command that a user can ask for by name. Menus, keys, the command search and the list of shortcuts
 * are all made from these entries. */
typedef struct
{
  /* "menu/section", or N_("menu/section/Title") for a submenu there. Sections stand in
   * the order of their names, and entries in that of their adding. */
  const char *section;
  const char *action; /* detailed, such as "win.go-to::end" */
  const char *label;  /* untranslated, and clear without its menu */
  /* With spaces between them, or NULL. Of the entries that share a key, the first that is enabled gets it. */
  const char *keys;
  gboolean while_typing; /* its keys do not give way to a text entry */
} OrrMenuEntry;

/* @entries are static. Adding the same table again does nothing. */
void orr_menus_add (const OrrMenuEntry *entries, guint n_entries);

/* Of OrrMenuEntry, borrowed. */
const GPtrArray *orr_menus_list (void);

/* The sections of each menu in @names, which has spaces between them. "edit/2" is one section alone. */
GMenu *orr_menus_build (const char *names);

/* The whole tree of menus, but for those that only pop up. */
GMenu *orr_menus_build_main (void);

/* The title of the main menu's part that holds @entry, translated, or NULL. It may have a mnemonic. */
const char *orr_menus_get_title (const OrrMenuEntry *entry);

/* Where @entry is, as "View ▸ Look From"; empty if it is in no submenu. */
char *orr_menus_describe_place (const OrrMenuEntry *entry);

/* A copy of @label without its mnemonic. */
char *orr_menus_dup_plain (const char *label);

gboolean orr_menus_is_enabled (const OrrMenuEntry *entry, GtkWindow *window);

/* FALSE if it is disabled. */
gboolean orr_menus_activate (const OrrMenuEntry *entry, GtkWindow *window);

/* @items has a translated label and an action in turn, and ends with NULL. */
void orr_menu_append_section (GMenu *menu, const char *const *items);

#define ORR_MENU_APPEND_SECTION(menu, ...)                                                                   \
  orr_menu_append_section (menu, (const char *const[]){ __VA_ARGS__, NULL })

/* Shows those at a point of @widget. */
void orr_menus_pop_up (GtkWidget *widget, GMenuModel *menu, double x, double y);

/* While the focus is within @widget, @keys go to it rather than to the entries. They are static, and spelt as
 * in the entries. NULL gives them back. */
void orr_menus_claim_keys (gpointer widget, const char *keys);
gboolean orr_menus_is_claimed (GtkWidget *focus, const char *key);
