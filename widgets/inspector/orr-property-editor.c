#include "orr-property-editor.h"

#include "base/orr-array.h"
#include "model/orr-edit.h"
#include "orr-color-button.h"
#include "orr-compat.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

#define LABEL_WIDTH 118

struct _OrrPropertyEditor
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrId id;
  const OrrProperty *property;
  GtkWidget *controls[3]; /* one, or one for each part of a vector; a path has its button and "clear" */
  GArray *options;        /* OrrDatum: what each item of a drop-down stands for */
  char *shown;            /* the value that the entries stand for, as files write it */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (OrrPropertyEditor, orr_property_editor, GTK_TYPE_BOX)

static const OrrNode *
get_node (OrrPropertyEditor *self)
{
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), self->id);

  return node && orr_type_find (node->type, self->property->name) >= 0 ? node : NULL;
}

static const OrrStage *
get_stage (OrrPropertyEditor *self)
{
  return orr_project_get_stage (orr_session_get_project (self->session));
}

static OrrDatum
get_value (OrrPropertyEditor *self)
{
  return *orr_node_get (get_node (self), self->property->name);
}

static gboolean
is_list (const OrrProperty *property)
{
  return property->kind == ORR_KIND_CHOICE || property->kind == ORR_KIND_REFERENCE ||
         property->hint == ORR_HINT_PORT;
}

static guint
count_entries (const OrrProperty *property)
{
  if (property->kind == ORR_KIND_VECTOR)
    return 3;
  return property->kind == ORR_KIND_INTEGER || property->kind == ORR_KIND_REAL ||
         (property->kind == ORR_KIND_TEXT && !is_list (property));
}

/* Typing takes effect at once, and undoes as one step. */
static void
submit (OrrPropertyEditor *self, OrrDatum value)
{
  OrrDocument *document = orr_session_get_document (self->session);

  if (self->updating || !get_node (self) || orr_document_is_editing (document))
    return;
  orr_edit_set (document, get_node (self), self->property->name, value, count_entries (self->property) > 0);
  g_free (self->shown);
  self->shown = orr_datum_format (self->property, get_value (self));
}

static double
get_number (const OrrProperty *property, OrrDatum value, guint part)
{
  return property->kind == ORR_KIND_INTEGER ? (double) value.integer
         : property->kind == ORR_KIND_REAL  ? value.real
                                            : value.vector[part];
}

static void
update_entries (OrrPropertyEditor *self)
{
  const OrrProperty *property = self->property;
  OrrDatum value = get_value (self);

  self->updating = TRUE;
  for (guint i = 0; i < count_entries (property); i++)
    {
      OrrDigits number =
          orr_number_format (property->kind == ORR_KIND_TEXT ? 0 : get_number (property, value, i));
      const char *text = property->kind == ORR_KIND_TEXT ? value.text
                         : property->unset && orr_datum_equal (property, value, property->initial)
                             ? ""
                             : number.text;

      if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->controls[i])), text))
        gtk_editable_set_text (GTK_EDITABLE (self->controls[i]), text);
      gtk_widget_remove_css_class (self->controls[i], "error");
    }
  self->updating = FALSE;
}

static guint
find_part (OrrPropertyEditor *self, gpointer entry)
{
  return entry == self->controls[1] ? 1 : entry == self->controls[2] ? 2 : 0;
}

static void
submit_number (OrrPropertyEditor *self, guint part, double number)
{
  OrrDatum value = get_value (self);

  if (self->property->kind == ORR_KIND_INTEGER)
    value.integer = llround (CLAMP (number, self->property->min, self->property->max));
  else if (self->property->kind == ORR_KIND_REAL)
    value.real = number;
  else
    value.vector[part] = number;
  submit (self, value);
}

static void
on_typed (OrrPropertyEditor *self, GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);
  gboolean valid = TRUE;
  double number;

  if (self->updating || !get_node (self))
    return;
  if (self->property->kind == ORR_KIND_TEXT)
    submit (self, (OrrDatum){ .text = text });
  else if (!*text && self->property->unset)
    submit (self, self->property->initial);
  else if ((valid = orr_number_parse_typed (text, &number)))
    submit_number (self, find_part (self, entry), number);
  orr_set_style (entry, "error", !valid);
}

