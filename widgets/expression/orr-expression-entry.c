#include "orr-expression-entry.h"

#include "base/orr-text.h"
#include "model/orr-collider-edit.h"
#include "model/orr-declarations.h"
#include "model/orr-edit.h"
#include "orr-expression-popup.h"
#include "orr-probe.h"
#include "visual/orr-visual-scope.h"

#include <glib/gi18n.h>

struct _OrrExpressionEntry
{
  GtkEntry parent_instance;
  OrrSession *session;
  OrrId node;                  /* or the holder of the draft */
  OrrNode *draft;              /* stands in for a part that does not exist yet; or NULL */
  const OrrProperty *property; /* NULL for the label of a rule */
  OrrExprScope *scope;         /* NULL until it is needed */
  OrrExpressionPopup *popup;
  char *fault; /* or NULL */
  OrrExprRange underlined, replaced;
  guint update_source;
  enum
  {
    OFFER_NOTHING,
    OFFER_WHILE_IN_NAME,
    OFFER_ALWAYS
  } offer;
  gboolean has_focus;
  gboolean has_picked; /* with the arrows, so that Enter completes too */
};

G_DEFINE_FINAL_TYPE (OrrExpressionEntry, orr_expression_entry, GTK_TYPE_ENTRY)

static const char *
get_text (OrrExpressionEntry *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self));
}

/* NULL once it has gone. */
static const OrrNode *
get_node (OrrExpressionEntry *self)
{
  const OrrNode *node = orr_session_get_project (self->session)
                            ? orr_document_lookup (orr_session_get_document (self->session), self->node)
                            : NULL;

  if (!node || !self->draft)
    return node;
  self->draft->parent = (OrrNode *) node;
  return self->draft;
}

static OrrExprScope *
get_scope (OrrExpressionEntry *self, const OrrNode *node)
{
  if (!self->scope)
    self->scope = orr_visual_make_scope_for (orr_project_get_visual (orr_session_get_project (self->session)),
                                             node, self->property);
  return self->scope;
}

/* What is missing has no place of its own, so the character before it is marked. */
static void
underline (OrrExpressionEntry *self)
{
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();
  PangoAttribute *marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                              pango_attr_underline_color_new (0xed00, 0x3300, 0x3b00),
                              pango_attr_background_new (0xed00, 0x3300, 0x3b00),
                              pango_attr_background_alpha_new (0x3000) };
  const char *text = get_text (self);

  if (self->underlined.start == self->underlined.end && self->underlined.start > 0)
    self->underlined.start = (guint) (g_utf8_prev_char (text + self->underlined.start) - text);
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = self->underlined.start;
      marks[i]->end_index = self->underlined.end;
      pango_attr_list_insert (list, marks[i]);
    }
  gtk_entry_set_attributes (GTK_ENTRY (self), list);
}

