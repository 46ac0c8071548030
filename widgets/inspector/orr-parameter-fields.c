#include "orr-parameter-fields.h"

#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-targets.h"
#include "orr-expression-entry.h"
#include "orr-inspector-rows.h"
#include "orr-membership.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* The rest are in the tree. */
#define MAX_FIELDS 64

typedef struct
{
  OrrParameterFields *owner;
  OrrId parameter;
  GtkWidget *row, *caption, *label, *revert, *open, *entry, *check;
} Field;

struct _OrrParameterFields
{
  AdwBin parent_instance;

  OrrSession *session;
  OrrSection *section;
  GtkWidget *to_definition;
  Field fields[MAX_FIELDS]; /* made when first needed */
  OrrId holder;
  gboolean updating;
  Field *typing; /* whose text is the user's own, or NULL */
  OrrDraft draft;
};

G_DEFINE_FINAL_TYPE (OrrParameterFields, orr_parameter_fields, ADW_TYPE_BIN)

static OrrDocument *
get_document (Field *self)
{
  return orr_session_get_document (self->owner->session);
}

static gboolean
can_edit (Field *self)
{
  return !self->owner->updating && !orr_document_is_editing (get_document (self));
}

static void
submit (Field *self, const char *text)
{
  const OrrNode *holder = orr_document_lookup (get_document (self), self->owner->holder);
  const OrrNode *parameter = orr_document_lookup (get_document (self), self->parameter);

  if (holder && parameter)
    orr_edit_set_parameter (get_document (self), holder, parameter, text);
}

static void
on_typed (Field *self)
{
  OrrParameterFields *owner = self->owner;

  if (!can_edit (self))
    return;
  owner->draft.has_step &= owner->typing == self;
  owner->typing = self;
  orr_draft_withdraw (&owner->draft, get_document (self));
  submit (self, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  orr_draft_note (&owner->draft, get_document (self));
}

static void
stop_typing (Field *self)
{
  if (self->owner->typing != self)
    return;
  self->owner->typing = NULL;
  if (gtk_widget_get_mapped (self->row))
    orr_parameter_fields_show (self->owner, orr_document_lookup (get_document (self), self->owner->holder));
}

static void
on_revert (Field *self)
{
  self->owner->typing = NULL;
  if (can_edit (self))
    submit (self, "");
}

static gboolean
on_key (Field *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean reverts =
      key == GDK_KEY_BackSpace && (modifiers & GDK_ALT_MASK) && gtk_widget_get_visible (self->revert);

  if (reverts)
    on_revert (self);
  else if (key == GDK_KEY_Escape && self->owner->typing == self && can_edit (self) &&
           !orr_expression_entry_is_completing (ORR_EXPRESSION_ENTRY (self->entry)))
    {
      orr_draft_withdraw (&self->owner->draft, get_document (self));
      stop_typing (self);
    }
  return reverts;
}

static void
on_toggled (Field *self)
{
  if (can_edit (self))
    submit (self, gtk_check_button_get_active (GTK_CHECK_BUTTON (self->check)) ? "true" : "false");
}

static void
on_open (Field *self)
{
  orr_session_select (self->owner->session, orr_document_lookup (get_document (self), self->parameter),
                      ORR_NONE);
}

static void
offer_what_if (Field *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autofree char *action =
      g_strdup_printf ("win.what-if-for(uint64 %" G_GUINT64_FORMAT ")", self->parameter);

  g_menu_append (menu, _("What If…"), action);
  gtk_entry_set_extra_menu (GTK_ENTRY (self->entry), G_MENU_MODEL (menu));
}

static GtkWidget *
add_button (Field *self, const char *icon, const char *tooltip, GCallback handler)
{
  GtkWidget *button = orr_make_icon_button (icon, tooltip);

  g_object_set (button, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (button, "reset");
  g_signal_connect_swapped (button, "clicked", handler, self);
  return button;
}

static void
make_field (OrrParameterFields *owner, Field *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  *self =
      (Field){ owner, .row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0), .caption = orr_make_caption (""),
               .entry = orr_expression_entry_new (owner->session), .check = gtk_check_button_new () };
  self->label = gtk_widget_get_first_child (self->caption);
  self->revert = add_button (self, "edit-undo-symbolic",
                             _("Use the Definition’s Value (Alt+Backspace)"), G_CALLBACK (on_revert));
  self->open =
      add_button (self, "document-edit-symbolic", _("Edit Its Name, Type and Unit"), G_CALLBACK (on_open));
  g_object_set (self->entry, "width-chars", 2, "max-width-chars", 2, "enable-undo", FALSE, "hexpand", TRUE,
                NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (stop_typing), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (stop_typing), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->check, "toggled", G_CALLBACK (on_toggled), self);
  gtk_widget_add_controller (self->row, focus);
  gtk_widget_add_controller (self->row, keys);
  gtk_widget_add_css_class (self->row, "property");
  gtk_box_append (GTK_BOX (self->row), self->caption);
  gtk_box_append (GTK_BOX (self->row), self->entry);
  gtk_box_append (GTK_BOX (self->row), self->check);
  gtk_box_append (GTK_BOX (self->row), self->open);
  gtk_box_append (GTK_BOX (self->caption), self->revert);
  gtk_widget_set_hexpand (self->check, TRUE);
  gtk_widget_add_css_class (self->open, "open");
  orr_section_append (owner->section, self->row);
}

static void
show_caption (Field *self, const OrrNode *parameter, GtkWidget *control)
{
  const char *name = orr_node_get (parameter, "name")->text, *unit = orr_node_get (parameter, "unit")->text,
             *help = orr_node_get (parameter, "help")->text;
  g_autofree char *title = *unit ? g_strdup_printf ("%s (%s)", name, unit) : g_strdup (name);
  g_autofree char *tooltip = g_strjoin ("\n", title, *help ? help : NULL, NULL);
  g_autofree char *id = g_strconcat ("parameter:", name, NULL);

  orr_update_label (self->label, title);
  orr_set_tooltip (self->caption, tooltip);
  orr_set_accessible_name (control, title);
  gtk_widget_set_name (control, id);
}

static void
show_field (Field *self, const OrrNode *holder, const OrrNode *parameter)
{
  gboolean is_own = parameter->parent == holder;
  const OrrNode *override = is_own ? NULL : orr_override_find (holder, parameter);
  const char *own = orr_node_get (parameter, "value")->text;
  const char *text = override ? orr_node_get (override, "value")->text : own;
  gboolean is_switch = self->owner->typing != self &&
                       orr_parameter_get_type (parameter).kind == ORR_EXPR_BOOLEAN &&
                       (!*text || g_str_equal (text, "true") || g_str_equal (text, "false"));

  if (self->parameter != parameter->id)
    {
      self->parameter = parameter->id;
      offer_what_if (self);
    }
  show_caption (self, parameter, is_switch ? self->check : self->entry);
  orr_set_style (self->row, "overridden", override != NULL);
  gtk_widget_set_visible (self->revert, override != NULL);
  gtk_widget_set_visible (self->open, is_own);
  gtk_widget_set_visible (self->check, is_switch);
  gtk_widget_set_visible (self->entry, !is_switch);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->check), g_str_equal (text, "true"));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), is_own ? "" : own);
  orr_expression_entry_set_target (ORR_EXPRESSION_ENTRY (self->entry), override ? override : parameter,
                                   "value");
  gtk_widget_set_sensitive (gtk_widget_get_parent (self->entry),
                            !orr_membership_is_read_only (orr_membership_of (self->owner->session)));
  if (self->owner->typing != self && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), text))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
}

