#include "base/orr-hash.h"
#include "model/orr-edit.h"
#include "orr-expression-entry.h"
#include "orr-number-field.h"
#include "orr-port-picker.h"
#include "orr-property-editor-private.h"
#include "project/orr-inspect.h"
#include "project/orr-options.h"

#include <glib/gi18n.h>

/* Texts and numbers. What is typed takes effect at once, so nothing is lost to a save, a crash or a click
 * elsewhere. */

static guint
find_part (OrrPropertyEditor *self, gpointer entry)
{
  return entry == self->controls[1] ? 1 : entry == self->controls[2] ? 2 : 0;
}

static gboolean
has_focus (GtkWidget *entry)
{
  return gtk_widget_is_focus (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (entry))));
}

static void
stop_typing (OrrPropertyEditor *self)
{
  if (self->typing)
    gtk_widget_remove_css_class (self->typing, "invalid");
  self->typing = NULL;
  self->draft.has_step = FALSE;
  orr_property_editor_complain (self, NULL);
}

/* The user's own text stays until something else, such as an undo, changes the document. */
static void
show_entry (OrrPropertyEditor *self, GtkWidget *entry, const char *text, const char *placeholder)
{
  if (self->typing &&
      self->draft.revision != orr_document_get_revision (orr_property_editor_get_document (self)))
    stop_typing (self);
  if (g_strcmp0 (gtk_entry_get_placeholder_text (GTK_ENTRY (entry)), placeholder ? placeholder : "") != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (entry), placeholder ? placeholder : "");
  if (entry == self->typing || g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), text))
    return;
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  if (has_focus (entry) && !self->scrubbing)
    gtk_editable_select_region (GTK_EDITABLE (entry), 0, -1);
}

/* FALSE if some number had to be held within its range. */
static gboolean
adjust (OrrPropertyEditor *self, guint part, OrrAdjustment adjustment, guint64 gesture, double *max)
{
  *max = self->property->max;
  orr_targets_refresh (self->targets);
  if (orr_targets_count (self->targets) == 1)
    *max = orr_inspect_find_max (orr_property_editor_get_stage (self), orr_targets_get_leader (self->targets),
                                 self->property);
  return orr_targets_adjust (self->targets, self->property, part, adjustment, self->property->min, *max,
                             gesture);
}

/* An empty entry stands for the default, where that means something. */
static gboolean
read_number (OrrPropertyEditor *self, GtkWidget *entry, OrrAdjustment *out, GError **error)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));

  *out = (OrrAdjustment){ 0, orr_datum_get_number (self->property, self->property->initial,
                                                   find_part (self, entry)) };
  return (!*text && self->property->unset) || orr_quantity_parse (text, self->unit, out, error);
}

/* The start of a sum or a unit is no mistake yet, so only Enter says what is wrong with it. */
static void
submit_number (OrrPropertyEditor *self, GtkWidget *entry)
{
  const char *unit = self->unit ? self->unit : "";
  g_autofree char *complaint = NULL;
  OrrAdjustment adjustment;
  gboolean valid = read_number (self, entry, &adjustment, NULL);
  double max;

  if (valid && !adjust (self, find_part (self, entry), adjustment, 0, &max))
    complaint = g_strdup_printf (_("Held within its range, %s to %s%s%s"),
                                    orr_number_format (self->property->min).text,
                                    orr_number_format (max).text, g_ascii_isalpha (*unit) ? " " : "", unit);
  orr_set_style (entry, "invalid", !valid && gtk_entry_get_text_length (GTK_ENTRY (entry)) > 0);
  orr_property_editor_complain (self, complaint);
}

