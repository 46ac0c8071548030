#include "trace/orr-cell-dossier-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "model/orr-cell-reading.h"
#include "trace/orr-run-cells.h"

#include <glib/gi18n-lib.h>

enum
{
  ROLE_INPUT = ORR_MAX_CELL_SLOTS,
  ROLE_STEP,
  ROLE_LIFE,
  ROLE_NONE,
};

static const OrrSpace *
get_space (const OrrCellDossier *self)
{
  return orr_trace_get_model (self->trace, self->model)->space;
}

static OrrCellSeat *
get_seat (const OrrCellDossier *self, guint seat)
{
  return &g_array_index (self->seats, OrrCellSeat, seat);
}

guint32
orr_cell_dossier_find_slot (const OrrCellDossier *self, const char *port)
{
  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    {
      g_autofree char *name = orr_cell_plan_dup_channel_name (self->plan, slot);

      if (g_ascii_strcasecmp (name, port) == 0)
        return slot;
    }
  return ORR_NONE;
}

static guint32
find_role (const OrrCellDossier *self, const OrrChannel *channel)
{
  const OrrRun *run = self->trace->run;

  if (run && channel->kind == ORR_EVENT_LIFE && channel->model == orr_run_get_entity (run, self->model)->made)
    return ROLE_LIFE;
  if (channel->model != self->model || channel->bookkeeping || channel->superseded)
    return ROLE_NONE;
  if (!channel->on_cell)
    return channel->kind == ORR_EVENT_STEP ? ROLE_STEP : ROLE_NONE;
  if (channel->kind == ORR_EVENT_INPUT)
    return ROLE_INPUT;
  return MIN (orr_cell_dossier_find_slot (self, channel->port), (guint32) ROLE_NONE);
}

static void
set_trace (OrrCellDossier *self, const OrrTrace *trace)
{
  g_autoptr (OrrTrace) earlier = self->trace;

  self->trace = orr_trace_ref ((OrrTrace *) trace);
  while (self->roles->len < trace->channels->len)
    g_array_append_vals (self->roles,
                         &(guint32){ find_role (self, orr_trace_get_channel (trace, self->roles->len)) }, 1);
}

static guint64
read_seed (const OrrDocument *document)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);
  g_autoptr (OrrNode) usual = orr_node_new (&orr_simulation_type, 0);

  return (guint64) orr_node_get (settings ? settings : usual, "seed")->integer;
}

static const char *
read_rules (OrrCellDossier *self, const OrrNode *space, const OrrSpace *logged)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  if (!orr_cell_space_has_rules (space))
    return _("The space has no rules");
  self->plan = orr_cell_space_read_plan (space, TRUE, problems);
  self->book = self->plan ? orr_cell_space_compile (space, self->plan, problems) : NULL;
  if (!self->book || orr_problems_count (problems, ORR_SEVERITY_ERROR) > 0)
    return _("The space’s rules have errors");
  if (!logged)
    return _("The space has not run");
  return logged->n_dims != self->plan->grid.n_dims
      ? _("The log’s cells have other dimensions than the rules’")
      : NULL;
}

static void
free_track (gpointer track)
{
  if (track)
    g_array_unref (track);
}

OrrCellDossier *
orr_cell_dossier_new (const OrrDocument *document, const OrrNode *space, const OrrTrace *trace, guint32 model,
                      GError **error)
{
  g_autoptr (OrrCellDossier) self = g_new0 (OrrCellDossier, 1);
  const char *cause;

  self->roles = orr_array_new (sizeof (guint32), NULL);
  self->seats = orr_array_new (sizeof (OrrCellSeat), NULL);
  self->tracks = g_ptr_array_new_with_free_func (free_track);
  self->wakings = orr_array_new (sizeof (OrrCellWaking), NULL);
  self->variables = orr_array_new (sizeof (double), NULL);
  orr_id_map_init (&self->seat_places);
  if ((cause =
           read_rules (self, space, model != ORR_NONE ? orr_trace_get_model (trace, model)->space : NULL)))
    {
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", cause);
      return NULL;
    }
  self->model = model;
  self->seed = read_seed (document);
  self->stream = trace->run ? orr_run_get_entity (trace->run, model)->key : 0;
  set_trace (self, trace);
  return g_steal_pointer (&self);
}

void
orr_cell_dossier_free (OrrCellDossier *self)
{
  if (!self)
    return;
  orr_rulebook_free (self->book);
  orr_cell_plan_free (self->plan);
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_array_unref (self->roles);
  g_array_unref (self->seats);
  orr_id_map_clear (&self->seat_places);
  g_free (self->seat_of);
  g_ptr_array_unref (self->tracks);
  g_array_unref (self->wakings);
  g_array_unref (self->variables);
  g_free (self);
}

const OrrCellPlan *
orr_cell_dossier_get_plan (const OrrCellDossier *self)
{
  return self->plan;
}

