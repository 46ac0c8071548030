#include "orr-menus.h"

#include <glib/gi18n.h>

#define CLAIMED "orr-claimed-keys"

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

static void
append_sections (GMenu *menu, const char *name)
{
  g_autoptr (GMenu) section = NULL;
  const char *section_name = NULL;

  for (guint i = 0; i < get_entries ()->len; i++)
    {
      const OrrMenuEntry *entry = get_entries ()->pdata[i];
      g_autoptr (GMenuItem) item = NULL;

      if (!g_str_has_prefix (entry->section, name) || !strchr ("/", entry->section[strlen (name)]))
        continue;
      if (g_strcmp0 (section_name, entry->section) != 0)
        {
          g_clear_object (&section);
          section = g_menu_new ();
          section_name = entry->section;
          g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
        }
      item = g_menu_item_new (_(entry->label), entry->action);
      if (entry->keys)
        g_menu_item_set_attribute_value (
            item, "accel", g_variant_new_take_string (g_strndup (entry->keys, strcspn (entry->keys, " "))));
      g_menu_append_item (section, item);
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

static gboolean
remove_popover (gpointer popover)
{
  if (gtk_widget_get_parent (popover))
    gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* The chosen action is looked up through the parent after the popover has closed. */
static void
on_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_popover, g_object_ref (popover), g_object_unref);
}

void
orr_menus_pop_up (GtkWidget *widget, GMenuModel *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (menu, GTK_POPOVER_MENU_NESTED);

  gtk_widget_set_parent (popover, widget);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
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
