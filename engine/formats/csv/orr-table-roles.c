#include "base/orr-id-map.h"
#include "base/orr-problems.h"
#include "formats/csv/orr-table-cells.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NAME_WORDS                                                                                           \
  " name model model_name object entity agent vehicle body robot actor device sensor node part link item "   \
  "child_frame_id "
#define VARIABLE_WORDS                                                                                       \
  " variable var signal port key metric channel quantity parameter property field joint tag "
#define VALUE_WORDS " value val data reading position "

#define ROS_POSITION "field.position"
#define ROS_NAME "field.name"

static OrrHeading *
get_meaning (const OrrTablePlan *self, guint index)
{
  return &orr_table_plan_get_column (self, index)->meaning;
}

static gboolean
is_events (const OrrTablePlan *self)
{
  static const char *const headings[] = { "time", "seconds", "kind", "sender", "receiver", "port", "value" };

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    if (i >= self->columns->len || !g_str_equal (orr_table_plan_get_column (self, i)->heading, headings[i]))
      return FALSE;
  return TRUE;
}

/* "rostopic echo -p" has the name of the joint of "field.position2" in the cells of "field.name2". NULL
 * unless they all have the same one, and the scene has it. */
static const char *
find_listed_joint (const OrrTablePlan *self, const char *heading, const OrrTableSettings *settings)
{
  g_autofree char *wanted = g_str_has_prefix (heading, ROS_POSITION) && self->rows->len > 0
                                ? g_strconcat (ROS_NAME, heading + strlen (ROS_POSITION), NULL)
                                : NULL;

  for (guint i = 0; wanted && i < self->columns->len; i++)
    if (g_str_equal (orr_table_plan_get_column (self, i)->heading, wanted))
      {
        const char *name = orr_table_plan_get_cell (self, 0, i);

        for (guint row = 1; row < self->rows->len; row++)
          if (!g_str_equal (orr_table_plan_get_cell (self, row, i), name))
            return NULL;
        return orr_table_settings_look_up (settings->joints, name) ? name : NULL;
      }
  return NULL;
}

static void
parse_heading (OrrTablePlan *self, guint index, const OrrTableSettings *settings, GHashTable *models)
{
  OrrTableColumn *column = orr_table_plan_get_column (self, index);
  g_autofree char *unnamed = g_strdup_printf ("column_%u", index + 1);
  g_autofree char *unit = g_steal_pointer (&column->meaning.unit);
  const char *joint = find_listed_joint (self, column->heading, settings);

  orr_heading_clear (&column->meaning);
  column->meaning = orr_heading_parse (joint              ? joint
                                       : *column->heading ? column->heading
                                                          : unnamed,
                                       settings, models);
  if (joint && !unit && !column->meaning.slides)
    unit = g_strdup ("rad");
  if (!column->meaning.unit)
    column->meaning.unit = g_steal_pointer (&unit);
}

/* "car_speed" is the car's once "car_x" has shown that there is one. */
static void
parse_headings (OrrTablePlan *self, const OrrTableSettings *settings)
{
  g_autoptr (GHashTable) models = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->columns->len; i++)
    {
      parse_heading (self, i, settings, NULL);
      if (get_meaning (self, i)->model)
        g_hash_table_insert (models, g_utf8_casefold (get_meaning (self, i)->model, -1),
                             g_strdup (get_meaning (self, i)->model));
    }
  for (guint i = 0; i < self->columns->len; i++)
    {
      OrrTableColumn *column = orr_table_plan_get_column (self, i);

      parse_heading (self, i, settings, models);
      if (!column->is_numeric && column->meaning.role > ORR_COLUMN_STATE)
        column->meaning.role = ORR_COLUMN_VALUE;
      /* As pandas numbers its rows. */
      if (!*column->heading && self->header != ORR_NO_HEADER)
        column->meaning.role = ORR_COLUMN_IGNORED;
      column->key = *column->heading && !g_hash_table_contains (keys, column->heading)
                        ? g_strdup (column->heading)
                        : g_strdup_printf ("%u", i + 1);
      g_hash_table_add (keys, column->heading);
    }
}

