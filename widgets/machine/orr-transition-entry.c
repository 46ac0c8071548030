#include "model/orr-declarations.h"
#include "orr-expression-entry.h"
#include "orr-machine-page-private.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* The entry for a transition's label. A line under it gives the notation, or says what the label would add.
 */

typedef struct
{
  OrrMachinePage *page;
  GtkWidget *entry, *words, *other;
} Offer;

static char *
describe_additions (Offer *self, gboolean prefers_channel)
{
  const OrrNode *model = orr_machine_page_get_model (self->page);
  OrrTransitionLabel label = orr_transition_label_parse (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  g_autoptr (GArray) declarations =
      model ? orr_declarations_plan (orr_session_get_document (self->page->session), model, &label,
                                     prefers_channel)
            : NULL;

  return declarations ? orr_declarations_describe (declarations) : g_strdup ("");
}

static void
update (Offer *self)
{
  g_autofree char *additions = describe_additions (self, self->page->prefers_channel);
  g_autofree char *otherwise = describe_additions (self, !self->page->prefers_channel);
  g_autofree char *words = g_strdup_printf (_("Adds %s"), additions);

  orr_update_label (self->words,
                    *additions ? words
                               : _("after 2s, port?x, channel!x or contact.begins?, then [guard] / action"));
  gtk_button_set_label (GTK_BUTTON (self->other),
                        self->page->prefers_channel ? _("Make It an _Input") : _("Make It a C_hannel"));
  gtk_widget_set_visible (self->other, !g_str_equal (additions, otherwise));
}

static void
on_other_clicked (Offer *self)
{
  self->page->prefers_channel = !self->page->prefers_channel;
  update (self);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
}

void
orr_machine_page_edit_transition (OrrMachinePage *page, const OrrItem *item, const OrrNode *transition)
{
  g_autofree char *text = orr_transition_label_format (orr_session_get_document (page->session), transition);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  Offer *self = g_new (Offer, 1);

  *self = (Offer){ page, orr_expression_entry_new (page->session), orr_make_label ("", "dim-label"),
                   g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE, "valign",
                                 GTK_ALIGN_CENTER, NULL) };
  page->prefers_channel = FALSE;
  orr_expression_entry_set_target (ORR_EXPRESSION_ENTRY (self->entry), transition, NULL);
  g_object_set (self->entry, "text", text, "placeholder-text",
                _("At once"), "max-width-chars", (int) CLAMP (g_utf8_strlen (text, -1) + 4, 40, 70), NULL);
  g_object_set (self->words, "hexpand", TRUE, "wrap", TRUE, "lines", 3, "max-width-chars", 1, NULL);
  orr_set_accessible_name (self->entry, _("Label"));
  gtk_widget_add_css_class (line, "offer");
  gtk_box_append (GTK_BOX (line), self->words);
  gtk_box_append (GTK_BOX (line), self->other);
  g_object_set_data_full (G_OBJECT (self->entry), "orr-offer", self, g_free);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->other, "clicked", G_CALLBACK (on_other_clicked), self);
  update (self);
  orr_graph_view_edit_in (page->graph, item, GTK_ENTRY (self->entry), line);
}
