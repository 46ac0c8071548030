#include "orr-rule-view.h"

#include "base/orr-sentence.h"
#include "cells/orr-rule-functions.h"
#include "orr-compat.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define GUTTER 40
#define GUTTER_GAP 10

struct _OrrRuleView
{
  GtkTextView parent_instance;
  GtkTextBuffer *buffer;
  const OrrRuleDraft *draft;
  guint n_dims;
  GtkTextMark *goal; /* of scrolling */
  guint scrolling;
};

G_DEFINE_FINAL_TYPE (OrrRuleView, orr_rule_view, GTK_TYPE_TEXT_VIEW)

/* The colours are for a light theme and a dark one. */
static const struct
{
  const char *name, *colors[2];
} syntax[] = {
  { "comment", { "#6f6e73", "#9a9996" } }, { "keyword", { "#a3368f", "#dc8add" } },
  { "number", { "#b04d00", "#ffbe6f" } },  { "neighbor", { "#1a5fb4", "#78aeed" } },
  { "slot", { "#1b7a55", "#6fd9a5" } },    { "function", { "#13717e", "#5bc8d6" } },
  { "macro", { "#86651b", "#e9d16c" } },
};

static const char *const severities[] = {
  [ORR_SEVERITY_NOTE] = "note", [ORR_SEVERITY_WARNING] = "warning", [ORR_SEVERITY_ERROR] = "error"
};
static const char *const severity_colors[] = { [ORR_SEVERITY_NOTE] = "accent_color",
                                               [ORR_SEVERITY_WARNING] = "warning_color",
                                               [ORR_SEVERITY_ERROR] = "error_color" };

static GtkTextTag *
get_tag (OrrRuleView *self, const char *name)
{
  return gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (self->buffer), name);
}

char *
orr_rule_view_dup_text (OrrRuleView *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  return gtk_text_iter_get_slice (&start, &end);
}

static GtkTextIter
find_iter (OrrRuleView *self, const char *text, guint offset)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &iter, (int) g_utf8_strlen (text, offset));
  return iter;
}

static guint
find_offset (OrrRuleView *self, const GtkTextIter *iter)
{
  g_autofree char *text = orr_rule_view_dup_text (self);

  return (guint) (g_utf8_offset_to_pointer (text, gtk_text_iter_get_offset (iter)) - text);
}

/* Highlighting */

static const char *
classify (const OrrRuleToken *token)
{
  static const char *const operators[] = { "and", "or", "not", "xor", "imp", "eqv" };
  static const char *const styles[ORR_RULE_TOKEN_STRANGE + 1] = {
    [ORR_RULE_TOKEN_COMMENT] = "comment",   [ORR_RULE_TOKEN_KEY] = "keyword",
    [ORR_RULE_TOKEN_MACRO] = "macro",       [ORR_RULE_TOKEN_NUMBER] = "number",
    [ORR_RULE_TOKEN_UNDEFINED] = "number",  [ORR_RULE_TOKEN_PORT] = "slot",
    [ORR_RULE_TOKEN_NEIGHBOR] = "neighbor", [ORR_RULE_TOKEN_VARIABLE] = "slot",
  };

  if (token->kind != ORR_RULE_TOKEN_WORD)
    return styles[token->kind];
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (orr_span_is_caseless (token->text, operators[i]))
      return "keyword";
  return orr_rule_function_find (token->text, TRUE) ? "function" : NULL;
}

/* The whole lines from @start to @end. */
static void
highlight (OrrRuleView *self, GtkTextIter start, GtkTextIter end)
{
  g_autofree char *text = NULL;
  const char *passed;
  OrrSpan rest;

  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_iter_forward_line (&end);
  for (guint i = 0; i < G_N_ELEMENTS (syntax); i++)
    gtk_text_buffer_remove_tag_by_name (self->buffer, syntax[i].name, &start, &end);
  passed = text = gtk_text_iter_get_slice (&start, &end);
  rest = orr_span (text);
  for (OrrRuleToken token; (token = orr_rule_token_take (&rest, self->n_dims)).kind != ORR_RULE_TOKEN_END;)
    {
      const char *style = classify (&token);

      if (!style)
        continue;
      gtk_text_iter_forward_chars (&start, (int) g_utf8_pointer_to_offset (passed, token.text.start));
      end = start;
      gtk_text_iter_forward_chars (&end, (int) g_utf8_pointer_to_offset (token.text.start, token.text.end));
      gtk_text_buffer_apply_tag_by_name (self->buffer, style, &start, &end);
      passed = token.text.start;
    }
}

static void
on_inserted (OrrRuleView *self, const GtkTextIter *end, const char *text, int length)
{
  GtkTextIter start = *end;

  self->draft = NULL;
  gtk_text_iter_backward_chars (&start, (int) g_utf8_strlen (text, length));
  highlight (self, start, *end);
}

static void
on_deleted (OrrRuleView *self, const GtkTextIter *place)
{
  self->draft = NULL;
  highlight (self, *place, *place);
}

