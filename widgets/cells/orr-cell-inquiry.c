#include "orr-cell-inquiry.h"

#include "model/orr-cell-reading.h"
#include "project/orr-log-rules.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

/* About two milliseconds' worth. */
#define ROWS_PER_SLICE 400000
#define KEY "orr-cell-inquiry"

struct _OrrCellInquiry
{
  GObject parent_instance;
  OrrSession *session;
  char *port;
  gboolean is_latest;

  OrrCellDossier *dossier; /* or NULL */
  guint32 model, cell;     /* that it is of, and open at */
  GError *refusal;
  guint source;

  OrrCellAccount *account;
  guint64 question; /* that it answers */
  guint serial;
};

G_DEFINE_FINAL_TYPE (OrrCellInquiry, orr_cell_inquiry, G_TYPE_OBJECT)

static guint changed_signal;

static const OrrActor *
get_actor (OrrCellInquiry *self)
{
  OrrProject *project = orr_session_get_project (self->session);

  return project && orr_session_get_selected_cell (self->session) != ORR_NONE
             ? orr_stage_get_actor (orr_project_get_stage (project),
                                    orr_session_get_selected_actor (self->session))
             : NULL;
}

static void
drop_account (OrrCellInquiry *self)
{
  g_clear_pointer (&self->account, orr_cell_account_free);
  self->serial++;
}

static void
forget (OrrCellInquiry *self)
{
  drop_account (self);
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->dossier, orr_cell_dossier_free);
  g_clear_error (&self->refusal);
}

static void
on_edited (OrrCellInquiry *self, const OrrChange *change)
{
  if (change->kind != ORR_CHANGE_SET || (change->property->flags & ORR_PROPERTY_BEHAVIOR) ||
      change->type == &orr_cell_rules_type)
    forget (self);
}

/* A dossier keeps its trace, which may be large. */
static void
on_session_changed (OrrCellInquiry *self, OrrChanged what)
{
  if ((what & ORR_CHANGED_REPLAY) && self->dossier &&
      !orr_cell_dossier_follow (self->dossier,
                                orr_project_get_trace (orr_session_get_project (self->session))))
    forget (self);
}

OrrCellInquiry *
orr_cell_inquiry_get (OrrSession *session)
{
  OrrCellInquiry *self = g_object_get_data (G_OBJECT (session), KEY);

  if (self)
    return self;
  self = g_object_new (ORR_TYPE_CELL_INQUIRY, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), KEY, self, g_object_unref);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}

const OrrCellPort *
orr_cell_inquiry_get_port (OrrCellInquiry *self)
{
  const OrrActor *actor = get_actor (self);
  const OrrCellPort *chosen =
      actor && self->port
          ? orr_survey_find_port (orr_project_get_stage (orr_session_get_project (self->session))->in.survey,
                                  actor->model, self->port)
          : NULL;

  return chosen && g_str_equal (chosen->name, self->port) ? chosen : actor ? actor->cells->port : NULL;
}

void
orr_cell_inquiry_choose_port (OrrCellInquiry *self, const char *name)
{
  g_autofree char *before = self->port;

  self->port = g_strdup (name);
  if (g_strcmp0 (before, name) != 0)
    g_signal_emit (self, changed_signal, 0);
}

void
orr_cell_inquiry_set_latest (OrrCellInquiry *self, gboolean is_latest)
{
  self->is_latest = is_latest;
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
read_more (gpointer data)
{
  OrrCellInquiry *self = data;

  if (orr_cell_dossier_advance (self->dossier, ROWS_PER_SLICE))
    return G_SOURCE_CONTINUE;
  self->source = 0;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

/* Returns why it cannot be asked yet, or NULL. */
static const char *
prepare (OrrCellInquiry *self, OrrProject *project, const OrrActor *actor)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  guint32 cell = orr_session_get_selected_cell (self->session);

  if (actor->model == ORR_NONE)
    return _("Run the model to see which rules fire.");
  if (orr_project_is_run_stale (project))
    return _("The run is of the model as it was before the last edit.");
  if (!self->dossier || self->model != actor->model || !orr_cell_dossier_follow (self->dossier, trace))
    {
      forget (self);
      self->dossier = orr_project_make_dossier (project, actor->source, actor->model, &self->refusal);
      self->model = actor->model;
      self->cell = ORR_NONE;
    }
  if (!self->dossier)
    return self->refusal->message;
  if (self->cell != cell)
    {
      drop_account (self);
      if (!orr_cell_dossier_open (self->dossier, cell))
        return _("The rules are for a space without this cell.");
      self->cell = cell;
    }
  if (!self->source && orr_cell_dossier_advance (self->dossier, ROWS_PER_SLICE))
    self->source = g_idle_add (read_more, self);
  return self->source ? _("Reading its history…") : NULL;
}

OrrCellAnswer
orr_cell_inquiry_ask (OrrCellInquiry *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrActor *actor = get_actor (self);
  const OrrCellPort *port = orr_cell_inquiry_get_port (self);
  gboolean has_rules = actor && orr_project_find_cell_rules (project, actor->source, actor->model);
  OrrCellAnswer answer = { .excuse = has_rules ? prepare (self, project, actor) : NULL };
  guint32 slot;
  guint64 question;
  OrrRow row;

  if (!has_rules || answer.excuse)
    return answer;
  row = orr_project_get_playhead (project).row;
  slot = port ? orr_cell_dossier_find_slot (self->dossier, port->name) : 0;
  answer.is_of_value = !self->is_latest && slot != ORR_NONE;
  answer.slot = slot != ORR_NONE ? slot : 0;
  question = (guint64) (answer.slot * 2 + answer.is_of_value) << 32 |
             (answer.is_of_value ? orr_cell_dossier_find_row (self->dossier, slot, row)
                                 : orr_cell_dossier_count_trials (self->dossier, row));
  if (!self->account || question != self->question)
    {
      drop_account (self);
      self->account = answer.is_of_value ? orr_cell_dossier_explain (self->dossier, slot, row)
                                         : orr_cell_dossier_recall (self->dossier, row);
      self->question = question;
    }
  answer.account = self->account;
  answer.serial = self->serial;
  return answer;
}

static void
finalize (GObject *object)
{
  forget (ORR_CELL_INQUIRY (object));
  g_free (ORR_CELL_INQUIRY (object)->port);
  G_OBJECT_CLASS (orr_cell_inquiry_parent_class)->finalize (object);
}

static void
orr_cell_inquiry_class_init (OrrCellInquiryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
orr_cell_inquiry_init (OrrCellInquiry *self)
{
}
