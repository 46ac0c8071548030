#include "formats/csv/orr-table-series.h"

#include "base/orr-array.h"
#include "base/orr-problems.h"
#include "base/orr-text.h"
#include "formats/log/orr-log-parser.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A little over a whole turn, for rounded numbers. */
#define MOST_RADIANS 6.3

/* The columns of orr_csv_write_events(). */
enum
{
  EVENT_KIND = 2,
  EVENT_SENDER,
  EVENT_RECEIVER,
  EVENT_PORT,
  EVENT_VALUE
};

/* The cells of one column, or in a long table those of them that are for one model and value. */
typedef struct
{
  guint32 column;
  guint32 channel; /* ORR_NONE until it has a row */
  OrrHeading meaning;
  char mark;
  gboolean is_numeric;
  gboolean is_angle, is_fractional;
  double peak; /* of an angle */
} Series;

typedef struct
{
  OrrSpan text; /* empty for a cell that holds nothing */
  gboolean is_number;
  OrrCsvDigits buffer;
} Cell;

struct _OrrTableSeries
{
  const OrrTablePlan *plan;
  const OrrTableSettings *settings;
  OrrCatalog *catalog;
  guint32 names, variables, units; /* columns, or ORR_NONE */
  GArray *columns;                 /* guint32: those that have values */
  GArray *series;                  /* Series: for each subject, one for each of those */
  OrrIdMap subjects;               /* to their first series, or for events to their channel */
  OrrIdMap counts;
  OrrIdMap ports; /* that are taken, to the column that has them */
  Cell *cells;
  gboolean has_peers; /* the other party of an event is its model's parent, as in a log */
};

static void
series_clear (gpointer data)
{
  orr_heading_clear (&((Series *) data)->meaning);
}

static gboolean
is_of_run (const OrrTablePlan *plan)
{
  for (guint row = 0; row < plan->rows->len; row++)
    if (strpbrk (orr_table_plan_get_cell (plan, row, EVENT_KIND), "TCVLK"))
      return TRUE;
  return FALSE;
}

OrrTableSeries *
orr_table_series_new (const OrrTablePlan *plan, const OrrTableSettings *settings, OrrCatalog *catalog)
{
  OrrTableSeries *self = g_new (OrrTableSeries, 1);

  *self = (OrrTableSeries){ plan,
                            settings,
                            catalog,
                            orr_table_plan_find (plan, ORR_COLUMN_NAME),
                            orr_table_plan_find (plan, ORR_COLUMN_VARIABLE),
                            orr_table_plan_find (plan, ORR_COLUMN_UNIT),
                            orr_array_new (sizeof (guint32), NULL),
                            orr_array_new (sizeof (Series), series_clear),
                            .cells = g_new (Cell, plan->columns->len),
                            .has_peers = plan->is_events && !is_of_run (plan) };
  orr_id_map_init (&self->subjects);
  orr_id_map_init (&self->counts);
  orr_id_map_init (&self->ports);
  for (guint32 i = 0; i < plan->columns->len; i++)
    if (orr_table_plan_get_column (plan, i)->meaning.role >= ORR_COLUMN_VALUE)
      g_array_append_val (self->columns, i);
  return self;
}

void
orr_table_series_free (OrrTableSeries *self)
{
  g_array_unref (self->columns);
  g_array_unref (self->series);
  orr_id_map_clear (&self->subjects);
  orr_id_map_clear (&self->counts);
  orr_id_map_clear (&self->ports);
  g_free (self->cells);
  g_free (self);
}

/* A spreadsheet keeps text from being a formula with an apostrophe. */
static OrrSpan
get_text (const OrrCsvRecord *record, guint32 column)
{
  OrrSpan text = orr_csv_record_get (record, column);

  text.start +=
      orr_span_length (text) > 1 && *text.start == '\'' && text.start[1] && strchr ("=+-@", text.start[1]);
  return text;
}

static OrrHeading
copy_heading (const OrrHeading *from)
{
  return (OrrHeading){ g_strdup (from->title), g_strdup (from->unit), from->role,  g_strdup (from->model),
                       g_strdup (from->port),  from->is_rotation,     from->slides };
}

/* In a long table, the name of a value is read as a heading is. One column has those values, and any
 * other something about them. */
