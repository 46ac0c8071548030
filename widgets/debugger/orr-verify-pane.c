#include "orr-verify-pane.h"

#include "base/orr-text.h"
#include "model/orr-bearing.h"
#include "orr-inspector-rows.h"
#include "orr-menus.h"
#include "orr-probe.h"
#include "project/orr-pilot.h"

#include <glib/gi18n.h>

struct _OrrVerifyPane
{
  GtkBox parent_instance;
  GtkWidget *summary, *list, *hint, *notes, *max_states, *max_memory;
  OrrSection *note_section;
  GPtrArray *cards;
  OrrSession *session;

  OrrVerification *result; /* or NULL */
  char *failure;           /* or NULL */
  gboolean is_busy;
  gboolean is_stale, is_search_stale; /* the result, and the one that is on its way */
};

G_DEFINE_FINAL_TYPE (OrrVerifyPane, orr_verify_pane, GTK_TYPE_BOX)

static const OrrFinding *
find_finding (OrrVerifyPane *self, OrrId node)
{
  for (guint i = 0; self->result && i < self->result->findings->len; i++)
    if (g_array_index (self->result->findings, OrrFinding, i).node == node)
      return &g_array_index (self->result->findings, OrrFinding, i);
  return NULL;
}

static void
pass_witness (OrrVerifyPane *self, gpointer finding)
{
  g_signal_emit_by_name (self, "witness", finding);
}

static void
pass_sighting (OrrVerifyPane *self, gpointer sighting)
{
  g_signal_emit_by_name (self, "sighting", sighting);
}

static void
add_card (OrrVerifyPane *self)
{
  OrrPropertyCard *card = orr_property_card_new (self->session);

  g_signal_connect_swapped (card, "witness", G_CALLBACK (pass_witness), self);
  g_signal_connect_swapped (card, "sighting", G_CALLBACK (pass_sighting), self);
  g_ptr_array_add (self->cards, card);
  gtk_box_append (GTK_BOX (self->list), GTK_WIDGET (card));
}

static const GPtrArray *
list_properties (OrrVerifyPane *self)
{
  return orr_pilot_list_nodes (orr_session_get_pilot (self->session), &orr_claim_type);
}

/* Cards that are left over are kept, with nothing to edit. */
static void
update_cards (OrrVerifyPane *self)
{
  const GPtrArray *nodes = list_properties (self);
  guint count = nodes->len > 0 ? nodes->len : find_finding (self, 0) != NULL;

  while (self->cards->len < count)
    add_card (self);
  for (guint i = 0; i < self->cards->len; i++)
    {
      const OrrNode *node = i < nodes->len ? nodes->pdata[i] : NULL;

      orr_property_card_show (self->cards->pdata[i], node,
                              i < count ? find_finding (self, node ? node->id : 0) : NULL, self->is_stale);
      gtk_widget_set_visible (self->cards->pdata[i], i < count);
    }
  gtk_widget_set_visible (self->hint, nodes->len == 0);
}

static char *
summarize (OrrVerifyPane *self)
{
  if (self->is_busy)
    return g_strdup (_("Searching every order of the models’ steps…"));
  if (self->failure || !self->result)
    return g_strdup (self->failure ? self->failure : "");
  return self->is_stale ? g_strdup (_("The models have changed since they were verified."))
                        : orr_verification_summarize (self->result);
}

static void
update (OrrVerifyPane *self)
{
  const OrrVerification *result = orr_verify_pane_get_result (self);
  g_autofree char *summary = summarize (self);
  g_autoptr (GString) notes = g_string_new (NULL);

  update_cards (self);
  orr_update_label (self->summary, summary);
  gtk_widget_set_visible (self->summary, *summary != '\0');
  orr_set_style (self->summary, "error", self->failure && !self->is_busy);
  for (guint i = 0; result && i < result->notes->len; i++)
    g_string_append_printf (notes, "%s%s", i > 0 ? "\n\n" : "", (char *) result->notes->pdata[i]);
  orr_update_label (self->notes, notes->str);
  gtk_widget_set_visible (GTK_WIDGET (self->note_section), notes->len > 0);
}

