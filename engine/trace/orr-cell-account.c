#include "trace/orr-cell-dossier-private.h"

#include "base/orr-array.h"
#include "trace/orr-run-cells.h"

/* A log has five decimals, and the rules work on those. */
#define LOG_TOLERANCE 1e-4
/* Where a log's rules are not those that ran, the search would go back to its start at every question. */
#define MAX_INFERRED_TRIALS 1000

typedef struct
{
  const OrrCellDossier *dossier;
  guint index; /* of the waking */
} Retrial;

static const OrrCellWaking *
get_waking (const OrrCellDossier *self, guint index)
{
  return &g_array_index (self->wakings, OrrCellWaking, index);
}

static gboolean
is_inferred (const OrrCellDossier *self)
{
  return self->trace->run == NULL;
}

/* Values */

static double
get_logged_number (const OrrCellDossier *self, OrrValue value)
{
  return value.type == ORR_VALUE_NUMBER ? orr_cell_plan_round (self->plan, value.number) : NAN;
}

static void
decode (const OrrCellDossier *self, OrrRow row, OrrCellValue *value)
{
  OrrCode code = orr_trace_get_event (self->trace, row).code;
  OrrValue logged = orr_trace_decode (self->trace, code);
  guint count = logged.type == ORR_VALUE_TUPLE ? MIN (orr_value_count_elements (logged), ORR_MAX_TUPLE) : 0;

  if (!is_inferred (self))
    {
      orr_run_decode_cell (self->trace, code, self->plan, value);
      return;
    }
  *value =
      (OrrCellValue){ count > 0 ? ORR_CELL_ITEMS + count : 1, { get_logged_number (self, logged), count } };
  for (guint i = 0; i < count; i++)
    value->parts[ORR_CELL_ITEMS + i] = get_logged_number (self, orr_value_get_element (logged, i));
}

/* What @row gave @slot of @seat, or for ORR_NONE how that started. It has the width of the rules. */
static OrrCellValue
read_value (const OrrCellDossier *self, guint seat, guint slot, OrrRow row)
{
  const OrrSheet *sheet = orr_cell_plan_get_sheet (self->plan, slot);
  const double *initial = orr_sheet_get (sheet, g_array_index (self->seats, OrrCellSeat, seat).cell);
  OrrCellValue read = { sheet->width }, value = { orr_rulebook_get_width (self->book) };

  for (guint i = 0; i < sheet->width; i++)
    read.parts[i] = orr_cell_plan_round (self->plan, initial[i]);
  if (row != ORR_NONE)
    decode (self, row, &read);
  orr_cell_value_convert (read.parts, read.width, value.parts, value.width);
  return value;
}

static gboolean
are_alike (const OrrCellDossier *self, const double *a, const double *b)
{
  for (guint i = 0; i < orr_rulebook_get_width (self->book); i++)
    if (!orr_cell_numbers_equal (a[i], b[i]) &&
        !(is_inferred (self) && fabs (a[i] - b[i]) <= LOG_TOLERANCE * (1 + fabs (a[i]))))
      return FALSE;
  return TRUE;
}

/* Trying the rules again */

static OrrRow
find_seen_row (const OrrCellDossier *self, const OrrCellWaking *waking, guint seat, guint slot)
{
  return orr_cell_dossier_look_back (self, orr_cell_dossier_get_track (self, seat, slot), waking->birth,
                                     slot < self->plan->n_ports ? waking->end : waking->start);
}

static gsize
measure_variables (const OrrCellDossier *self)
{
  return (gsize) (self->plan->slots->len - self->plan->n_ports) * orr_rulebook_get_width (self->book);
}

static double *
get_inferred_variable (const OrrCellDossier *self, guint index, guint slot)
{
  return &g_array_index (self->variables, double,
                         index *measure_variables (self) +
                             (gsize) (slot - self->plan->n_ports) * orr_rulebook_get_width (self->book));
}

static void
read_cell (gpointer data, guint32 cell, guint slot, OrrCellValue *value)
{
  const Retrial *retrial = data;
  const OrrCellDossier *self = retrial->dossier;
  guint32 seat = orr_cell_dossier_find_seat (self, cell);

  *value = read_value (self, seat, slot, find_seen_row (self, get_waking (self, retrial->index), seat, slot));
  if (is_inferred (self) && slot >= self->plan->n_ports)
    memcpy (value->parts, get_inferred_variable (self, retrial->index, slot), value->width * sizeof (double));
}

static OrrRow
find_input_row (const OrrCellDossier *self, const OrrCellWaking *waking, guint32 link)
{
  return orr_cell_dossier_look_back (self, orr_cell_dossier_get_input_track (self, link), waking->birth,
                                     waking->end);
}

static void
read_input (gpointer data, guint32 link, OrrCellValue *value)
{
  const Retrial *retrial = data;
  OrrRow row = find_input_row (retrial->dossier, get_waking (retrial->dossier, retrial->index), link);

  if (row != ORR_NONE)
    decode (retrial->dossier, row, value);
}

