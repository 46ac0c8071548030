#include "project/orr-breakpoints.h"

#include "project/orr-breakpoint-edit.h"
#include "project/orr-conditions.h"
#include "project/orr-entities.h"

#include <glib/gi18n-lib.h>

/* With more, the earlier half is dropped, and found again if it is needed. */
#define MAX_HITS (1u << 18)
#define MAX_SHOWN_HITS (MAX_HITS / 4)

/* Between looks at the clock. */
#define ROWS_PER_TURN 256
#define STEPS_PER_SEARCH 65536

/* One on a state or a transition, or on every step of its holder. */
typedef struct
{
  OrrId node, holder; /* the second is 0 for the whole scene */
  OrrId state, transition;
  gboolean has_condition;
} Trap;

struct _OrrBreakpoints
{
  GArray *traps;
  OrrConditions *conditions;
  gboolean has_watchers;

  GArray *hits; /* every one from the floor to the cursor */
  OrrPlayhead floor, cursor;
  GArray *sprung;     /* OrrBreak: of steps whose transition is not over yet */
  OrrRow instant_end; /* the rows before it are at the cursor's time */
};

static void
start_over (OrrBreakpoints *self)
{
  self->floor = self->cursor = (OrrPlayhead){ 0 };
  self->instant_end = 0;
  g_array_set_size (self->hits, 0);
  g_array_set_size (self->sprung, 0);
  orr_conditions_start_over (self->conditions);
}

OrrBreakpoints *
orr_breakpoints_new (const OrrDocument *document, const GPtrArray *nodes)
{
  OrrBreakpoints *self = g_new (OrrBreakpoints, 1);

  *self = (OrrBreakpoints){ orr_array_new (sizeof (Trap), NULL), orr_conditions_new (document),
                            .hits = orr_array_new (sizeof (OrrBreak), NULL),
                            .sprung = orr_array_new (sizeof (OrrBreak), NULL) };
  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      Trap trap = { node->id, node->parent->parent ? node->parent->id : 0, orr_node_get (node, "state")->id,
                    orr_node_get (node, "transition")->id, *orr_node_get (node, "condition")->text != '\0' };
      gboolean is_watched = trap.has_condition && !trap.state && !trap.transition;

      if (!orr_node_get (node, "enabled")->integer)
        continue;
      if (trap.has_condition)
        orr_conditions_add (self->conditions, node, is_watched);
      if (!is_watched)
        g_array_append_val (self->traps, trap);
      self->has_watchers |= is_watched;
    }
  return self;
}

void
orr_breakpoints_free (OrrBreakpoints *self)
{
  orr_conditions_free (self->conditions);
  g_array_unref (self->traps);
  g_array_unref (self->hits);
  g_array_unref (self->sprung);
  g_free (self);
}

static void
spring_traps (OrrBreakpoints *self, const OrrTrace *trace, guint32 entity, const OrrRunStep *step)
{
  for (guint i = 0; i < self->traps->len; i++)
    {
      const Trap *trap = &g_array_index (self->traps, Trap, i);

      if ((!trap->state || (step->enters && step->state == trap->state)) &&
          (!trap->transition || step->transition == trap->transition) &&
          (!trap->holder || orr_run_get_entity (trace->run, entity)->body == trap->holder))
        g_array_append_vals (self->sprung, &(OrrBreak){ { .row = i }, trap->node, entity }, 1);
    }
}

/* The cursor is between transitions, where conditions mean something. */
static void
rest (OrrBreakpoints *self, const OrrTrace *trace)
{
  if (self->sprung->len > 0 && !self->has_watchers)
    self->cursor = orr_trace_locate_row (trace, self->cursor.row);
  for (guint i = 0; i < self->sprung->len; i++)
    {
      OrrBreak hit = g_array_index (self->sprung, OrrBreak, i);

      if (!g_array_index (self->traps, Trap, hit.playhead.row).has_condition ||
          orr_conditions_test (self->conditions, trace, self->cursor, hit.breakpoint, hit.entity))
        g_array_append_vals (self->hits, &(OrrBreak){ self->cursor, hit.breakpoint, hit.entity }, 1);
    }
  if (self->sprung->len > 0)
    g_array_set_size (self->sprung, 0);
  if (self->has_watchers)
    orr_conditions_settle (self->conditions, trace, self->cursor, self->hits);
}