gboolean
orr_cell_dossier_follow (OrrCellDossier *self, const OrrTrace *trace)
{
  if (trace != self->trace && !(trace->run && self->trace->run && orr_trace_extends (trace, self->trace)))
    return FALSE;
  set_trace (self, trace);
  return TRUE;
}

/* Seats */

static guint32
find_in_plan (const OrrCellDossier *self, guint32 logged)
{
  OrrCoords coords = { 0 };

  memcpy (coords.at, orr_space_get_coords (get_space (self), logged),
          self->plan->grid.n_dims * sizeof (guint32));
  return orr_cell_grid_find (&self->plan->grid, &coords);
}

guint32
orr_cell_dossier_find_seat (const OrrCellDossier *self, guint32 cell)
{
  return cell != ORR_NONE ? orr_id_map_lookup (&self->seat_places, orr_hash_mix (cell, 0)) : ORR_NONE;
}

static OrrCellSeat *
ensure_seat (OrrCellDossier *self, guint32 cell)
{
  if (orr_cell_dossier_find_seat (self, cell) == ORR_NONE)
    {
      orr_id_map_insert (&self->seat_places, orr_hash_mix (cell, 0), self->seats->len);
      g_array_append_vals (self->seats, &(OrrCellSeat){ cell, ORR_NONE }, 1);
    }
  return get_seat (self, orr_cell_dossier_find_seat (self, cell));
}

static void
offer_seat (OrrCellDossier *self, guint32 logged)
{
  guint32 seat = orr_cell_dossier_find_seat (self, find_in_plan (self, logged));

  if (seat == ORR_NONE)
    return;
  get_seat (self, seat)->logged = logged;
  self->seat_of[logged] = (guint16) (seat + 1);
}

/* A run numbers cells as the plan does, and a log in the order in which it names them. */
static void
take_seats (OrrCellDossier *self, guint32 cell)
{
  const OrrCellPlan *plan = self->plan;
  guint32 n_logged = get_space (self)->n_cells;

  ensure_seat (self, cell);
  for (guint i = 0; i < plan->neighbors->len; i++)
    {
      guint32 neighbor = orr_cell_grid_find_neighbor (
          &plan->grid, cell, &g_array_index (plan->neighbors, OrrCoords, i), plan->wraps);

      if (neighbor != ORR_NONE)
        ensure_seat (self, neighbor)->wakes = TRUE;
    }
  g_free (self->seat_of);
  self->seat_of = g_new0 (guint16, n_logged);
  for (guint32 i = 0; i < (self->trace->run ? self->seats->len : n_logged); i++)
    if (!self->trace->run || get_seat (self, i)->cell < n_logged)
      offer_seat (self, self->trace->run ? get_seat (self, i)->cell : i);
}

gboolean
orr_cell_dossier_open (OrrCellDossier *self, guint32 cell)
{
  guint32 planned = cell < get_space (self)->n_cells ? find_in_plan (self, cell) : ORR_NONE;

  if (planned == ORR_NONE)
    return FALSE;
  g_array_set_size (self->seats, 0);
  orr_id_map_clear (&self->seat_places);
  orr_id_map_init (&self->seat_places);
  take_seats (self, planned);
  g_ptr_array_set_size (self->tracks, 0);
  g_ptr_array_set_size (self->tracks, (int) orr_cell_dossier_get_input_track (self, self->plan->links->len));
  g_array_set_size (self->wakings, 0);
  g_array_set_size (self->variables, 0);
  self->n_read = 0;
  self->next = (OrrCellWaking){ self->trace->start, .link = ORR_NONE };
  self->is_stirred = TRUE;
  self->input_row = ORR_NONE;
  if (!self->trace->run)
    g_array_append_val (self->wakings, self->next);
  return TRUE;
}

/* Reading */

static void
add_row (OrrCellDossier *self, guint track, OrrRow row)
{
  if (!self->tracks->pdata[track])
    self->tracks->pdata[track] = orr_array_new (sizeof (OrrRow), NULL);
  g_array_append_val (self->tracks->pdata[track], row);
}

/* A run's step names its link. A log has only the cell's @port. */
static guint32
find_link (const OrrCellDossier *self, OrrId id, const char *port)
{
  for (guint32 i = 0; i < self->plan->links->len; i++)
    {
      const OrrCellLink *link = &g_array_index (self->plan->links, OrrCellLink, i);

      if (link->is_input && link->cell == get_seat (self, 0)->cell &&
          (port ? g_ascii_strcasecmp (link->cell_port, port) == 0 : link->id == id))
        return i;
    }
  return ORR_NONE;
}

/* Links to one port of a cell share its latest input, so each gets the row. */
static void
add_input (OrrCellDossier *self, guint32 link, OrrRow row)
{
  const OrrCellLink *links = &g_array_index (self->plan->links, OrrCellLink, 0);

  for (guint32 i = 0; i < self->plan->links->len; i++)
    if (links[i].is_input && links[i].cell == links[link].cell &&
        g_str_equal (links[i].cell_port, links[link].cell_port))
      add_row (self, orr_cell_dossier_get_input_track (self, i), row);
}

