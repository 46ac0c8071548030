/* From the topics of a chart to the channels that hold them. */

#include "project/orr-drafter-private.h"

#include "base/orr-array.h"
#include "diagram/orr-plot-private.h"
#include "model/orr-measures.h"
#include "project/orr-entities.h"
#include "project/orr-project-run.h"
#include "trace/orr-moment.h"

#include <glib/gi18n-lib.h>

#define N_BANDS 6

typedef struct
{
  OrrDrafter *drafter;
  OrrProject *project;
  const OrrStage *stage;
  GPtrArray *old_lines;
  gboolean is_complete;

  /* Where the present line is looked for. */
  const OrrReplay *replay;
  OrrCensus *census;
  gboolean is_other;
} Planner;

static void
line_free (gpointer data)
{
  OrrDrafterLine *self = data;

  g_free (self->key);
  orr_stylus_free (self->stylus);
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->channels, g_array_unref);
  g_free (self->name);
  g_free (self->unit);
  g_free (self);
}

OrrDrafter *
orr_drafter_new (void)
{
  OrrDrafter *self = g_new0 (OrrDrafter, 1);

  self->lines = g_ptr_array_new_with_free_func (line_free);
  return self;
}

void
orr_drafter_free (OrrDrafter *self)
{
  g_free (self->title);
  g_free (self->other_name);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

static guint32
find_model (const Planner *self, const OrrActor *actor)
{
  const OrrTrace *trace = self->replay->trace;

  if (!self->is_other)
    return actor->model;
  if (trace->run)
    return orr_entities_find_key (trace, actor->key);
  for (guint32 i = 0; i < trace->models->len; i++)
    if (g_ascii_strcasecmp (orr_trace_get_model (trace, i)->name, orr_node_get_logged_name (actor->node)) ==
        0)
      return i;
  return ORR_NONE;
}

static void
add_channel (GArray *channels, guint32 channel)
{
  if (channel != ORR_NONE)
    g_array_append_val (channels, channel);
}

static void
find_port (const Planner *self, const OrrTopic *topic, OrrGroove *groove, GArray *channels)
{
  static const OrrGrooveKind kinds[] = { ORR_GROOVE_MESSAGES, ORR_GROOVE_VALUES, ORR_GROOVE_COUNT };
  const GArray *ports = orr_census_get_ports (self->census, groove->model);
  gboolean is_field = topic->shows == ORR_SHOWS_FIELD;

  groove->field = is_field ? topic->name : NULL;
  groove->kind =
      is_field || self->drafter->kind != ORR_CHARTED_OVER_TIME ? ORR_GROOVE_VALUES : kinds[topic->port_as];
  for (guint i = 0; ports && i < ports->len && channels->len == 0; i++)
    {
      const OrrLoggedPort *port = &g_array_index (ports, OrrLoggedPort, i);

      if (is_field ? port->role == ORR_ROLE_STATE
                   : (port->role == ORR_ROLE_PORT || port->role == ORR_ROLE_STATE) &&
                         port->is_input == (topic->shows == ORR_SHOWS_INPUT) &&
                         g_ascii_strcasecmp (port->name, topic->name) == 0)
        g_array_append_vals (channels, port->channels->data, port->channels->len);
    }
}

static guint32
find_cell (const OrrSpace *space, const char *name)
{
  g_auto (GStrv) parts = g_strsplit_set (name + (*name == '('), ",)", -1);
  guint32 coords[ORR_MAX_DIMS];

  for (guint i = 0; i < space->n_dims; i++)
    if (!parts[i] || !orr_count_parse (orr_span (g_strstrip (parts[i])), &coords[i]))
      return ORR_NONE;
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    if (space->n_dims > 0
            ? memcmp (orr_space_get_coords (space, cell), coords, space->n_dims * sizeof *coords) == 0
            : g_str_equal (space->names->pdata[cell], name))
      return cell;
  return ORR_NONE;
}

/* FALSE if there are no such cells. */
static gboolean
find_cells (const Planner *self, const OrrTopic *topic, const OrrActor *actor, OrrGroove *groove,
            GArray *channels)
{
  const OrrSpace *space = orr_trace_get_model (self->replay->trace, groove->model)->space;
  const OrrCellPort *shown = actor->cells ? actor->cells->port : NULL;
  const char *name = *topic->name || !shown ? topic->name : shown->name;
  const OrrCellPort *port =
      space && self->replay->survey ? orr_survey_find_port (self->replay->survey, groove->model, name) : NULL;

  if (!port || (*name && g_ascii_strcasecmp (port->name, name) != 0))
    return FALSE;
  if (topic->element == 0)
    groove->element =
        (int) (shown && name == shown->name ? actor->cells->element : orr_cell_port_choose_element (port));
  groove->has_initial = port->has_initial;
  groove->kind = *topic->cell ? ORR_GROOVE_VALUES : ORR_GROOVE_CELLS;
  groove->cell = *topic->cell ? find_cell (space, topic->cell) : ORR_NONE;
  if (!*topic->cell && (guint) groove->element < port->series->len)
    {
      const OrrSeries *values = &g_array_index (port->series, OrrSeries, groove->element);

      if (values->n_distinct > ORR_MAX_CATEGORIES && values->low < values->high)
        groove->band = orr_ticks_find ((OrrSwing){ values->low, values->high }, N_BANDS).step;
    }
  add_channel (channels, port->channel);
  return !*topic->cell || groove->cell != ORR_NONE;
}

static void
find_recorded (const Planner *self, const OrrTopic *topic, OrrGroove *groove, GArray *channels)
{
  const OrrTrace *trace = self->replay->trace;
  const OrrRunEntity *entity = orr_run_get_entity (trace->run, groove->model);

  add_channel (channels,
               topic->shows == ORR_SHOWS_STATE
                   ? entity->steps
                   : orr_trace_find_entity_channel (trace, groove->model, ORR_EVENT_VARIABLE, topic->name));
  add_channel (channels, entity->life);
}

static GStrv
list_states (const OrrActor *actor)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < actor->looks->len; i++)
    if (*orr_actor_get_look (actor, i)->name)
      g_strv_builder_add (names, orr_actor_name_look (actor, orr_actor_get_look (actor, i)));
  return g_strv_builder_end (names);
}

