#include "orr-experiments-page.h"

#include "base/orr-sentence.h"
#include "model/orr-bearing.h"
#include "model/orr-experiment-types.h"
#include "model/orr-names.h"
#include "orr-experiment-form.h"
#include "orr-option-button.h"
#include "project/orr-campaign.h"
#include "project/orr-experiment-options.h"

#include <glib/gi18n.h>

/* In milliseconds. */
#define POLL_INTERVAL 150
/* Making the table takes at most one part in this of the main thread's time. */
#define REST_FACTOR 10

struct _OrrExperimentsPage
{
  AdwBin parent_instance;

  GtkStack *pages, *results;
  AdwStatusPage *empty;
  AdwBin *chooser, *form_bin;
  GtkWidget *status, *progress, *run, *notice;
  OrrMeansView *view;

  OrrSession *session;
  OrrExperimentForm *form;
  OrrId chosen;
  GHashTable *campaigns; /* the latest of each experiment, by a pointer to its id */
  guint poll_source;
  gint64 rests_until;

  /* Of the chosen one. */
  guint n_shown; /* runs in the view */
  gboolean is_model_checked, fits_model;
  char *refusal;   /* why it did not start, or NULL */
  char *complaint; /* about the runs in the view, or NULL */
};

G_DEFINE_FINAL_TYPE (OrrExperimentsPage, orr_experiments_page, ADW_TYPE_BIN)

static guint changed_signal;

const OrrNode *
orr_experiments_page_get_experiment (OrrExperimentsPage *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);

  return document ? orr_document_lookup (document, self->chosen) : NULL;
}

static OrrCampaign *
get_campaign (OrrExperimentsPage *self)
{
  return g_hash_table_lookup (self->campaigns, &self->chosen);
}

static gboolean
is_running (OrrExperimentsPage *self)
{
  return get_campaign (self) && orr_campaign_is_running (get_campaign (self));
}

static void
forget_means (OrrExperimentsPage *self)
{
  orr_means_view_set (self->view, NULL);
  g_clear_pointer (&self->complaint, g_free);
  g_clear_pointer (&self->refusal, g_free);
  self->n_shown = 0;
  self->is_model_checked = FALSE;
}

static char *
dup_complaint (const OrrMeans *means)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autofree char *first = NULL;

  orr_means_list_problems (means, NULL, problems);
  first = problems->len > 0 ? orr_sentence_from_message (((OrrProblem *) problems->pdata[0])->message) : NULL;
  return problems->len > 1
             ? g_strdup_printf (ngettext ("%s There is %u more such note.",
                                          "%s There are %u more such notes.", problems->len - 1),
                                first, problems->len - 1)
             : g_steal_pointer (&first);
}

static void
update_means (OrrExperimentsPage *self, gboolean is_going)
{
  const OrrOutcomes *outcomes = get_campaign (self) ? orr_campaign_get_outcomes (get_campaign (self)) : NULL;
  gint64 began = g_get_monotonic_time ();

  if (!outcomes || (orr_means_view_get (self->view) && (orr_outcomes_count (outcomes) == self->n_shown ||
                                                        (is_going && began < self->rests_until))))
    return;
  self->n_shown = orr_outcomes_count (outcomes);
  orr_means_view_set (self->view, orr_means_new (outcomes));
  g_free (self->complaint);
  self->complaint = dup_complaint (orr_means_view_get (self->view));
  self->rests_until = began + (g_get_monotonic_time () - began) * REST_FACTOR;
}

/* The document is walked only after an edit that can matter, and never during a drag. */
static gboolean
is_stale (OrrExperimentsPage *self, const OrrDesign *design)
{
  if (!get_campaign (self))
    return FALSE;
  if (!self->is_model_checked && !orr_document_is_editing (orr_session_get_document (self->session)))
    {
      self->fits_model =
          orr_campaign_fits_model (get_campaign (self), orr_session_get_project (self->session));
      self->is_model_checked = TRUE;
    }
  return !self->fits_model || !design || !orr_campaign_fits_design (get_campaign (self), design);
}

/* The chosen experiment's design as it is now, or NULL. */
static OrrDesign *
read_design (OrrExperimentsPage *self, GError **error)
{
  g_autoptr (OrrDesign) design = orr_design_new_from_node (orr_session_get_document (self->session),
                                                           orr_experiments_page_get_experiment (self), error);

  return design && orr_design_check (design, error) ? g_steal_pointer (&design) : NULL;
}

