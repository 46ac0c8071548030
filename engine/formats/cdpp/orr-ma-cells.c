#include "formats/cdpp/orr-ma-cells.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_LINES 20

typedef struct
{
  const char *path;
  const OrrMaSection *section;
  OrrComponent *component;
  OrrBlueprint *blueprint;
  GPtrArray *files;
  GPtrArray *problems;
} Space;

/* Takes "(1, 2)" off @text, and returns how many numbers it has, or 0. */
static guint
take_tuple (OrrSpan *text, guint32 *numbers)
{
  OrrSpan inside;
  guint count = 0;

  *text = orr_span_trim (*text);
  if (!orr_span_has_prefix (*text, "("))
    return 0;
  text->start++;
  inside = orr_span_split (text, ')');
  do
    {
      if (count == ORR_MAX_DIMS ||
          !orr_count_parse (orr_span_trim (orr_span_split (&inside, ',')), &numbers[count++]))
        return 0;
    }
  while (!orr_span_is_empty (inside));
  return count;
}

static gboolean
read_count (const OrrMaSection *section, const char *key, guint32 *out)
{
  const OrrMaEntry *entry = orr_ma_section_get (section, key);
  OrrSpan text = orr_span (entry ? entry->text->str : "");

  return orr_count_parse (orr_span_split (&text, ' '), out);
}

gboolean
orr_ma_read_space (const char *path, const OrrMaSection *section, OrrComponent *component, GError **error)
{
  const OrrMaEntry *dim = orr_ma_section_get (section, "dim");
  OrrSpan text = orr_span (dim ? dim->text->str : "");
  g_auto (GStrv) neighbor_ports = orr_ma_section_dup_words (section, "neighborports");
  guint line = dim ? dim->line : section->line;
  double n_cells = 1;

  if (dim)
    component->n_dims = take_tuple (&text, component->dims);
  else if (read_count (section, "height", &component->dims[0]) &&
           read_count (section, "width", &component->dims[1]))
    component->n_dims = 2;
  for (guint d = 0; d < component->n_dims; d++)
    n_cells *= component->dims[d];
  if (component->n_dims == 0 || n_cells == 0)
    return orr_fail (error, ORR_ERROR_INVALID, path, line,
                     _("the cell space “%s” needs a size, such as “dim : (20,20)”"), component->name);
  if (n_cells > ORR_MAX_DECLARED_CELLS)
    return orr_fail (error, ORR_ERROR_LIMIT, path, line,
                     _("the cell space “%s” has more than the limit of 16 million cells"), component->name);

  component->ports = g_new0 (char *, g_strv_length (neighbor_ports) + 2);
  component->ports[0] = g_strdup ("out");
  for (guint i = 0; neighbor_ports[i]; i++)
    component->ports[i + 1] = g_strconcat ("out_", neighbor_ports[i], NULL);
  return TRUE;
}

/* Hands @text to the blueprint, since tuples among the values point into it. */
static OrrSpan
keep_text (Space *self, char *text)
{
  g_ptr_array_add (self->blueprint->texts, g_bytes_new_take (text, strlen (text) + 1));
  return orr_span (text);
}

/* Takes a number, "?" or a tuple off @text. Its type is ORR_VALUE_TEXT if it is none of them. */
static OrrValue
take_value (OrrSpan *text)
{
  OrrSpan word;

  *text = orr_span_trim (*text);
  word = (OrrSpan){ text->start, orr_span_find (*text, orr_span_has_prefix (*text, "[") ? ']' : ' ') };
  word.end += word.end < text->end && *word.end == ']';
  text->start = word.end;
  return orr_value_parse (word);
}

static void
set_value (Space *self, guint64 index, OrrValue value)
{
  g_array_index (self->component->initial, OrrValue, index) = value;
}

static void
read_rows (Space *self, const char *key, gboolean as_characters)
{
  const GPtrArray *entries = orr_ma_section_get_all (self->section, key);
  guint32 height = self->component->dims[0];
  guint32 width = self->component->initial->len / MAX (height, 1);

  for (guint i = 0; entries && i < entries->len; i++)
    {
      const OrrMaEntry *entry = entries->pdata[i];
      OrrSpan text = keep_text (self, g_strdup (entry->text->str));

      while (!orr_span_is_empty (text))
        {
          OrrSpan characters;
          guint32 row;

          if (!orr_count_parse (orr_span_split (&text, ' '), &row) || row >= height)
            {
              orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, entry->line,
                                _("these values are for no row of “%s”"), self->component->name);
              break;
            }
          characters = as_characters ? orr_span_split (&text, ' ') : (OrrSpan){ 0 };
          for (guint32 column = 0; column < MIN (width, orr_span_length (characters)); column++)
            set_value (self, (guint64) row * width + column,
                       orr_is_digit (characters.start[column])
                           ? orr_value_number (characters.start[column] - '0')
                           : (OrrValue){ .type = ORR_VALUE_UNDEFINED });
          for (guint32 column = 0; !as_characters && column < width && !orr_span_is_empty (text); column++)
            set_value (self, (guint64) row * width + column, take_value (&text));
          text = orr_span_trim (text);
        }
    }
}

