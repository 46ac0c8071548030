#include "model/orr-cell-sheets.h"

#include "base/orr-number.h"

#include <glib/gi18n-lib.h>

#define LONGEST_LINE 1024 /* cells */
#define SHORTEST_LINE 16
#define SHORTEST_REPEAT 3

static void
complain (const OrrNode *node, const char *property, const char *cause, GPtrArray *problems)
{
  g_autofree char *path = problems ? orr_node_dup_path (orr_node_get_model (node)) : NULL;
  OrrProblem *problem;

  if (!problems)
    return;
  problem = orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, node->line,
                              _("in %s, the initial values: %s"), path, cause);
  problem->node = node->id;
  problem->property = property;
}

static OrrCellValue
read_start (const OrrNode *holder, GPtrArray *problems)
{
  const char *text = orr_node_get (holder, "start-value")->text;
  OrrCellValue value;

  if (orr_cell_value_parse (*text ? text : "0", &value))
    return value;
  complain (holder, "start-value", _("a number, ? or a tuple such as [1, 2] is expected"), problems);
  return (OrrCellValue){ 1, { NAN } };
}

/* "1.5", or "4*1.5". */
static gboolean
take_repeat (OrrSpan *text, guint32 *count, OrrCellValue *value)
{
  OrrSpan digits;

  *text = orr_span_trim (*text);
  digits = (OrrSpan){ text->start, text->start };
  while (digits.end < text->end && orr_is_digit (*digits.end))
    digits.end++;
  *count = 1;
  if (digits.end < text->end && *digits.end == '*' && orr_count_parse (digits, count))
    text->start = digits.end + 1;
  return orr_cell_value_take (text, value);
}

/* Returns what is wrong with it, or NULL. @sheet may be NULL. */
static const char *
read_line (const OrrNode *node, const OrrCellGrid *grid, OrrSheet *sheet, const char **property)
{
  OrrSpan at = orr_span (orr_node_get (node, "at")->text);
  OrrSpan text = orr_span (orr_node_get (node, "values")->text);
  guint along = (guint) orr_node_get (node, "along")->integer;
  guint32 cell, count, room, stride;
  OrrCellValue value;
  OrrCoords coords;

  *property = "at";
  if (orr_coords_take (&at, &coords) != grid->n_dims || along > grid->n_dims)
    return _("a line of them does not have as many coordinates as the space");
  if ((cell = orr_cell_grid_find (grid, &coords)) == ORR_NONE)
    return NULL;
  along = (along > 0 ? along : grid->n_dims) - 1;
  room = grid->dims[along] - (guint32) coords.at[along];
  stride = orr_cell_grid_get_stride (grid, along);

  *property = "values";
  while (take_repeat (&text, &count, &value))
    for (; sheet && count > 0 && room > 0; count--, room--, cell += stride)
      if (!orr_sheet_set (sheet, cell, &value))
        return _("the tuples are too long for so many cells");
  return orr_span_is_empty (text) ? NULL : _("a number, ? or a tuple such as [1, 2] is expected");
}

OrrSheet *
orr_cell_sheet_read (const OrrNode *holder, const OrrCellGrid *grid, GPtrArray *problems)
{
  OrrCellValue start = read_start (holder, problems);
  OrrSheet *sheet = orr_sheet_new (grid, &start);

  if (!sheet)
    complain (holder, "start-value", _("the tuples are too long for so many cells"), problems);
  for (guint i = 0; sheet && i < orr_node_count_children (holder); i++)
    {
      const OrrNode *node = orr_node_get_child (holder, i);
      const char *property, *cause;

      if (node->type == &orr_cell_values_type && (cause = read_line (node, grid, sheet, &property)))
        {
          complain (node, property, cause, problems);
          problems = NULL;
        }
    }
  return sheet;
}

void
orr_cell_sheet_check (const OrrNode *node, const OrrCellGrid *grid, GPtrArray *problems)
{
  const char *property, *cause;

  if (node->type != &orr_cell_values_type)
    read_start (node, problems);
  else if ((cause = read_line (node, grid, NULL, &property)))
    complain (node, property, cause, problems);
}

guint
orr_cell_sheet_measure (const OrrNode *holder)
{
  guint width = read_start (holder, NULL).width;

  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *node = orr_node_get_child (holder, i);
      const char *text = node->type == &orr_cell_values_type ? orr_node_get (node, "values")->text : "";
      OrrSpan rest = orr_span (strchr (text, '[') ? text : "");
      OrrCellValue value;

      for (guint32 count; take_repeat (&rest, &count, &value);)
        width = MAX (width, value.width);
    }
  return width;
}

typedef struct
{
  OrrDocument *document;
  const OrrNode *holder;
  const OrrSheet *sheet;
  guint along;
  guint32 stride;
  double start[ORR_MAX_CELL_WIDTH];
  GPtrArray *old; /* the holder's lines, in order */
  guint n_passed; /* of those */
  GString *at, *values;
} Writer;