/* One of the last plan, if that reads the same. */
static OrrDrafterLine *
take_line (Planner *self, const OrrTopic *topic, const OrrGroove *groove, gboolean is_of_rules)
{
  g_autofree char *labels = groove->labels ? g_strjoinv ("\n", groove->labels) : g_strdup ("");
  g_autofree char *key = g_strdup_printf (
      "%d %d %d %d %u %u %d %d %a %s\n%s", self->is_other, is_of_rules, topic->shows, groove->kind,
      groove->model, groove->cell, groove->element, groove->has_initial, groove->band, topic->name, labels);
  guint64 revision = orr_document_get_revision (self->stage->in.document);
  OrrDrafterLine *line;

  for (guint i = 0; i < self->old_lines->len; i++)
    {
      line = self->old_lines->pdata[i];
      if (g_str_equal (line->key, key) &&
          (!is_of_rules ||
           (line->revision == revision && orr_trace_carries_on (self->replay->trace, line->trace))))
        return g_ptr_array_steal_index (self->old_lines, i);
    }
  line = g_new (OrrDrafterLine, 1);
  *line = (OrrDrafterLine){ g_steal_pointer (&key), orr_stylus_new (groove), .revision = revision };
  return line;
}

static void
describe_line (const Planner *self, OrrDrafterLine *line, const OrrTopic *topic)
{
  gboolean is_sampled = orr_topic_is_sampled (topic, self->stage->in.document);

  g_free (line->name);
  g_free (line->unit);
  line->name = orr_topic_dup_name (topic, self->stage);
  line->unit = g_strdup (orr_topic_get_unit (topic, self->stage->in.document));
  line->is_other = self->is_other;
  line->is_of_cells = topic->shows == ORR_SHOWS_CELLS && !*topic->cell;
  line->is_unweighted = is_sampled || topic->shows == ORR_SHOWS_INPUT || topic->shows == ORR_SHOWS_OUTPUT;
  line->n_skipped = (guint) is_sampled;
}

