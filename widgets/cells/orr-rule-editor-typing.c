#include "orr-rule-editor-private.h"

#include "base/orr-hash.h"
#include "base/orr-sentence.h"
#include "base/orr-text.h"
#include "model/orr-rule-edit.h"
#include "orr-probe.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define PAUSE_MS 350

static GtkTextBuffer *
get_buffer (OrrRuleEditor *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
}

static GtkTextIter
get_cursor_iter (OrrRuleEditor *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter, gtk_text_buffer_get_insert (get_buffer (self)));
  return iter;
}

static void
drop_draft (OrrRuleEditor *self)
{
  orr_rule_view_show_draft (self->view, NULL, FALSE);
  g_clear_pointer (&self->draft, orr_rule_draft_free);
}

/* Checking */

/* The one at the cursor, or else the first. */
static const OrrRuleMark *
find_mark (OrrRuleEditor *self)
{
  const OrrRuleMark *mark =
      self->draft ? orr_rule_draft_find_mark (self->draft, orr_rule_view_get_cursor (self->view), TRUE)
                  : NULL;

  return mark || !self->draft ? mark : orr_rule_draft_find_problem (self->draft, NULL);
}

static char *
describe_mark (OrrRuleEditor *self, const OrrRuleMark *mark)
{
  g_autofree char *sentence = orr_sentence_from_message (mark->message);
  guint line, column;

  orr_rule_place_locate (&(OrrRulePlace){ &(OrrCellText){ .text = self->draft->text }, mark->start }, &line,
                         &column);
  return g_strdup_printf (_("Line %u: %s"), line, sentence);
}

static void
show_status (OrrRuleEditor *self, const OrrRuleMark *mark)
{
  guint cursor = orr_rule_view_get_cursor (self->view);
  g_autofree char *text =
      mark ? describe_mark (self, mark) : orr_rule_draft_explain (self->draft, MAX (cursor, 1) - 1);
  OrrRuleToken token;
  g_autofree char *remedy = mark && orr_rule_draft_find_undeclared (self->draft, mark, &token)
                                ? orr_rule_describe_declaring (&token)
                                : NULL;

  orr_update_label (self->message,
                    text ? text : _("rule : result delay { condition }    Ctrl+Space completes"));
  orr_set_tooltip (self->message, text);
  orr_set_style (self->message, "error", mark && mark->severity == ORR_SEVERITY_ERROR);
  orr_set_style (self->message, "warning", mark && mark->severity == ORR_SEVERITY_WARNING);
  orr_set_style (self->message, "dim-label", !mark);
  gtk_widget_set_visible (self->remedy, remedy != NULL);
  if (remedy)
    gtk_button_set_label (GTK_BUTTON (self->remedy), remedy);
}

/* Returns whether it has any. */
static gboolean
offer_completions (OrrRuleEditor *self)
{
  gboolean offers =
      self->draft && self->offer != ORR_RULE_OFFER_NOTHING && gtk_widget_get_mapped (GTK_WIDGET (self->view));
  GArray *completions = offers
                            ? orr_rule_draft_complete (self->draft, orr_rule_view_get_cursor (self->view),
                                                       self->offer == ORR_RULE_OFFER_ALWAYS, &self->replaced)
                            : NULL;

  self->has_picked = FALSE;
  if (completions && completions->len > 0)
    {
      GdkRectangle place = orr_rule_view_locate (self->view, self->replaced.start);

      gtk_popover_set_pointing_to (GTK_POPOVER (self->popup), &place);
    }
  orr_expression_popup_show (self->popup, completions, NULL, NULL);
  return orr_expression_popup_get_present (self->popup) != NULL;
}

void
orr_rule_editor_check (OrrRuleEditor *self)
{
  const OrrNode *node = orr_rule_editor_get_text (self);
  g_autofree char *text = orr_rule_view_dup_text (self->view);
  gboolean is_completing;

  g_clear_handle_id (&self->check_source, g_source_remove);
  if (!node || (self->draft && !g_str_equal (self->draft->text, text)))
    drop_draft (self);
  if (node && !self->draft)
    self->draft = orr_rule_draft_new (node, text);

  /* A word that can still be completed is unfinished, not wrong. */
  is_completing = offer_completions (self);
  orr_rule_view_show_draft (self->view, self->draft, is_completing);
  if (self->draft)
    show_status (self, is_completing ? NULL : find_mark (self));
}

static gboolean
check_when_idle (gpointer data)
{
  ORR_RULE_EDITOR (data)->check_source = 0;
  orr_rule_editor_check (data);
  return G_SOURCE_REMOVE;
}

