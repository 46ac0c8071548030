#include "orr-firing-view.h"

#include "orr-inspector-rows.h"
#include "orr-sight-grid.h"
#include "trace/orr-cell-account-text.h"

#include <glib/gi18n.h>

#define DIGITS 7
#define MAX_LISTED 6 /* rules before the one that fired; the nearest are kept */

struct _OrrFiringView
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrCellInquiry *inquiry;
  OrrSection *section;
  GtkWidget *summary, *details, *skipped, *rows[MAX_LISTED + 1], *results, *grid, *variables;
  guint serial; /* of the answer that is shown, or 0 */
};

G_DEFINE_FINAL_TYPE (OrrFiringView, orr_firing_view, GTK_TYPE_BOX)

static void
show_text (GtkWidget *label, const char *text)
{
  gtk_widget_set_visible (label, text && *text);
  orr_update_label (label, text ? text : "");
}

static void
show_trial (GtkWidget *row, const OrrRuleTrial *trial)
{
  GtkWidget *number = gtk_widget_get_first_child (gtk_button_get_child (GTK_BUTTON (row)));
  GtkWidget *text = gtk_widget_get_next_sibling (number);
  gboolean holds = trial->truth == ORR_TRUTH_TRUE;
  g_autofree char *digits = g_strdup_printf ("%u", trial->number);
  g_autofree char *title = g_strdup_printf (_("Rule %u of “%s” was %s"), trial->number,
                                               trial->place.text->name, orr_truth_describe (trial->truth));
  g_autofree char *tooltip = g_strdup_printf ("%s\n%s", title, trial->text);

  orr_update_label (number, digits);
  orr_update_label (text, trial->text);
  gtk_label_set_lines (GTK_LABEL (text), holds ? 5 : 1);
  orr_update_label (gtk_widget_get_next_sibling (text), holds                             ? "✓"
                                                        : trial->truth == ORR_TRUTH_FALSE ? "✗"
                                                                                          : "?");
  orr_set_style (row, "fired", holds);
  orr_set_tooltip (row, tooltip);
  orr_set_accessible_name (row, title);
}

static void
show_trials (OrrFiringView *self, const GArray *trials)
{
  guint first = trials->len - MIN (trials->len, G_N_ELEMENTS (self->rows));
  g_autofree char *skipped = g_strdup_printf (
      ngettext ("%u earlier rule did not hold", "%u earlier rules did not hold", first), first);

  show_text (self->skipped, first > 0 ? skipped : NULL);
  for (guint i = 0; i < G_N_ELEMENTS (self->rows); i++)
    {
      gtk_widget_set_visible (self->rows[i], first + i < trials->len);
      if (first + i < trials->len)
        show_trial (self->rows[i], &g_array_index (trials, OrrRuleTrial, first + i));
    }
}

static void
show_variables (OrrFiringView *self, const OrrCellAccount *account)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = account->plan->neighbors->len * account->plan->n_ports; i < account->sights->len; i++)
    {
      const OrrCellSight *sight = &g_array_index (account->sights, OrrCellSight, i);
      g_autofree char *name = orr_cell_account_name_sight (account, sight);
      g_autofree char *value = orr_cell_account_format_sight (account, sight, DIGITS);

      g_string_append_printf (text, "%s%s\u00a0=\u00a0%s", text->len > 0 ? ", " : "", name, value);
    }
  show_text (self->variables, text->str);
}

static void
show_details (OrrFiringView *self, const OrrCellAnswer *answer)
{
  const OrrCellAccount *account = answer->account;
  g_autofree char *results = orr_cell_account_describe_results (account, DIGITS);
  g_autofree char *sentence =
      results ? g_strdup_printf (_("It gave %s, seeing:"), results) : g_strdup (_("It saw:"));

  show_trials (self, account->firing->trials);
  show_text (self->results, sentence);
  orr_sight_grid_show (ORR_SIGHT_GRID (self->grid), account,
                       answer->slot < account->plan->n_ports ? answer->slot : 0);
  show_variables (self, account);
}