static void
plan_line (Planner *self, const OrrTopic *topic, guint index)
{
  OrrTrace *trace = self->replay->trace;
  guint32 place = orr_topic_find_actor (topic, self->stage);
  const OrrActor *actor = place != ORR_NONE ? orr_stage_get_actor (self->stage, place) : NULL;
  gboolean is_own = topic->shows == ORR_SHOWS_STATE || topic->shows == ORR_SHOWS_VARIABLE, is_of_rules;
  g_auto (GStrv) labels = actor && topic->shows == ORR_SHOWS_STATE ? list_states (actor) : NULL;
  g_autoptr (GArray) channels = orr_array_new (sizeof (guint32), NULL);
  OrrGroove groove = { ORR_GROOVE_VALUES, actor ? find_model (self, actor) : ORR_NONE, ORR_NONE,
                       (int) topic->element - 1, .labels = labels };
  OrrDrafterLine *line;

  if (groove.model == ORR_NONE)
    return;
  is_of_rules = is_own && (!trace->run ||
                           (actor->machine && !actor->machine->is_driven && actor->machine->rules->len > 0));
  if (topic->shows == ORR_SHOWS_CELLS ? !find_cells (self, topic, actor, &groove, channels)
                                      : is_of_rules && self->is_other)
    return;
  if (is_own && !is_of_rules)
    find_recorded (self, topic, &groove, channels);
  else if (!is_own && topic->shows != ORR_SHOWS_CELLS)
    find_port (self, topic, &groove, channels);
  g_ptr_array_add (self->drafter->lines, line = take_line (self, topic, &groove, is_of_rules));
  describe_line (self, line, topic);
  line->topic = index;
  g_clear_pointer (&line->trace, orr_trace_unref);
  g_clear_pointer (&line->channels, g_array_unref);
  line->trace = orr_trace_ref (trace);
  if (is_of_rules)
    self->is_complete &=
        orr_drafter_line_follow_rules (line, actor, topic, orr_visual_get_row (self->stage->in.visual));
  else
    {
      line->channels = g_steal_pointer (&channels);
      line->end = trace->end;
    }
}

static void
plan_lines (Planner *self, const GArray *topics)
{
  for (guint i = 0; i < topics->len; i++)
    plan_line (self, &g_array_index (topics, OrrTopic, i), i);
}

gboolean
orr_drafter_plan (OrrDrafter *self, OrrProject *project, const OrrChartBrief *brief)
{
  g_autoptr (GPtrArray) old_lines = self->lines;
  OrrTime warm_up = orr_document_get_warm_up (orr_project_get_document (project));
  Planner planner = { self,
                      project,
                      orr_project_get_stage (project),
                      old_lines,
                      TRUE,
                      orr_project_get_replay (project),
                      orr_wiring_get_census (orr_visual_get_wiring (orr_project_get_visual (project))) };

  g_free (self->title);
  g_free (self->other_name);
  *self = (OrrDrafter){ brief->kind,
                        orr_chart_brief_dup_title (brief, planner.stage),
                        g_strdup (brief->other_name),
                        .from = MAX (brief->from, warm_up),
                        .until = brief->until,
                        .has_warm_up = warm_up > brief->from,
                        .lines = g_ptr_array_new_with_free_func (line_free) };
  self->remark = brief->topics->len == 0 ? _("Drag something here to chart it.")
                                         : planner.replay->trace->n_rows > 0
      ? _("Nothing of this has been recorded.")
      : orr_project_can_run (project)
      ? _("Run the models to fill this chart.")
      : _("Attach a log to fill this chart.");
  plan_lines (&planner, brief->topics);
  if (brief->other)
    {
      g_autoptr (OrrCensus) census = orr_census_new (brief->other->trace, brief->other->topology);

      planner.replay = brief->other;
      planner.census = census;
      planner.is_other = TRUE;
      plan_lines (&planner, brief->topics);
    }
  return planner.is_complete;
}