/* Whether some of its runs are there to be built on, and some are not. */
static gboolean
can_resume (OrrExperimentsPage *self, const OrrDesign *design)
{
  return design && self->n_shown > 0 && !is_stale (self, design) &&
         self->n_shown < orr_design_count_runs (design);
}

static void
show_notice (OrrExperimentsPage *self, const GError *fault, gboolean stale)
{
  const GError *error =
      fault || stale || !get_campaign (self) ? fault : orr_campaign_get_error (get_campaign (self));
  g_autofree char *sentence = error ? orr_sentence_from_message (error->message) : g_strdup (self->refusal);
  const char *text =
      sentence ? sentence
               : stale
          ? _("These results are out of date: the model or the experiment has been edited since.")
          : self->complaint;

  orr_update_label (self->notice, text ? text : "");
  gtk_widget_set_visible (self->notice, text != NULL);
  orr_set_style (self->notice, "grave", sentence != NULL);
  orr_set_style (self->view, "stale", stale);
}

static void
show_progress (OrrExperimentsPage *self, const OrrDesign *design, gboolean is_going)
{
  const OrrOutcomes *outcomes = get_campaign (self) ? orr_campaign_get_outcomes (get_campaign (self)) : NULL;
  gboolean resumes = can_resume (self, design);
  guint n_runs = is_going ? orr_design_count_runs (orr_outcomes_get_design (outcomes))
                 : design ? orr_design_count_runs (design)
                          : 0;
  g_autofree char *text =
      is_going || resumes ? g_strdup_printf (_("%u of %u runs"), orr_outcomes_count (outcomes), n_runs)
                          : g_strdup_printf (ngettext ("%u run", "%u runs", n_runs), n_runs);

  orr_update_label (self->status, n_runs > 0 ? text : "");
  gtk_widget_set_opacity (self->progress, is_going);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                 is_going ? orr_campaign_get_progress (get_campaign (self)) : 0);
  gtk_button_set_label (GTK_BUTTON (self->run), is_going ? _("Stop") : resumes ? _("Resume") : _("Start"));
  orr_set_style (self->run, "suggested-action", !is_going);
}

static gboolean poll_campaign (gpointer data);

static void
show_results (OrrExperimentsPage *self)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (OrrDesign) design = read_design (self, &fault);
  gboolean is_going = is_running (self);

  update_means (self, is_going);
  gtk_stack_set_visible_child_name (self->results, orr_means_view_get (self->view) ? "view" : "none");
  show_notice (self, fault, is_stale (self, design));
  show_progress (self, design, is_going);
  if (is_going && !self->poll_source)
    self->poll_source = g_timeout_add (POLL_INTERVAL, poll_campaign, self);
}

static gboolean
poll_campaign (gpointer data)
{
  OrrExperimentsPage *self = data;

  self->poll_source = 0;
  if (gtk_widget_get_mapped (data) && orr_experiments_page_get_experiment (self))
    show_results (self);
  return G_SOURCE_REMOVE;
}