static void
set_text (char **place, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*place);
  *place = copy;
}

static void
find_quaternions (OrrTablePlan *self)
{
  for (guint w = 0; w < self->columns->len; w++)
    for (guint i = 0; get_meaning (self, w)->role == ORR_COLUMN_QW && i < self->columns->len; i++)
      {
        OrrHeading *meaning = get_meaning (self, i);

        if (meaning->is_rotation && meaning->role >= ORR_COLUMN_ROLL && meaning->role <= ORR_COLUMN_YAW &&
            g_strcmp0 (meaning->model, get_meaning (self, w)->model) == 0)
          {
            meaning->role += ORR_COLUMN_QX - ORR_COLUMN_ROLL;
            set_text (&meaning->port, orr_column_roles[meaning->role].name);
          }
      }
}

static guint32
find_column (const OrrTablePlan *self, const char *name)
{
  guint32 number;

  for (guint32 i = 0; i < self->columns->len; i++)
    if (g_str_equal (orr_table_plan_get_column (self, i)->key, name))
      return i;
  for (guint32 i = 0; i < self->columns->len; i++)
    if (g_ascii_strcasecmp (get_meaning (self, i)->title, name) == 0)
      return i;
  return orr_count_parse (orr_span (name), &number) && number - 1 < self->columns->len ? number - 1
                                                                                       : ORR_NONE;
}

static void
apply_setting (OrrTableColumn *column, const OrrColumnSetting *setting)
{
  OrrHeading *meaning = &column->meaning;

  if (setting->role && setting->role != meaning->role)
    {
      gboolean is_named = setting->role >= ORR_COLUMN_STATE && setting->role != ORR_COLUMN_JOINT;

      meaning->role = setting->role;
      if (is_named)
        set_text (&meaning->port, orr_column_roles[setting->role].name);
    }
  if (*setting->model)
    set_text (&meaning->model, setting->model);
  if (*setting->port)
    set_text (&meaning->port, setting->port);
  if (*setting->unit)
    set_text (&meaning->unit, setting->unit);
  set_text (&column->key, setting->name);
}

/* Marks in @is_fixed the columns whose role is given. */
static void
apply_settings (OrrTablePlan *self, const OrrTableSettings *settings, gboolean *is_fixed, const char *path,
                GPtrArray *problems)
{
  for (guint i = 0; i < settings->columns->len; i++)
    {
      const OrrColumnSetting *setting = &g_array_index (settings->columns, OrrColumnSetting, i);
      guint32 index = find_column (self, setting->name);

      if (index != ORR_NONE)
        {
          apply_setting (orr_table_plan_get_column (self, index), setting);
          is_fixed[index] |= setting->role != ORR_COLUMN_AUTOMATIC;
        }
      else if (setting->role || *setting->model || *setting->port || *setting->unit)
        orr_problems_add (problems, ORR_SEVERITY_WARNING, path, (guint64) MAX (self->header, 0),
                          _("has no column “%s”, which the mapping names"), setting->name);
    }
}

/* A column that is said to be the X takes that from one that is only called so. */
static void
yield_to_fixed (OrrTablePlan *self, const gboolean *is_fixed)
{
  for (guint fixed = 0; fixed < self->columns->len; fixed++)
    for (guint i = 0; is_fixed[fixed] && i < self->columns->len; i++)
      {
        const OrrHeading *owner = get_meaning (self, fixed);
        OrrHeading *meaning = get_meaning (self, i);

        if (!is_fixed[i] && owner->role >= ORR_COLUMN_STATE && g_str_equal (meaning->port, owner->port) &&
            g_strcmp0 (meaning->model, owner->model) == 0)
          {
            g_free (meaning->port);
            meaning->port = g_strconcat (owner->port, "_2", NULL);
            meaning->role = MIN (meaning->role, ORR_COLUMN_VALUE);
          }
      }
}

