#include "orr-inspector-rows.h"

#include "model/orr-component-edit.h"
#include "model/orr-mapping-names.h"
#include "orr-membership.h"
#include "orr-property-editor-private.h"
#include "orr-ui.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (OrrPropertyEditor, orr_property_editor, GTK_TYPE_BOX)

static const OrrControlKind *
choose_kind (const OrrProperty *property)
{
  switch (property->kind)
    {
    case ORR_KIND_BOOLEAN:
      return &orr_boolean_control;
    case ORR_KIND_COLOR:
      return &orr_color_control;
    case ORR_KIND_PATH:
      return &orr_path_control;
    case ORR_KIND_CHOICE:
    case ORR_KIND_REFERENCE:
      return &orr_option_control;
    case ORR_KIND_TEXT:
      return property->hint == ORR_HINT_PORT || orr_mapping_names_by (property) ? &orr_option_control
             : property->hint == ORR_HINT_KEY                                   ? &orr_key_control
                                                                                : &orr_text_control;
    default:
      return &orr_number_control;
    }
}

gboolean
orr_property_editor_can_edit (OrrPropertyEditor *self)
{
  return !self->updating && self->targets &&
         !orr_document_is_editing (orr_property_editor_get_document (self));
}

void
orr_property_editor_submit (OrrPropertyEditor *self, OrrDatum value)
{
  if (orr_property_editor_can_edit (self))
    orr_targets_set (self->targets, self->property, value);
}

void
orr_property_editor_refresh (OrrPropertyEditor *self)
{
  if (!self->targets)
    return;
  orr_targets_refresh (self->targets);
  orr_property_editor_update (self);
}

/* A line under the row would move the rows below it, just as one of them is clicked. */
void
orr_property_editor_complain (OrrPropertyEditor *self, const char *text)
{
  if (text && !self->complaint)
    {
      self->complaint =
          g_object_new (GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE, "can-target", FALSE,
                        "has-arrow", FALSE, "position", GTK_POS_TOP, "child", gtk_label_new (""), NULL);
      gtk_widget_add_css_class (self->complaint, "complaint");
      gtk_widget_set_parent (self->complaint, GTK_WIDGET (self));
    }
  if (!self->complaint)
    return;
  if (text)
    orr_update_label (gtk_popover_get_child (GTK_POPOVER (self->complaint)), text);
  gtk_widget_set_visible (self->complaint, text != NULL);
}

static gboolean
can_reset (const OrrProperty *property)
{
  return !(property->flags & ORR_PROPERTY_ALWAYS_SAVED);
}

static void
reset (OrrPropertyEditor *self)
{
  orr_property_editor_finish (self);
  orr_property_editor_submit (self, self->property->initial);
}

static gboolean
on_key (OrrPropertyEditor *self, guint key, guint code, GdkModifierType modifiers)
{
  if (key != GDK_KEY_BackSpace || !(modifiers & GDK_ALT_MASK) || !can_reset (self->property))
    return FALSE;
  reset (self);
  return TRUE;
}

static char *
make_help (const OrrProperty *property)
{
  GString *help = g_string_new (property->help ? _(property->help) : _(property->label));

  /* Limits in the millions are only there to keep the arithmetic sound. */
  if (property->min < property->max && property->max < 9999)
    g_string_append_printf (g_string_append_c (help, '\n'), _("From %s to %s"),
                                                               orr_number_format (property->min).text,
                                                               orr_number_format (property->max).text);
  if (choose_kind (property) == &orr_number_control)
    g_string_append_printf (help, "\n%s", _("Drag the number, or type one with a unit or a sum"));
  return g_string_free (help, FALSE);
}