static OrrHeading
read_variable (const OrrTableSeries *self, const OrrHeading *own, const char *variable,
               const OrrCsvRecord *record)
{
  gboolean is_main =
      self->columns->len == 1 || orr_csv_is_among (own->title, " value val data reading position ");
  g_autofree char *text = is_main ? g_strdup (variable) : g_strconcat (variable, "_", own->port, NULL);
  OrrHeading meaning = orr_heading_parse (text, self->settings, NULL);
  OrrSpan unit = orr_csv_record_get (record, self->units);

  if (!meaning.unit)
    meaning.unit = orr_span_is_empty (unit) ? g_strdup (own->unit) : orr_text_dup (unit);
  if (!meaning.model)
    meaning.model = g_strdup (own->model);
  return meaning;
}

static OrrHeading
find_meaning (const OrrTableSeries *self, const OrrHeading *own, const OrrCsvRecord *record)
{
  g_autofree char *name = orr_text_dup (get_text (record, self->names));
  g_autofree char *variable = orr_text_dup (get_text (record, self->variables));
  OrrHeading meaning;

  /* ROS lists joints where others list models. */
  if (!*variable && orr_table_settings_look_up (self->settings->joints, name) &&
      own->role == ORR_COLUMN_VALUE)
    return read_variable (self, own, name, record);
  meaning = *variable && own->role == ORR_COLUMN_VALUE ? read_variable (self, own, variable, record)
                                                       : copy_heading (own);
  if (*name)
    {
      g_free (meaning.model);
      meaning.model = g_steal_pointer (&name);
    }
  return meaning;
}

static void
add_series (OrrTableSeries *self, guint32 index, const OrrCsvRecord *record)
{
  const OrrTableColumn *column = orr_table_plan_get_column (self->plan, index);
  Series series = { index, ORR_NONE, find_meaning (self, &column->meaning, record), column->mark };
  OrrColumnRole role = series.meaning.role;
  const OrrSceneJoint *joint = role == ORR_COLUMN_JOINT
                                   ? orr_table_settings_look_up (self->settings->joints, series.meaning.port)
                                   : NULL;

  if (joint && !series.meaning.model)
    series.meaning.model = g_strdup (joint->holder);
  series.is_numeric = column->is_numeric || role > ORR_COLUMN_STATE;
  series.is_angle = (role >= ORR_COLUMN_ROLL && role <= ORR_COLUMN_YAW) ||
                    (role == ORR_COLUMN_JOINT && !(joint && joint->slides));
  g_array_append_val (self->series, series);
}

static guint64
hash_subject (const OrrTableSeries *self, const OrrCsvRecord *record)
{
  return orr_hash_span (orr_csv_record_get (record, self->variables),
                        orr_hash_span (orr_csv_record_get (record, self->names), 0));
}

static Series *
find_series (OrrTableSeries *self, const OrrCsvRecord *record)
{
  guint64 key = hash_subject (self, record);
  guint32 first = orr_id_map_lookup (&self->subjects, key);

  if (first == ORR_NONE)
    {
      orr_id_map_insert (&self->subjects, key, first = self->series->len);
      for (guint i = 0; i < self->columns->len; i++)
        add_series (self, g_array_index (self->columns, guint32, i), record);
    }
  return &g_array_index (self->series, Series, first);
}

guint32
orr_table_series_count (OrrTableSeries *self, const OrrCsvRecord *record)
{
  guint64 key = hash_subject (self, record);
  guint32 count = orr_id_map_lookup (&self->counts, key) + 1;

  orr_id_map_insert (&self->counts, key, count);
  return count;
}

/* Of two columns with one heading, the second is "x_2" and moves nothing. */
static void
open_channel (OrrTableSeries *self, Series *series)
{
  const char *given = series->meaning.model ? series->meaning.model : self->plan->model;
  const char *known = orr_table_settings_look_up (self->settings->models, given);
  g_auto (OrrChannelName) name = { .model.name = g_strdup (known ? known : given),
                                   .port = g_strdup (series->meaning.port) };
  guint64 model = orr_hash_text (name.model.name, 0);
  guint32 owner;

  for (guint number = 2;
       (owner = orr_id_map_lookup (&self->ports, orr_hash_text (name.port, model))) != ORR_NONE &&
       owner != series->column;
       number++)
    {
      g_free (name.port);
      name.port = g_strdup_printf ("%s_%u", series->meaning.port, number);
      series->meaning.role = ORR_COLUMN_VALUE;
    }
  orr_id_map_insert (&self->ports, orr_hash_text (name.port, model), series->column);
  name.kind = series->meaning.role == ORR_COLUMN_STATE ? ORR_EVENT_STATE : ORR_EVENT_OUTPUT;
  series->channel = orr_catalog_intern_channel (self->catalog, &name);
}

