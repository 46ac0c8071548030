#include "base/orr-sentence.h"
#include "orr-color-button.h"
#include "orr-compat.h"
#include "orr-option-button.h"
#include "orr-port-picker.h"
#include "orr-property-editor-private.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* The controls whose value is picked rather than typed. */

/* On an editor: the path from its file chooser, until that is known not to read. */
#define JUST_CHOSEN "orr-just-chosen"

static GArray *
list_options (gpointer data, const char *query, guint limit, guint *current)
{
  OrrPropertyEditor *self = data;
  const OrrProperty *property = self->property;
  const OrrNode *leader;
  GArray *options;

  orr_targets_refresh (self->targets);
  if (!(leader = orr_targets_get_leader (self->targets)))
    return g_array_new (FALSE, FALSE, sizeof (OrrOption));
  options = orr_options_list (orr_property_editor_get_stage (self), leader, property, query, limit);
  for (guint i = 0; !orr_targets_get_mixed (self->targets, property) && i < options->len; i++)
    if (orr_datum_equal (property, g_array_index (options, OrrOption, i).value,
                         *orr_node_get (leader, property->name)))
      *current = i;
  return options;
}

static void
on_option_chosen (OrrPropertyEditor *self, const OrrOption *option)
{
  orr_targets_refresh (self->targets);
  if (orr_property_editor_can_edit (self))
    orr_options_choose (orr_property_editor_get_stage (self), orr_property_editor_get_document (self),
                        self->targets, self->property, option->value);
}

static GtkWidget *
make_port_picker (gpointer data)
{
  OrrPropertyEditor *self = data;

  orr_targets_refresh (self->targets);
  if (self->property->hint != ORR_HINT_PORT || orr_targets_count (self->targets) != 1 ||
      orr_type_find (orr_targets_get_leader (self->targets)->type, "match") < 0)
    return NULL;
  return orr_port_picker_new (self->session, orr_targets_get_leader (self->targets));
}

static void
make_options (OrrPropertyEditor *self)
{
  self->controls[0] = orr_option_button_new (_(self->property->label), list_options, make_port_picker, self);
  g_signal_connect_swapped (self->controls[0], "chosen", G_CALLBACK (on_option_chosen), self);
}

static void
show_option (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  g_autofree char *label =
      orr_options_describe (orr_property_editor_get_stage (self), leader, self->property);

  orr_option_button_set_label (ORR_OPTION_BUTTON (self->controls[0]), mixed ? _("Mixed") : label);
}

const OrrControlKind orr_option_control = { make_options, show_option };

static void
on_toggled (OrrPropertyEditor *self, GtkCheckButton *check)
{
  orr_property_editor_submit (self, (OrrDatum){ .integer = gtk_check_button_get_active (check) });
}

static void
make_check (OrrPropertyEditor *self)
{
  self->controls[0] = g_object_new (GTK_TYPE_CHECK_BUTTON, "halign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped (self->controls[0], "toggled", G_CALLBACK (on_toggled), self);
}

static void
show_check (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  gtk_check_button_set_inconsistent (GTK_CHECK_BUTTON (self->controls[0]), mixed != 0);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->controls[0]),
                               !mixed && orr_node_get (leader, self->property->name)->integer);
}

const OrrControlKind orr_boolean_control = { make_check, show_check };

static void
on_color_chosen (OrrPropertyEditor *self, OrrColor color)
{
  orr_property_editor_submit (self, (OrrDatum){ .integer = color });
}

static void
make_color (OrrPropertyEditor *self)
{
  self->controls[0] = g_object_new (ORR_TYPE_COLOR_BUTTON, NULL);
  g_signal_connect_swapped (self->controls[0], "chosen", G_CALLBACK (on_color_chosen), self);
}

static void
show_color (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  orr_color_button_set_color (ORR_COLOR_BUTTON (self->controls[0]),
                              mixed ? 0 : (OrrColor) orr_node_get (leader, self->property->name)->integer,
                              mixed ? _("Mixed") : _("Automatic"));
}

const OrrControlKind orr_color_control = { make_color, show_color };

