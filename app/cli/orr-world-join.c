#include "base/orr-error.h"
#include "formats/cdpp/orr-ev.h"
#include "model/orr-assign-parameter.h"
#include "orr-report.h"
#include "orr-world-commands.h"
#include "project/orr-ownership.h"
#include "project/orr-project-world.h"
#include "project/orr-robot.h"
#include "sim/orr-reading.h"
#include "world/orr-vigil.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#define TICK 50 /* milliseconds between two looks for an interrupt */
#define LEAVING_PATIENCE (5 * G_TIME_SPAN_SECOND)
#define MIN_LEASE (ORR_SECOND / 4)

static GStrv paths;
static char *name, *until_text, *lease_text;

typedef struct
{
  const OrrArguments *arguments;
  OrrReplica *replica;
  OrrOwnership *ownership;
  GArray *models; /* OrrId */
  GArray *inputs; /* or NULL */
  OrrTime length, start;
  const char *ending; /* NULL until it is leaving */
  char *failure;
  guint64 n_batches, n_bytes;
} Visit;

static void
end (Visit *self, const char *ending, const char *failure)
{
  if (!self->failure)
    self->failure = g_strdup (failure);
  if (self->ending)
    return;
  self->ending = ending;
  orr_ownership_release_at (self->ownership, 0);
}

static void
send_inputs (Visit *self)
{
  for (guint i = 0; self->inputs && i < self->inputs->len; i++)
    {
      OrrInput input = g_array_index (self->inputs, OrrInput, i);
      g_autoptr (GError) error = NULL;

      if (input.time > self->length)
        break;
      input.time += self->start;
      if (!orr_ownership_send (self->ownership, &input, &error))
        end (self, "refused", error->message);
    }
}

static void
begin_if_all_run (Visit *self)
{
  OrrTime start = 0;

  for (guint i = 0; i < self->models->len && start >= 0; i++)
    {
      OrrTime own = orr_ownership_get_start (self->ownership, g_array_index (self->models, OrrId, i));

      start = own < 0 ? own : MAX (start, own);
    }
  if (start < 0 || self->start >= 0 || self->ending)
    return;
  self->start = start;
  if (self->length != ORR_TIME_END)
    orr_ownership_release_at (self->ownership, start + MIN (self->length, ORR_TIME_MAX - start));
  send_inputs (self);
}

static void
on_news (OrrOwnershipNews news, OrrId model, const char *sentence, gpointer data)
{
  if (news == ORR_OWNERSHIP_TAKEN)
    begin_if_all_run (data);
  else if (news == ORR_OWNERSHIP_NOTICE)
    orr_tell (sentence);
  else if (news == ORR_OWNERSHIP_RELEASED && !model)
    end (data, "deleted", sentence);
  else if (news != ORR_OWNERSHIP_RELEASED)
    end (data,
         news == ORR_OWNERSHIP_LAPSED  ? "lapsed"
         : news == ORR_OWNERSHIP_FAULT ? "fault"
                                       : "refused",
         sentence);
}

static void
on_readings (const OrrFacts *readings, gpointer data)
{
  Visit *self = data;

  self->n_batches++;
  for (const OrrFact *fact = orr_facts_get (readings, 0);
       fact < orr_facts_get (readings, readings->items->len); fact++)
    self->n_bytes += strlen (fact->name) + (fact->value ? strlen (fact->value) : 0);
}

