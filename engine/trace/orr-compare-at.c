#include "trace/orr-compare-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "trace/orr-run-changes.h"
#include "trace/orr-survey.h"

#include <glib/gi18n-lib.h>

/* What differs at one time: all that is true of each trace is listed, and the lists are matched. */

#define MOTION_DIGITS 9

typedef struct
{
  guint64 identity;
  guint32 model, cell;
  const char *what;
  OrrValue value;
  gboolean is_matched;
} Fact;

typedef struct
{
  const OrrComparand *side;
  OrrValues *values;
  OrrMoment moment;
  GArray *facts;
  OrrArena arena;
} Witness;

static void
add_fact (Witness *self, guint32 model, guint32 cell, OrrEventKind kind, const char *what, OrrValue value)
{
  guint64 which = cell != ORR_NONE          ? orr_comparand_identify_cell (self->side, model, cell)
                  : self->moment.trace->run ? orr_moment_get_serial (self->moment, model)
                                            : 0;
  Fact fact = { orr_hash_mix (orr_hash_text (what, self->side->models[model] + orr_hash_count (kind)), which),
                model, cell, what, value };

  if (value.type != ORR_VALUE_NONE)
    g_array_append_val (self->facts, fact);
}

static OrrValue
make_text (const char *text)
{
  return (OrrValue){ ORR_VALUE_TEXT, (guint32) strlen (text), .text = text };
}

static OrrValue
read_run (Witness *self, guint32 channel)
{
  OrrCode code = orr_moment_get_code (self->moment, channel);
  g_autofree char *text = NULL;
  OrrSegment segment;
  OrrExprValue now;

  if (code == ORR_CODE_NONE || !orr_run_decode_segment (self->moment.trace, code, &segment))
    return orr_comparand_decode (self->side, code, &self->arena);
  now = orr_moment_read_channel (self->moment, channel, &self->arena);
  if (now.kind != ORR_EXPR_VECTOR)
    return orr_value_number (orr_expr_get_real (now));
  text = g_strdup_printf ("[%s, %s, %s]", orr_number_format_rounded (now.parts[0], MOTION_DIGITS).text,
                          orr_number_format_rounded (now.parts[1], MOTION_DIGITS).text,
                          orr_number_format_rounded (now.parts[2], MOTION_DIGITS).text);
  return orr_value_parse (orr_span (orr_arena_dup (&self->arena, text)));
}

static void
list_channels (Witness *self)
{
  const OrrTrace *trace = self->moment.trace;

  for (guint32 i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      OrrEventKind kind = orr_comparand_get_kind (self->side, channel);
      gboolean has_values = kind == ORR_EVENT_OUTPUT || kind == ORR_EVENT_STATE || kind == ORR_EVENT_VARIABLE;

      if (!has_values || channel->on_cell || !orr_comparand_heeds (self->side, channel))
        continue;
      if (!trace->run)
        add_fact (self, channel->model, ORR_NONE, kind, channel->port,
                  orr_trace_decode (trace, orr_values_get (self->values, i, 0)));
      else if (orr_moment_exists (self->moment, channel->model))
        add_fact (self, channel->model, ORR_NONE, kind, channel->port, read_run (self, i));
    }
}

static void
list_entities (Witness *self)
{
  for (guint32 i = 0; i < self->moment.trace->models->len; i++)
    {
      const OrrRunStep *step = orr_moment_get_step (self->moment, i);

      if (!orr_moment_exists (self->moment, i))
        continue;
      if (orr_run_get_entity (self->moment.trace->run, i)->made == i)
        add_fact (self, i, ORR_NONE, ORR_EVENT_LIFE, _("exists"), orr_value_boolean (TRUE));
      if (step && *step->state_name)
        add_fact (self, i, ORR_NONE, ORR_EVENT_STEP, _("state"), make_text (step->state_name));
    }
}

static void
list_cells (Witness *self, OrrJob *job)
{
  const OrrTrace *trace = self->moment.trace;
  g_autoptr (GArray) ports = orr_survey_list_ports (trace);

  for (guint i = 0; i < ports->len && orr_job_check (job, NULL); i++)
    {
      const OrrCellPort *port = &g_array_index (ports, OrrCellPort, i);

      if (self->side->is_mixed && port->name[0] == '$') /* a variable, which no log has */
        continue;
      for (guint32 cell = 0; cell < orr_trace_get_model (trace, port->model)->space->n_cells; cell++)
        add_fact (self, port->model, cell, ORR_EVENT_OUTPUT, port->name,
                  orr_cell_port_read (port, trace, self->values, cell));
    }
}