/* What was not a number, or was out of range, gives way to the value in force. */
static void
on_finished (OrrPropertyEditor *self)
{
  if (self->session && get_node (self))
    update_entries (self);
}

static gboolean
on_key (OrrPropertyEditor *self, guint key, guint code, GdkModifierType modifiers,
        GtkEventController *controller)
{
  guint part = find_part (self, gtk_event_controller_get_widget (controller));
  double step = (self->property->step > 0 ? self->property->step : 1) * (modifiers & GDK_SHIFT_MASK ? 10 : 1);

  if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || self->property->kind == ORR_KIND_TEXT)
    return FALSE;
  submit_number (
      self, part,
      round ((get_number (self->property, get_value (self), part) + (key == GDK_KEY_Up ? step : -step)) *
             1e6) /
          1e6);
  update_entries (self);
  return TRUE;
}

static GtkWidget *
make_entry (OrrPropertyEditor *self)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", 2, "enable-undo", FALSE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  if (self->property->kind != ORR_KIND_TEXT)
    gtk_widget_add_css_class (entry, "numeric");
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_finished), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_finished), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return entry;
}

static void
add_option (OrrPropertyEditor *self, GStrvBuilder *labels, const char *label, OrrDatum value)
{
  value = orr_datum_copy (self->property, value);
  g_array_append_val (self->options, value);
  g_strv_builder_add (labels, label);
}

static void
clear_options (OrrPropertyEditor *self)
{
  for (guint i = 0; i < self->options->len; i++)
    orr_datum_clear (self->property, &g_array_index (self->options, OrrDatum, i));
  g_array_set_size (self->options, 0);
}

static GStrv
list_options (OrrPropertyEditor *self, const OrrNode *node)
{
  const OrrProperty *property = self->property;
  const OrrNode *model = orr_node_is_model (node) ? node : node->parent;
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();
  g_auto (GStrv) ports =
      property->hint == ORR_HINT_PORT ? orr_inspect_list_ports (get_stage (self), node) : NULL;
  g_autofree char *unset = orr_inspect_describe_unset (get_stage (self), node, property);

  clear_options (self);
  if (unset)
    add_option (self, labels, unset, property->initial);
  for (guint i = 0; property->choices && property->choices[i].name; i++)
    add_option (self, labels, _(property->choices[i].label), (OrrDatum){ .integer = i });
  for (guint i = 0; ports && ports[i]; i++)
    add_option (self, labels, ports[i], (OrrDatum){ .text = ports[i] });
  if (ports && *get_value (self).text &&
      !g_strv_contains ((const char *const *) ports, get_value (self).text))
    add_option (self, labels, get_value (self).text, get_value (self));
  for (guint i = 0; property->target && i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      if (g_str_equal (child->type->name, property->target))
        add_option (self, labels, orr_node_get (child, "name")->text, (OrrDatum){ .id = child->id });
    }
  return g_strv_builder_end (labels);
}

static void
update_list (OrrPropertyEditor *self, const OrrNode *node)
{
  GtkDropDown *list = GTK_DROP_DOWN (self->controls[0]);
  GtkStringList *strings = GTK_STRING_LIST (gtk_drop_down_get_model (list));
  g_auto (GStrv) labels = list_options (self, node);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (strings));
  gboolean same = count == self->options->len;

  for (guint i = 0; same && i < count; i++)
    same = g_str_equal (gtk_string_list_get_string (strings, i), labels[i]);
  if (!same)
    gtk_string_list_splice (strings, 0, count, (const char *const *) labels);
  for (guint i = 0; i < self->options->len; i++)
    if (orr_datum_equal (self->property, g_array_index (self->options, OrrDatum, i), get_value (self)))
      gtk_drop_down_set_selected (list, i);
}

static void
on_option_chosen (OrrPropertyEditor *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->controls[0]));

  if (index < self->options->len)
    submit (self, g_array_index (self->options, OrrDatum, index));
}

static void
set_up_option (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, orr_make_label ("", NULL));
}

