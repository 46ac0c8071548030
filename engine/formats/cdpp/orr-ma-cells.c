#include "formats/cdpp/orr-ma-cells.h"

#include "base/orr-array.h"
#include "base/orr-number.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_LINES 20
#define UNDEFINED ((OrrCellValue){ 1, { NAN } })

typedef struct
{
  const OrrMaComponent *space;
  OrrSheet **sheets;
  guint n_sheets;
  GPtrArray *files;
  GPtrArray *problems;
} Reader;

gboolean
orr_ma_take_value (OrrSpan *text, OrrCellValue *value)
{
  OrrSpan rest = orr_span_trim (*text), number = { rest.start, rest.start };
  guint n_points = 0;

  if (orr_cell_value_take (text, value))
    return TRUE;
  number.end += orr_span_has_prefix (rest, "-") || orr_span_has_prefix (rest, "+");
  while (number.end < rest.end && (orr_is_digit (*number.end) || (*number.end == '.' && n_points++ == 0)))
    number.end++;
  *value = UNDEFINED;
  if (!orr_span_has_prefix (rest, "?") && !orr_number_parse (number, value->parts))
    return FALSE;
  while (rest.start < rest.end && !orr_is_blank (*rest.start))
    rest.start++;
  *text = rest;
  return TRUE;
}

/* With the comma that may stand between it and the value before. */
static gboolean
take_next_value (OrrSpan *text, OrrCellValue *value)
{
  *text = orr_span_trim (*text);
  text->start += orr_span_has_prefix (*text, ",");
  return orr_ma_take_value (text, value);
}

static void
read_row (const Reader *self, OrrSpan *text, guint32 first, guint32 width, gboolean as_characters)
{
  OrrSpan characters = as_characters ? orr_span_split (text, ' ') : (OrrSpan){ 0 };
  OrrCellValue value = UNDEFINED;

  for (guint32 column = 0; column < MIN (width, orr_span_length (characters)); column++)
    {
      value.parts[0] =
          orr_is_digit (characters.start[column]) ? (double) (characters.start[column] - '0') : NAN;
      orr_sheet_set (*self->sheets, first + column, &value);
    }
  for (guint32 column = 0; !as_characters && column < width && take_next_value (text, &value); column++)
    orr_sheet_set (*self->sheets, first + column, &value);
}

static void
read_rows (const Reader *self, const char *key, gboolean as_characters)
{
  const GPtrArray *entries = orr_ma_section_get_all (self->space->section, key);
  guint32 height = self->space->grid.dims[0], width = (*self->sheets)->n_cells / height, row;

  for (guint i = 0; entries && i < entries->len; i++)
    for (OrrSpan text = orr_span (((OrrMaEntry *) entries->pdata[i])->text->str);
         !orr_span_is_empty (text = orr_span_trim (text)) && *text.start != '#';)
      {
        if (!orr_count_parse (orr_span_split (&text, ' '), &row) || row >= height)
          {
            orr_ma_entry_report (entries->pdata[i], self->problems, ORR_SEVERITY_WARNING,
                                 _("these values are for no row of “%s”"), self->space->name);
            break;
          }
        read_row (self, &text, row * width, width, as_characters);
      }
}

/* The text of the file that @key names, or NULL. Its path is the last of self->files. */
static char *
load_file (const Reader *self, const char *key)
{
  const OrrMaEntry *entry = orr_ma_section_get (self->space->section, key);
  g_autofree char *path = NULL;
  char *content;

  if (!entry || entry->text->len == 0)
    return NULL;
  path = orr_ma_resolve_file (self->space->section->rules->file, entry->text->str);
  if ((content = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? orr_text_load (path, NULL) : NULL))
    g_ptr_array_add (self->files, g_steal_pointer (&path));
  else
    orr_ma_entry_report (entry, self->problems, ORR_SEVERITY_WARNING,
                         _("the initial values in “%s” cannot be read, because that file is missing"),
                            entry->text->str);
  return content;
}

/* "(1,2) = 5", with a value for each sheet. What comes before the bracket means nothing. */
static gboolean
read_assignment (const Reader *self, OrrSpan line)
{
  OrrSpan place = orr_span_split (&line, '=');
  OrrCellValue value;
  OrrCoords coords;
  guint32 cell;
  guint count = 0;

  place.start = orr_span_find (place, '(');
  if (orr_coords_take (&place, &coords) != self->space->grid.n_dims ||
      (cell = orr_cell_grid_find (&self->space->grid, &coords)) == ORR_NONE)
    return FALSE;
  while (count < self->n_sheets && take_next_value (&line, &value) &&
         orr_sheet_set (self->sheets[count], cell, &value))
    count++;
  return count > 0;
}

