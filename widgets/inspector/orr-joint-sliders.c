#include "orr-joint-sliders.h"

#include "base/orr-hash.h"
#include "base/orr-quantity.h"
#include "model/orr-edit.h"
#include "model/orr-joints.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"
#include "model/orr-posing.h"
#include "model/orr-retract.h"
#include "orr-inspector-rows.h"
#include "orr-menus.h"

#include <glib/gi18n.h>

#define MAX_SLIDERS 64

/* How far the slider of a free joint goes each way. */
#define FREE_ANGLE 180
#define FREE_TRAVEL 2

typedef struct
{
  OrrJointSliders *owner;
  OrrId joint;
  GtkWidget *row, *name, *entry, *unit, *scale;
  gboolean is_typed_in;
  double before_typing;
} Slider;

struct _OrrJointSliders
{
  AdwBin parent_instance;
  OrrSession *session;
  OrrSection *section;
  gboolean is_showing;
  guint n_gestures; /* the changes within one undo together */
  gboolean is_pressed;
  Slider *dragged;             /* that has moved its joint since the press, or NULL */
  Slider sliders[MAX_SLIDERS]; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (OrrJointSliders, orr_joint_sliders, ADW_TYPE_BIN)

/* NULL unless it may be edited now. */
static const OrrNode *
find_joint (const Slider *self)
{
  const OrrDocument *document = orr_session_get_document (self->owner->session);

  return document && !self->owner->is_showing && !orr_document_is_editing (document)
             ? orr_document_lookup (document, self->joint)
             : NULL;
}

static void
move_joint (Slider *self, const OrrNode *node, double value)
{
  OrrDocument *document = orr_session_get_document (self->owner->session);
  OrrJoint joint = orr_joint_read (node);

  orr_edit_begin (document, "%s", _("Move Joint"));
  orr_edit_set (document, node, "value", (OrrDatum){ .real = CLAMP (value, joint.low, joint.high) }, FALSE);
  orr_document_commit_gesture (document, orr_hash_mix (self->joint, self->owner->n_gestures));
}

static void
set_dragged (OrrJointSliders *self, Slider *slider)
{
  self->dragged = slider;
  orr_menus_claim_keys (self, slider ? "Escape" : NULL);
}

static void
on_slid (Slider *self)
{
  const OrrNode *node = find_joint (self);

  double before;

  self->is_typed_in &= !node;
  if (!node)
    return;
  before = orr_node_get (node, "value")->real;
  move_joint (self, node, gtk_range_get_value (GTK_RANGE (self->scale)));
  if (self->owner->is_pressed && orr_node_get (node, "value")->real != before)
    set_dragged (self->owner, self);
}

static const char *
get_unit (const OrrJoint *joint)
{
  return joint->kind == ORR_JOINT_REVOLUTE ? "°" : "m";
}

static void
on_typed (Slider *self)
{
  const OrrNode *node = find_joint (self);
  OrrAdjustment adjustment;
  gboolean is_sound;
  OrrJoint joint;

  if (!node)
    return;
  joint = orr_joint_read (node);
  if (!self->is_typed_in)
    {
      self->is_typed_in = TRUE;
      self->before_typing = joint.start;
      self->owner->n_gestures++;
    }
  is_sound = orr_quantity_parse (gtk_editable_get_text (GTK_EDITABLE (self->entry)), get_unit (&joint),
                                 &adjustment, NULL);
  orr_set_style (self->entry, "invalid", !is_sound);
  move_joint (self, node,
              is_sound ? orr_adjustment_apply (adjustment, self->before_typing) : self->before_typing);
}

static void
show_number (Slider *self, const OrrJoint *joint)
{
  double grain = joint->kind == ORR_JOINT_REVOLUTE ? 100 : 10000;
  OrrDigits digits = orr_number_format_rounded (round (joint->start * grain) / grain, 9);

  orr_set_style (self->entry, "invalid", FALSE);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), digits.text))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), digits.text);
}

static void
stop_typing (Slider *self)
{
  const OrrNode *node = find_joint (self);

  self->is_typed_in = FALSE;
  self->owner->is_showing = TRUE;
  if (node)
    show_number (self, (OrrJoint[]){ orr_joint_read (node) });
  self->owner->is_showing = FALSE;
}

/* A scale would take the wheel from the inspector, which scrolls past it. */
static void
ignore_wheel (GtkWidget *scale)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (scale);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
cancel_drag (OrrJointSliders *self)
{
  Slider *slider = self->dragged;
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider->scale);

  self->is_pressed = FALSE;
  set_dragged (self, NULL);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      gtk_event_controller_reset (controller);
    }
  if (find_joint (slider))
    orr_document_retract (orr_session_get_document (self->session));
}