static void
check (OrrExpressionEntry *self, const OrrNode *node, gboolean is_completing)
{
  g_autofree char *before = g_steal_pointer (&self->fault);
  gboolean has_icon;

  self->underlined = (OrrExprRange){ 0 };
  if (node && (!self->property || orr_expressions_are_in (self->property, get_text (self))))
    self->fault = orr_visual_check_text (get_scope (self, node), node, self->property, get_text (self),
                                         &self->underlined);
  /* A name that can still be completed is unfinished, not wrong. */
  if (is_completing && self->fault && self->underlined.end == self->replaced.end)
    {
      g_clear_pointer (&self->fault, g_free);
      self->underlined = (OrrExprRange){ 0 };
    }
  if (!before && !self->fault)
    return;
  underline (self);

  /* While one types, the popup says it, and an icon that came and went would push the text about. */
  has_icon = self->fault && !self->has_focus;
  g_object_set (self, "secondary-icon-name", has_icon ? "dialog-warning-symbolic" : NULL, NULL);
  if (has_icon)
    g_object_set (self, "secondary-icon-tooltip-text", self->fault, "secondary-icon-activatable", FALSE,
                  NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->fault ? self->fault : "", -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_INVALID,
                               self->fault ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

/* Unasked, it completes a name that has been begun, or one that must follow, until that is whole. */
static gboolean
is_welcome (OrrExpressionEntry *self, const GArray *completions, guint cursor)
{
  const char *text = get_text (self);
  OrrSpan word = { text + self->replaced.start, text + self->replaced.end };

  for (guint i = 0; i < completions->len; i++)
    if (orr_span_is (word, g_array_index (completions, OrrCompletion, i).text))
      return FALSE;
  return cursor > 0 && cursor == self->replaced.end &&
         (!orr_span_is_empty (word) || strchr (".{", text[cursor - 1]));
}

static GArray *
list_completions (OrrExpressionEntry *self, const OrrNode *node)
{
  const char *text = get_text (self);
  guint cursor =
      (guint) (g_utf8_offset_to_pointer (text, gtk_editable_get_position (GTK_EDITABLE (self))) - text);
  g_autoptr (GArray) hints = orr_contact_list_hints (node, self->property, text);
  g_autoptr (GArray) completions = orr_expr_complete (
      text, self->property ? orr_property_get_syntax (self->property) : ORR_SYNTAX_STATEMENTS,
      get_scope (self, node), hints, cursor, &self->replaced);

  return self->offer == OFFER_ALWAYS || is_welcome (self, completions, cursor)
             ? g_steal_pointer (&completions)
             : NULL;
}

/* What would mend the fault by being added. NULL if nothing would. */
static GArray *
plan_remedy (OrrExpressionEntry *self)
{
  const OrrNode *node = self->fault && !self->draft ? get_node (self) : NULL;
  const char *text = get_text (self);
  g_autoptr (GArray) declarations =
      node ? orr_declarations_plan_name (
                 orr_session_get_document (self->session), node, self->property, text,
                 (OrrSpan){ text + self->underlined.start, text + self->underlined.end })
           : NULL;

  return declarations && declarations->len > 0 ? g_steal_pointer (&declarations) : NULL;
}

static char *
describe_remedy (OrrExpressionEntry *self)
{
  g_autoptr (GArray) declarations = plan_remedy (self);
  g_autofree char *what = declarations ? orr_declarations_describe (declarations) : NULL;

  return what ? g_strdup_printf (_("Add %s (Alt+Enter)"), what) : NULL;
}

static void
update (OrrExpressionEntry *self)
{
  const OrrNode *node = get_node (self);
  gboolean shows = node && self->has_focus && gtk_widget_get_mapped (GTK_WIDGET (self));
  GArray *completions = shows && self->offer != OFFER_NOTHING ? list_completions (self, node) : NULL;
  g_autofree char *remedy = NULL;

  g_clear_handle_id (&self->update_source, g_source_remove);
  check (self, node, completions && completions->len > 0);
  self->has_picked = FALSE;
  remedy = shows ? describe_remedy (self) : NULL;
  orr_expression_popup_show (self->popup, completions, shows ? self->fault : NULL, remedy);
}

static gboolean
update_when_idle (gpointer data)
{
  ORR_EXPRESSION_ENTRY (data)->update_source = 0;
  update (data);
  return G_SOURCE_REMOVE;
}

/* The cursor moves only after the text has changed, so this waits for both. */
static void
queue_update (OrrExpressionEntry *self)
{
  if (!self->update_source && self->popup)
    self->update_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_when_idle, self, NULL);
}

static void
stop_offering (OrrExpressionEntry *self)
{
  self->offer = OFFER_NOTHING;
  queue_update (self);
}

static void
complete (OrrExpressionEntry *self)
{
  GtkEditable *editable = GTK_EDITABLE (self);
  g_autofree char *word = g_strdup (orr_expression_popup_get_present (self->popup)->text);
  int position = (int) g_utf8_strlen (get_text (self), self->replaced.start);

  gtk_editable_delete_text (editable, position, (int) g_utf8_strlen (get_text (self), self->replaced.end));
  gtk_editable_insert_text (editable, word, -1, &position);
  gtk_editable_set_position (editable, position);
  self->offer = g_str_has_suffix (word, ".") ? OFFER_WHILE_IN_NAME : OFFER_NOTHING;
  update (self);
}

static gboolean
mend (OrrExpressionEntry *self)
{
  OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GArray) declarations = NULL;

  self->offer = OFFER_NOTHING;
  update (self);
  if (orr_document_is_editing (document) || !(declarations = plan_remedy (self)))
    return FALSE;
  orr_edit_begin (document, _("Add %s"),
                               _(g_array_index (declarations, OrrDeclaration, 0).node->type->label));
  orr_declarations_insert (document, declarations);
  orr_document_commit (document);
  return TRUE;
}

gboolean
orr_expression_entry_is_completing (OrrExpressionEntry *self)
{
  if (self->update_source)
    update (self);
  return orr_expression_popup_get_present (self->popup) != NULL;
}

static gboolean
steer (OrrExpressionEntry *self, guint key)
{
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    {
      orr_expression_popup_move (self->popup, key == GDK_KEY_Down ? 1 : -1);
      self->has_picked = TRUE;
    }
  else if (key == GDK_KEY_Tab || (is_enter && self->has_picked))
    complete (self);
  else if (key == GDK_KEY_Escape)
    stop_offering (self);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key (OrrExpressionEntry *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean is_plain = !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK));

  if (key == GDK_KEY_space && (modifiers & GDK_CONTROL_MASK))
    {
      self->offer = OFFER_ALWAYS;
      update (self);
      return TRUE;
    }
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && (modifiers & GDK_ALT_MASK))
    return mend (self);
  if (is_plain && (key < GDK_KEY_Shift_L || key > GDK_KEY_Hyper_R) && key != GDK_KEY_ISO_Level3_Shift)
    {
      if (orr_expression_entry_is_completing (self) && steer (self, key))
        return TRUE;
      if (key == GDK_KEY_BackSpace || g_unichar_isprint (gdk_keyval_to_unicode (key)))
        self->offer = OFFER_WHILE_IN_NAME;
      else
        stop_offering (self);
    }
  return FALSE;
}