/* Tab and Escape still leave the field. So does the key that is taken, or the next would replace it. */
static gboolean
capture_key (OrrPropertyEditor *self, guint key, guint code, GdkModifierType modifiers,
             GtkEventControllerKey *controller)
{
  if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab || key == GDK_KEY_Escape ||
      (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) ||
      gdk_key_event_is_modifier (gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (controller))))
    return FALSE;
  orr_property_editor_submit (self, (OrrDatum){ .text = gdk_keyval_name (gdk_keyval_to_lower (key)) });
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  return TRUE;
}

static void
make_key (OrrPropertyEditor *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->controls[0] = g_object_new (GTK_TYPE_ENTRY, "editable", FALSE, "width-chars", 2, "max-width-chars", 2,
                                    "placeholder-text", _("Press a key here"), NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (capture_key), self);
  gtk_widget_add_controller (self->controls[0], keys);
}

static void
show_key (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  gtk_editable_set_text (GTK_EDITABLE (self->controls[0]),
                         mixed ? "" : orr_node_get (leader, self->property->name)->text);
}

const OrrControlKind orr_key_control = { make_key, show_key };

static void
on_path_chosen (gpointer self, const char *path)
{
  g_object_set_data_full (self, JUST_CHOSEN, g_strdup (path), g_free);
  orr_property_editor_submit (self, (OrrDatum){ .text = path });
}

static void
on_browse (OrrPropertyEditor *self)
{
  static const OrrFiles files[ORR_HINT_TEMPLATE + 1] = {
    [ORR_HINT_LOG] = ORR_FILES_LOG,         [ORR_HINT_MODEL] = ORR_FILES_MODEL,
    [ORR_HINT_PALETTE] = ORR_FILES_PALETTE, [ORR_HINT_MESH] = ORR_FILES_MESH,
    [ORR_HINT_IMAGE] = ORR_FILES_IMAGE,
  };
  const char *path = orr_node_get (orr_targets_get_leader (self->targets), self->property->name)->text;

  orr_choose_file (self, _(self->property->label), files[self->property->hint],
                            *path ? path : orr_project_get_origin (orr_session_get_project (self->session)),
                            on_path_chosen);
}

static void
make_path (OrrPropertyEditor *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = orr_make_label ("", "body");

  g_object_set (label, "hexpand", TRUE, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("document-open-symbolic"));
  self->controls[0] = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);
  g_signal_connect_swapped (self->controls[0], "clicked", G_CALLBACK (on_browse), self);
}

/* Why the file cannot be used, or NULL. A mesh is read in the background, so this may come late. */
static char *
show_failure (OrrPropertyEditor *self, const char *path)
{
  const OrrAssets *assets = orr_project_get_assets (orr_session_get_project (self->session));
  const char *failure = *path ? g_hash_table_lookup (assets->failures, path) : NULL;
  char *text = failure ? orr_sentence_from_message (failure) : NULL;
  GtkWidget *icon = gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (self->controls[0])));

  if (gtk_widget_has_css_class (self->controls[0], "error") != (text != NULL))
    gtk_image_set_from_icon_name (GTK_IMAGE (icon),
                                  text ? "dialog-warning-symbolic" : "document-open-symbolic");
  orr_set_style (self->controls[0], "error", text != NULL);
  if (text && g_strcmp0 (g_object_get_data (G_OBJECT (self), JUST_CHOSEN), path) == 0)
    {
      g_object_set_data (G_OBJECT (self), JUST_CHOSEN, NULL);
      orr_session_notify (self->session, "%.*s", (int) strcspn (text, "\n"), text);
    }
  return text;
}

static void
show_path (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  const char *path = mixed ? "" : orr_node_get (leader, self->property->name)->text;
  const char *unset = mixed ? _("Mixed") : self->property->unset ? _(self->property->unset) : _("Choose…");
  g_autofree char *name = *path ? g_filename_display_basename (path) : NULL;
  g_autofree char *whole = *path ? g_filename_display_name (path) : NULL;
  g_autofree char *failure = show_failure (self, path);

  orr_update_label (gtk_widget_get_first_child (gtk_button_get_child (GTK_BUTTON (self->controls[0]))),
                    name ? name : unset);
  orr_set_tooltip (self->controls[0], failure ? failure : whole);
}

const OrrControlKind orr_path_control = { make_path, show_path };