void
orr_parameter_fields_show (OrrParameterFields *self, const OrrNode *holder)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *body = holder ? orr_component_get_body (document, holder) : NULL;
  guint count = 0;

  /* The user's own text stays until something else, such as an undo, changes the document. */
  if (!holder || holder->id != self->holder || self->draft.revision != orr_document_get_revision (document))
    self->typing = NULL;
  self->holder = holder ? holder->id : 0;
  self->updating = TRUE;
  for (guint i = 0; body && i < orr_node_count_children (body) && count < MAX_FIELDS; i++)
    if (orr_node_get_child (body, i)->type == &orr_parameter_type)
      {
        if (!self->fields[count].row)
          make_field (self, &self->fields[count]);
        show_field (&self->fields[count++], holder, orr_node_get_child (body, i));
      }
  for (guint i = 0; i < MAX_FIELDS && self->fields[i].row; i++)
    gtk_widget_set_visible (self->fields[i].row, i < count);
  self->updating = FALSE;
  orr_section_set_note (self->section, count == 0 ? _("none") : "");
  orr_set_style (self->section, "empty", count == 0);
  gtk_widget_set_visible (self->to_definition, body != holder);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          holder && (count > 0 || !holder->parent || orr_component_is_definition (body)));
}

OrrParameterFields *
orr_parameter_fields_new (OrrSession *session)
{
  OrrParameterFields *self = g_object_new (ORR_TYPE_PARAMETER_FIELDS, "visible", FALSE, NULL);

  self->session = session;
  return self;
}

static void
orr_parameter_fields_class_init (OrrParameterFieldsClass *klass)
{
}

static void
orr_parameter_fields_init (OrrParameterFields *self)
{
  self->section = orr_section_new (_("Parameters"));
  self->to_definition = orr_section_add_button (self->section, "orr-definition-symbolic",
                                                _("Go to the Definition"), "win.go-to-definition");
  orr_section_add_button (self->section, "list-add-symbolic", _("Add a Parameter"), "win.add-parameter");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section));
}
