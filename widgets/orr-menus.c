#include "orr-menus.h"

#include <glib/gi18n.h>

#define CLAIMED "orr-claimed-keys"
#define FOCUS_BEFORE "orr-focus-before"

typedef struct
{
  const char *name, *title;
  enum
  {
    FOLLOWS,
    STARTS_SECTION,
    INSIDE_LAST
  } place;
} MainMenu;

/* clang-format off */
static const MainMenu main_menus[] = {
  { "file", N_("_File"), STARTS_SECTION },
  { "export", N_("_Export"), INSIDE_LAST },
  { "edit", N_("_Edit") },
  { "world", N_("W_orld") },
  { "add", N_("_Add"), STARTS_SECTION },
  { "arrange", N_("A_rrange") },
  { "machine", N_("_Machine") },
  { "couplings", N_("_Couplings") },
  { "cells", N_("Ce_lls") },
  { "view", N_("_View"), STARTS_SECTION },
  { "run", N_("R_un") },
  { "play", N_("_Play") },
  { "step", N_("_Step"), INSIDE_LAST },
  { "panes", N_("_Window") },
};
/* clang-format on */

static GPtrArray *
get_entries (void)
{
  static GPtrArray *entries;

  if (!entries)
    entries = g_ptr_array_new ();
  return entries;
}

static int
compare_sections (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const OrrMenuEntry *const *) a)->section, (*(const OrrMenuEntry *const *) b)->section);
}

void
orr_menus_add (const OrrMenuEntry *entries, guint n_entries)
{
  if (g_ptr_array_find (get_entries (), entries, NULL))
    return;
  for (guint i = 0; i < n_entries; i++)
    g_ptr_array_add (get_entries (), (gpointer) &entries[i]);
  g_ptr_array_sort (get_entries (), compare_sections);
}

const GPtrArray *
orr_menus_list (void)
{
  return get_entries ();
}

static gboolean
is_within (const OrrMenuEntry *entry, const char *name)
{
  return g_str_has_prefix (entry->section, name) && strchr ("/", entry->section[strlen (name)]);
}

/* The length of its "menu/section". */
static gsize
measure_section (const OrrMenuEntry *entry)
{
  gsize menu = strcspn (entry->section, "/");

  return entry->section[menu] ? menu + 1 + strcspn (entry->section + menu + 1, "/") : menu;
}

/* Its translated title, or NULL if it is in none. */
static const char *
get_submenu (const OrrMenuEntry *entry)
{
  const char *whole = entry->section[measure_section (entry)] ? _(entry->section) : NULL;

  return whole && strchr (whole, '/') ? strrchr (whole, '/') + 1 : whole;
}

static void
append_item (GMenu *menu, const OrrMenuEntry *entry)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (_(entry->label), entry->action);

  if (entry->keys)
    g_menu_item_set_attribute_value (
        item, "accel", g_variant_new_take_string (g_strndup (entry->keys, strcspn (entry->keys, " "))));
  g_menu_append_item (menu, item);
}

/* A section of @menu, or a submenu if it has a @title. The result is borrowed. */
static GMenu *
append_part (GMenu *menu, const char *title)
{
  g_autoptr (GMenu) part = g_menu_new ();

  if (title)
    g_menu_append_submenu (menu, title, G_MENU_MODEL (part));
  else
    g_menu_append_section (menu, NULL, G_MENU_MODEL (part));
  return part;
}

void
orr_menu_append_section (GMenu *menu, const char *const *items)
{
  GMenu *section = append_part (menu, NULL);

  for (; *items; items += 2)
    g_menu_append (section, items[0], items[1]);
}

static void
append_sections (GMenu *menu, const char *name)
{
  const OrrMenuEntry *last = NULL;
  GMenu *section = NULL, *part = NULL;

  for (guint i = 0; i < get_entries ()->len; i++)
    {
      const OrrMenuEntry *entry = get_entries ()->pdata[i];
      gsize length = measure_section (entry);

      if (!is_within (entry, name))
        continue;
      if (!last || measure_section (last) != length || strncmp (last->section, entry->section, length) != 0)
        section = append_part (menu, NULL);
      if (!last || !g_str_equal (last->section, entry->section))
        part = get_submenu (entry) && strlen (name) <= length ? append_part (section, get_submenu (entry))
                                                              : section;
      append_item (part, entry);
      last = entry;
    }
}

GMenu *
orr_menus_build (const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, " ", -1);
  GMenu *menu = g_menu_new ();

  for (char **name = each; *name; name++)
    append_sections (menu, *name);
  return menu;
}