static void
read_val (const Reader *self, const char *key)
{
  g_autofree char *content = load_file (self, key);
  OrrSpan text = orr_span (content ? content : "");

  for (guint number = 1, n_listed = 0; !orr_span_is_empty (text); number++)
    {
      OrrSpan line = orr_span_trim (orr_span_split (&text, '\n'));
      const char *path = self->files->pdata[self->files->len - 1];
      gboolean is_remark = !orr_span_is_empty (line) && strchr ("%#/", *line.start);
      gboolean is_used;

      line.start += is_remark;
      line = orr_ma_strip_line (line);
      if (orr_span_find (line, '=') == line.end)
        continue;
      is_used = read_assignment (self, line);
      if (is_used != is_remark || n_listed++ >= MAX_LISTED_LINES)
        continue;
      orr_problems_add (self->problems, ORR_SEVERITY_WARNING, path, number,
                        is_used
                        ? _("this file can have no comments, so as in CD++ the line sets a cell of “%s”")
                        : _("line skipped, because it does not give a value to a cell of “%s”"),
                             self->space->name);
    }
}

static void
read_map (const Reader *self)
{
  g_autofree char *content = load_file (self, "initialmapvalue");
  OrrSheet *sheet = *self->sheets;
  guint32 cell = 0;

  for (OrrSpan text = orr_span (content ? content : ""); !orr_span_is_empty (text) && cell < sheet->n_cells;)
    {
      OrrSpan line = orr_ma_strip_line (orr_span_split (&text, '\n'));
      OrrCellValue value;

      if (orr_ma_take_value (&line, &value))
        orr_sheet_set (sheet, cell++, &value);
    }
  if (content && cell < sheet->n_cells)
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->files->pdata[self->files->len - 1], 0,
                      _("has values for only %u of the %u cells"), cell, sheet->n_cells);
}

OrrCellValue
orr_ma_read_start_value (const OrrMaComponent *space)
{
  const OrrMaEntry *entry = orr_ma_section_get (space->section, "initialvalue");
  OrrSpan text = orr_span (entry ? entry->text->str : "");
  OrrCellValue value;

  return orr_ma_take_value (&text, &value) ? value : UNDEFINED;
}

static void
report_excess (const OrrMaComponent *space, GPtrArray *problems)
{
  orr_problems_add (problems, ORR_SEVERITY_ERROR, space->section->rules->file, space->line, "%s",
                    _("so many cells cannot each hold so many values"));
}

OrrSheet *
orr_ma_read_initial_values (const OrrMaComponent *space, GPtrArray *files, GPtrArray *problems)
{
  const OrrMaEntry *entry = orr_ma_section_get (space->section, "initialvalue");
  OrrCellValue start = orr_ma_read_start_value (space);
  OrrSheet *sheet = orr_sheet_new (&space->grid, &start);
  Reader self = { space, &sheet, 1, files, problems };

  if (!sheet)
    {
      report_excess (space, problems);
      return NULL;
    }
  if (entry && start.width == 1 && isnan (start.parts[0]) && *entry->text->str != '?')
    orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING, "%s",
                         _("a number, ? or a tuple such as [1, 2] is expected"));
  read_rows (&self, "initialrow", FALSE);
  read_rows (&self, "initialrowvalue", TRUE);
  read_val (&self, "initialcellsvalue");
  read_map (&self);
  return sheet;
}

GArray *
orr_ma_read_state_values (const OrrMaComponent *space, guint count)
{
  g_auto (GStrv) words = orr_ma_section_dup_words (space->section, "statevalues");
  g_autofree char *joined = g_strjoinv (" ", words);
  GArray *values = orr_array_new (sizeof (OrrCellValue), NULL);
  OrrCellValue value;

  for (OrrSpan text = orr_span (joined); values->len < count;)
    g_array_append_vals (values, take_next_value (&text, &value) ? &value : &UNDEFINED, 1);
  return values;
}

GPtrArray *
orr_ma_read_variables (const OrrMaComponent *space, const GArray *starts, GPtrArray *files,
                       GPtrArray *problems)
{
  GPtrArray *sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_sheet_free);
  guint64 width = 0;

  if (starts->len == 0 || !orr_ma_section_get (space->section, "initialvariablesvalue"))
    return sheets;
  for (guint i = 0; i < starts->len; i++)
    width += g_array_index (starts, OrrCellValue, i).width;
  if (width * orr_cell_grid_count (&space->grid) > ORR_MAX_CELL_PARTS)
    {
      report_excess (space, problems);
      return sheets;
    }
  for (guint i = 0; i < starts->len; i++)
    g_ptr_array_add (sheets, orr_sheet_new (&space->grid, &g_array_index (starts, OrrCellValue, i)));
  read_val (&(Reader){ space, (OrrSheet **) sheets->pdata, sheets->len, files, problems },
            "initialvariablesvalue");
  return sheets;
}
