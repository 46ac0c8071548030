#include "model/orr-cell-pad.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

/* The place among @rules of those that @zone has, from 1; or 0. */
static guint
number_zone (const GPtrArray *rules, const OrrNode *zone)
{
  for (guint i = 0; i < rules->len; i++)
    if (((const OrrNode *) rules->pdata[i])->id == orr_node_get (zone, "rules")->id)
      return i + 1;
  return 0;
}

static gboolean
read_zones (OrrCellPad *self, const OrrNode *target, const OrrCellGrid *grid, GError **error)
{
  g_autoptr (GPtrArray) rules = orr_cell_space_list (target->parent, &orr_cell_rules_type);
  g_autoptr (GPtrArray) zones = orr_cell_space_list (target->parent, &orr_cell_zone_type);
  g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_ptr_array_find (rules, target, &self->zone);
  self->zone++;
  self->sheet = orr_sheet_new (grid, &self->blank);
  for (guint i = 0; i < zones->len; i++)
    {
      OrrSpan text = orr_span (orr_node_get (zones->pdata[i], "cells")->text);
      guint number = number_zone (rules, zones->pdata[i]);

      if (!orr_span_is_empty (orr_cell_box_parse_list (text, grid->n_dims, g_array_set_size (boxes, 0))))
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                         _("the cells of zone %u cannot be read; mend them first"), i + 1);
      for (guint b = 0; number > 0 && b < boxes->len; b++)
        {
          orr_cell_grid_list_box (grid, &g_array_index (boxes, OrrCellBox, b), g_array_set_size (cells, 0));
          for (guint c = 0; c < cells->len; c++)
            self->sheet->parts[g_array_index (cells, guint32, c)] = number;
        }
    }
  return TRUE;
}

static gboolean
read_values (OrrCellPad *self, const OrrNode *target, const OrrCellGrid *grid, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  const char *start = orr_node_get (target, "start-value")->text;

  self->sheet = orr_cell_sheet_read (target, grid, problems);
  if (problems->len > 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     ((const OrrProblem *) problems->pdata[0])->message);
  return !*start || orr_cell_pad_read_value (start, &self->blank, error);
}

OrrCellPad *
orr_cell_pad_new (const OrrNode *target, GError **error)
{
  g_autoptr (OrrCellPad) self = g_new0 (OrrCellPad, 1);
  gboolean is_zone = target->type == &orr_cell_rules_type;
  OrrCellGrid grid;

  self->target = target->id;
  self->blank.width = 1;
  if (!is_zone && target->type != &orr_cell_space_type && target->type != &orr_cell_variable_type)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
              _("name a cell space, or one of its variables or rules"));
  else if (!orr_cell_space_read_grid (orr_node_get_model (target), &grid))
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
              _("the space’s dimensions are no size, or more than 16 million cells"));
  else if ((is_zone ? read_zones : read_values) (self, target, &grid, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
orr_cell_pad_free (OrrCellPad *self)
{
  g_clear_pointer (&self->sheet, orr_sheet_free);
  g_free (self);
}

/* That which @property chooses, or else @usual, or else the first that is not @taken. */
static guint
choose_dim (const OrrNode *space, const char *property, guint n_dims, guint usual, guint taken)
{
  guint chosen = (guint) orr_node_get (space, property)->integer - 1;

  return chosen < n_dims && chosen != taken ? chosen : usual != taken ? usual : taken == 0;
}

OrrCellPlane
orr_cell_pad_get_plane (const OrrCellPad *self, const OrrDocument *document, OrrCoords through)
{
  const OrrNode *space = orr_node_get_model (orr_document_lookup (document, self->target));
  guint n_dims = self->sheet->grid.n_dims;
  guint columns =
      choose_dim (space, "along-x", n_dims, 1, (guint) orr_node_get (space, "along-y")->integer - 1);

  return orr_cell_plane_make (&self->sheet->grid, choose_dim (space, "along-y", n_dims, 0, columns), columns,
                              through);
}

gboolean
orr_cell_pad_put (OrrCellPad *self, guint32 cell, const OrrCellValue *value, GError **error)
{
  if (self->zone)
    self->sheet->parts[cell] = value->parts[ORR_CELL_NUMBER] != 0 ? self->zone : 0;
  return self->zone || orr_sheet_set (self->sheet, cell, value) ||
         orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, "%s", _("the tuples are too long for so many cells"));
}

/* Afterwards no zones overlap, and each set of rules has at most one. */
static void
save_zones (const OrrCellPad *self, OrrDocument *document, const OrrNode *space)
{
  g_autoptr (GPtrArray) rules = orr_cell_space_list (space, &orr_cell_rules_type);
  g_autoptr (GPtrArray) zones = orr_cell_space_list (space, &orr_cell_zone_type);

  for (guint number = 1; number <= rules->len; number++)
    {
      g_autoptr (GArray) boxes = orr_sheet_list_boxes (self->sheet, number);
      g_autofree char *text = orr_cell_box_format_list (boxes, self->sheet->grid.n_dims);
      const OrrNode *kept = NULL;

      for (guint i = zones->len; i-- > 0;)
        if (number_zone (rules, zones->pdata[i]) == number)
          {
            const OrrNode *zone = g_ptr_array_steal_index (zones, i);

            if (kept || boxes->len == 0)
              orr_document_remove (document, zone);
            else
              kept = zone;
          }
      if (boxes->len == 0)
        continue;
      kept = kept ? kept : orr_cell_space_insert (document, space, &orr_cell_zone_type);
      orr_document_set (document, kept, "rules",
                        (OrrDatum){ .id = ((const OrrNode *) rules->pdata[number - 1])->id });
      orr_document_set (document, kept, "cells", (OrrDatum){ .text = text });
    }
}

void
orr_cell_pad_save (const OrrCellPad *self, OrrDocument *document, const char *label)
{
  const OrrNode *target = orr_document_lookup (document, self->target);

  orr_edit_begin (document, "%s", label);
  if (self->zone)
    save_zones (self, document, target->parent);
  else
    orr_cell_sheet_write (document, target, self->sheet);
  orr_document_commit (document);
}

gboolean
orr_cell_pad_paint (OrrCellPad *self, OrrDocument *document, const GArray *cells, const OrrCellValue *value,
                    GError **error)
{
  for (guint i = 0; i < cells->len; i++)
    if (!orr_cell_pad_put (self, g_array_index (cells, guint32, i), value, error))
      return FALSE;
  if (cells->len > 0)
    orr_cell_pad_save (self, document, self->zone ? _("Paint Zone") : _("Paint Cells"));
  return TRUE;
}

gboolean
orr_cell_pad_read_value (const char *text, OrrCellValue *value, GError **error)
{
  if (orr_cell_value_parse (text, value))
    return TRUE;
  value->width = 1;
  return orr_number_parse_typed (text, value->parts) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” is not a number, ? or a tuple such as [1, 2]"), text);
}