/* A binding's expression also fits its scale to the log. */
static void
submit_text (OrrPropertyEditor *self, OrrDatum value)
{
  const OrrNode *leader;

  orr_targets_refresh (self->targets);
  leader = orr_targets_get_leader (self->targets);
  if (leader && leader->type == &orr_binding_type && self->property->hint == ORR_HINT_EXPRESSION)
    orr_options_choose (orr_property_editor_get_stage (self), orr_property_editor_get_document (self),
                        self->targets, self->property, value);
  else
    orr_property_editor_submit (self, value);
}

static void
on_typed (OrrPropertyEditor *self, GtkWidget *entry)
{
  if (!orr_property_editor_can_edit (self))
    return;
  if (self->typing != entry)
    stop_typing (self);
  self->typing = entry;
  orr_draft_withdraw (&self->draft, orr_property_editor_get_document (self));
  if (self->property->kind == ORR_KIND_TEXT)
    submit_text (self, (OrrDatum){ .text = gtk_editable_get_text (GTK_EDITABLE (entry)) });
  else
    submit_number (self, entry);
  orr_draft_note (&self->draft, orr_property_editor_get_document (self));
}

static void
on_focus_moved (OrrPropertyEditor *self)
{
  if (!self->targets || self->updating || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  stop_typing (self);
  orr_property_editor_refresh (self);
}

static void
on_activated (OrrPropertyEditor *self, GtkWidget *entry)
{
  g_autoptr (GError) error = NULL;
  OrrAdjustment adjustment;

  if (self->typing == entry && self->property->kind != ORR_KIND_TEXT &&
      !read_number (self, entry, &adjustment, &error))
    orr_property_editor_complain (self, error->message);
  else
    {
      on_focus_moved (self);
      gtk_editable_select_region (GTK_EDITABLE (entry), 0, -1);
    }
}

/* Escape takes back what was typed, and goes on to leave the entry. */
static gboolean
on_key (OrrPropertyEditor *self, guint key)
{
  if (key != GDK_KEY_Escape || !self->typing || !orr_property_editor_can_edit (self))
    return FALSE;
  orr_draft_withdraw (&self->draft, orr_property_editor_get_document (self));
  on_focus_moved (self);
  return FALSE;
}

static GtkWidget *
set_up_entry (OrrPropertyEditor *self, GtkWidget *entry)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_object_set (entry, "width-chars", 2, "max-width-chars", 2, "enable-undo", FALSE, NULL);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_focus_moved), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_moved), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return entry;
}

static void
prepare_picker (GtkMenuButton *button, gpointer data)
{
  OrrPropertyEditor *self = data;

  orr_targets_refresh (self->targets);
  gtk_menu_button_set_popover (button,
                               orr_port_picker_new (self->session, orr_targets_get_leader (self->targets)));
}

static void
make_text (OrrPropertyEditor *self)
{
  OrrHint hint = self->property->hint;
  gboolean is_code = hint == ORR_HINT_EXPRESSION || hint == ORR_HINT_STATEMENTS || hint == ORR_HINT_TEMPLATE;

  self->controls[0] =
      set_up_entry (self, is_code ? orr_expression_entry_new (self->session) : gtk_entry_new ());
  if (hint != ORR_HINT_VALUE)
    return;
  self->controls[1] = g_object_new (GTK_TYPE_MENU_BUTTON, "tooltip-text", _("Values in the Log"), NULL);
  orr_set_accessible_name (self->controls[1], _("Values in the Log"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->controls[1]), prepare_picker, self, NULL);
}

static void
show_text (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  g_autofree char *unset =
      orr_inspect_describe_unset (orr_property_editor_get_stage (self), leader, self->property);

  show_entry (self, self->controls[0], mixed ? "" : orr_node_get (leader, self->property->name)->text,
              mixed ? _("Mixed") : unset);
  if (self->controls[1])
    gtk_widget_set_visible (self->controls[1], orr_targets_count (self->targets) == 1);
  if (ORR_IS_EXPRESSION_ENTRY (self->controls[0]) && !self->typing)
    orr_expression_entry_set_target (ORR_EXPRESSION_ENTRY (self->controls[0]), leader, self->property->name);
}