static void
pass_row (OrrBreakpoints *self, const OrrTrace *trace)
{
  OrrRow row = self->cursor.row++;
  const OrrChannel *channel = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row));

  if (self->has_watchers)
    orr_conditions_touch (self->conditions, channel->model);
  if (channel->kind == ORR_EVENT_STEP)
    spring_traps (self, trace, channel->model,
                  orr_run_decode_step (trace, orr_trace_get_event (trace, row).code));
  if ((self->sprung->len > 0 || (self->has_watchers && orr_conditions_are_touched (self->conditions))) &&
      orr_run_is_rest (trace, row + 1))
    rest (self, trace);
}

/* A few rows, or one stretch of the time between two. */
static void
take_turn (OrrBreakpoints *self, const OrrTrace *trace)
{
  OrrTime next = self->cursor.row < trace->n_rows ? orr_trace_get_time (trace, self->cursor.row) : trace->end;
  OrrRow end = self->cursor.row + MIN (ROWS_PER_TURN, trace->n_rows - self->cursor.row);

  if (self->has_watchers && self->cursor.time < next)
    {
      rest (self, trace);
      self->cursor.time = orr_conditions_sweep (self->conditions, trace, self->cursor, next, self->hits);
      return;
    }
  if (self->has_watchers && self->cursor.row >= self->instant_end)
    self->instant_end = orr_trace_count_rows (trace, next);
  while (self->cursor.row < (self->has_watchers ? MIN (end, self->instant_end) : end))
    pass_row (self, trace);
  if (!self->has_watchers)
    self->cursor.time = end < trace->n_rows ? orr_trace_get_time (trace, end - 1) : trace->end;
}

/* How many hits come before @playhead, or with @inclusive are at it too. */
static guint
count_hits (const OrrBreakpoints *self, OrrPlayhead playhead, gboolean inclusive)
{
  guint count;

  ORR_PARTITION (count, self->hits->len,
                 orr_playhead_compare (g_array_index (self->hits, OrrBreak, count).playhead, playhead) <
                     (inclusive ? 1 : 0));
  return count;
}

static void
thin_out (OrrBreakpoints *self)
{
  if (self->hits->len < MAX_HITS)
    return;
  self->floor = g_array_index (self->hits, OrrBreak, self->hits->len / 2).playhead;
  g_array_remove_range (self->hits, 0, count_hits (self, self->floor, FALSE));
}

/* Goes on to @goal, or until a hit after @enough is known. FALSE if the deadline came first. */
static gboolean
advance (OrrBreakpoints *self, const OrrTrace *trace, OrrPlayhead goal, OrrPlayhead enough, gint64 deadline)
{
  if (self->traps->len == 0 && !self->has_watchers)
    self->cursor = goal;
  if (self->has_watchers)
    orr_conditions_follow (self->conditions, trace);
  for (guint turn = 1; orr_playhead_compare (self->cursor, goal) < 0; turn++)
    {
      if (self->hits->len > 0 &&
          orr_playhead_compare (g_array_index (self->hits, OrrBreak, self->hits->len - 1).playhead, enough) >
              0)
        break;
      if (turn % 8 == 0 && g_get_monotonic_time () > deadline)
        return FALSE;
      thin_out (self);
      take_turn (self, trace);
    }
  return TRUE;
}

static const OrrBreak *
search_forward (OrrBreakpoints *self, const OrrTrace *trace, const OrrSearch *search, OrrPlayhead *reached)
{
  gboolean is_done = advance (self, trace, search->to, search->from, search->deadline);
  guint next = count_hits (self, search->from, TRUE);

  *reached =
      is_done ? search->to
      : orr_playhead_compare (self->cursor, search->from) > 0 && orr_run_is_rest (trace, self->cursor.row)
          ? self->cursor
          : search->from;
  return next < count_hits (self, search->to, TRUE) ? &g_array_index (self->hits, OrrBreak, next) : NULL;
}