static void
queue_check (OrrRuleEditor *self)
{
  if (!self->check_source && self->popup)
    self->check_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, check_when_idle, self, NULL);
}

/* To and from the document */

void
orr_rule_editor_apply (OrrRuleEditor *self)
{
  const OrrNode *node = orr_rule_editor_get_text (self);
  g_autofree char *text = NULL;

  g_clear_handle_id (&self->apply_source, g_source_remove);
  if (!node || !self->is_typed)
    return;
  self->is_typed = FALSE;
  text = orr_rule_view_dup_text (self->view);
  orr_rule_draft_free (self->saved);
  self->saved = orr_rule_draft_new (node, text);
  orr_rule_edit_set_text (orr_session_get_document (self->session), node, text,
                          orr_hash_mix (node->id, self->gesture));
}

static gboolean
apply_after_pause (gpointer data)
{
  OrrRuleEditor *self = data;

  if (orr_rule_editor_get_text (self) && orr_document_is_editing (orr_session_get_document (self->session)))
    return G_SOURCE_CONTINUE;
  self->apply_source = 0;
  if (self->check_source)
    orr_rule_editor_check (self);
  if (self->draft && self->saved &&
      !orr_rule_draft_is_unfinished (self->draft, self->saved, orr_rule_view_get_cursor (self->view)))
    orr_rule_editor_apply (self);
  return G_SOURCE_REMOVE;
}

static void
queue_apply (OrrRuleEditor *self)
{
  g_clear_handle_id (&self->apply_source, g_source_remove);
  if (self->is_typed && self->popup)
    self->apply_source = g_timeout_add (PAUSE_MS, apply_after_pause, self);
}

void
orr_rule_editor_load (OrrRuleEditor *self, gboolean is_another)
{
  const OrrNode *node = orr_rule_editor_get_text (self);
  const char *text = node ? orr_node_get (node, "text")->text : "";

  if (is_another || !self->saved || !g_str_equal (self->saved->text, text))
    {
      self->is_filling = TRUE;
      orr_rule_view_set_text (self->view, text);
      if (is_another)
        orr_rule_view_select (self->view, 0, 0);
      self->is_filling = self->is_typed = FALSE;
      self->offer = ORR_RULE_OFFER_NOTHING;
      self->gesture++;
    }
  orr_rule_draft_free (self->saved);
  self->saved = node ? orr_rule_draft_new (node, text) : NULL;
  if (self->has_picked)
    return;
  drop_draft (self);
  orr_rule_editor_check (self);
  if (!self->apply_source)
    queue_apply (self);
}

/* What is typed on one line is one step of undo. */
static void
on_typed (OrrRuleEditor *self)
{
  GtkTextIter cursor = get_cursor_iter (self);

  if (self->is_filling)
    return;
  self->gesture += gtk_text_iter_get_line (&cursor) != self->line;
  self->line = gtk_text_iter_get_line (&cursor);
  self->is_typed = TRUE;
  self->lit_serial = 0;
  orr_rule_view_light (self->view, 0, 0, FALSE);
  queue_check (self);
  queue_apply (self);
}

static void
on_cursor_moved (OrrRuleEditor *self)
{
  queue_check (self);
  queue_apply (self);
}

static void
stop_offering (OrrRuleEditor *self)
{
  self->offer = ORR_RULE_OFFER_NOTHING;
  queue_check (self);
}

static void
finish (OrrRuleEditor *self)
{
  orr_rule_editor_apply (self);
  self->gesture++;
  stop_offering (self);
}

/* Going to another window is not leaving. */
static void
on_focus_moved (OrrRuleEditor *self, GParamSpec *spec, GtkEventControllerFocus *focus)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (!gtk_event_controller_focus_contains_focus (focus) &&
      (!root || gtk_window_is_active (GTK_WINDOW (root)) ||
       gtk_root_get_focus (root) != GTK_WIDGET (self->view)))
    finish (self);
  stop_offering (self);
}

/* Keys */

static void
complete (OrrRuleEditor *self)
{
  g_autofree char *word = g_strdup (orr_expression_popup_get_present (self->popup)->text);
  guint end = self->replaced.end +
              (g_str_has_suffix (word, ")") && *word == '#' && self->draft->text[self->replaced.end] == ')');

  orr_rule_view_replace (self->view, self->replaced.start, end, word);
  self->offer = g_str_has_suffix (word, "(") ? ORR_RULE_OFFER_WHILE_IN_WORD : ORR_RULE_OFFER_NOTHING;
  orr_rule_editor_check (self);
}

