#include "trace/orr-audit-private.h"

#include "base/orr-array.h"
#include "trace/orr-survey.h"

#include <glib/gi18n-lib.h>

/* How many cells have each value, as levels. Values past this many are counted together. */
#define MAX_VALUES 64
#define OTHERS (MAX_VALUES + 1)
#define N_MEMOS 256

/* Of one port of one space. Values are numbered from 1, and 0 is for a cell that has none yet. */
struct _OrrCellCount
{
  OrrFolio *folio;
  char *port;
  GArray *cells; /* guint8 */
  OrrMeter *meters[OTHERS + 1];
  guint n_values;
  OrrIdMap values; /* by their hashes */
  struct
  {
    OrrCode code;
    guint8 value;
  } memos[N_MEMOS];
};

void
orr_cell_count_free (OrrCellCount *self)
{
  g_free (self->port);
  g_array_unref (self->cells);
  orr_id_map_clear (&self->values);
  g_free (self);
}

static guint8
intern_value (OrrCellCount *self, const OrrAudit *audit, OrrValue value)
{
  guint64 hash = orr_value_hash (value, 1);
  guint32 number = value.type == ORR_VALUE_NONE ? 0 : orr_id_map_lookup (&self->values, hash);
  g_autofree char *text = NULL;
  g_autofree char *name = NULL;

  if (number != ORR_NONE || self->n_values == OTHERS)
    return (guint8) MIN (number, OTHERS);
  number = ++self->n_values;
  orr_id_map_insert (&self->values, hash, number);
  text = number < OTHERS ? orr_value_to_string (value, ORR_VALUE_EXACT) : g_strdup (_("any other"));
  name = g_strconcat (self->port, " = ", text, NULL);
  self->meters[number] = orr_books_add_meter (
      audit->books, self->folio, orr_account_intern_line (self->folio->account, ORR_STAT_CELLS, name));
  orr_meter_set (self->meters[number], 0, 0);
  return (guint8) number;
}

static void
move_cell (OrrCellCount *self, guint32 cell, guint8 value, OrrTime now)
{
  guint8 *place;

  if (cell >= self->cells->len)
    g_array_set_size (self->cells, cell + 1);
  place = &g_array_index (self->cells, guint8, cell);
  if (*place > 0)
    orr_meter_set (self->meters[*place], self->meters[*place]->latest - 1, now);
  if (value > 0)
    orr_meter_set (self->meters[value], self->meters[value]->latest + 1, now);
  *place = value;
}

void
orr_cell_count_set (OrrCellCount *self, const OrrAudit *audit, guint32 cell, OrrCode code)
{
  guint memo = (code * 0x9e3779b1u) >> 24;

  if (self->memos[memo].code != code)
    {
      self->memos[memo].code = code;
      self->memos[memo].value = intern_value (self, audit, orr_trace_decode (audit->trace, code));
    }
  move_cell (self, cell, self->memos[memo].value, audit->now);
}

void
orr_audit_count_cells (OrrAudit *self)
{
  g_autoptr (GArray) ports = orr_survey_list_ports (self->trace);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrCellPort *port = &g_array_index (ports, OrrCellPort, i);
      const OrrSpace *space = orr_trace_get_model (self->trace, port->model)->space;
      OrrFolio *folio = orr_books_get_folio (self->books, port->model);
      OrrCellCount *count;

      /* That leaves out a space that is made in the run. */
      if (!folio->is_alive)
        continue;
      count = g_new0 (OrrCellCount, 1);
      count->folio = folio;
      count->port = g_strdup (port->name);
      count->cells = orr_array_new (sizeof (guint8), NULL);
      orr_id_map_init (&count->values);
      g_ptr_array_add (self->cell_counts, count);
      if (port->channel != ORR_NONE)
        g_array_index (self->taps, OrrAuditTap, port->channel).cells = count;
      for (guint32 cell = 0; port->has_initial && cell < space->initial->len; cell++)
        move_cell (count, cell, intern_value (count, self, g_array_index (space->initial, OrrValue, cell)),
                   0);
    }
}
