#include "orr-port-lists.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* More would take too long to lay out; the port can still be typed. */
#define MAX_PORT_ROWS 200

GtkListBox *
orr_port_lists_add_column (GtkBox *box, const char *title, int width)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *heading = orr_make_label (title, "port-heading");
  GtkWidget *list = gtk_list_box_new ();

  gtk_widget_add_css_class (list, "port-list");
  orr_set_accessible_name (list, title);
  gtk_box_append (GTK_BOX (column), heading);
  gtk_box_append (GTK_BOX (column),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "width-request", width, "height-request", 216, "hexpand",
                                TRUE, "vexpand", TRUE, NULL));
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_parent (list)), TRUE);
  gtk_box_append (box, column);
  return GTK_LIST_BOX (list);
}

static GtkListBoxRow *
append_row (GtkListBox *list, GtkWidget *prefix, const char *text, GtkWidget *middle, const char *count)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = orr_make_label (text, NULL);
  GtkWidget *figure =
      g_object_new (GTK_TYPE_LABEL, "label", count, "xalign", 1.0, "width-chars", 4, "visible", count != NULL,
                    "css-classes", (const char *[]){ "dim-label", "numeric", "caption", NULL }, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  g_object_set (label, "hexpand", TRUE, "max-width-chars", 1, NULL);
  if (prefix)
    gtk_box_append (GTK_BOX (box), prefix);
  gtk_box_append (GTK_BOX (box), label);
  if (middle)
    gtk_box_append (GTK_BOX (box), middle);
  gtk_box_append (GTK_BOX (box), figure);
  gtk_list_box_append (list, row);
  return GTK_LIST_BOX_ROW (row);
}

static GtkListBoxRow *
append_port (GtkListBox *list, const OrrModelPort *port)
{
  g_autofree char *count =
      port->n_events ? g_strdup_printf ("%'" G_GUINT64_FORMAT, port->n_events) : g_strdup ("–");
  g_autofree char *name = g_strdup_printf (port->is_input ? _("Input %s") : _("Output %s"), port->name);
  GtkWidget *tag = gtk_label_new (port->is_input ? C_("port", "in") : C_("port", "out"));
  GtkListBoxRow *row = append_row (list, tag, port->name, NULL, count);

  gtk_widget_add_css_class (tag, "port-tag");
  orr_set_accessible_name (row, name);
  gtk_widget_set_name (GTK_WIDGET (row), name);
  if (port->role == ORR_ROLE_RELAYED)
    orr_set_tooltip (GTK_WIDGET (row), _("A child’s port, whose messages this model passes on"));
  g_object_set_data_full (G_OBJECT (row), "port", g_strdup (port->name), g_free);
  g_object_set_data (G_OBJECT (row), "direction", GINT_TO_POINTER (orr_model_port_get_direction (port)));
  return row;
}

GtkListBoxRow *
orr_port_list_fill (GtkListBox *list, OrrSession *session, const OrrNode *model, const char *port,
                    OrrDirection direction)
{
  g_autoptr (GArray) ports = orr_ports_list_heard (orr_session_get_wiring (session), model);
  const OrrModelPort *wanted = orr_ports_find (ports, port, direction);
  GtkListBoxRow *chosen = NULL;

  if (!wanted)
    wanted = orr_ports_find_busiest (ports);
  orr_list_box_clear (list);
  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *each = &g_array_index (ports, OrrModelPort, i);

      if (each == wanted)
        chosen = append_port (list, each);
      else if (i < MAX_PORT_ROWS)
        append_port (list, each);
    }
  return chosen;
}

static GtkListBoxRow *
append_field (GtkListBox *list, const char *field)
{
  g_autofree char *name = g_strdup_printf (_("Field %s"), field);
  GtkWidget *tag = gtk_label_new (C_("port", "field"));
  GtkListBoxRow *row = append_row (list, tag, field, NULL, NULL);

  gtk_widget_add_css_class (tag, "port-tag");
  orr_set_accessible_name (row, name);
  gtk_widget_set_name (GTK_WIDGET (row), name);
  orr_set_tooltip (GTK_WIDGET (row), name);
  g_object_set_data_full (G_OBJECT (row), "port", g_strdup ("state"), g_free);
  g_object_set_data_full (G_OBJECT (row), "field", g_strdup (field), g_free);
  return row;
}

GtkListBoxRow *
orr_port_list_add_fields (GtkListBox *list, OrrSession *session, const OrrNode *model, const char *condition)
{
  g_auto (GStrv) fields = orr_fields_list (orr_project_get_visual (orr_session_get_project (session)), model);
  GtkListBoxRow *chosen = NULL;

  for (guint i = 0; fields[i] && i < MAX_PORT_ROWS; i++)
    {
      g_autofree char *subject = orr_field_spell (fields[i]);
      GtkListBoxRow *row = append_field (list, fields[i]);

      if (g_str_has_prefix (condition, subject) && condition[strlen (subject)] == ' ')
        chosen = row;
    }
  return chosen;
}

const char *
orr_port_row_get_field (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "field");
}

const char *
orr_port_row_get_name (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "port");
}

OrrDirection
orr_port_row_get_direction (GtkListBoxRow *row)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "direction"));
}

const OrrHistogram *
orr_port_row_count_values (GtkListBoxRow *row, OrrSession *session, const OrrNode *model)
{
  if (orr_port_row_get_field (row))
    return orr_field_count_values (orr_session_get_wiring (session), model, orr_port_row_get_field (row));
  return orr_ports_count_values (orr_session_get_wiring (session), model, orr_port_row_get_name (row),
                                 orr_port_row_get_direction (row));
}

GtkListBoxRow *
orr_value_list_append (GtkListBox *list, const char *text, OrrColor color, guint64 count,
                       const OrrHistogram *histogram)
{
  g_autofree char *figure = g_strdup_printf (
      "%s%'" G_GUINT64_FORMAT, histogram->is_estimate && count != histogram->n_events ? "≈" : "", count);
  GtkWidget *swatch = color ? orr_swatch_new (14) : NULL;
  GtkWidget *bar = NULL;

  if (swatch)
    orr_swatch_set_color (swatch, color);
  if (count > 0)
    bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction",
                        MIN ((double) count / (double) MAX (histogram->n_events, 1), 1.0), "valign",
                        GTK_ALIGN_CENTER, NULL);
  return append_row (list, swatch, text, bar, count > 0 ? figure : "");
}