static int
rate_time (const OrrTablePlan *self, guint index)
{
  const OrrTableColumn *column = orr_table_plan_get_column (self, index);
  const OrrCsvUnit *unit = orr_csv_find_unit (column->meaning.unit);
  int rating = orr_heading_rate_time (column->heading);

  /* "T (°C)" is a temperature. */
  if (column->stamps == ORR_STAMP_NONE || column->meaning.role > ORR_COLUMN_VALUE ||
      (column->meaning.unit && !unit && strlen (column->meaning.title) == 1))
    return 0;
  if (rating > 0 || column->stamps != ORR_STAMP_NUMBER)
    return MAX (rating, 2 * (column->stamps != ORR_STAMP_NUMBER));
  return index == 0 && (self->header == ORR_NO_HEADER || (unit && unit->measure == ORR_MEASURES_TIME)) &&
         self->columns->len > 1 && orr_table_plan_rises (self, 0);
}

/* A date goes with the time of day beside it, and ROS's seconds with its nanoseconds. */
static gboolean
completes (const OrrTableColumn *first, const OrrTableColumn *second, const char *sample)
{
  return (first->stamps == ORR_STAMP_DATE && second->stamps == ORR_STAMP_CLOCK && !strchr (sample, ':')) ||
         ((g_str_has_suffix (first->heading, "sec") || g_str_has_suffix (first->heading, "secs")) &&
          (g_str_has_suffix (second->heading, "nanosec") || g_str_has_suffix (second->heading, "nsec") ||
           g_str_has_suffix (second->heading, "nsecs")));
}

static void
find_time (OrrTablePlan *self, const gboolean *is_fixed)
{
  guint32 best = ORR_NONE;
  int best_rating = 0;

  for (guint32 i = 0; i < self->columns->len; i++)
    if (!is_fixed[i] && rate_time (self, i) > best_rating)
      best_rating = rate_time (self, best = i);
  if (best == ORR_NONE)
    return;
  get_meaning (self, best)->role = ORR_COLUMN_TIME;
  for (guint i = best > 0 ? best - 1 : 0; self->rows->len > 0 && i <= best && i + 1 < self->columns->len; i++)
    if (!is_fixed[i] && !is_fixed[i + 1] &&
        completes (orr_table_plan_get_column (self, i), orr_table_plan_get_column (self, i + 1),
                   orr_table_plan_get_cell (self, 0, i)))
      get_meaning (self, i)->role = get_meaning (self, i + 1)->role = ORR_COLUMN_TIME;
}

/* A spreadsheet counts days from 1900. */
static gboolean
is_serial_date (const OrrTableColumn *column, double first)
{
  return first > 2e4 && first < 8e4 &&
         orr_csv_is_among (column->meaning.title, " date datetime datum fecha ");
}

/* Stamps since 1970 tell their unit by their size. */
static OrrTime
choose_time_unit (OrrTablePlan *self, guint index, double interval)
{
  OrrTableColumn *column = orr_table_plan_get_column (self, index);
  const OrrCsvUnit *unit = orr_csv_find_unit (orr_heading_find_time_unit (&column->meaning));
  double first = orr_table_plan_read_first (self, index);

  if (!unit || unit->measure != ORR_MEASURES_TIME)
    {
      if (orr_heading_rate_time (column->heading) == 1 && (interval != 1 || !(first > 1e9)))
        return MAX (llround (interval * 1e9), 1);
      unit = orr_csv_find_unit (is_serial_date (column, first) ? "d"
                                : first > 6e17                 ? "ns"
                                : first > 6e14                 ? "us"
                                : first > 6e11                 ? "ms"
                                                               : "s");
    }
  set_text (&column->meaning.unit, column->is_numeric ? unit->name : NULL);
  return (OrrTime) unit->factor;
}

