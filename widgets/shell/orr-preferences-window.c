#include "orr-preferences-window.h"

#include "orr-cache-group.h"
#include "orr-preferences.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

static void
on_chosen (AdwComboRow *row, GParamSpec *spec, const OrrProperty *property)
{
  orr_preferences_set (property->name, (OrrDatum){ .integer = adw_combo_row_get_selected (row) });
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, const OrrProperty *property)
{
  orr_preferences_set (property->name, (OrrDatum){ .integer = gtk_switch_get_active (toggle) });
}

static void
on_spun (GtkSpinButton *spin, const OrrProperty *property)
{
  double value = gtk_spin_button_get_value (spin);

  orr_preferences_set (property->name, property->kind == ORR_KIND_REAL
                                           ? (OrrDatum){ .real = value }
                                           : (OrrDatum){ .integer = (gint64) value });
}

static AdwActionRow *
make_choice_row (const OrrProperty *property, OrrDatum value)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  AdwActionRow *row;

  for (const OrrChoice *choice = property->choices; choice->name; choice++)
    gtk_string_list_append (labels, _(choice->label));
  row = g_object_new (ADW_TYPE_COMBO_ROW, "model", labels, NULL);
  adw_combo_row_set_selected (ADW_COMBO_ROW (row), (guint) value.integer);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_chosen), (gpointer) property);
  return row;
}

static GtkWidget *
make_switch (const OrrProperty *property, OrrDatum value)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "active", value.integer != 0, NULL);

  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), (gpointer) property);
  return toggle;
}

/* Without trailing zeros. */
static gboolean
show_number (GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf ("%.10g", gtk_spin_button_get_value (spin));

  gtk_editable_set_text (GTK_EDITABLE (spin), text);
  return TRUE;
}

static GtkWidget *
make_spin (const OrrProperty *property, OrrDatum value)
{
  gboolean is_real = property->kind == ORR_KIND_REAL;
  gboolean is_limited = property->min < property->max;
  GtkSpinButton *spin = GTK_SPIN_BUTTON (
      gtk_spin_button_new_with_range (is_limited ? property->min : -1e9, is_limited ? property->max : 1e9,
                                      property->step > 0 ? property->step : 1));

  g_object_set (spin, "digits", is_real ? 3U : 0U, "width-chars", 7, "max-width-chars", 7, NULL);
  g_signal_connect (spin, "output", G_CALLBACK (show_number), NULL);
  gtk_spin_button_set_value (spin, is_real ? value.real : (double) value.integer);
  g_signal_connect (spin, "value-changed", G_CALLBACK (on_spun), (gpointer) property);
  return GTK_WIDGET (spin);
}

static AdwActionRow *
make_control_row (GtkWidget *control, const char *title)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, NULL);

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  orr_set_accessible_name (control, title);
  adw_action_row_add_suffix (row, control);
  adw_action_row_set_activatable_widget (row, control);
  return row;
}

static GtkWidget *
make_row (const OrrProperty *property)
{
  OrrDatum value = orr_preferences_get (property->name);
  g_autofree char *title = property->unit ? g_strdup_printf ("%s (%s)", _(property->label), property->unit)
                                                             : g_strdup (_(property->label));
  AdwActionRow *row =
      property->kind == ORR_KIND_CHOICE
          ? make_choice_row (property, value)
          : make_control_row (property->kind == ORR_KIND_BOOLEAN ? make_switch (property, value)
                                                                 : make_spin (property, value),
                              title);

  g_object_set (row, "title", title, "subtitle", property->help ? _(property->help) : "", NULL);
  return GTK_WIDGET (row);
}

static AdwPreferencesGroup *
ensure_group (AdwPreferencesPage *page, GHashTable *groups, const char *title)
{
  AdwPreferencesGroup *group = g_hash_table_lookup (groups, title);

  if (!group)
    {
      group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
      g_hash_table_insert (groups, (gpointer) title, group);
      adw_preferences_page_add (page, group);
    }
  return group;
}

void
orr_show_preferences (GtkWindow *parent)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE,
                    "search-enabled", FALSE, "default-height", 600, NULL);

  for (guint i = 0; i < orr_preferences_list ()->len; i++)
    {
      const OrrProperty *property = orr_preferences_list ()->pdata[i];

      if (!(property->flags & ORR_PROPERTY_UNLISTED))
        adw_preferences_group_add (ensure_group (
            page, groups, property->section ? _(property->section) : _("General")), make_row (property));
    }
  adw_preferences_page_add (page, orr_cache_group_new ());
  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (window), page);
  gtk_window_present (window);
}