const OrrControlKind orr_text_control = { make_text, show_text, stop_typing };

static void
move_by (OrrPropertyEditor *self, gpointer field, double steps, guint64 gesture)
{
  double max;

  adjust (self, find_part (self, field),
          (OrrAdjustment){ 1, steps * (self->property->step > 0 ? self->property->step : 1) }, gesture, &max);
}

static void
on_stepped (OrrPropertyEditor *self, double steps, gpointer field)
{
  if (!orr_property_editor_can_edit (self))
    return;
  stop_typing (self);
  move_by (self, field, steps,
           orr_hash_text (self->property->name, orr_targets_hash (self->targets) + find_part (self, field)));
}

static void
on_scrubbed (OrrPropertyEditor *self, OrrScrub phase, double steps, gpointer field)
{
  OrrDocument *document = self->targets ? orr_property_editor_get_document (self) : NULL;

  if (phase == ORR_SCRUB_BEGIN && orr_property_editor_can_edit (self))
    {
      self->scrubbing = TRUE;
      orr_edit_begin (document, _("Change %s"), _(self->property->label));
    }
  if (phase == ORR_SCRUB_BEGIN || !self->scrubbing)
    return;

  /* Another file may have been opened meanwhile. */
  self->scrubbing = phase == ORR_SCRUB_MOVE;
  if (!document || !orr_document_is_editing (document))
    return;
  if (phase == ORR_SCRUB_END)
    orr_document_commit (document);
  else if (phase == ORR_SCRUB_CANCEL)
    orr_document_cancel (document);
  else
    {
      orr_document_rewind (document);
      if (steps != 0)
        move_by (self, field, steps, 0);
    }
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}

static void
make_numbers (OrrPropertyEditor *self)
{
  for (guint i = 0; i < (self->property->kind == ORR_KIND_VECTOR ? 3 : 1); i++)
    {
      self->controls[i] =
          set_up_entry (self, orr_number_field_new (self->property->kind == ORR_KIND_INTEGER));
      g_signal_connect_swapped (self->controls[i], "stepped", G_CALLBACK (on_stepped), self);
      g_signal_connect_swapped (self->controls[i], "scrubbed", G_CALLBACK (on_scrubbed), self);
    }
}

/* Few enough digits for a third of a row. */
static OrrDigits
abbreviate (double number)
{
  return fabs (number) >= 1000 ? orr_number_format (round (number))
                               : orr_number_format_rounded (number, fabs (number) < 1 ? 3 : 4);
}

static void
show_numbers (OrrPropertyEditor *self, const OrrNode *leader, guint mixed)
{
  const OrrProperty *property = self->property;
  OrrDatum value = *orr_node_get (leader, property->name);
  g_autofree char *unset =
      orr_inspect_describe_unset (orr_property_editor_get_stage (self), leader, property);
  gboolean is_unset = unset && orr_datum_equal (property, value, property->initial);

  for (guint i = 0; i < G_N_ELEMENTS (self->controls) && self->controls[i]; i++)
    {
      double number = orr_datum_get_number (property, value, i);
      gboolean whole =
          property->kind != ORR_KIND_VECTOR || (has_focus (self->controls[i]) && !self->scrubbing);
      OrrDigits digits = whole ? orr_number_format (number) : abbreviate (number);

      show_entry (self, self->controls[i], mixed >> i & 1 || is_unset ? "" : digits.text,
                  mixed >> i & 1 ? _("Mixed") : unset);
    }
}

static void
finish_numbers (OrrPropertyEditor *self)
{
  stop_typing (self);
  for (guint i = 0; self->scrubbing && i < G_N_ELEMENTS (self->controls) && self->controls[i]; i++)
    orr_number_field_cancel (ORR_NUMBER_FIELD (self->controls[i]));
}

const OrrControlKind orr_number_control = { make_numbers, show_numbers, finish_numbers };