static void
update (OrrExperimentsPage *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *experiment = orr_experiments_page_get_experiment (self);

  if (!document || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (!experiment)
    {
      experiment = orr_node_find_child (orr_document_get_root (document), &orr_experiment_type);
      self->chosen = experiment ? experiment->id : 0;
      forget_means (self);
    }
  gtk_stack_set_visible_child_name (self->pages, experiment ? "experiment" : "empty");
  adw_status_page_set_description (
      self->empty, orr_document_tally (document, orr_node_gives_behavior) > 0
      ? _("An experiment repeats a run with other seeds and parameters, and gives means with confidence intervals.")
      : _("An experiment repeats a run. First give a model a transition, or add a part from the library."));
  orr_experiment_form_show (self->form, experiment);
  if (experiment)
    {
      orr_option_button_set_label (ORR_OPTION_BUTTON (adw_bin_get_child (self->chooser)),
                                   orr_node_get (experiment, "name")->text);
      show_results (self);
    }
  g_signal_emit (self, changed_signal, 0);
}

void
orr_experiments_page_choose (OrrExperimentsPage *self, OrrId experiment)
{
  self->chosen = experiment;
  forget_means (self);
  update (self);
}

static void
start (OrrExperimentsPage *self, const OrrNode *experiment)
{
  g_autoptr (GError) error = NULL;
  OrrCampaign *campaign =
      orr_campaign_start (orr_session_get_project (self->session), experiment, get_campaign (self), &error);

  if (campaign)
    {
      forget_means (self);
      g_hash_table_insert (self->campaigns, g_memdup2 (&self->chosen, sizeof self->chosen), campaign);
      return;
    }
  g_free (self->refusal);
  self->refusal = orr_sentence_from_message (error->message);
}

void
orr_experiments_page_toggle (OrrExperimentsPage *self)
{
  const OrrNode *experiment = orr_experiments_page_get_experiment (self);

  if (is_running (self))
    orr_campaign_stop (get_campaign (self));
  else if (experiment)
    start (self, experiment);
  update (self);
}

OrrMeansView *
orr_experiments_page_get_view (OrrExperimentsPage *self)
{
  return self->view;
}

OrrProject *
orr_experiments_page_open_run (OrrExperimentsPage *self, GError **error)
{
  return orr_campaign_open_run (get_campaign (self),
                                orr_means_table_get_run (orr_means_view_get_table (self->view)), error);
}

static void
on_edited (OrrExperimentsPage *self, const OrrChange *change)
{
  OrrCampaign *removed =
      change->kind == ORR_CHANGE_REMOVE ? g_hash_table_lookup (self->campaigns, &change->id) : NULL;

  /* Its results stay, in case that is undone. */
  if (removed)
    orr_campaign_stop (removed);
  g_clear_pointer (&self->refusal, g_free);
  if (self->is_model_checked &&
      orr_change_bears_on_figures (orr_session_get_document (self->session), change))
    self->is_model_checked = FALSE;
}

static void
on_session_changed (OrrExperimentsPage *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      forget_means (self);
      g_hash_table_remove_all (self->campaigns);
      self->chosen = 0;
      orr_experiment_form_show (self->form, NULL);
    }
  if (what & ORR_CHANGED_DOCUMENT)
    update (self);
}

/* A mesh file may have changed meanwhile. */
static void
on_mapped (OrrExperimentsPage *self)
{
  self->is_model_checked = FALSE;
  update (self);
}

static GArray *
list_experiments (gpointer data, const char *query, guint limit, guint *current)
{
  OrrExperimentsPage *self = data;
  GArray *options = orr_experiment_list_all (orr_session_get_document (self->session), query, limit);

  for (guint i = 0; i < options->len; i++)
    if (g_array_index (options, OrrOption, i).value.id == self->chosen)
      *current = i;
  return options;
}

static void
on_chosen (OrrExperimentsPage *self, const OrrOption *option)
{
  orr_experiments_page_choose (self, option->value.id);
}

OrrExperimentsPage *
orr_experiments_page_new (OrrSession *session)
{
  OrrExperimentsPage *self = g_object_new (ORR_TYPE_EXPERIMENTS_PAGE, NULL);
  GtkWidget *chooser = orr_option_button_new (_("Experiment"), list_experiments, NULL, self);

  self->session = g_object_ref (session);
  self->form = orr_experiment_form_new (session);
  adw_bin_set_child (self->form_bin, GTK_WIDGET (self->form));
  adw_bin_set_child (self->chooser, chooser);
  g_signal_connect_swapped (chooser, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_mapped), NULL);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}

static void
orr_experiments_page_dispose (GObject *object)
{
  OrrExperimentsPage *self = ORR_EXPERIMENTS_PAGE (object);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  G_OBJECT_CLASS (orr_experiments_page_parent_class)->dispose (object);
}

static void
orr_experiments_page_finalize (GObject *object)
{
  OrrExperimentsPage *self = ORR_EXPERIMENTS_PAGE (object);

  g_hash_table_unref (self->campaigns);
  g_free (self->refusal);
  g_free (self->complaint);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_experiments_page_parent_class)->finalize (object);
}

static void
orr_experiments_page_class_init (OrrExperimentsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_experiments_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_experiments_page_finalize;
  changed_signal = g_signal_new ("changed", ORR_TYPE_EXPERIMENTS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  g_type_ensure (ORR_TYPE_MEANS_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-experiments-page.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, pages);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, results);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, form_bin);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, status);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, progress);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, run);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, notice);
  gtk_widget_class_bind_template_child (widget_class, OrrExperimentsPage, view);
}

static void
orr_experiments_page_init (OrrExperimentsPage *self)
{
  self->campaigns =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) orr_campaign_abandon);
  gtk_widget_init_template (GTK_WIDGET (self));
}