static GtkWidget *
make_caption (OrrPropertyEditor *self, const char *title)
{
  GtkWidget *caption = orr_make_caption (title);
  g_autofree char *help = make_help (self->property);

  self->reset = orr_make_icon_button ("edit-undo-symbolic", _("Reset to Default (Alt+Backspace)"));
  g_object_set (self->reset, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (self->reset, "reset");
  g_signal_connect_swapped (self->reset, "clicked", G_CALLBACK (reset), self);
  gtk_box_append (GTK_BOX (caption), self->reset);
  orr_set_tooltip (caption, help);
  return caption;
}

static char *
make_title (OrrPropertyEditor *self)
{
  const char *label = _(self->property->label);

  return self->unit ? g_strdup_printf ("%s (%s)", label, self->unit) : g_strdup (label);
}

static void
show_unit (OrrPropertyEditor *self, const char *unit)
{
  g_autofree char *title = NULL;

  if (g_strcmp0 (unit, self->unit) == 0)
    return;
  self->unit = unit;
  title = make_title (self);
  orr_update_label (gtk_widget_get_prev_sibling (self->reset), title);
  orr_set_accessible_name (self->controls[0], title);
}

static void
build (OrrPropertyEditor *self)
{
  const OrrProperty *property = self->property;
  gboolean is_vector = property->kind == ORR_KIND_VECTOR;
  g_autofree char *title = make_title (self);
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "homogeneous", is_vector, "hexpand", TRUE, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->kind->make (self);
  gtk_widget_add_css_class (content, "linked");
  orr_set_style (content, "vector", is_vector);
  for (guint i = 0; i < G_N_ELEMENTS (self->controls) && self->controls[i]; i++)
    {
      g_autofree char *name = is_vector ? g_strdup_printf ("%s %c", title, "XYZ"[i]) : g_strdup (title);
      g_autofree char *id =
          i > 0 ? g_strdup_printf ("%s.%c", property->name, "xyz"[i]) : g_strdup (property->name);

      gtk_box_append (GTK_BOX (content), self->controls[i]);
      if (i > 0 && !is_vector)
        continue;
      orr_set_accessible_name (self->controls[i], name);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->controls[i]), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      property->help ? _(property->help) : "", -1);
      g_object_set (self->controls[i], "name", id, "hexpand", TRUE, NULL);
    }
  gtk_box_append (GTK_BOX (self), make_caption (self, title));
  gtk_box_append (GTK_BOX (self), content);

  /* Code needs the whole width. */
  if (property->hint == ORR_HINT_EXPRESSION || property->hint == ORR_HINT_STATEMENTS)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

void
orr_property_editor_prepare (OrrPropertyEditor *self)
{
  if (!self->reset)
    build (self);
}

gboolean
orr_property_editor_update (OrrPropertyEditor *self)
{
  const OrrProperty *property = self->property;
  const OrrNode *leader = orr_targets_get_leader (self->targets);
  gboolean is_read_only = orr_membership_is_read_only (orr_membership_of (self->session));
  gboolean visible = orr_targets_share (self->targets, property);
  guint mixed = visible ? orr_targets_get_mixed (self->targets, property) : 0;
  gboolean changed = visible && (mixed || !orr_datum_equal (property, *orr_node_get (leader, property->name),
                                                            property->initial));

  /* A row does not vanish from under someone who is clearing it. */
  visible =
      visible &&
      (self->typing || orr_component_uses (orr_property_editor_get_document (self), leader, property)) &&
      (changed || self->typing || self->scrubbing ||
       orr_inspect_is_relevant (orr_property_editor_get_stage (self), leader, property));
  gtk_widget_set_visible (GTK_WIDGET (self), visible);
  if (!visible)
    return FALSE;
  self->updating = TRUE;
  orr_property_editor_prepare (self);
  show_unit (self, orr_inspect_get_unit (leader, property));
  gtk_widget_set_sensitive (gtk_widget_get_parent (self->controls[0]), !is_read_only);
  gtk_widget_set_visible (self->reset, changed && can_reset (property) && !is_read_only);
  orr_set_style (self->controls[0], "mixed",
                 mixed && self->kind != &orr_number_control && self->kind != &orr_text_control);
  self->kind->show (self, leader, mixed);
  self->updating = FALSE;
  return TRUE;
}

void
orr_property_editor_finish (OrrPropertyEditor *self)
{
  if (self->reset && self->kind->finish)
    self->kind->finish (self);
}

const OrrProperty *
orr_property_editor_get_property (OrrPropertyEditor *self)
{
  return self->property;
}

GtkWidget *
orr_property_editor_new (OrrSession *session, OrrTargets *targets, const OrrProperty *property)
{
  OrrPropertyEditor *self = g_object_new (ORR_TYPE_PROPERTY_EDITOR, "visible", FALSE, NULL);

  self->session = session;
  self->targets = targets;
  self->property = property;
  self->unit = property->unit;
  self->kind = choose_kind (property);
  return GTK_WIDGET (self);
}

static gboolean
orr_property_editor_grab_focus (GtkWidget *widget)
{
  OrrPropertyEditor *self = ORR_PROPERTY_EDITOR (widget);

  return self->reset && (gtk_widget_grab_focus (self->controls[0]) ||
                         gtk_widget_child_focus (self->controls[0], GTK_DIR_TAB_FORWARD));
}

static void
orr_property_editor_dispose (GObject *object)
{
  OrrPropertyEditor *self = ORR_PROPERTY_EDITOR (object);

  self->targets = NULL;
  g_clear_pointer (&self->complaint, gtk_widget_unparent);
  G_OBJECT_CLASS (orr_property_editor_parent_class)->dispose (object);
}

static void
orr_property_editor_class_init (OrrPropertyEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_property_editor_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = orr_property_editor_grab_focus;
}

static void
orr_property_editor_init (OrrPropertyEditor *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "property");
}