static void
witness_init (Witness *self, const OrrComparand *side, OrrTime time, OrrJob *job)
{
  const OrrTrace *trace = side->trace;

  *self = (Witness){ side, orr_values_new (trace), .facts = orr_array_new (sizeof (Fact), NULL) };
  self->moment = (OrrMoment){ trace, self->values, MIN (time, trace->end) };
  orr_values_seek (self->values, trace, orr_trace_count_rows (trace, self->moment.time));
  if (trace->run && !side->is_mixed)
    list_entities (self);
  list_channels (self);
  list_cells (self, job);
}

static void
witness_clear (Witness *self)
{
  orr_values_free (self->values);
  g_array_unref (self->facts);
  orr_arena_clear (&self->arena);
}

typedef struct
{
  Witness witnesses[2];
  OrrDisparities *found;
  guint max_items;
  OrrIdMap cells; /* that have been counted */
} Tally;

/* @fact is that of @side, and @twin that of the other or NULL. */
static void
add_disparity (Tally *self, guint side, const Fact *fact, const Fact *twin)
{
  const Witness *witness = &self->witnesses[side];
  const char *parameter = witness->moment.trace->run ? orr_port_get_changed (fact->what) : NULL;
  const char *missing = parameter ? _("unchanged") : NULL;
  OrrDisparity item = { 0 };

  if (fact->cell != ORR_NONE)
    orr_id_map_insert (&self->cells,
                       orr_hash_mix (witness->side->models[fact->model],
                                     orr_comparand_identify_cell (witness->side, fact->model, fact->cell)),
                       0);
  self->found->n_values++;
  if (self->found->items->len >= self->max_items)
    return;
  item.model = orr_comparand_dup_name (witness->moment.trace, fact->model, fact->cell, witness->values->row);
  item.what = g_strdup (parameter ? parameter : fact->what);
  item.values[side] = orr_value_to_string (fact->value, ORR_VALUE_EXACT);
  item.values[!side] = twin ? orr_value_to_string (twin->value, ORR_VALUE_EXACT) : g_strdup (missing);
  g_array_append_val (self->found->items, item);
}

static void
match_facts (Tally *self, const OrrIdMap *places, gboolean of_cells)
{
  const GArray *ours = self->witnesses[0].facts, *theirs = self->witnesses[1].facts;

  for (guint i = 0; i < ours->len; i++)
    {
      const Fact *fact = &g_array_index (ours, Fact, i);
      guint32 place;
      Fact *twin;

      if ((fact->cell != ORR_NONE) != of_cells)
        continue;
      place = orr_id_map_lookup (places, fact->identity);
      if (place == ORR_NONE)
        {
          add_disparity (self, 0, fact, NULL);
          continue;
        }
      twin = &g_array_index (theirs, Fact, place);
      twin->is_matched = TRUE;
      if (!orr_value_equal (fact->value, twin->value))
        add_disparity (self, 0, fact, twin);
    }
  for (guint i = 0; i < theirs->len; i++)
    {
      const Fact *fact = &g_array_index (theirs, Fact, i);

      if ((fact->cell != ORR_NONE) == of_cells &&
          !g_array_index (theirs, Fact, orr_id_map_lookup (places, fact->identity)).is_matched)
        add_disparity (self, 1, fact, NULL);
    }
}

static void
disparity_clear (gpointer data)
{
  OrrDisparity *self = data;

  g_free (self->model);
  g_free (self->what);
  g_free (self->values[0]);
  g_free (self->values[1]);
}

OrrDisparities *
orr_compare_at (const OrrTrace *a, const OrrTrace *b, OrrTime time, guint max_items, OrrJob *job)
{
  g_autoptr (OrrDisparities) found = g_new0 (OrrDisparities, 1);
  Tally tally = { .found = found, .max_items = max_items };
  OrrComparand sides[2];
  g_auto (OrrIdMap) places;

  found->items = orr_array_new (sizeof (OrrDisparity), disparity_clear);
  orr_id_map_init (&places);
  orr_id_map_init (&tally.cells);
  orr_comparands_init (sides, a, b);
  for (guint i = 0; i < 2; i++)
    witness_init (&tally.witnesses[i], &sides[i], time, job);
  for (guint i = 0; i < tally.witnesses[1].facts->len; i++)
    orr_id_map_insert (&places, g_array_index (tally.witnesses[1].facts, Fact, i).identity, i);
  match_facts (&tally, &places, FALSE);
  match_facts (&tally, &places, TRUE);
  found->n_cells = tally.cells.count;
  for (guint i = 0; i < 2; i++)
    witness_clear (&tally.witnesses[i]);
  orr_comparands_clear (sides);
  orr_id_map_clear (&tally.cells);
  return orr_job_check (job, NULL) ? g_steal_pointer (&found) : NULL;
}

void
orr_disparities_free (OrrDisparities *self)
{
  g_array_unref (self->items);
  g_free (self);
}