static GdkRGBA
get_color (OrrRuleView *self, const char *name, double alpha)
{
  return orr_to_rgba (orr_color_with_alpha (orr_widget_get_named_color (GTK_WIDGET (self), name), alpha));
}

static void
apply_theme (OrrRuleView *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA lit = get_color (self, "accent_bg_color", is_dark ? 0.32 : 0.18);

  for (guint i = 0; i < G_N_ELEMENTS (syntax); i++)
    g_object_set (get_tag (self, syntax[i].name), "foreground", syntax[i].colors[is_dark], NULL);
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    {
      GdkRGBA line = get_color (self, severity_colors[i], 1),
              wash = get_color (self, severity_colors[i], 0.15);

      g_object_set (get_tag (self, severities[i]), "underline-rgba", &line, "background-rgba", &wash, NULL);
    }
  g_object_set (get_tag (self, "lit"), "background-rgba", &lit, NULL);
}

/* Text and places */

void
orr_rule_view_replace (OrrRuleView *self, guint start, guint end, const char *text)
{
  g_autofree char *old = orr_rule_view_dup_text (self);
  GtkTextIter from = find_iter (self, old, start), to = find_iter (self, old, end);

  gtk_text_buffer_delete (self->buffer, &from, &to);
  gtk_text_buffer_insert (self->buffer, &from, text, -1);
  gtk_text_buffer_place_cursor (self->buffer, &from);
}

static gboolean
continues_character (char c)
{
  return ((guchar) c & 0xc0) == 0x80;
}

void
orr_rule_view_set_text (OrrRuleView *self, const char *text)
{
  g_autofree char *old = orr_rule_view_dup_text (self), *new = g_utf8_make_valid (text, -1);
  guint start = 0, old_end = (guint) strlen (old), new_end = (guint) strlen (new);

  if (g_str_equal (old, new))
    return;
  while (old[start] == new[start])
    start++;
  while (start > 0 && continues_character (new[start]))
    start--;
  for (; old_end > start && new_end > start && old[old_end - 1] == new[new_end - 1]; old_end--)
    new_end--;
  for (; continues_character (new[new_end]); old_end++)
    new_end++;
  new[new_end] = '\0';
  orr_rule_view_replace (self, start, old_end, new + start);
}

guint
orr_rule_view_get_cursor (OrrRuleView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &iter, gtk_text_buffer_get_insert (self->buffer));
  return find_offset (self, &iter);
}

static gboolean
scroll_to_goal (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  OrrRuleView *self = ORR_RULE_VIEW (widget);

  if (gtk_widget_get_height (widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), self->goal, 0.2, FALSE, 0, 0);
  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

/* A view that has no size yet would scroll past its text. */
static void
scroll_to (OrrRuleView *self, const GtkTextIter *iter)
{
  gtk_text_buffer_move_mark (self->buffer, self->goal, iter);
  if (!self->scrolling)
    self->scrolling = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_goal, NULL, NULL);
}

void
orr_rule_view_select (OrrRuleView *self, guint start, guint end)
{
  g_autofree char *text = orr_rule_view_dup_text (self);
  GtkTextIter from = find_iter (self, text, start), to = find_iter (self, text, end);

  gtk_text_buffer_select_range (self->buffer, &from, &to);
  scroll_to (self, &from);
}

GdkRectangle
orr_rule_view_locate (OrrRuleView *self, guint offset)
{
  g_autofree char *text = orr_rule_view_dup_text (self);
  GtkTextIter iter = find_iter (self, text, offset);
  GdkRectangle place;

  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &iter, &place);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, place.x, place.y,
                                         &place.x, &place.y);
  return place;
}

/* Marks */

static void
remove_style (OrrRuleView *self, const char *style)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name (self->buffer, style, &start, &end);
}

static GtkTextIter
apply_style (OrrRuleView *self, const char *style, const char *text, guint start, guint end)
{
  GtkTextIter from = find_iter (self, text, start), to = find_iter (self, text, end);

  gtk_text_buffer_apply_tag_by_name (self->buffer, style, &from, &to);
  return from;
}