OrrVerifyOptions
orr_verify_pane_begin (OrrVerifyPane *self)
{
  GtkSpinButton *states = GTK_SPIN_BUTTON (self->max_states), *memory = GTK_SPIN_BUTTON (self->max_memory);

  gtk_spin_button_update (states);
  gtk_spin_button_update (memory);
  self->is_busy = TRUE;
  self->is_search_stale = FALSE;
  update (self);
  return (OrrVerifyOptions){ .max_states = (guint64) gtk_spin_button_get_value (states),
                             .max_memory = (guint64) gtk_spin_button_get_value (memory) << 20 };
}

void
orr_verify_pane_finish (OrrVerifyPane *self, OrrVerification *result, const char *failure)
{
  self->is_busy = FALSE;
  g_free (self->failure);
  self->failure = g_strdup (failure);
  if (result || failure)
    {
      g_clear_pointer (&self->result, orr_verification_free);
      self->result = result;
      self->is_stale = self->is_search_stale;
    }
  update (self);
}

gboolean
orr_verify_pane_is_busy (OrrVerifyPane *self)
{
  return self->is_busy;
}

const OrrVerification *
orr_verify_pane_get_result (OrrVerifyPane *self)
{
  return self->is_stale ? NULL : self->result;
}

void
orr_verify_pane_edit (OrrVerifyPane *self, const OrrNode *property)
{
  guint index;

  update (self);
  if (g_ptr_array_find ((GPtrArray *) list_properties (self), property, &index))
    orr_property_card_focus_condition (self->cards->pdata[index]);
}

static void
on_edited (OrrVerifyPane *self, const OrrChange *change)
{
  if (!self->result && !self->is_busy && !self->failure)
    return;
  if (change->type != &orr_key_type &&
      !orr_change_bears_on_run (orr_session_get_document (self->session), change))
    return;
  self->is_stale = self->is_search_stale = TRUE;
  g_clear_pointer (&self->failure, g_free);
}

/* Finding the properties takes a walk of the document, so that waits until they are looked at. */
static void
on_session_changed (OrrVerifyPane *self, OrrChanged what)
{
  gboolean is_shown = gtk_widget_get_mapped (GTK_WIDGET (self));

  if (what & ORR_CHANGED_PROJECT)
    {
      g_clear_pointer (&self->result, orr_verification_free);
      g_clear_pointer (&self->failure, g_free);
      self->is_busy = FALSE;
    }
  if (is_shown ? what & ORR_CHANGED_DOCUMENT : (what & ORR_CHANGED_PROJECT) && self->cards->len > 0)
    update (self);
  else if (is_shown && (what & (ORR_CHANGED_GREW | ORR_CHANGED_RUN)))
    g_ptr_array_foreach (self->cards, (GFunc) (GCallback) orr_property_card_follow_run, NULL);
}

static void
on_mapped (OrrVerifyPane *self)
{
  if (orr_session_get_project (self->session))
    update (self);
}