/* The text of the file that @key names. Its path is the last of self->files. */
static gboolean
load_file (Space *self, const char *key, OrrSpan *text)
{
  const OrrMaEntry *entry = orr_ma_section_get (self->section, key);
  g_autofree char *folder = orr_path_dup_folder (self->path);
  g_autofree char *written = NULL;
  g_autofree char *path = NULL;
  char *content;

  if (!entry || entry->text->len == 0)
    return FALSE;
  path = orr_path_resolve (folder, entry->text->str);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      /* It may name a folder on its author's computer, or have a remark after it. */
      g_autofree char *name =
          g_path_get_basename (written = g_strdelimit (g_strdup (entry->text->str), "\\", '/'));

      g_free (path);
      path = orr_path_resolve (folder, g_strdelimit (name, " ", '\0'));
    }
  if (!(content = orr_text_load (path, NULL)))
    {
      orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, entry->line,
                        _("the initial values in “%s” cannot be read, because that file is missing"),
                           entry->text->str);
      return FALSE;
    }
  *text = keep_text (self, content);
  g_ptr_array_add (self->files, g_steal_pointer (&path));
  return TRUE;
}

static gboolean
read_assignment (Space *self, OrrSpan line)
{
  OrrSpan cell = orr_span_split (&line, '=');
  OrrValue value = take_value (&line);
  guint32 coords[ORR_MAX_DIMS];
  guint64 index = 0;

  if (take_tuple (&cell, coords) != self->component->n_dims || value.type == ORR_VALUE_TEXT)
    return FALSE;
  for (guint d = 0; d < self->component->n_dims; d++)
    {
      if (coords[d] >= self->component->dims[d])
        return FALSE;
      index = index * self->component->dims[d] + coords[d];
    }
  set_value (self, index, value);
  return TRUE;
}

static void
read_val (Space *self, OrrSpan text)
{
  for (guint number = 1, n_listed = 0; !orr_span_is_empty (text); number++)
    {
      OrrSpan line = orr_span_split (&text, '\n');

      line = orr_span_split (&line, '%');
      if (orr_span_find (line, '=') < line.end && !read_assignment (self, line) &&
          n_listed++ < MAX_LISTED_LINES)
        orr_problems_add (
            self->problems, ORR_SEVERITY_WARNING, self->files->pdata[self->files->len - 1], number,
            _("line skipped, because it does not give a value to a cell of “%s”"), self->component->name);
    }
}

static void
read_map (Space *self, OrrSpan text)
{
  guint64 index = 0;

  while (!orr_span_is_empty (text) && index < self->component->initial->len)
    {
      OrrSpan line = orr_span_split (&text, '\n');
      OrrValue value = take_value (&line);

      if (value.type != ORR_VALUE_TEXT)
        set_value (self, index++, value);
    }
  if (index < self->component->initial->len)
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->files->pdata[self->files->len - 1], 0,
                      _("has values for only %u of the %u cells"), (guint) index,
                         self->component->initial->len);
}

void
orr_ma_read_initial_values (const char *path, const OrrMaSection *section, OrrComponent *component,
                            OrrBlueprint *blueprint, GPtrArray *files, GPtrArray *problems)
{
  Space space = { path, section, component, blueprint, files, problems };
  const OrrMaEntry *entry = orr_ma_section_get (section, "initialvalue");
  OrrSpan text = keep_text (&space, g_strdup (entry ? entry->text->str : "?"));
  OrrValue value = take_value (&text);
  guint n_cells = 1;

  for (guint d = 0; d < component->n_dims; d++)
    n_cells *= component->dims[d];
  component->initial = g_array_set_size (orr_array_new (sizeof (OrrValue), NULL), n_cells);
  for (guint i = 0; i < n_cells; i++)
    set_value (&space, i, value.type == ORR_VALUE_TEXT ? (OrrValue){ .type = ORR_VALUE_UNDEFINED } : value);
  read_rows (&space, "initialrow", FALSE);
  read_rows (&space, "initialrowvalue", TRUE);
  if (load_file (&space, "initialcellsvalue", &text))
    read_val (&space, text);
  if (load_file (&space, "initialmapvalue", &text))
    read_map (&space, text);
}
