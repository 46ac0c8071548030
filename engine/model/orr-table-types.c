#include "model/orr-table-types.h"

#include "model/orr-assign.h"
#include "model/orr-edit.h"
#include "model/orr-rows.h"

#define COLUMN_PREFIX "table/"
#define PATH_PREFIX "log.path="

/* clang-format off */

#define AUTOMATIC { "automatic", N_("Automatic") }

static const OrrChoice separators[] = {
  AUTOMATIC, { "tab", N_("Tab") }, { "semicolon", N_("Semicolon") }, { "bar", N_("Bar") }, { "comma", N_("Comma") },
  { "space", N_("Spaces") }, { 0 },
};
static const OrrChoice marks[] = { AUTOMATIC, { "point", N_("Point") }, { "comma", N_("Comma") }, { 0 } };
static const OrrChoice orders[] = {
  AUTOMATIC, { "day-first", N_("Day first") }, { "month-first", N_("Month first") }, { 0 },
};
static const OrrChoice motions[] = { { "smooth", N_("Smooth") }, { "stepped", N_("Stepped") }, { 0 } };

const OrrChoice orr_column_roles[] = {
  AUTOMATIC, { "ignored", N_("Ignored") }, { "time", N_("Time") }, { "name", N_("Model’s name") },
  { "variable", N_("Value’s name") }, { "unit", N_("Value’s unit") }, { "value", N_("Value") }, { "state", N_("State") },
  { "x", N_("Position X") }, { "y", N_("Position Y") }, { "z", N_("Position Z") },
  { "roll", N_("Roll") }, { "pitch", N_("Pitch") }, { "yaw", N_("Yaw") },
  { "qx", N_("Quaternion X") }, { "qy", N_("Quaternion Y") }, { "qz", N_("Quaternion Z") }, { "qw", N_("Quaternion W") },
  { "joint", N_("Joint") }, { 0 },
};

static const OrrProperty table_rows[] = {
  SOURCE_ROWS,
  { "separator", N_("Separator"), N_("What stands between the cells of a row"), ORR_KIND_CHOICE, .choices = separators },
  { "decimal", N_("Decimal mark"), N_("The other mark then groups thousands"), ORR_KIND_CHOICE, .choices = marks },
  { "header", N_("Header line"), N_("The line that names the columns; 0 finds it, and -1 is for none"), ORR_KIND_INTEGER,
    .min = ORR_NO_HEADER, .max = 1000, .step = 1 },
  { "dates", N_("Dates"), N_("How a date such as 01/02/2024 is read"), ORR_KIND_CHOICE, .choices = orders },
  { "interval", N_("Interval"), N_("The time from row to row without a time column, or from step to step"), ORR_KIND_REAL,
    { .real = 1 }, .unit = "s", .min = 1e-9, .max = 1e6, .step = 0.1 },
  { "motion", N_("Motion"), N_("Whether models glide from one row to the next, or jump"), ORR_KIND_CHOICE, .choices = motions },
  { "model", N_("Model"), N_("The model of the columns that name none"), ORR_KIND_TEXT, .unset = N_("The file’s name") },
};
const OrrType orr_table_type = {
  "table", N_("Table"), N_("How a log that is a CSV table is read."), TABLE (table_rows), CHILDREN ("column"),
};

static const OrrProperty column_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("Its heading, with or without the unit, or its number from 1")),
  { "role", N_("Role"), N_("What its cells mean"), ORR_KIND_CHOICE, .choices = orr_column_roles },
  { "model", N_("Model"), N_("The model that it belongs to"), ORR_KIND_TEXT, .unset = N_("Automatic") },
  { "port", N_("Port"), N_("The port that carries its values, or the joint that it moves"), ORR_KIND_TEXT,
    .unset = N_("Automatic") },
  { "unit", N_("Unit"), N_("Of a time, a length or an angle, such as ms, mm or rad"), ORR_KIND_TEXT, .unset = N_("Automatic") },
};
const OrrType orr_column_type = {
  "column", N_("Column"), N_("What one column of a table means, where its heading does not tell."), TABLE (column_rows),
};

/* clang-format on */

static const OrrNode *
find_log (const OrrDocument *document)
{
  return orr_node_find_child (orr_document_get_root (document), &orr_log_type);
}

const OrrNode *
orr_table_find (const OrrDocument *document)
{
  return find_log (document) ? orr_node_find_child (find_log (document), &orr_table_type) : NULL;
}

const OrrNode *
orr_table_provide (OrrDocument *document)
{
  const OrrNode *table = orr_table_find (document);

  return table ? table
               : orr_edit_insert (document, orr_node_new (&orr_table_type, orr_document_make_id (document)),
                                  find_log (document));
}

const OrrNode *
orr_table_provide_column (OrrDocument *document, const char *name)
{
  const OrrNode *table = orr_table_provide (document);
  const OrrNode *found = orr_node_find_named_child (table, &orr_column_type, name);
  OrrNode *column;

  if (found)
    return found;
  column = orr_node_new (&orr_column_type, orr_document_make_id (document));
  orr_node_init (column, "name", (OrrDatum){ .text = name });
  return orr_edit_insert (document, column, table);
}

/* Before the name of the property, or NULL. */
static const char *
find_dot (const char *assignment)
{
  const char *equals = strchr (assignment, '=');

  return equals ? g_strrstr_len (assignment, equals - assignment, ".") : NULL;
}

gboolean
orr_table_takes_assignment (const OrrDocument *document, const char *assignment)
{
  const char *dot = g_utf8_validate (assignment, -1, NULL) ? find_dot (assignment) : NULL;
  g_autofree char *address = dot ? g_strndup (assignment, (gsize) (dot - assignment)) : NULL;
  g_autofree char *property = dot ? g_strndup (dot + 1, strcspn (dot + 1, "=")) : NULL;
  const OrrNode *named;

  if (!dot || g_str_has_prefix (assignment, PATH_PREFIX))
    return dot != NULL;
  if (!g_str_equal (address, orr_table_type.name) && !g_str_has_prefix (address, COLUMN_PREFIX))
    return FALSE;

  /* A scene may well have a model that is called "table". */
  named = orr_address_find (document, address, NULL);
  if (named && named->type != &orr_table_type && named->type != &orr_column_type &&
      orr_node_find_named_child (named, &orr_parameter_type, property))
    return FALSE;
  return !g_str_equal (property, "name") &&
         orr_type_find (strchr (address, '/') ? &orr_column_type : &orr_table_type, property) >= 0;
}

gboolean
orr_table_assign (OrrDocument *document, const char *assignment, GError **error)
{
  const char *dot = find_dot (assignment);
  g_autofree char *address = g_strndup (assignment, (gsize) (dot - assignment));
  gboolean is_made;

  if (g_str_has_prefix (assignment, PATH_PREFIX))
    {
      const char *given = assignment + strlen (PATH_PREFIX);
      g_autofree char *path = *given ? g_canonicalize_filename (given, NULL) : g_strdup ("");

      orr_edit_set (document, find_log (document), "path", (OrrDatum){ .text = path }, FALSE);
      return TRUE;
    }
  orr_edit_begin (document, "%s", _("Map Columns"));
  is_made = orr_assign_to (document,
                           g_str_has_prefix (address, COLUMN_PREFIX)
                               ? orr_table_provide_column (document, address + strlen (COLUMN_PREFIX))
                               : orr_table_provide (document),
                           dot + 1, error);
  (is_made ? orr_document_commit : orr_document_cancel) (document);
  return is_made;
}