static gboolean
on_tick (gpointer data)
{
  Visit *self = data;

  if (!orr_job_check (self->arguments->job, NULL))
    end (self, "interrupted", NULL);
  else if (self->start >= 0 && self->length > 0 && self->length != ORR_TIME_END)
    orr_job_set_progress (self->arguments->job,
                          (double) (orr_replica_get_time (self->replica) - self->start) /
                              (double) self->length);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_terminate (gpointer data)
{
  end (data, "interrupted", NULL);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_over (const Visit *self)
{
  gboolean holds_any = FALSE;

  for (guint i = 0; i < self->models->len; i++)
    holds_any |= orr_ownership_is_mine (self->ownership, g_array_index (self->models, OrrId, i));
  return self->ending ? !holds_any || orr_replica_get_state (self->replica, NULL) != ORR_REPLICA_ONLINE
                      : !holds_any && self->start >= 0;
}

static void
simulate (Visit *self, OrrProject *project)
{
  static const OrrOwnershipListener listener = { on_news, on_readings };
  guint tick = g_timeout_add (TICK, on_tick, self),
        terminate = g_unix_signal_add (SIGTERM, on_terminate, self);

  self->replica = orr_project_get_replica (project);
  orr_replica_start (self->replica, NULL);
  self->ownership = orr_ownership_new (project, self->replica, NULL);
  orr_ownership_listen (self->ownership, &listener, self);
  for (guint i = 0; i < self->models->len; i++)
    orr_ownership_take (self->ownership, g_array_index (self->models, OrrId, i));
  while (!is_over (self))
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (tick);
  g_source_remove (terminate);
  orr_ownership_free (self->ownership);
}

/* "/" is the scene, and a row of replicas goes by its own name too. */
static guint32
find_entity (const OrrPopulation *population, const char *path, GError **error)
{
  const char *relative = path + (*path == '/');
  g_autofree char *first = g_strconcat (relative, "[0]", NULL);
  const char *spellings[] = { path, relative, first };
  guint32 entity = g_str_equal (path, "/") ? 0 : ORR_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (spellings) && entity == ORR_NONE; i++)
    entity = orr_population_find (population, spellings[i], NULL);
  return entity != ORR_NONE ? entity : orr_population_find (population, path, error);
}

/* The run is everyone's, so these are edits of the world. */
static gboolean
apply_settings (const OrrArguments *arguments, OrrProject *project, GError **error)
{
  for (char **setting = arguments->settings; setting && *setting; setting++)
    if (!orr_project_assign (project, *setting, error))
      return FALSE;
  if (arguments->has_seed)
    orr_assign_seed (orr_project_get_document (project), arguments->seed);
  return TRUE;
}

static gboolean
find_models (Visit *self, const OrrDocument *document, GError **error)
{
  g_autoptr (OrrPopulation) population = orr_population_new (document, NULL);

  for (guint i = 0; paths[i]; i++)
    {
      guint32 entity = find_entity (population, paths[i], error);

      if (entity == ORR_NONE)
        return FALSE;
      g_array_append_vals (self->models, (OrrId[]){ orr_population_get_object (population, entity) }, 1);
    }
  return !self->arguments->events ||
         (self->inputs = orr_ev_read (self->arguments->events, population, error));
}

static gboolean
await_models (const Visit *self, const OrrAddress *address, const OrrDocument *document, GError **error)
{
  g_autoptr (OrrStore) store = orr_store_open (address, self->arguments->job, error);

  for (guint i = 0; store && i < self->models->len; i++)
    if (!orr_vigil_keep (store, document, g_array_index (self->models, OrrId, i), self->arguments->job,
                         error))
      return FALSE;
  return store != NULL;
}

static gboolean
read_times (OrrTime *length, OrrTime *lease, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (!paths)
    return orr_fail_usage (error, _("world join needs --own PATH; “/” is the whole scene"));
  if ((until_text && !orr_time_parse (until_text, length, &failure)) ||
      (lease_text && !orr_time_parse (lease_text, lease, &failure)))
    return orr_fail_usage (error, "%s", failure->message);
  return (*lease >= MIN_LEASE && *lease <= ORR_MINUTE) ||
         orr_fail_usage (error, _("--lease must be between 250ms and a minute"));
}

static void
print_summary (const Visit *self, const char *world, OrrTime stop)
{
  OrrReport report = { g_string_new (NULL), self->arguments->json };

  orr_report_add_text (&report, "world", world);
  orr_report_add_number (&report, "start_s", (double) self->start / ORR_SECOND);
  orr_report_add_number (&report, "time_s",
                         (double) CLAMP (stop - self->start, 0, self->length) / ORR_SECOND);
  orr_report_add_text (&report, "ending", self->ending ? self->ending : "until");
  orr_report_add_number (&report, "batches", (double) self->n_batches);
  orr_report_add_number (&report, "bytes", (double) self->n_bytes);
  orr_report_print (&report);
}

static int
run (const OrrArguments *arguments, GError **error)
{
  g_autoptr (GArray) models = g_array_new (FALSE, FALSE, sizeof (OrrId));
  Visit visit = { arguments, .models = models, .length = ORR_TIME_END, .start = -1 };
  OrrTime lease = (OrrTime) ORR_LEASE_SPAN * 1000;
  g_autoptr (OrrAddress) address =
      read_times (&visit.length, &lease, error) ? orr_address_parse (arguments->file, error) : NULL;
  g_autoptr (OrrProject) project =
      address ? orr_project_open_world (&(OrrReplicaOptions){ address, name, lease / 1000 }, arguments->job,
                                        error)
              : NULL;
  g_autoptr (GArray) inputs = NULL;
  g_autofree char *failure = NULL;

  if (!project || !apply_settings (arguments, project, error) ||
      !find_models (&visit, orr_project_get_document (project), error))
    return ORR_EXIT_FAILURE;
  inputs = visit.inputs;
  if (!await_models (&visit, address, orr_project_get_document (project), error))
    return ORR_EXIT_FAILURE;
  simulate (&visit, project);
  failure = visit.failure;
  if (visit.start >= 0)
    print_summary (&visit, address->shown,
                   visit.ending ? orr_replica_get_time (visit.replica) : ORR_TIME_END);
  if (!orr_project_leave_world (project, LEAVING_PATIENCE) && !failure)
    failure = g_strdup (_("The last readings could not be sent"));
  if (failure)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", failure);
  return failure ? ORR_EXIT_FAILURE : ORR_EXIT_SUCCESS;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "own", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths,
    N_("Simulate this model and all that it holds; “/” is the scene. May be repeated"), N_("PATH") },
  { "until", 0, 0, G_OPTION_ARG_FILENAME, &until_text,
    N_("For how long, from taking it; by default until Ctrl+C"), "T" },
  { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("Who the others see; by default you"), N_("NAME") },
  { "lease", 0, 0, G_OPTION_ARG_FILENAME, &lease_text,
    N_("How long its models stay its own if it falls silent; by default 5s"), "T" },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_world_join_command = {
  "world join", N_("Simulate models of a shared world in real time, without a window"),
  ORR_TAKES_WORLD | ORR_TAKES_FILE | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run, options
};
/* clang-format on */