static void
end_turn (OrrCellDossier *self, OrrRow row, OrrId link)
{
  OrrCellWaking *turn = &self->next;
  OrrTime time = orr_trace_get_time (self->trace, row);

  turn->number = time == turn->time ? turn->number : 0;
  turn->time = time;
  turn->end = row + 1;
  turn->link = link && self->input_row != ORR_NONE ? find_link (self, link, NULL) : ORR_NONE;
  if (turn->link != ORR_NONE)
    add_input (self, turn->link, self->input_row);
  if (link ? turn->link != ORR_NONE : self->is_stirred)
    g_array_append_val (self->wakings, *turn);
  self->is_stirred &= link != 0;
  self->input_row = ORR_NONE;
  turn->number++;
  turn->start = row + 1;
}

static void
note_life (OrrCellDossier *self, OrrCode code)
{
  OrrRow birth = orr_run_decode_life (self->trace, code).since;

  if (birth == self->next.birth)
    return;
  self->next = (OrrCellWaking){ .birth = birth };
  self->is_stirred = TRUE;
}

/* A log does not say where a round ends. The outputs of one instant are taken for one round, unless the
 * cell's own is among them: with no delay, that may come of those before it. */
static void
infer_waking (OrrCellDossier *self, OrrRow row, guint32 link, gboolean is_own)
{
  OrrCellWaking *last = &g_array_index (self->wakings, OrrCellWaking, self->wakings->len - 1);
  OrrCellWaking waking = { orr_trace_get_time (self->trace, row), row + 1, .link = link };

  if (!is_own && last->time == waking.time && last->link == ORR_NONE)
    *last = waking;
  else
    g_array_append_val (self->wakings, waking);
}

static void
note_input (OrrCellDossier *self, OrrRow row, const char *port)
{
  guint32 link = self->trace->run ? ORR_NONE : find_link (self, 0, port);

  self->input_row = row;
  if (link == ORR_NONE)
    return;
  add_input (self, link, row);
  infer_waking (self, row, link, TRUE);
}

static void
note_value (OrrCellDossier *self, OrrRow row, guint seat, guint slot)
{
  gboolean is_port = slot < self->plan->n_ports;

  if (is_port || seat == 0)
    add_row (self, orr_cell_dossier_get_track (self, seat, slot), row);
  if (!is_port || !get_seat (self, seat)->wakes)
    return;
  self->is_stirred = TRUE;
  if (!self->trace->run)
    infer_waking (self, row, ORR_NONE, seat == 0);
}

static void
read_row (OrrCellDossier *self, OrrRow row, guint32 role)
{
  OrrEvent event = orr_trace_get_event (self->trace, row);

  if (role == ROLE_STEP)
    end_turn (self, row, orr_run_decode_step (self->trace, event.code)->transition);
  else if (role == ROLE_LIFE)
    note_life (self, event.code);
  else if (role != ROLE_INPUT)
    note_value (self, row, self->seat_of[event.cell] - 1u, role);
  else if (self->seat_of[event.cell] == 1)
    note_input (self, row, orr_trace_get_channel (self->trace, event.channel)->port);
}

gboolean
orr_cell_dossier_advance (OrrCellDossier *self, OrrRow n_rows)
{
  OrrRow end = self->n_read + MIN (n_rows, self->trace->n_rows - self->n_read);

  for (OrrRow row = self->n_read; row < end; row++)
    {
      const OrrChunk *chunk = orr_trace_get_rows (self->trace, row / ORR_CHUNK_ROWS);
      guint32 role =
          g_array_index (self->roles, guint32, orr_column_get (chunk->channels, row % ORR_CHUNK_ROWS));

      if (role <= ROLE_INPUT ? self->seat_of[orr_column_get (chunk->cells, row % ORR_CHUNK_ROWS)]
                             : role != ROLE_NONE)
        read_row (self, row, role);
    }
  self->n_read = end;
  return end < self->trace->n_rows;
}

OrrRow
orr_cell_dossier_look_back (const OrrCellDossier *self, guint track, OrrRow first, OrrRow end)
{
  const GArray *rows = self->tracks->pdata[track];
  guint count;

  ORR_PARTITION (count, rows ? rows->len : 0, g_array_index (rows, OrrRow, count) < end);
  return count > 0 && g_array_index (rows, OrrRow, count - 1) >= first
             ? g_array_index (rows, OrrRow, count - 1)
             : ORR_NONE;
}

OrrRow
orr_cell_dossier_find_row (const OrrCellDossier *self, guint slot, OrrRow n_rows)
{
  return orr_cell_dossier_look_back (self, orr_cell_dossier_get_track (self, 0, slot), 0, n_rows);
}

guint
orr_cell_dossier_count_trials (const OrrCellDossier *self, OrrRow n_rows)
{
  guint count;

  ORR_PARTITION (count, self->wakings->len,
                 g_array_index (self->wakings, OrrCellWaking, count).end <= n_rows);
  return count;
}