static gboolean
read_cell (const Series *series, const OrrCsvRecord *record, Cell *cell)
{
  OrrSpan text = get_text (record, series->column);

  cell->is_number = orr_csv_read_any_number (text, series->mark, &cell->buffer, &cell->text);
  if (cell->is_number)
    return TRUE;
  cell->text = text;
  if (series->is_numeric && series->meaning.role != ORR_COLUMN_STATE && orr_csv_is_missing (text))
    cell->text.end = text.start;
  return orr_span_is_empty (cell->text) || series->meaning.role <= ORR_COLUMN_STATE;
}

/* Six decimals tell what is needed, and spare converting seventeen digits. */
static void
note_angle (Series *series, OrrSpan text)
{
  const char *point = orr_span_find (text, '.');
  double number = 0;

  if (text.end - point > 8 && orr_span_find (text, 'e') == text.end && orr_span_find (text, 'E') == text.end)
    text.end = point + 7;
  orr_number_parse (text, &number);
  series->peak = MAX (series->peak, fabs (number));
  series->is_fractional |= number != trunc (number);
}

guint32
orr_table_series_add (OrrTableSeries *self, const OrrCsvRecord *record, OrrBatch *batch)
{
  Series *series;

  if (self->names != ORR_NONE && orr_span_is_empty (orr_csv_record_get (record, self->names)))
    return self->names;
  series = find_series (self, record);
  for (guint i = 0; i < self->columns->len; i++)
    if (!read_cell (&series[i], record, &self->cells[i]))
      return series[i].column;
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Cell *cell = &self->cells[i];

      if (orr_span_is_empty (cell->text))
        continue;
      if (G_UNLIKELY (series[i].channel == ORR_NONE))
        open_channel (self, &series[i]);
      if (series[i].is_angle && cell->is_number)
        note_angle (&series[i], cell->text);
      orr_rows_add (&batch->rows, series[i].channel, 0, orr_batch_encode (batch, cell->text));
    }
  return ORR_NONE;
}

static void
read_party (OrrSpan text, OrrName *name)
{
  if (orr_span_is_empty (text))
    return;
  name->name = orr_text_dup (orr_log_split_coords (text, name));
  name->is_root = g_ascii_strcasecmp (name->name, "root") == 0;
}

static guint32
open_event_channel (OrrTableSeries *self, const OrrCsvRecord *record, OrrEventKind kind, const OrrName *model)
{
  g_auto (OrrChannelName) name = { kind, .model = *model };

  name.model.name = g_strdup (model->name);
  name.port = kind == ORR_EVENT_STATE ? g_strdup ("state") : orr_text_dup (get_text (record, EVENT_PORT));
  if (self->has_peers)
    read_party (get_text (record, kind == ORR_EVENT_INPUT ? EVENT_SENDER : EVENT_RECEIVER), &name.peer);
  return orr_catalog_intern_channel (self->catalog, &name);
}

guint32
orr_table_series_add_event (OrrTableSeries *self, const OrrCsvRecord *record, OrrBatch *batch)
{
  OrrSpan letter = orr_csv_record_get (record, EVENT_KIND), value = get_text (record, EVENT_VALUE);
  OrrEventKind kind = *letter.start == 'X'                           ? ORR_EVENT_INPUT
                      : *letter.start == 'S' || *letter.start == 'T' ? ORR_EVENT_STATE
                                                                     : ORR_EVENT_OUTPUT;
  guint32 party = kind == ORR_EVENT_INPUT ? EVENT_RECEIVER : EVENT_SENDER, channel;
  g_auto (OrrName) model = { 0 };
  OrrCsvDigits buffer;
  OrrSpan number;

  if (orr_span_length (letter) != 1 || !*letter.start || !strchr ("XYSI*@DTCVLK", *letter.start))
    return EVENT_KIND;
  if (strchr ("I*@D", *letter.start))
    return ORR_NONE;
  read_party (get_text (record, party), &model);
  if (!model.name)
    return party;
  channel = open_event_channel (self, record, kind, &model);
  if (orr_csv_read_any_number (value, orr_table_plan_get_column (self->plan, EVENT_VALUE)->mark, &buffer,
                               &number))
    value = number;
  orr_rows_add (&batch->rows, channel,
                orr_name_is_cell (&model) ? orr_catalog_intern_cell (self->catalog, &model) : 0,
                orr_span_is_empty (value) ? ORR_CODE_UNDEFINED : orr_batch_encode (batch, value));
  return ORR_NONE;
}

