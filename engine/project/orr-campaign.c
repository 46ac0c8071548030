#include "project/orr-campaign.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "model/orr-assign-parameter.h"
#include "project/orr-project-private.h"
#include "study/orr-digest.h"
#include "study/orr-experiment.h"

#include <glib/gi18n-lib.h>

struct _OrrCampaign
{
  OrrAssets *assets; /* the experiment's */
  OrrExperiment *experiment;
  char *origin;
  OrrJob job;
  int is_over;
  GError *error; /* the thread's until then */
};

static void
campaign_clear (gpointer data)
{
  OrrCampaign *self = data;

  g_clear_pointer (&self->experiment, orr_experiment_free);
  orr_assets_free (self->assets);
  g_free (self->origin);
  g_clear_error (&self->error);
}

static gpointer
work (gpointer data)
{
  OrrCampaign *self = data;

  orr_experiment_run (self->experiment, &(OrrExperimentOrder){ 0 }, &self->job, &self->error);
  g_atomic_int_set (&self->is_over, TRUE);
  g_atomic_rc_box_release_full (self, campaign_clear);
  return NULL;
}

static OrrSimOptions
make_options (OrrAssets *assets)
{
  return (OrrSimOptions){ .get_mesh = orr_assets_require_mesh, .mesh_data = assets };
}

OrrCampaign *
orr_campaign_start (OrrProject *project, const OrrNode *experiment, const OrrCampaign *earlier,
                    GError **error)
{
  g_autoptr (OrrDesign) design = orr_design_new_from_node (project->document, experiment, error);
  OrrCampaign *self = g_atomic_rc_box_new0 (OrrCampaign);
  OrrSimOptions options = make_options (self->assets = orr_assets_copy (project->assets));

  if (!design || !(self->experiment = orr_experiment_new (project->document, design, &options, error)))
    {
      orr_campaign_abandon (self);
      return NULL;
    }
  self->origin = g_strdup (orr_project_get_origin (project));
  if (earlier && orr_campaign_fits_design (earlier, design) &&
      orr_experiment_get_digest (earlier->experiment) == orr_experiment_get_digest (self->experiment))
    orr_outcomes_adopt (orr_experiment_get_outcomes (self->experiment), orr_campaign_get_outcomes (earlier));
  g_thread_unref (g_thread_new ("experiment", work, g_atomic_rc_box_acquire (self)));
  return self;
}

void
orr_campaign_stop (OrrCampaign *self)
{
  orr_job_cancel (&self->job);
}

void
orr_campaign_abandon (OrrCampaign *self)
{
  orr_campaign_stop (self);
  g_atomic_rc_box_release_full (self, campaign_clear);
}

gboolean
orr_campaign_is_running (const OrrCampaign *self)
{
  return !g_atomic_int_get (&self->is_over);
}

double
orr_campaign_get_progress (const OrrCampaign *self)
{
  return orr_job_get_progress (&self->job);
}

const GError *
orr_campaign_get_error (const OrrCampaign *self)
{
  return orr_campaign_is_running (self) || g_error_matches (self->error, ORR_ERROR, ORR_ERROR_CANCELLED)
             ? NULL
             : self->error;
}

const OrrOutcomes *
orr_campaign_get_outcomes (const OrrCampaign *self)
{
  return orr_experiment_get_outcomes (self->experiment);
}

gboolean
orr_campaign_fits_model (const OrrCampaign *self, OrrProject *project)
{
  OrrSimOptions options = make_options (project->assets);

  return orr_digest_model (project->document, &options) == orr_experiment_get_digest (self->experiment);
}

gboolean
orr_campaign_fits_design (const OrrCampaign *self, const OrrDesign *design)
{
  const OrrDesign *own = orr_outcomes_get_design (orr_campaign_get_outcomes (self));
  OrrDesign seeded = *design;

  seeded.seed = own->seed;
  return orr_design_hash (&seeded) == orr_design_hash (own);
}

/* Beside the document, but under a name that tells which run it is. */
static char *
name_run (const char *origin, const OrrDesign *design, guint run)
{
  g_autofree char *folder = orr_path_dup_folder (origin), *stem = orr_path_dup_stem (origin);
  g_autofree char *setting = orr_design_describe_point (design, run / design->n_replications);
  g_autofree char *name = g_strdup_printf (_("%s, %s%sreplication %u"), stem, setting, *setting ? ", " : "",
                                              run % design->n_replications + 1);

  return g_strconcat (folder, G_DIR_SEPARATOR_S, g_strdelimit (name, G_DIR_SEPARATOR_S, '-'), ".orrery",
                      NULL);
}

OrrProject *
orr_campaign_open_run (const OrrCampaign *self, guint run, GError **error)
{
  const OrrDesign *design = orr_outcomes_get_design (orr_campaign_get_outcomes (self));
  g_autoptr (OrrDocument) document = orr_experiment_dup_document (self->experiment, run, error);
  g_autofree char *origin = name_run (self->origin, design, run);

  if (!document)
    return NULL;
  orr_document_begin (document, "", ORR_ORIGIN_IMPORT);
  if (design->until != ORR_TIME_END)
    orr_document_set (document, orr_assign_provide_simulation (document), "until",
                      (OrrDatum){ .real = (double) design->until / ORR_SECOND });
  orr_document_commit (document);
  /* A copy has no steps to undo, and so nothing to save. */
  return orr_project_wrap (orr_document_copy (document), ORR_HOME_NONE, origin);
}