/* The last coordinate, unless that is short, as when it numbers a few layers. */
static guint
choose_direction (const OrrCellGrid *grid)
{
  guint along = grid->n_dims - 1;

  for (guint d = along; d-- > 0;)
    if (grid->dims[along] < SHORTEST_LINE && grid->dims[d] > grid->dims[along])
      along = d;
  return along;
}

static gboolean
has_value (const Writer *self, guint32 cell, const double *value)
{
  return orr_cell_value_is_same (orr_sheet_get (self->sheet, cell), value, self->sheet->width);
}

static void
format_values (Writer *self, guint32 cell, guint32 count)
{
  g_string_truncate (self->values, 0);
  for (guint32 n_same; count > 0; count -= n_same, cell += n_same * self->stride)
    {
      const double *value = orr_sheet_get (self->sheet, cell);

      for (n_same = 1; n_same < count && has_value (self, cell + n_same * self->stride, value);)
        n_same++;
      if (self->values->len > 0)
        g_string_append_c (self->values, ' ');
      if (n_same >= SHORTEST_REPEAT)
        g_string_append_c (g_string_append (self->values, orr_number_format (n_same).text), '*');
      else
        n_same = 1;
      orr_cell_value_append (value, self->sheet->width, self->values);
    }
}

/* The first cell of the line that @node lies in, or 0 if it lies in none. */
static guint32
find_line (const Writer *self, const OrrNode *node)
{
  OrrSpan at = orr_span (orr_node_get (node, "at")->text);
  OrrCoords coords;
  guint32 cell;

  orr_coords_take (&at, &coords);
  coords.at[self->along] -= coords.at[self->along] % LONGEST_LINE;
  cell = orr_cell_grid_find (&self->sheet->grid, &coords);
  return cell == ORR_NONE ? 0 : cell;
}

/* The node for the line that starts at @line. The old ones of earlier lines go. */
static const OrrNode *
take_node (Writer *self, guint32 line)
{
  const OrrNode *next = NULL;

  for (; self->n_passed < self->old->len; self->n_passed++, next = NULL)
    {
      next = self->old->pdata[self->n_passed];
      if (find_line (self, next) >= line)
        break;
      orr_document_remove (self->document, next);
    }
  if (next && find_line (self, next) == line)
    return self->old->pdata[self->n_passed++];
  return orr_document_insert (self->document,
                              orr_node_new (&orr_cell_values_type, orr_document_make_id (self->document)),
                              self->holder, next);
}

static void
write_line (Writer *self, guint32 line, guint32 count)
{
  const OrrCellGrid *grid = &self->sheet->grid;
  guint32 first = line;
  const OrrNode *node;
  OrrCoords coords;

  for (; count > 0 && has_value (self, first, self->start); count--)
    first += self->stride;
  while (count > 0 && has_value (self, first + (count - 1) * self->stride, self->start))
    count--;
  if (count == 0)
    return;
  coords = orr_cell_grid_locate (grid, first);
  orr_coords_append (&coords, grid->n_dims, g_string_truncate (self->at, 0));
  format_values (self, first, count);
  node = take_node (self, line);
  orr_document_set (self->document, node, "at", (OrrDatum){ .text = self->at->str });
  orr_document_set (self->document, node, "along",
                    (OrrDatum){ self->along + 1 < grid->n_dims ? self->along + 1 : 0 });
  orr_document_set (self->document, node, "values", (OrrDatum){ .text = self->values->str });
}

void
orr_cell_sheet_write (OrrDocument *document, const OrrNode *holder, const OrrSheet *sheet)
{
  g_autoptr (GPtrArray) old = g_ptr_array_new ();
  g_autoptr (GString) at = g_string_new (NULL);
  g_autoptr (GString) values = g_string_new (NULL);
  OrrCellValue start = read_start (holder, NULL);
  guint along = choose_direction (&sheet->grid);
  guint32 length = sheet->grid.dims[along], stride = orr_cell_grid_get_stride (&sheet->grid, along);
  Writer self = { document, holder, sheet, along, stride, .old = old, .at = at, .values = values };

  orr_cell_value_convert (start.parts, start.width, self.start, sheet->width);
  /* No cell of a narrower sheet has that value. */
  if (start.width > sheet->width)
    self.start[ORR_CELL_NUMBER] = INFINITY;
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    if (orr_node_get_child (holder, i)->type == &orr_cell_values_type)
      g_ptr_array_add (old, (gpointer) orr_node_get_child (holder, i));

  for (guint32 outer = 0; outer < sheet->n_cells; outer += length * stride)
    for (guint32 from = 0; from < length; from += LONGEST_LINE)
      for (guint32 inner = 0; inner < stride; inner++)
        write_line (&self, outer + from * stride + inner, MIN (LONGEST_LINE, length - from));
  while (self.n_passed < old->len)
    orr_document_remove (document, old->pdata[self.n_passed++]);
}