static void
bind_option (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  orr_update_label (gtk_list_item_get_child (item),
                    gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* The button cuts a long choice short, so that it cannot widen the inspector. */
static GtkWidget *
make_list (OrrPropertyEditor *self)
{
  GtkWidget *list = gtk_drop_down_new_from_strings ((const char *[]){ NULL });
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_option), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_option), NULL);
  gtk_drop_down_set_list_factory (GTK_DROP_DOWN (list), gtk_drop_down_get_factory (GTK_DROP_DOWN (list)));
  gtk_drop_down_set_factory (GTK_DROP_DOWN (list), factory);
  g_signal_connect_swapped (list, "notify::selected", G_CALLBACK (on_option_chosen), self);
  return list;
}

static void
on_switched (OrrPropertyEditor *self)
{
  submit (self, (OrrDatum){ .integer = gtk_switch_get_active (GTK_SWITCH (self->controls[0])) });
}

static void
on_color_chosen (OrrPropertyEditor *self, OrrColor color)
{
  submit (self, (OrrDatum){ .integer = color });
}

static void
on_path_chosen (gpointer self, const char *path)
{
  submit (self, (OrrDatum){ .text = path });
}

static void
on_path_cleared (OrrPropertyEditor *self)
{
  on_path_chosen (self, "");
}

static void
on_browse (OrrPropertyEditor *self)
{
  static const OrrFiles files[] = { [ORR_HINT_LOG] = ORR_FILES_LOG,
                                    [ORR_HINT_MODEL] = ORR_FILES_MODEL,
                                    [ORR_HINT_PALETTE] = ORR_FILES_PALETTE,
                                    [ORR_HINT_MESH] = ORR_FILES_MESH };

  orr_choose_file (self, _(self->property->label), files[self->property->hint],
                            *get_value (self).text
                                ? get_value (self).text
                                : orr_project_get_origin (orr_session_get_project (self->session)),
                            on_path_chosen);
}

static void
update_path (OrrPropertyEditor *self, const char *path)
{
  g_autofree char *name = *path ? g_filename_display_basename (path) : NULL;
  g_autofree char *whole = *path ? g_filename_display_name (path) : NULL;

  orr_update_label (gtk_button_get_child (GTK_BUTTON (self->controls[0])),
                    name ? name : self->property->unset ? _(self->property->unset) : _("Choose…"));
  gtk_widget_set_tooltip_text (self->controls[0], whole);
  gtk_widget_set_visible (self->controls[1], *path && self->property->hint != ORR_HINT_LOG);
}

static void
update (OrrPropertyEditor *self, OrrChanged what)
{
  const OrrProperty *property = self->property;
  const OrrNode *node = self->session && (what & ORR_CHANGED_DOCUMENT) ? get_node (self) : NULL;
  g_autofree char *before = NULL;

  if (!node)
    return;
  before = self->shown;
  self->shown = orr_datum_format (property, get_value (self));
  gtk_widget_set_visible (GTK_WIDGET (self), orr_inspect_is_relevant (get_stage (self), node, property));
  if (property->unset && count_entries (property) > 0)
    {
      g_autofree char *unset = orr_inspect_describe_unset (get_stage (self), node, property);

      gtk_entry_set_placeholder_text (GTK_ENTRY (self->controls[0]), unset);
    }
  self->updating = TRUE;
  if (is_list (property))
    update_list (self, node);
  else if (property->kind == ORR_KIND_BOOLEAN)
    gtk_switch_set_active (GTK_SWITCH (self->controls[0]), (gboolean) get_value (self).integer);
  else if (property->kind == ORR_KIND_COLOR)
    orr_color_button_set_color (ORR_COLOR_BUTTON (self->controls[0]), (OrrColor) get_value (self).integer);
  else if (property->kind == ORR_KIND_PATH)
    update_path (self, get_value (self).text);
  else if (g_strcmp0 (before, self->shown) != 0)
    update_entries (self); /* but not under the hands of someone typing */
  self->updating = FALSE;
}