void
orr_firing_view_update (OrrFiringView *self)
{
  OrrCellAnswer answer = orr_cell_inquiry_ask (self->inquiry);
  g_autofree char *summary = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), answer.account || answer.excuse);
  if (answer.account && answer.serial == self->serial)
    return;
  self->serial = answer.serial;
  summary = answer.account ? orr_cell_account_summarize (answer.account, answer.is_of_value)
                           : g_strdup (answer.excuse);
  show_text (self->summary, summary);
  orr_section_set_note (self->section,
                        answer.account && answer.account->is_inferred ? _("inferred from the log") : "");
  gtk_widget_set_visible (self->details, answer.account && answer.account->firing);
  if (answer.account && answer.account->firing)
    show_details (self, &answer);
}

static void
on_rule_clicked (OrrFiringView *self, GtkWidget *row)
{
  const OrrCellAccount *account = orr_cell_inquiry_ask (self->inquiry).account;
  const GArray *trials = account && account->firing ? account->firing->trials : NULL;
  guint first = trials ? trials->len - MIN (trials->len, G_N_ELEMENTS (self->rows)) : 0;

  for (guint i = 0; trials && first + i < trials->len; i++)
    if (self->rows[i] == row)
      {
        const OrrRulePlace *place = &g_array_index (trials, OrrRuleTrial, first + i).place;
        OrrId id = place->text->id;
        guint offset = place->start;

        gtk_widget_activate_action (row, "win.show-editor", "s", "cells");
        g_signal_emit_by_name (self->session, "reveal-text", id, offset);
        return;
      }
}

static void
on_latest_toggled (OrrFiringView *self, GtkToggleButton *button)
{
  orr_cell_inquiry_set_latest (self->inquiry, gtk_toggle_button_get_active (button));
}

static GtkWidget *
make_switcher (OrrFiringView *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  GtkWidget *value = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label",
                                   _("Its Value"), "active", TRUE, "tooltip-text",
                                      _("The rule that gave the cell the value that it has"), NULL);
  GtkWidget *latest =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label",
                    _("Latest Trial"), "group", value, "tooltip-text",
                       _("The last time that the cell tried its rules, whatever came of it"), NULL);

  g_signal_connect_swapped (latest, "toggled", G_CALLBACK (on_latest_toggled), self);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (GTK_BOX (box), value);
  gtk_box_append (GTK_BOX (box), latest);
  return box;
}

static GtkWidget *
make_text (const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
make_row (OrrFiringView *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6), *text = make_text ("code");
  GtkWidget *row = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (text), PANGO_ELLIPSIZE_END);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "opacity", 0.6, NULL));
  gtk_box_append (GTK_BOX (box), text);
  gtk_box_append (GTK_BOX (box), gtk_label_new (NULL));
  gtk_widget_add_css_class (row, "trial");
  g_signal_connect_swapped (row, "clicked", G_CALLBACK (on_rule_clicked), self);
  return row;
}

OrrFiringView *
orr_firing_view_new (OrrSession *session)
{
  OrrFiringView *self =
      g_object_new (ORR_TYPE_FIRING_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
  GtkBox *details = GTK_BOX (self->details = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));

  self->session = session;
  self->inquiry = orr_cell_inquiry_get (session);
  self->section = orr_section_new (_("Rule fired"));
  gtk_box_append (details, self->skipped = make_text ("subtitle"));
  for (guint i = 0; i < G_N_ELEMENTS (self->rows); i++)
    gtk_box_append (details, self->rows[i] = make_row (self));
  gtk_box_append (details, self->results = make_text ("sentence"));
  gtk_box_append (details, self->grid = orr_sight_grid_new (session));
  gtk_box_append (details, self->variables = make_text ("code"));
  orr_section_append (self->section, make_switcher (self));
  orr_section_append (self->section, self->summary = make_text ("sentence"));
  orr_section_append (self->section, self->details);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->section));
  g_signal_connect_object (self->inquiry, "changed", G_CALLBACK (orr_firing_view_update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
orr_firing_view_class_init (OrrFiringViewClass *class)
{
}

static void
orr_firing_view_init (OrrFiringView *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "firing");
}