void
orr_rule_view_show_draft (OrrRuleView *self, const OrrRuleDraft *draft, gboolean spares_cursor)
{
  const OrrRuleMark *spared = draft && spares_cursor
                                  ? orr_rule_draft_find_mark (draft, orr_rule_view_get_cursor (self), FALSE)
                                  : NULL;
  GtkTextIter start, end;

  self->draft = draft;
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    remove_style (self, severities[i]);
  for (guint i = 0; draft && i < draft->marks->len; i++)
    {
      const OrrRuleMark *mark = &g_array_index (draft->marks, OrrRuleMark, i);

      if (mark != spared)
        apply_style (self, severities[mark->severity], draft->text, mark->start, mark->end);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (!draft || draft->n_dims == self->n_dims)
    return;
  self->n_dims = draft->n_dims;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  highlight (self, start, end);
}

void
orr_rule_view_light (OrrRuleView *self, guint start, guint end, gboolean scrolls)
{
  g_autofree char *text = orr_rule_view_dup_text (self);
  GtkTextIter from;

  remove_style (self, "lit");
  from = apply_style (self, "lit", text, start, end);
  if (scrolls && start < end)
    scroll_to (self, &from);
}

char *
orr_rule_view_dup_styled (OrrRuleView *self, const char *style)
{
  GtkTextTag *tag = get_tag (self, style);
  GString *text = g_string_new (NULL);
  GtkTextIter start, end;

  gtk_text_buffer_get_start_iter (self->buffer, &end);
  while (gtk_text_iter_starts_tag (&end, tag) || gtk_text_iter_forward_to_tag_toggle (&end, tag))
    {
      g_autofree char *stretch = NULL;

      start = end;
      gtk_text_iter_forward_to_tag_toggle (&end, tag);
      stretch = gtk_text_iter_get_slice (&start, &end);
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", stretch);
    }
  return g_string_free (text, FALSE);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  OrrRuleView *self = ORR_RULE_VIEW (widget);
  g_autofree char *help = NULL;
  const OrrRuleMark *mark;
  GtkTextIter iter;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  if (by_keyboard || !self->draft || !gtk_text_view_get_iter_at_location (GTK_TEXT_VIEW (self), &iter, x, y))
    return FALSE;
  mark = orr_rule_draft_find_mark (self->draft, find_offset (self, &iter), FALSE);
  help = mark ? orr_sentence_from_message (mark->message)
              : orr_rule_draft_explain (self->draft, find_offset (self, &iter));
  gtk_tooltip_set_text (tooltip, help);
  return help != NULL;
}

/* The gutter. Lines wrap, so it can be a margin. */

static OrrColor
find_line_color (OrrRuleView *self, const GtkTextIter *line)
{
  for (guint i = G_N_ELEMENTS (severities); i-- > 0;)
    {
      GtkTextIter iter = *line;

      if (gtk_text_iter_has_tag (&iter, get_tag (self, severities[i])) ||
          (gtk_text_iter_forward_to_tag_toggle (&iter, get_tag (self, severities[i])) &&
           gtk_text_iter_get_line (&iter) == gtk_text_iter_get_line (line)))
        return orr_widget_get_named_color (GTK_WIDGET (self), severity_colors[i]);
    }
  return 0;
}

static void
snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  OrrRuleView *self = ORR_RULE_VIEW (view);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), NULL);
  OrrColor ink = orr_color_with_alpha (orr_widget_get_ink (GTK_WIDGET (view)), 0.45);
  GdkRectangle visible, place;
  GtkTextIter iter;

  if (layer != GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
    return;
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &iter, visible.y, NULL);
  for (int line = gtk_text_iter_get_line (&iter); line < gtk_text_buffer_get_line_count (self->buffer);
       line++)
    {
      OrrDigits number = orr_number_format (line + 1);
      OrrColor alarm;
      int width;

      gtk_text_iter_set_line (&iter, line);
      gtk_text_view_get_iter_location (view, &iter, &place);
      if (place.y > visible.y + visible.height)
        break;
      alarm = find_line_color (self, &iter);
      pango_layout_set_text (layout, number.text, -1);
      pango_layout_get_pixel_size (layout, &width, NULL);
      orr_snapshot_write (snapshot, layout, number.text, alarm ? alarm : ink, GUTTER - GUTTER_GAP - width,
                          place.y + place.height / 2.0, GUTTER);
      if (alarm)
        orr_snapshot_fill (snapshot, alarm, 0, place.y, 3, place.height);
    }
}

static void
orr_rule_view_class_init (OrrRuleViewClass *class)
{
  GTK_WIDGET_CLASS (class)->query_tooltip = query_tooltip;
  GTK_TEXT_VIEW_CLASS (class)->snapshot_layer = snapshot_layer;
}

static void
orr_rule_view_init (OrrRuleView *self)
{
  GtkTextIter start;

  self->n_dims = 2;
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
  gtk_text_buffer_get_start_iter (self->buffer, &start);
  self->goal = gtk_text_buffer_create_mark (self->buffer, NULL, &start, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (syntax); i++)
    gtk_text_buffer_create_tag (self->buffer, syntax[i].name, NULL);
  gtk_text_buffer_create_tag (self->buffer, "lit", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    gtk_text_buffer_create_tag (self->buffer, severities[i], "underline", PANGO_UNDERLINE_ERROR, NULL);

  /* The document has the history. */
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  g_object_set (self, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", GUTTER,
                "right-margin", 6, "top-margin", 6, "bottom-margin", 6, "indent", -24, "pixels-below-lines",
                2, "accepts-tab", FALSE, "has-tooltip", TRUE, "input-hints",
                GTK_INPUT_HINT_NO_SPELLCHECK | GTK_INPUT_HINT_NO_EMOJI, NULL);
  orr_set_accessible_name (self, _("Text of the rules"));
  g_signal_connect_object (self->buffer, "insert-text", G_CALLBACK (on_inserted), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->buffer, "delete-range", G_CALLBACK (on_deleted), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (apply_theme), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "map", G_CALLBACK (apply_theme), NULL);
}
