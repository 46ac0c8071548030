#include "orr-property-card.h"

#include "base/orr-sentence.h"
#include "model/orr-edit.h"
#include "orr-membership.h"
#include "orr-property-editor.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

#define MAX_TOLD 8 /* steps */

static const char *const edited[] = { "name", "kind", "condition" };

struct _OrrPropertyCard
{
  GtkBox parent_instance;
  GtkWidget *icon, *verdict, *holder, *remove, *editors[G_N_ELEMENTS (edited)];
  GtkWidget *reason, *story, *witness, *sighting;
  OrrSession *session;
  OrrTargets *targets;
  OrrId node;
  const OrrFinding *finding;
};

G_DEFINE_FINAL_TYPE (OrrPropertyCard, orr_property_card, GTK_TYPE_BOX)

/* Takes @text, which may be NULL. */
static void
show_text (GtkWidget *label, char *text)
{
  gtk_widget_set_visible (label, text != NULL);
  orr_update_label (label, text ? text : "");
  g_free (text);
}

static void
show_verdict (OrrPropertyCard *self, gboolean is_stale)
{
  static const struct
  {
    const char *word, *icon, *style;
  } looks[] = {
    [ORR_ANSWER_HOLDS] = { N_("Holds"), "object-select-symbolic", "success" },
                           [ORR_ANSWER_FAILS] = { N_("Fails"), "window-close-symbolic", "error" },
                                                  [ORR_ANSWER_UNKNOWN] = { N_("Unknown"),
                                                                               "dialog-question-symbolic",
                                                                               "warning" },
                                                  };
  const OrrFinding *finding = self->finding;
  const char *style = finding && !is_stale ? looks[finding->answer].style : "dim-label";

  show_text (self->verdict, !finding ? g_strdup (_("Not verified"))
                                     : is_stale
             ? g_strdup_printf (_("%s (out of date)"), _(looks[finding->answer].word))
                                : g_strdup (_(looks[finding->answer].word)));
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                finding ? looks[finding->answer].icon : "orr-property-symbolic");
  gtk_widget_set_css_classes (self->icon, (const char *[]){ style, NULL });
  gtk_widget_set_css_classes (self->verdict, (const char *[]){ "heading", style, NULL });
}

static char *
tell_story (const GPtrArray *story)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (story->len, MAX_TOLD); i++)
    g_string_append_printf (text, "%s%u. %s", i > 0 ? "\n" : "", i + 1, (char *) story->pdata[i]);
  if (story->len > MAX_TOLD)
    g_string_append (text, "\n…");
  return g_string_free (text, FALSE);
}

static void
show_finding (OrrPropertyCard *self, const OrrFinding *finding)
{
  show_text (self->reason, finding && finding->reason ? orr_sentence_from_message (finding->reason) : NULL);
  show_text (self->story, finding && finding->n_steps > 0 ? tell_story (finding->story) : NULL);
  gtk_widget_set_visible (self->witness, finding && finding->trace);
  if (finding)
    gtk_button_set_label (GTK_BUTTON (self->witness),
                          finding->kind == ORR_CLAIM_REACHABLE ? _("Play the Way There")
                                                               : _("Play the Counterexample"));
}

static const OrrSighting *
find_sighting (OrrPropertyCard *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrRun *run = orr_project_is_run_stale (project) ? NULL : orr_project_get_trace (project)->run;

  for (guint i = 0; run && run->sightings && i < run->sightings->len; i++)
    if (g_array_index (run->sightings, OrrSighting, i).property == self->node)
      return &g_array_index (run->sightings, OrrSighting, i);
  return NULL;
}

void
orr_property_card_follow_run (OrrPropertyCard *self)
{
  const OrrSighting *sighting = find_sighting (self);
  g_autofree char *label = sighting
      ? g_strdup_printf (sighting->is_violation
                         ? _("This run violates it at %s")
                         : _("This run makes it true at %s"), orr_time_format (sighting->playhead.time).text)
      : NULL;

  gtk_widget_set_visible (self->sighting, sighting != NULL);
  if (label && g_strcmp0 (label, gtk_button_get_label (GTK_BUTTON (self->sighting))) != 0)
    gtk_button_set_label (GTK_BUTTON (self->sighting), label);
}