static OrrFiring *
try_rules (const OrrCellDossier *self, guint index)
{
  const OrrCellWaking *waking = get_waking (self, index);

  return orr_firing_new (self->book,
                         &(OrrFiringQuestion){ { self->seed, self->stream, waking->time, waking->number },
                                               g_array_index (self->seats, OrrCellSeat, 0).cell,
                                               waking->link,
                                               read_cell,
                                               read_input,
                                               &(Retrial){ self, index } });
}

/* A waking of a log that another follows at once saw only part of a round, unless its result came at once. */
static gboolean
is_void (const OrrCellDossier *self, guint index, const OrrFiring *firing)
{
  const OrrCellWaking *waking = get_waking (self, index);

  return is_inferred (self) && firing->delay != 0 && index + 1 < self->wakings->len &&
         waking->link == ORR_NONE && waking[1].link == ORR_NONE && waking[1].time == waking->time;
}

static void
infer_next_variables (OrrCellDossier *self, guint index)
{
  g_autoptr (OrrFiring) firing = try_rules (self, index);
  guint first = self->plan->n_ports;

  g_array_set_size (self->variables, self->variables->len + (guint) measure_variables (self));
  memcpy (get_inferred_variable (self, index + 1, first), get_inferred_variable (self, index, first),
          measure_variables (self) * sizeof (double));
  for (guint i = 0; i < firing->results->len && !is_void (self, index, firing); i++)
    {
      const OrrCellResult *result = &g_array_index (firing->results, OrrCellResult, i);

      if (result->slot >= first)
        memcpy (get_inferred_variable (self, index + 1, result->slot), result->value.parts,
                firing->width * sizeof (double));
    }
}

/* A log has no variables, so they are worked out from the start. */
static OrrFiring *
retry (OrrCellDossier *self, guint index)
{
  gsize size = is_inferred (self) ? measure_variables (self) : 0;

  for (guint slot = self->plan->n_ports; self->variables->len < size; slot++)
    {
      OrrCellValue value = read_value (self, 0, slot, ORR_NONE);

      g_array_append_vals (self->variables, value.parts, value.width);
    }
  while (size > 0 && self->variables->len / size <= index)
    infer_next_variables (self, (guint) (self->variables->len / size) - 1);
  return try_rules (self, index);
}

/* Searching */

static const double *
find_result (const OrrFiring *firing, guint slot)
{
  for (guint i = 0; i < firing->results->len; i++)
    if (g_array_index (firing->results, OrrCellResult, i).slot == slot)
      return g_array_index (firing->results, OrrCellResult, i).value.parts;
  return NULL;
}

/* The first of the @count wakings that a search need look at. */
static guint
find_first (const OrrCellDossier *self, guint count)
{
  guint first;

  if (is_inferred (self))
    return count - MIN (count, MAX_INFERRED_TRIALS);
  ORR_PARTITION (first, count, get_waking (self, first)->birth < get_waking (self, count - 1)->birth);
  return first;
}

/* Of the results that come due together, the last to be queued wins. One that is what the cell showed at the
 * time was never queued. */
static guint32
find_transported (OrrCellDossier *self, guint slot, OrrRow row)
{
  OrrCellValue value = read_value (self, 0, slot, row);
  OrrTime time = orr_trace_get_time (self->trace, row);
  guint count = orr_cell_dossier_count_trials (self, row);

  for (guint first = find_first (self, count), i = count; i-- > first;)
    {
      g_autoptr (OrrFiring) firing = retry (self, i);
      const double *result = find_result (firing, slot),
                   *shown = orr_firing_get_seen (firing, ORR_NONE, slot);
      gboolean is_queued = result && (is_inferred (self) || !are_alike (self, result, shown));

      if (is_queued && firing->delay == time - get_waking (self, i)->time &&
          are_alike (self, result, value.parts))
        return i;
    }
  return ORR_NONE;
}

/* A result that equals the one before changes nothing, so it is the first of the last unbroken series of
 * them. If that goes back to the initial value, none has ever counted. */
static guint32
find_inertial (OrrCellDossier *self, guint slot, OrrRow row)
{
  OrrCellValue value = read_value (self, 0, slot, row), initial = read_value (self, 0, slot, ORR_NONE);
  guint count = orr_cell_dossier_count_trials (self, row);
  guint32 found = ORR_NONE;

  for (guint first = find_first (self, count), i = count; i-- > first;)
    {
      g_autoptr (OrrFiring) firing = retry (self, i);
      const double *result = is_void (self, i, firing) ? NULL : find_result (firing, slot);

      if (result && !are_alike (self, result, value.parts))
        return found;
      found = result ? i : found;
    }
  return are_alike (self, initial.parts, value.parts) ? ORR_NONE : found;
}