static guint32
find_titled (const OrrTablePlan *self, const gboolean *is_fixed, const char *words)
{
  for (guint32 i = 0; i < self->columns->len; i++)
    {
      g_autofree char *title = g_strdelimit (g_strdup (get_meaning (self, i)->title), " ", '_');

      if (!is_fixed[i] && get_meaning (self, i)->role == ORR_COLUMN_VALUE && orr_csv_is_among (title, words))
        return i;
    }
  return ORR_NONE;
}

/* As "vehicle" is in "vehicle_id" and "vehicle_x": a word for whichever model a row is about. */
static gboolean
is_only_model (const OrrTablePlan *self, const char *model)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (get_meaning (self, i)->model && !g_str_equal (get_meaning (self, i)->model, model))
      return FALSE;
  return TRUE;
}

/* Where several rows share a time, something must tell them apart. */
static guint32
find_names (const OrrTablePlan *self, const gboolean *is_fixed)
{
  guint32 time = orr_table_plan_find (self, ORR_COLUMN_TIME),
          titled = find_titled (self, is_fixed, NAME_WORDS);
  gboolean shares = time != ORR_NONE && orr_table_plan_repeats (self, time);

  if (titled != ORR_NONE && (shares || !orr_table_plan_get_column (self, titled)->is_numeric))
    return titled;
  for (guint32 i = 0; i < self->columns->len; i++)
    {
      const OrrTableColumn *column = orr_table_plan_get_column (self, i);
      g_autofree char *title = g_ascii_strdown (column->meaning.title, -1);
      gboolean is_id = g_str_equal (title, "id") || g_str_has_suffix (title, "_id") ||
                       g_str_has_suffix (title, " id") || g_str_has_suffix (column->meaning.title, "Id") ||
                       g_str_has_suffix (column->meaning.title, "ID");

      if (is_fixed[i] || column->meaning.role != ORR_COLUMN_VALUE)
        continue;
      if (column->meaning.model && !(g_ascii_strcasecmp (column->meaning.port, "id") == 0 &&
                                     is_only_model (self, column->meaning.model)))
        continue;
      if (is_id ? shares ||
                      (g_str_equal (title, "id") && (!column->is_numeric || orr_table_plan_repeats (self, i)))
                : shares && column->stamps == ORR_STAMP_NONE && i == time + 1 && self->columns->len > 2)
        return i;
    }
  return ORR_NONE;
}

static void
claim (OrrTablePlan *self, guint32 index, OrrColumnRole role)
{
  if (index != ORR_NONE && orr_table_plan_find (self, role) == ORR_NONE)
    get_meaning (self, index)->role = role;
}

static void
find_long_form (OrrTablePlan *self, const gboolean *is_fixed)
{
  if (find_titled (self, is_fixed, VALUE_WORDS) != ORR_NONE)
    claim (self, find_titled (self, is_fixed, VARIABLE_WORDS), ORR_COLUMN_VARIABLE);
  claim (self, find_names (self, is_fixed), ORR_COLUMN_NAME);
  if (orr_table_plan_find (self, ORR_COLUMN_VARIABLE) != ORR_NONE)
    claim (self, find_titled (self, is_fixed, " unit units "), ORR_COLUMN_UNIT);
}

void
orr_table_plan_assign (OrrTablePlan *self, const char *path, const OrrTableSettings *settings,
                       GPtrArray *problems)
{
  g_autofree gboolean *is_fixed = g_new0 (gboolean, self->columns->len);

  self->is_events = is_events (self);
  orr_table_plan_survey (self, path, settings->decimal, problems);
  parse_headings (self, settings);
  find_quaternions (self);
  apply_settings (self, settings, is_fixed, path, problems);
  yield_to_fixed (self, is_fixed);
  if (orr_table_plan_find (self, ORR_COLUMN_TIME) == ORR_NONE)
    find_time (self, is_fixed);
  if (!self->is_events)
    find_long_form (self, is_fixed);
  for (guint i = 0; i < self->columns->len; i++)
    if (get_meaning (self, i)->role == ORR_COLUMN_TIME)
      orr_table_plan_get_column (self, i)->time_unit = choose_time_unit (self, i, settings->interval);
}