static gboolean
is_lever (const Series *series)
{
  return series->channel != ORR_NONE && series->meaning.role > ORR_COLUMN_STATE;
}

/* NULL if it has none that fits. */
static const OrrCsvUnit *
find_unit (const Series *series)
{
  const OrrCsvUnit *unit = orr_csv_find_unit (series->meaning.unit);

  return unit && unit->measure == (series->is_angle ? ORR_MEASURES_ANGLE : ORR_MEASURES_LENGTH) ? unit : NULL;
}

/* One choice for all of them, since a joint that hardly moves tells nothing. */
static const OrrCsvUnit *
guess_angles (const OrrTableSeries *self, const char *path, GPtrArray *problems)
{
  gboolean is_fractional = FALSE;
  double peak = 0;

  for (guint i = 0; i < self->series->len; i++)
    {
      const Series *series = &g_array_index (self->series, Series, i);

      if (is_lever (series) && series->is_angle && !find_unit (series))
        {
          peak = MAX (peak, series->peak);
          is_fractional |= series->is_fractional;
        }
    }
  if (peak > MOST_RADIANS || !is_fractional)
    return orr_csv_find_unit ("deg");
  orr_problems_add (
      problems, ORR_SEVERITY_WARNING, path, 0, "%s",
      _("angles without a unit are read as radians, since none is past 2π; give their columns a unit to settle it"));
  return orr_csv_find_unit ("rad");
}

static void
check_lever (const OrrTableSeries *self, const Series *series, GHashTable *told, const char *path,
             GPtrArray *problems)
{
  const OrrHeading *meaning = &series->meaning;
  guint64 line = (guint64) MAX (self->plan->header, 0);
  gboolean has_unit = meaning->role < ORR_COLUMN_QX || meaning->role > ORR_COLUMN_QW;

  if (has_unit && meaning->unit && !find_unit (series) && g_hash_table_add (told, meaning->unit))
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, line,
                      series->is_angle
                      ? _("“%s” of “%s” is not a unit of angle, such as deg or rad")
                      : _("“%s” of “%s” is not a unit of length, such as mm; it is read as metres"),
                           meaning->unit, meaning->title);
  if (meaning->role == ORR_COLUMN_JOINT &&
      !orr_table_settings_look_up (self->settings->joints, meaning->port) &&
      g_hash_table_add (told, meaning->port))
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, line,
                      _("the scene has no joint “%s”"), meaning->port);
}

OrrLevers *
orr_table_series_make_levers (const OrrTableSeries *self, const char *path, GPtrArray *problems)
{
  const OrrCsvUnit *angles = guess_angles (self, path, problems), *plain = orr_csv_find_unit ("m");
  g_autoptr (GHashTable) told = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *levers = orr_array_new (sizeof (OrrLever), NULL);

  for (guint i = 0; i < self->series->len; i++)
    {
      const Series *series = &g_array_index (self->series, Series, i);
      const OrrCsvUnit *unit;

      if (!is_lever (series))
        continue;
      check_lever (self, series, told, path, problems);
      unit = find_unit (series) ? find_unit (series) : series->is_angle ? angles : plain;
      g_array_append_vals (
          levers,
          &(OrrLever){ orr_trace_get_channel (self->catalog->trace, series->channel)->model, series->channel,
                       series->meaning.role, unit->factor, unit->divisor,
                       series->is_angle && series->peak * unit->factor / unit->divisor < 360 },
          1);
    }
  return orr_levers_new (levers, self->settings->motion == ORR_TABLE_STEPPED);
}