static gboolean
on_event (OrrJointSliders *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  gboolean presses = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;

  if (presses || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
    {
      self->n_gestures += (guint) presses;
      self->is_pressed = presses;
      set_dragged (self, NULL);
    }
  if (type != GDK_KEY_PRESS || gdk_key_event_get_keyval (event) != GDK_KEY_Escape || !self->dragged)
    return GDK_EVENT_PROPAGATE;
  cancel_drag (self);
  return GDK_EVENT_STOP;
}

static void
make_slider (OrrJointSliders *owner, Slider *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkBox *top = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  *self = (Slider){ owner,
                    .row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
                    .name = orr_make_label ("", NULL),
                    .entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "xalign",
                                           1.0, "enable-undo", FALSE, NULL),
                    .unit = orr_make_label ("", "dim-label"),
                    .scale = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, NULL) };
  g_object_set (self->name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  g_object_set (self->unit, "width-request", 13, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  gtk_scale_set_has_origin (GTK_SCALE (self->scale), FALSE);
  ignore_wheel (self->scale);
  orr_menus_claim_keys (self->scale, "Left Right Home End");
  gtk_widget_add_css_class (self->entry, "numeric");
  gtk_widget_add_css_class (self->row, "jog");
  gtk_box_append (top, self->name);
  gtk_box_append (top, self->entry);
  gtk_box_append (top, self->unit);
  gtk_box_append (GTK_BOX (self->row), GTK_WIDGET (top));
  gtk_box_append (GTK_BOX (self->row), self->scale);
  g_signal_connect_swapped (self->scale, "value-changed", G_CALLBACK (on_slid), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (stop_typing), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (stop_typing), self);
  gtk_widget_add_controller (self->entry, focus);
  orr_section_append (owner->section, self->row);
}

static void
show_name (Slider *self, const char *name)
{
  g_autofree char *slider = g_strconcat ("slider:", name, NULL),
                  *number = g_strconcat ("number:", name, NULL);

  orr_update_label (self->name, name);
  gtk_widget_set_name (self->scale, slider);
  gtk_widget_set_name (self->entry, number);
  orr_set_accessible_name (self->scale, name);
  orr_set_accessible_name (self->entry, name);
}

static void
show_range (Slider *self, const OrrJoint *joint)
{
  gboolean turns = joint->kind == ORR_JOINT_REVOLUTE;
  double free = fmax (turns ? FREE_ANGLE : FREE_TRAVEL, fabs (joint->start));
  double low = isinf (joint->low) ? -free : joint->low, high = isinf (joint->high) ? free : joint->high;
  double step = turns ? 1 : 0.001;
  g_autofree char *range = isinf (joint->low)
      ? g_strdup (_("It has no limits"))
      : g_strdup_printf (turns ? _("From %s° to %s°")
                               : _("From %s m to %s m"), orr_number_format_rounded (low, 4).text,
                                    orr_number_format_rounded (high, 4).text);

  gtk_range_set_round_digits (GTK_RANGE (self->scale), turns ? 1 : 4);
  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (self->scale)), joint->start, low, high, step,
                            10 * step, 0);
  orr_set_tooltip (self->scale, range);
}

static void
show_slider (Slider *self, const OrrNode *node)
{
  OrrJoint joint = orr_joint_read (node);

  self->is_typed_in &= self->joint == node->id;
  self->joint = node->id;
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (self->name)), orr_node_get (node, "name")->text))
    show_name (self, orr_node_get (node, "name")->text);
  orr_update_label (self->unit, get_unit (&joint));
  show_range (self, &joint);
  if (!self->is_typed_in)
    show_number (self, &joint);
  gtk_widget_set_sensitive (self->row, !orr_placement_is_locked (node));
}

void
orr_joint_sliders_show (OrrJointSliders *self, const OrrNode *model)
{
  const OrrNode *body =
      model ? orr_component_get_body (orr_session_get_document (self->session), model) : NULL;
  const OrrNode *arm = orr_posing_find_arm (orr_posing_find_arm (body) == body ? body : model);
  g_autoptr (GPtrArray) joints = orr_posing_list_joints (arm, MAX_SLIDERS);

  self->is_showing = TRUE;
  for (guint i = 0; i < joints->len; i++)
    {
      if (!self->sliders[i].row)
        make_slider (self, &self->sliders[i]);
      show_slider (&self->sliders[i], joints->pdata[i]);
    }
  for (guint i = 0; i < MAX_SLIDERS && self->sliders[i].row; i++)
    gtk_widget_set_visible (self->sliders[i].row, i < joints->len);
  orr_section_set_note (self->section, arm && arm != model ? orr_node_get (arm, "name")->text : "");
  gtk_widget_set_visible (GTK_WIDGET (self), joints->len > 0);
  self->is_showing = FALSE;
}

OrrJointSliders *
orr_joint_sliders_new (OrrSession *session)
{
  OrrJointSliders *self = g_object_new (ORR_TYPE_JOINT_SLIDERS, "visible", FALSE, NULL);

  self->session = session;
  return self;
}

static void
orr_joint_sliders_class_init (OrrJointSlidersClass *klass)
{
}

static void
orr_joint_sliders_init (OrrJointSliders *self)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();

  self->section = orr_section_new (_("Pose"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section));
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
}