void
orr_property_card_show (OrrPropertyCard *self, const OrrNode *node, const OrrFinding *finding,
                        gboolean is_stale)
{
  const OrrNode *model = node ? orr_node_get_model (node) : NULL;

  orr_targets_set_nodes (self->targets, orr_session_get_document (self->session), &node, node != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (edited); i++)
    {
      if (self->node != (node ? node->id : 0))
        orr_property_editor_finish (ORR_PROPERTY_EDITOR (self->editors[i]));
      orr_property_editor_update (ORR_PROPERTY_EDITOR (self->editors[i]));
    }
  self->node = node ? node->id : 0;
  self->finding = finding;
  gtk_widget_set_visible (self->remove, node != NULL);
  orr_update_label (self->holder, model ? orr_node_get (model, "name")->text : node ? "" : _("No deadlock"));
  show_verdict (self, is_stale);
  show_finding (self, is_stale ? NULL : finding);
  orr_property_card_follow_run (self);
}

void
orr_property_card_focus_condition (OrrPropertyCard *self)
{
  GtkWidget *editor = self->editors[G_N_ELEMENTS (edited) - 1];

  if (gtk_widget_get_visible (editor))
    gtk_widget_grab_focus (editor);
}

static void
on_remove (OrrPropertyCard *self)
{
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *node = orr_document_lookup (document, self->node);

  if (node && !orr_document_is_editing (document) &&
      !orr_membership_is_read_only (orr_membership_of (self->session)))
    orr_edit_remove (document, node);
}

static void
on_witness (OrrPropertyCard *self)
{
  g_signal_emit_by_name (self, "witness", self->finding);
}

static void
on_sighting (OrrPropertyCard *self)
{
  if (find_sighting (self))
    g_signal_emit_by_name (self, "sighting", find_sighting (self));
}

static GtkWidget *
add_text (OrrPropertyCard *self, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0f, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 1, "css-classes", (const char *[]){ style, NULL }, NULL);

  gtk_box_append (GTK_BOX (self), label);
  return label;
}

static GtkWidget *
add_button (OrrPropertyCard *self, const char *name, GCallback handler)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", name, "focus-on-click", FALSE, NULL);

  g_signal_connect_swapped (button, "clicked", handler, self);
  gtk_box_append (GTK_BOX (self), button);
  return button;
}

static GtkWidget *
make_head (OrrPropertyCard *self)
{
  GtkBox *head = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (head, self->icon = gtk_image_new ());
  gtk_box_append (head, self->verdict = gtk_label_new (NULL));
  gtk_box_append (head, self->holder = orr_make_label ("", "subtitle"));
  gtk_box_append (head,
                  self->remove = orr_make_icon_button ("user-trash-symbolic", _("Remove This Property")));
  g_object_set (self->holder, "hexpand", TRUE, "xalign", 1.0f, NULL);
  g_signal_connect_swapped (self->remove, "clicked", G_CALLBACK (on_remove), self);
  return GTK_WIDGET (head);
}

OrrPropertyCard *
orr_property_card_new (OrrSession *session)
{
  OrrPropertyCard *self =
      g_object_new (ORR_TYPE_PROPERTY_CARD, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  self->session = session;
  gtk_box_append (GTK_BOX (self), make_head (self));
  for (guint i = 0; i < G_N_ELEMENTS (edited); i++)
    {
      self->editors[i] = orr_property_editor_new (
          session, self->targets, &orr_claim_type.properties[orr_type_find (&orr_claim_type, edited[i])]);
      gtk_box_append (GTK_BOX (self), self->editors[i]);
    }
  self->witness = add_button (self, "play-witness", G_CALLBACK (on_witness));
  self->reason = add_text (self, "body");
  self->story = add_text (self, "subtitle");
  self->sighting = add_button (self, "go-to-sighting", G_CALLBACK (on_sighting));
  return self;
}

static void
orr_property_card_finalize (GObject *object)
{
  orr_targets_free (ORR_PROPERTY_CARD (object)->targets);
  G_OBJECT_CLASS (orr_property_card_parent_class)->finalize (object);
}

static void
orr_property_card_class_init (OrrPropertyCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_property_card_finalize;
  g_signal_new ("witness", ORR_TYPE_PROPERTY_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("sighting", ORR_TYPE_PROPERTY_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
orr_property_card_init (OrrPropertyCard *self)
{
  self->targets = orr_targets_new ();
  gtk_widget_add_css_class (GTK_WIDGET (self), "property-card");
}
