#include "orr-port-picker.h"

#include "base/orr-text.h"
#include "orr-menus.h"
#include "orr-port-lists.h"
#include "visual/orr-proposal.h"

#include <glib/gi18n.h>

#define ORR_TYPE_PORT_PICKER (orr_port_picker_get_type ())
G_DECLARE_FINAL_TYPE (OrrPortPicker, orr_port_picker, ORR, PORT_PICKER, GtkPopover)

struct _OrrPortPicker
{
  GtkPopover parent_instance;
  GtkWidget *columns, *note;
  GtkListBox *ports;
  GtkListBox *values; /* NULL for a node that has no value to match */

  OrrSession *session;
  OrrId node;
};

G_DEFINE_FINAL_TYPE (OrrPortPicker, orr_port_picker, GTK_TYPE_POPOVER)

static const OrrNode *
get_node (OrrPortPicker *self)
{
  OrrDocument *document = self->session ? orr_session_get_document (self->session) : NULL;

  return document ? orr_document_lookup (document, self->node) : NULL;
}

static void
set_note (OrrPortPicker *self, const char *text)
{
  orr_update_label (self->note, text ? text : "");
  gtk_widget_set_visible (self->note, text != NULL);
}

static void
pick (OrrPortPicker *self, GtkListBoxRow *port, const char *value)
{
  g_autoptr (OrrPortPicker) kept = g_object_ref (self);
  OrrDocument *document = orr_session_get_document (self->session);

  gboolean can_edit = port && get_node (self) && !orr_document_is_editing (document);

  if (can_edit && value && orr_port_row_get_field (port))
    orr_edit_set_report_trigger (document, get_node (self), value);
  else if (can_edit)
    orr_edit_set_trigger (document, get_node (self), orr_port_row_get_name (port),
                          orr_port_row_get_direction (port), value);
  gtk_popover_popdown (GTK_POPOVER (kept));
}

/* Each row keeps its value as text, or for a @field the whole condition. */
static void
list_values (OrrPortPicker *self, const OrrNode *node, const char *field, const OrrHistogram *histogram)
{
  gboolean has_value =
      orr_node_get (node, "match")->integer == (field ? ORR_MATCH_EXPRESSION : ORR_MATCH_EQUALS);
  OrrValue current = orr_value_parse (orr_span (orr_node_get (node, "value")->text));

  gtk_list_box_select_row (
      self->values, orr_value_list_append (self->values, _("Any value"), 0, histogram->n_events, histogram));
  for (guint i = 0; i < histogram->values->len; i++)
    {
      const OrrValueCount *each = &g_array_index (histogram->values, OrrValueCount, i);
      g_autofree char *text = orr_value_to_string (each->value, ORR_VALUE_EXACT);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), 80);
      GtkListBoxRow *row = orr_value_list_append (self->values, excerpt, 0, each->count, histogram);
      char *kept = field ? orr_field_spell_equality (field, each->value) : g_strdup (text);

      g_object_set_data_full (G_OBJECT (row), "value", kept, g_free);
      if (has_value && (field ? g_str_equal (kept, orr_node_get (node, "expression")->text)
                              : orr_value_equal (each->value, current)))
        gtk_list_box_select_row (self->values, row);
    }
}

static void
on_port_selected (OrrPortPicker *self, GtkListBoxRow *row)
{
  const OrrNode *node = get_node (self);
  const OrrHistogram *histogram;
  g_autofree char *limit =
      g_strdup_printf (_("Only the first %d different values are listed."), ORR_CENSUS_MAX_VALUES);

  if (!self->values || !row || !node)
    return;
  histogram = orr_port_row_count_values (row, self->session, orr_node_get_model (node));
  orr_list_box_clear (self->values);
  list_values (self, node, orr_port_row_get_field (row), histogram);
  set_note (self, histogram->has_more ? limit
                                      : histogram->n_events == 0
                      ? _("The log has no events on this port.")
                      : NULL);
}

static void
on_port_activated (OrrPortPicker *self, GtkListBoxRow *row)
{
  if (!self->values)
    pick (self, row, NULL);
  else if (gtk_list_box_get_selected_row (self->values))
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_selected_row (self->values)));
}

static void
on_value_activated (OrrPortPicker *self, GtkListBoxRow *row)
{
  pick (self, gtk_list_box_get_selected_row (self->ports), g_object_get_data (G_OBJECT (row), "value"));
}

static void
orr_port_picker_show (GtkWidget *widget)
{
  OrrPortPicker *self = ORR_PORT_PICKER (widget);
  const OrrNode *node = get_node (self);
  GtkListBoxRow *row = NULL, *field = NULL;

  if (node)
    row = orr_port_list_fill (
        self->ports, self->session, orr_node_get_model (node), orr_node_get (node, "port")->text,
        self->values ? (OrrDirection) orr_node_get (node, "direction")->integer : ORR_DIRECTION_ANY);
  if (row && self->values)
    field = orr_port_list_add_fields (self->ports, self->session, orr_node_get_model (node),
                                      orr_node_get (node, "expression")->text);
  if (field && orr_node_get (node, "match")->integer == ORR_MATCH_EXPRESSION)
    row = field;
  gtk_widget_set_visible (self->columns, row != NULL);
  set_note (
      self,
      row ? NULL
          : _("This model has no ports yet. Add one on the Couplings page, or give the model the name of one in the log."));
  gtk_list_box_select_row (self->ports, row);
  GTK_WIDGET_CLASS (orr_port_picker_parent_class)->show (widget);
  if (row)
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
orr_port_picker_dispose (GObject *object)
{
  g_clear_object (&ORR_PORT_PICKER (object)->session);
  G_OBJECT_CLASS (orr_port_picker_parent_class)->dispose (object);
}

static void
orr_port_picker_class_init (OrrPortPickerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_port_picker_dispose;
  GTK_WIDGET_CLASS (klass)->show = orr_port_picker_show;
}

static void
orr_port_picker_init (OrrPortPicker *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  self->ports = orr_port_lists_add_column (GTK_BOX (self->columns), _("Ports"), 200);
  self->note = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 36, "xalign", 0.0, NULL);
  gtk_widget_add_css_class (self->note, "port-note");
  gtk_box_append (GTK_BOX (box), self->columns);
  gtk_box_append (GTK_BOX (box), self->note);
  gtk_popover_set_child (GTK_POPOVER (self), box);
  g_signal_connect_swapped (self->ports, "row-selected", G_CALLBACK (on_port_selected), self);
  g_signal_connect_swapped (self->ports, "row-activated", G_CALLBACK (on_port_activated), self);
}

GtkWidget *
orr_port_picker_new (OrrSession *session, const OrrNode *node)
{
  OrrPortPicker *self = g_object_new (ORR_TYPE_PORT_PICKER, NULL);

  self->session = g_object_ref (session);
  self->node = node->id;
  if (orr_type_find (node->type, "match") >= 0)
    {
      self->values = orr_port_lists_add_column (GTK_BOX (self->columns), _("Values in the Log"), 240);
      g_signal_connect_swapped (self->values, "row-activated", G_CALLBACK (on_value_activated), self);
    }
  return GTK_WIDGET (self);
}