static char *
answer (gpointer widget, const char *question)
{
  OrrVerifyPane *self = widget;
  const OrrVerification *result = orr_verify_pane_get_result (self);
  GString *out;

  if (!g_str_equal (question, "verify"))
    return NULL;
  out = g_string_new ("{\"summary\":");
  orr_text_append_json (out, gtk_label_get_text (GTK_LABEL (self->summary)));
  g_string_append (out, ",\"answers\":[");
  for (guint i = 0; result && i < result->findings->len; i++)
    g_string_append_printf (out, "%s%d", i > 0 ? "," : "",
                            g_array_index (result->findings, OrrFinding, i).answer);
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

static GtkWidget *
make_header (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *verify =
      g_object_new (GTK_TYPE_BUTTON, "label",
                    _("Verify"), "action-name", "win.verify", "name", "verify-now", "hexpand", TRUE,
                       "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                       _("Search every order of the models’ steps (F7)"), NULL);

  ORR_MENU_APPEND_SECTION (menu, _("Is Something Always True?"), "win.ask::always",
                                    _("Can Something Come True?"), "win.ask::reachable",
                                       _("Is It Free of Deadlock?"), "win.ask::no-deadlock",
                                          _("Does It Never Stop?"), "win.ask::never-stops");
  gtk_box_append (GTK_BOX (header), g_object_new (GTK_TYPE_MENU_BUTTON, "label",
                                                  _("Add a Question"), "menu-model", menu, "has-frame",
                                                     FALSE, "valign", GTK_ALIGN_CENTER, NULL));
  gtk_widget_add_css_class (verify, "suggested-action");
  gtk_box_append (GTK_BOX (header), verify);
  gtk_widget_add_css_class (header, "header");
  return header;
}

static GtkWidget *
add_bound (OrrSection *section, const char *title, const char *name, double value, double most)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
            *field = gtk_spin_button_new_with_range (1, most, 1);

  g_object_set (field, "name", name, "hexpand", TRUE, "value", value, NULL);
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (field), value / 4, value);
  orr_set_accessible_name (field, title);
  gtk_box_append (GTK_BOX (row), orr_make_caption (title));
  gtk_box_append (GTK_BOX (row), field);
  orr_section_append (section, row);
  return field;
}

static GtkWidget *
make_content (OrrVerifyPane *self)
{
  GtkBox *content = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  OrrSection *bounds = orr_section_new (_("Bounds"));

  self->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0f, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
  self->hint = orr_make_hint (_("Questions are saved with the scene. Every run watches them, and Verify answers them for all the runs that there could be. Without any, it looks for a deadlock."));
  self->note_section = orr_section_new (_("What Was Assumed"));
  orr_section_append (self->note_section, self->notes = orr_make_hint (""));
  self->max_states = add_bound (bounds, _("States"), "max-states", ORR_VERIFY_USUAL_STATES, 2e9);
  self->max_memory =
      add_bound (bounds, _("Memory (MB)"), "max-memory", ORR_VERIFY_USUAL_MEMORY >> 20, 1 << 20);
  orr_section_set_folded (bounds, TRUE);
  gtk_box_append (content, self->summary);
  gtk_box_append (content, self->list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  gtk_box_append (content, self->hint);
  gtk_box_append (content, GTK_WIDGET (self->note_section));
  gtk_box_append (content, GTK_WIDGET (bounds));
  gtk_widget_add_css_class (GTK_WIDGET (content), "content");
  return GTK_WIDGET (content);
}

OrrVerifyPane *
orr_verify_pane_new (OrrSession *session)
{
  static const OrrProbe probe = { NULL, answer };
  OrrVerifyPane *self =
      g_object_new (ORR_TYPE_VERIFY_PANE, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", FALSE, NULL);
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "child", make_content (self), "scroll-to-focus", TRUE, NULL);

  self->session = g_object_ref (session);
  gtk_box_append (GTK_BOX (self), make_header ());
  gtk_box_append (GTK_BOX (self), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "vexpand", TRUE, "child", viewport, NULL));
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (on_mapped), NULL);
  orr_probe_offer (self, &probe);
  return self;
}

static void
orr_verify_pane_finalize (GObject *object)
{
  OrrVerifyPane *self = ORR_VERIFY_PANE (object);

  g_clear_pointer (&self->result, orr_verification_free);
  g_ptr_array_unref (self->cards);
  g_object_unref (self->session);
  g_free (self->failure);
  G_OBJECT_CLASS (orr_verify_pane_parent_class)->finalize (object);
}

static void
orr_verify_pane_class_init (OrrVerifyPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_verify_pane_finalize;
  g_signal_new ("witness", ORR_TYPE_VERIFY_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("sighting", ORR_TYPE_VERIFY_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
orr_verify_pane_init (OrrVerifyPane *self)
{
  self->cards = g_ptr_array_new ();
  gtk_widget_add_css_class (GTK_WIDGET (self), "inspector");
  gtk_widget_add_css_class (GTK_WIDGET (self), "verify");
}