static void
make_controls (OrrPropertyEditor *self)
{
  const OrrProperty *property = self->property;

  for (guint i = 0; i < count_entries (property); i++)
    self->controls[i] = make_entry (self);
  if (is_list (property))
    self->controls[0] = make_list (self);
  else if (property->kind == ORR_KIND_BOOLEAN)
    {
      self->controls[0] =
          g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_swapped (self->controls[0], "notify::active", G_CALLBACK (on_switched), self);
    }
  else if (property->kind == ORR_KIND_COLOR)
    {
      self->controls[0] = g_object_new (ORR_TYPE_COLOR_BUTTON, NULL);
      g_signal_connect_swapped (self->controls[0], "chosen", G_CALLBACK (on_color_chosen), self);
    }
  else if (property->kind == ORR_KIND_PATH)
    {
      self->controls[0] = g_object_new (GTK_TYPE_BUTTON, "child", orr_make_label ("", "body"), NULL);
      self->controls[1] = orr_make_icon_button ("edit-clear-symbolic", _("Use No File"));
      g_signal_connect_swapped (self->controls[0], "clicked", G_CALLBACK (on_browse), self);
      g_signal_connect_swapped (self->controls[1], "clicked", G_CALLBACK (on_path_cleared), self);
    }
}

static GtkWidget *
fill_row (GtkWidget *row, const char *text, GtkWidget *content)
{
  GtkWidget *label = orr_make_label (text, "dim-label");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_widget_set_size_request (label, LABEL_WIDTH, -1);
  gtk_widget_set_hexpand (content, TRUE);
  gtk_widget_add_css_class (row, "property");
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), content);
  return label;
}

GtkWidget *
orr_make_property_row (const char *label, GtkWidget *content)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  fill_row (row, label, content);
  return row;
}

GtkWidget *
orr_property_editor_new (OrrSession *session, const OrrNode *node, const OrrProperty *property)
{
  OrrPropertyEditor *self = g_object_new (ORR_TYPE_PROPERTY_EDITOR, NULL);
  g_autofree char *title = property->unit ? g_strdup_printf ("%s (%s)", _(property->label), property->unit)
                                                             : g_strdup (_(property->label));
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "homogeneous", property->kind == ORR_KIND_VECTOR, NULL);

  self->session = g_object_ref (session);
  self->id = node->id;
  self->property = property;
  make_controls (self);
  if (property->kind == ORR_KIND_VECTOR)
    gtk_widget_add_css_class (content, "linked");
  for (guint i = 0; i < G_N_ELEMENTS (self->controls) && self->controls[i]; i++)
    {
      g_autofree char *name =
          property->kind == ORR_KIND_VECTOR ? g_strdup_printf ("%s %c", title, "XYZ"[i]) : g_strdup (title);

      if (i == 0 || property->kind == ORR_KIND_VECTOR)
        {
          orr_set_accessible_name (self->controls[i], name);
          gtk_widget_set_hexpand (self->controls[i], TRUE);
        }
      gtk_box_append (GTK_BOX (content), self->controls[i]);
    }
  gtk_widget_set_name (self->controls[0], property->name);
  gtk_widget_set_tooltip_text (fill_row (GTK_WIDGET (self), title, content), _(property->help));
  orr_session_watch (session, G_CALLBACK (update), self);
  update (self, ORR_CHANGED_ALL);
  return GTK_WIDGET (self);
}

static void
orr_property_editor_dispose (GObject *object)
{
  OrrPropertyEditor *self = ORR_PROPERTY_EDITOR (object);

  self->updating = TRUE;
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_property_editor_parent_class)->dispose (object);
}

static void
orr_property_editor_finalize (GObject *object)
{
  OrrPropertyEditor *self = ORR_PROPERTY_EDITOR (object);

  clear_options (self);
  g_array_unref (self->options);
  g_free (self->shown);
  G_OBJECT_CLASS (orr_property_editor_parent_class)->finalize (object);
}

static void
orr_property_editor_class_init (OrrPropertyEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_property_editor_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_property_editor_finalize;
}

static void
orr_property_editor_init (OrrPropertyEditor *self)
{
  self->options = orr_array_new (sizeof (OrrDatum), NULL);
}