static gboolean
mend (OrrRuleEditor *self)
{
  const OrrNode *node = orr_rule_editor_get_text (self);
  const OrrRuleMark *mark;
  OrrRuleToken token;

  self->offer = ORR_RULE_OFFER_NOTHING;
  orr_rule_editor_check (self);
  if (!node || !(mark = find_mark (self)) || !orr_rule_draft_find_undeclared (self->draft, mark, &token))
    return FALSE;
  orr_rule_edit_declare (orr_session_get_document (self->session), node->parent, &token);
  return TRUE;
}

static gboolean
steer (OrrRuleEditor *self, guint key, gboolean is_enter)
{
  if (self->check_source)
    orr_rule_editor_check (self);
  if (!orr_expression_popup_get_present (self->popup))
    return FALSE;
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
on_control_key (OrrRuleEditor *self, guint key)
{
  if (key == GDK_KEY_space)
    {
      self->offer = ORR_RULE_OFFER_ALWAYS;
      orr_rule_editor_check (self);
      return TRUE;
    }
  /* The window lets this key through while it has nothing to undo. */
  if (key != GDK_KEY_z)
    return FALSE;
  finish (self);
  orr_session_flush (self->session);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.undo", NULL);
  return TRUE;
}

static gboolean
on_key (OrrRuleEditor *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (modifiers & GDK_CONTROL_MASK)
    return on_control_key (self, key);
  if (modifiers & GDK_ALT_MASK)
    return is_enter && mend (self);
  if ((key >= GDK_KEY_Shift_L && key <= GDK_KEY_Hyper_R) || key == GDK_KEY_ISO_Level3_Shift)
    return FALSE;
  if (steer (self, key, is_enter))
    return TRUE;
  if (key == GDK_KEY_BackSpace || g_unichar_isprint (gdk_keyval_to_unicode (key)))
    self->offer = ORR_RULE_OFFER_WHILE_IN_WORD;
  else
    stop_offering (self);
  return FALSE;
}

static void
append_member (GString *json, const char *key, const char *text)
{
  g_string_append_printf (json, "%s\"%s\": ", json->len > 1 ? ", " : "", key);
  orr_text_append_json (json, text);
}

static char *
answer (gpointer widget, const char *question)
{
  static const char *const styles[] = { "lit", "error", "warning", "neighbor" };
  OrrRuleEditor *self = widget;
  const OrrNode *node = orr_rule_editor_get_text (self);
  const OrrCompletion *completion = orr_expression_popup_get_present (self->popup);
  g_autofree char *text = orr_rule_view_dup_text (self->view);
  GString *json;

  if (!g_str_equal (question, "rules"))
    return NULL;
  append_member (json = g_string_new ("{"), "name", node ? orr_node_get (node, "name")->text : "");
  append_member (json, "text", text);
  append_member (json, "completion", completion ? completion->text : "");
  append_member (json, "message", gtk_label_get_text (GTK_LABEL (self->message)));
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_autofree char *styled = orr_rule_view_dup_styled (self->view, styles[i]);

      append_member (json, styles[i], styled);
    }
  g_string_append_printf (json, ", \"cursor\": %u, \"waiting\": %s}", orr_rule_view_get_cursor (self->view),
                          self->apply_source || self->check_source ? "true" : "false");
  return g_string_free (json, FALSE);
}

void
orr_rule_editor_init_typing (OrrRuleEditor *self)
{
  static const OrrProbe probe = { .answer = answer };
  GtkEventController *keys = gtk_event_controller_key_new (), *focus = gtk_event_controller_focus_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  self->popup = g_object_new (ORR_TYPE_EXPRESSION_POPUP, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->popup), GTK_WIDGET (self->view));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "notify::contains-focus", G_CALLBACK (on_focus_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (click, "pressed", G_CALLBACK (stop_offering), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
  gtk_widget_add_controller (GTK_WIDGET (self->view), focus);
  gtk_widget_add_controller (GTK_WIDGET (self->view), click);
  g_signal_connect_swapped (self->popup, "chosen", G_CALLBACK (complete), self);
  g_signal_connect_swapped (self->remedy, "clicked", G_CALLBACK (mend), self);
  g_signal_connect_object (get_buffer (self), "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_buffer (self), "notify::cursor-position", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "undoing", G_CALLBACK (finish), self, G_CONNECT_SWAPPED);
  orr_probe_offer (self, &probe);
}

void
orr_rule_editor_clear_typing (OrrRuleEditor *self)
{
  if (!self->popup)
    return;
  gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->popup)));
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_clear_handle_id (&self->apply_source, g_source_remove);
  g_clear_pointer (&self->saved, orr_rule_draft_free);
  drop_draft (self);
  self->is_typed = FALSE;
}