/* Of several at one place, it is the first, as going forward. */
static const OrrBreak *
search_back (OrrBreakpoints *self, const OrrTrace *trace, const OrrSearch *search, OrrPlayhead *reached)
{
  gboolean is_done = advance (self, trace, search->from, search->from, search->deadline);
  guint count = is_done ? count_hits (self, search->from, FALSE) : 0;

  *reached = is_done ? search->to : search->from;
  return count > count_hits (self, search->to, FALSE)
             ? &g_array_index (
                   self->hits, OrrBreak,
                   count_hits (self, g_array_index (self->hits, OrrBreak, count - 1).playhead, FALSE))
             : NULL;
}

const OrrBreak *
orr_breakpoints_search (OrrBreakpoints *self, const OrrTrace *trace, const OrrSearch *search,
                        OrrPlayhead *reached)
{
  gboolean goes_back = orr_playhead_compare (search->to, search->from) < 0;
  const OrrBreak *hit;

  if (orr_playhead_compare (search->from, self->floor) < goes_back)
    start_over (self);
  hit =
      goes_back ? search_back (self, trace, search, reached) : search_forward (self, trace, search, reached);
  if (hit)
    *reached = hit->playhead;
  return hit;
}

gboolean
orr_breakpoints_look_ahead (OrrBreakpoints *self, const OrrTrace *trace, gint64 deadline)
{
  OrrPlayhead end = orr_trace_locate_time (trace, trace->end);

  while (self->hits->len < MAX_SHOWN_HITS && orr_playhead_compare (self->cursor, end) < 0)
    if (!advance (self, trace, end, self->cursor, deadline) || g_get_monotonic_time () > deadline)
      return FALSE;
  return TRUE;
}

const GArray *
orr_breakpoints_get_hits (const OrrBreakpoints *self)
{
  return self->hits;
}

char *
orr_break_describe (const OrrBreak *self, OrrProject *project)
{
  const OrrNode *node = orr_document_lookup (orr_project_get_document (project), self->breakpoint);
  g_autofree char *what = node ? orr_breakpoint_describe (orr_project_get_document (project), node)
                               : g_strdup (_("at a breakpoint"));
  g_autofree char *path =
      self->entity != 0 ? orr_moment_dup_path (orr_project_get_moment (project), self->entity) : NULL;

  return path ? g_strdup_printf (_("%s, %s"), path, what) : g_steal_pointer (&what);
}

gboolean
orr_project_run_to_breakpoint (OrrProject *project, OrrTime until, const GArray *inputs, OrrBreak *hit,
                               OrrJob *job, GError **error)
{
  const OrrDocument *document = orr_project_get_document (project);
  g_autoptr (GPtrArray) nodes = orr_entities_list_nodes (document, &orr_breakpoint_type);
  g_autoptr (OrrBreakpoints) breakpoints = orr_breakpoints_new (document, nodes);
  g_autoptr (OrrSim) sim = orr_project_make_sim (project, ORR_RECORD_ALL, inputs, error);
  OrrPlayhead reached = { 0 };
  const OrrBreak *found = NULL;

  if (!sim)
    return FALSE;
  for (gboolean is_over = FALSE; !is_over && !found;)
    {
      g_autoptr (OrrTrace) trace = NULL;

      if (!orr_job_check (job, error))
        return FALSE;
      is_over = orr_sim_run (sim, until, STEPS_PER_SEARCH);
      trace = orr_sim_snapshot (sim);
      found = orr_breakpoints_search (
          breakpoints, trace, &(OrrSearch){ reached, orr_trace_locate_time (trace, trace->end), G_MAXINT64 },
          &reached);
      orr_job_set_progress (job, (double) trace->end / (double) MAX (until, 1));
    }
  *hit = found ? *found : (OrrBreak){ reached };
  orr_project_play_sim (project, sim, inputs);
  orr_project_set_playhead (project, reached);
  return TRUE;
}