/* A variable's row is within the turn that set it. Its first row only says how it starts. */
static guint32
find_assignment (OrrCellDossier *self, guint slot, OrrRow row)
{
  guint index = orr_cell_dossier_count_trials (self, row);

  return index < self->wakings->len &&
                 orr_cell_dossier_look_back (self, orr_cell_dossier_get_track (self, 0, slot),
                                             get_waking (self, index)->birth, row) != ORR_NONE
             ? index
             : ORR_NONE;
}

/* Accounts */

static OrrCellAccount *
make_account (const OrrCellDossier *self, OrrRow row)
{
  OrrCellAccount account = { ORR_ACCOUNT_INITIAL,
                             is_inferred (self),
                             self->plan,
                             row,
                             row != ORR_NONE ? orr_trace_get_time (self->trace, row) : self->trace->start,
                             .link = ORR_NONE,
                             .input_row = ORR_NONE,
                             .sights = orr_array_new (sizeof (OrrCellSight), NULL) };

  return g_memdup2 (&account, sizeof account);
}

static void
add_sight (const OrrCellDossier *self, const OrrCellWaking *waking, OrrCellSight sight, GArray *sights)
{
  const OrrCellPlan *plan = self->plan;
  guint32 cell = g_array_index (self->seats, OrrCellSeat, 0).cell, seat;

  if (sight.neighbor != ORR_NONE)
    cell = orr_cell_grid_find_neighbor (
        &plan->grid, cell, &g_array_index (plan->neighbors, OrrCoords, sight.neighbor), plan->wraps);
  seat = orr_cell_dossier_find_seat (self, cell);
  sight.cell = seat != ORR_NONE ? g_array_index (self->seats, OrrCellSeat, seat).logged : ORR_NONE;
  sight.row = seat != ORR_NONE ? find_seen_row (self, waking, seat, sight.slot) : ORR_NONE;
  g_array_append_val (sights, sight);
}

static void
add_trial (OrrCellDossier *self, guint index, OrrCellAccount *account)
{
  const OrrCellWaking *waking = get_waking (self, index);

  account->kind = ORR_ACCOUNT_TRIAL;
  account->firing = retry (self, index);
  account->moment = (OrrPlayhead){ waking->time, waking->end };
  account->link = waking->link;
  account->input_row = waking->link != ORR_NONE ? find_input_row (self, waking, waking->link) : ORR_NONE;
  for (guint32 neighbor = 0; neighbor < self->plan->neighbors->len; neighbor++)
    for (guint slot = 0; slot < self->plan->n_ports; slot++)
      add_sight (self, waking, (OrrCellSight){ neighbor, slot }, account->sights);
  for (guint slot = self->plan->n_ports; slot < self->plan->slots->len; slot++)
    add_sight (self, waking, (OrrCellSight){ ORR_NONE, slot }, account->sights);
}

/* Some logs begin with a row for each initial value. With a transport delay, any later one is a result. */
static gboolean
can_be_initial (const OrrCellDossier *self, guint slot, const OrrCellAccount *account)
{
  OrrCellValue value = read_value (self, 0, slot, account->row),
               initial = read_value (self, 0, slot, ORR_NONE);

  return are_alike (self, value.parts, initial.parts) &&
         (!is_inferred (self) || self->plan->is_inertial || account->time == self->trace->start);
}

OrrCellAccount *
orr_cell_dossier_explain (OrrCellDossier *self, guint slot, OrrRow n_rows)
{
  OrrRow row = orr_cell_dossier_find_row (self, slot, n_rows);
  OrrCellAccount *account = make_account (self, row);
  guint32 index = row == ORR_NONE               ? ORR_NONE
                  : slot >= self->plan->n_ports ? find_assignment (self, slot, row)
                  : self->plan->is_inertial     ? find_inertial (self, slot, row)
                                                : find_transported (self, slot, row);

  if (index != ORR_NONE)
    add_trial (self, index, account);
  else if (!can_be_initial (self, slot, account))
    account->kind = ORR_ACCOUNT_UNKNOWN;
  return account;
}

OrrCellAccount *
orr_cell_dossier_recall (OrrCellDossier *self, OrrRow n_rows)
{
  OrrCellAccount *account = make_account (self, ORR_NONE);
  guint count = orr_cell_dossier_count_trials (self, n_rows);

  if (count > 0)
    add_trial (self, count - 1, account);
  return account;
}

void
orr_cell_account_free (OrrCellAccount *self)
{
  if (!self)
    return;
  orr_firing_free (self->firing);
  g_array_unref (self->sights);
  g_free (self);
}

const OrrRuleTrial *
orr_cell_account_get_rule (const OrrCellAccount *self)
{
  const GArray *trials = self->firing && self->firing->has_fired ? self->firing->trials : NULL;

  return trials && trials->len > 0 ? &g_array_index (trials, OrrRuleTrial, trials->len - 1) : NULL;
}