static void
on_focus_moved (OrrExpressionEntry *self, GParamSpec *spec, GtkEventControllerFocus *focus)
{
  self->has_focus = gtk_event_controller_focus_contains_focus (focus);
  stop_offering (self);
}

static void
on_changed (OrrExpressionEntry *self, OrrChanged what)
{
  if (!(what & ORR_CHANGED_DOCUMENT))
    return;
  g_clear_pointer (&self->scope, orr_expr_scope_unref);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && !self->has_picked)
    queue_update (self);
}

/* Only the entry that has the focus answers. */
static char *
answer (gpointer widget, const char *question)
{
  OrrExpressionEntry *self = widget;
  g_autofree char *marked = NULL;
  GString *json;

  if (!self->has_focus || !g_str_equal (question, "expression"))
    return NULL;
  json = g_string_new ("{\"completion\": ");
  orr_text_append_json (json, orr_expression_entry_is_completing (self)
                                  ? orr_expression_popup_get_present (self->popup)->text
                                  : "");
  orr_text_append_json (g_string_append (json, ", \"text\": "), get_text (self));
  orr_text_append_json (g_string_append (json, ", \"fault\": "), self->fault ? self->fault : "");
  marked =
      g_strndup (get_text (self) + self->underlined.start, self->underlined.end - self->underlined.start);
  orr_text_append_json (g_string_append (json, ", \"underlined\": "), marked);
  return g_string_free (g_string_append_c (json, '}'), FALSE);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (orr_expression_entry_parent_class)->size_allocate (widget, width, height, baseline);
  gtk_popover_present (GTK_POPOVER (ORR_EXPRESSION_ENTRY (widget)->popup));
}

static void
dispose (GObject *object)
{
  OrrExpressionEntry *self = ORR_EXPRESSION_ENTRY (object);

  if (self->popup)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->popup)));
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_pointer (&self->scope, orr_expr_scope_unref);
  g_clear_pointer (&self->fault, g_free);
  g_clear_pointer (&self->draft, orr_node_free);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_expression_entry_parent_class)->dispose (object);
}

static void
orr_expression_entry_class_init (OrrExpressionEntryClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WIDGET_CLASS (class)->size_allocate = size_allocate;
}

static void
orr_expression_entry_init (OrrExpressionEntry *self)
{
  static const OrrProbe probe = { .answer = answer };
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->popup = g_object_new (ORR_TYPE_EXPRESSION_POPUP, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->popup), GTK_WIDGET (self));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "notify::contains-focus", G_CALLBACK (on_focus_moved), self);
  g_signal_connect_swapped (self->popup, "chosen", G_CALLBACK (complete), self);
  g_signal_connect_swapped (self->popup, "mended", G_CALLBACK (mend), self);
  g_signal_connect (self, "changed", G_CALLBACK (queue_update), NULL);
  g_signal_connect (self, "notify::cursor-position", G_CALLBACK (queue_update), NULL);
  g_signal_connect (self, "map", G_CALLBACK (stop_offering), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop_offering), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  gtk_widget_add_css_class (GTK_WIDGET (self), "expression");
  gtk_entry_set_input_hints (GTK_ENTRY (self), GTK_INPUT_HINT_NO_SPELLCHECK | GTK_INPUT_HINT_NO_EMOJI);
  orr_probe_offer (self, &probe);
}

GtkWidget *
orr_expression_entry_new (OrrSession *session)
{
  OrrExpressionEntry *self = g_object_new (ORR_TYPE_EXPRESSION_ENTRY, NULL);

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_changed), self);
  return GTK_WIDGET (self);
}

static void
aim (OrrExpressionEntry *self, const OrrNode *node, const OrrType *draft, const char *property)
{
  const OrrType *type = draft ? draft : node->type;
  const OrrProperty *row = property ? &type->properties[orr_type_find (type, property)] : NULL;

  if (node->id == self->node && row == self->property && draft == (self->draft ? self->draft->type : NULL))
    return;
  g_clear_pointer (&self->draft, orr_node_free);
  self->draft = draft ? orr_node_new (draft, 0) : NULL;
  self->node = node->id;
  self->property = row;
  g_clear_pointer (&self->scope, orr_expr_scope_unref);
  stop_offering (self);
}

void
orr_expression_entry_set_target (OrrExpressionEntry *self, const OrrNode *node, const char *property)
{
  aim (self, node, NULL, property);
}

void
orr_expression_entry_set_draft (OrrExpressionEntry *self, const OrrNode *holder, const OrrType *type,
                                const char *property)
{
  aim (self, holder, type, property);
}
