#include "orr-shortcuts.h"

#include "orr-menus.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define WORDS "orr-words"
#define N_COLUMNS 2

static void
append_cap (GtkWidget *box, const char *text)
{
  GtkWidget *cap = gtk_label_new (text);

  gtk_widget_set_valign (cap, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (cap, "cap");
  gtk_box_append (GTK_BOX (box), cap);
}

GtkWidget *
orr_keys_label_new (const char *keys, guint limit)
{
  g_auto (GStrv) each = g_strsplit (keys, " ", -1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  for (guint i = 0; each[i] && i < limit; i++)
    {
      g_autofree char *text = NULL;
      GdkModifierType modifiers;
      guint key;

      if (gtk_accelerator_parse (each[i], &key, &modifiers))
        append_cap (box, text = gtk_accelerator_get_label (key, modifiers));
    }
  return box;
}

/* The group called @title among @groups, which gains it if need be. */
static GtkBox *
ensure_group (GPtrArray *groups, const char *title)
{
  GtkWidget *group;

  for (guint i = 0; i < groups->len; i++)
    if (g_str_equal (gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (groups->pdata[i]))), title))
      return groups->pdata[i];
  group = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append (GTK_BOX (group), orr_make_label (title, "heading"));
  g_ptr_array_add (groups, group);
  return GTK_BOX (group);
}

static void
add_row (GPtrArray *groups, const char *title, const char *text, GtkWidget *caps)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GString *words = g_string_new (NULL);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                               "wrap", TRUE, NULL));
  gtk_box_append (GTK_BOX (row), caps);
  g_string_printf (words, "%s %s", title, text);
  for (GtkWidget *cap = gtk_widget_get_first_child (caps); cap; cap = gtk_widget_get_next_sibling (cap))
    g_string_append_printf (words, " %s", gtk_label_get_text (GTK_LABEL (cap)));
  g_object_set_data_full (G_OBJECT (row), WORDS, g_string_free (words, FALSE), g_free);
  gtk_box_append (ensure_group (groups, title), row);
}

static void
add_entries (GPtrArray *groups)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  ensure_group (groups, _("General"));
  for (guint i = 0; i < orr_menus_list ()->len; i++)
    {
      const OrrMenuEntry *entry = orr_menus_list ()->pdata[i];
      g_autofree char *title = orr_menus_dup_plain (orr_menus_get_title (entry));
      g_autofree char *label = orr_menus_dup_plain (_(entry->label));

      if (entry->keys && g_hash_table_add (seen, (gpointer) entry->action))
        add_row (groups, *title ? title : _("General"), label, orr_keys_label_new (entry->keys, 2));
    }
}

static void
add_gestures (GPtrArray *groups, const OrrGesture *gestures, guint n_gestures)
{
  for (guint i = 0; i < n_gestures; i++)
    {
      GtkWidget *caps = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

      append_cap (caps, _(gestures[i].how));
      add_row (groups, _(gestures[i].area), _(gestures[i].label), caps);
    }
}

static guint
count_children (GtkWidget *widget)
{
  guint count = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    count++;
  return count;
}

/* Each group goes to the shortest column. */
static GtkWidget *
make_columns (const GPtrArray *groups)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 48, "homogeneous", TRUE, NULL);
  GtkWidget *columns[N_COLUMNS];
  guint heights[N_COLUMNS] = { 0 };

  for (guint i = 0; i < N_COLUMNS; i++)
    gtk_box_append (GTK_BOX (box), columns[i] = gtk_box_new (GTK_ORIENTATION_VERTICAL, 24));
  for (guint i = 0; i < groups->len; i++)
    {
      guint shortest = heights[1] < heights[0];

      gtk_box_append (GTK_BOX (columns[shortest]), groups->pdata[i]);
      heights[shortest] += count_children (groups->pdata[i]) + 1;
    }
  gtk_widget_add_css_class (box, "shortcuts");
  return box;
}

/* Hides the rows within @widget that lack @query, and what is then empty. Returns whether any is left. */
static gboolean
filter (GtkWidget *widget, const char *query)
{
  const char *words = g_object_get_data (G_OBJECT (widget), WORDS);
  gboolean any = words && g_str_match_string (query, words, TRUE);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !words;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_BOX (child))
      any |= filter (child, query);
  gtk_widget_set_visible (widget, any);
  return any;
}

static void
on_search_changed (GtkEditable *entry, GtkWidget *columns)
{
  gtk_widget_set_visible (gtk_widget_get_next_sibling (columns),
                          !filter (columns, gtk_editable_get_text (entry)));
}

void
orr_show_shortcuts (GtkWindow *parent, const OrrGesture *gestures, guint n_gestures)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ORR_RESOURCE_PATH "/orr-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GObject *entry = gtk_builder_get_object (builder, "entry");
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  GtkWidget *columns;

  add_entries (groups);
  add_gestures (groups, gestures, n_gestures);
  columns = make_columns (groups);
  gtk_box_prepend (GTK_BOX (gtk_builder_get_object (builder, "content")), columns);
  g_signal_connect (entry, "search-changed", G_CALLBACK (on_search_changed), columns);
  g_signal_connect_swapped (entry, "stop-search", G_CALLBACK (gtk_window_close), window);
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (entry), GTK_WIDGET (window));
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