/* NULL for a menu without entries. The result is borrowed. */
static GMenu *
append_submenu (GMenu *parent, const MainMenu *which)
{
  g_autoptr (GMenu) menu = orr_menus_build (which->name);

  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    return NULL;
  g_menu_append_submenu (parent, _(which->title), G_MENU_MODEL (menu));
  return menu;
}

GMenu *
orr_menus_build_main (void)
{
  GMenu *menu = orr_menus_build ("main/1");
  GMenu *section = NULL, *last = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (main_menus); i++)
    {
      if (main_menus[i].place == STARTS_SECTION)
        section = append_part (menu, NULL);
      if (main_menus[i].place != INSIDE_LAST)
        last = append_submenu (section, &main_menus[i]);
      else if (last)
        append_submenu (append_part (last, NULL), &main_menus[i]);
    }
  append_sections (menu, "main/8");
  append_sections (menu, "main/9");
  return menu;
}

const char *
orr_menus_get_title (const OrrMenuEntry *entry)
{
  for (guint i = 0; i < G_N_ELEMENTS (main_menus); i++)
    if (is_within (entry, main_menus[i].name))
      return _(main_menus[i].title);
  return NULL;
}

char *
orr_menus_dup_plain (const char *label)
{
  GString *plain = g_string_new (label);

  g_string_replace (plain, "_", "", 1);
  return g_string_free (plain, FALSE);
}

char *
orr_menus_describe_place (const OrrMenuEntry *entry)
{
  g_autofree char *menu = orr_menus_dup_plain (orr_menus_get_title (entry));
  g_autofree char *submenu = orr_menus_dup_plain (get_submenu (entry));

  return g_strconcat (menu, *menu && *submenu ? " ▸ " : "", submenu, NULL);
}

gboolean
orr_menus_is_enabled (const OrrMenuEntry *entry, GtkWindow *window)
{
  g_autofree char *name = g_strndup (entry->action, strcspn (entry->action, ":("));

  return !g_str_has_prefix (name, "win.") ||
         g_action_group_get_action_enabled (G_ACTION_GROUP (window), name + strlen ("win."));
}

gboolean
orr_menus_activate (const OrrMenuEntry *entry, GtkWindow *window)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  return orr_menus_is_enabled (entry, window) &&
         g_action_parse_detailed_name (entry->action, &name, &target, NULL) &&
         gtk_widget_activate_action_variant (GTK_WIDGET (window), name, target);
}

static gboolean
remove_popover (gpointer popover)
{
  if (gtk_widget_get_parent (popover))
    gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

static void
give_back_focus (GtkWidget *popover, GtkRoot *root)
{
  g_autoptr (GtkWidget) before = g_weak_ref_get (g_object_get_data (G_OBJECT (popover), FOCUS_BEFORE));

  gtk_root_set_focus (root, before && gtk_widget_get_mapped (before) ? before : NULL);
}

static void
weak_ref_free (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

/* The chosen action is looked up through the parent after the popover has closed. */
static void
on_closed (GtkWidget *popover)
{
  GtkRoot *root = gtk_widget_get_root (popover);
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  /* Left to GTK, the focus would go to the first button of the window. */
  if (root && (!focus || gtk_widget_is_ancestor (focus, popover)))
    give_back_focus (popover, root);
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_popover, g_object_ref (popover), g_object_unref);
}

void
orr_menus_pop_up (GtkWidget *widget, GMenuModel *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (menu, GTK_POPOVER_MENU_NESTED);
  GWeakRef *before = g_new (GWeakRef, 1);

  g_weak_ref_init (before, gtk_root_get_focus (gtk_widget_get_root (widget)));
  g_object_set_data_full (G_OBJECT (popover), FOCUS_BEFORE, before, weak_ref_free);
  gtk_widget_set_parent (popover, widget);
  /* Beside the point, a tall menu slides up to fit; below it, it would be cut off. */
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_RIGHT);
  gtk_widget_set_valign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (remove_popover), popover, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
orr_menus_claim_keys (gpointer widget, const char *keys)
{
  g_object_set_data_full (widget, CLAIMED, keys ? g_strsplit (keys, " ", -1) : NULL,
                          (GDestroyNotify) g_strfreev);
}

gboolean
orr_menus_is_claimed (GtkWidget *focus, const char *key)
{
  for (GtkWidget *widget = focus; widget; widget = gtk_widget_get_parent (widget))
    {
      const char *const *keys = g_object_get_data (G_OBJECT (widget), CLAIMED);

      if (keys && g_strv_contains (keys, key))
        return TRUE;
    }
  return FALSE;
}
