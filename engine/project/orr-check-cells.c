#include "project/orr-check-cells.h"

#include "base/orr-array.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"

#include <glib/gi18n-lib.h>

/* Zones can cut a space into very many pieces. Past this many looks at one, a gap is left to the run. */
#define MAX_LOOKS 1000000
#define MAX_DEPTH 1000

typedef struct
{
  const OrrCellPlan *plan;
  guint n_looks;
  OrrCoords gap;
} GapSearch;

static gboolean
boxes_meet (const OrrCellBox *a, const OrrCellBox *b)
{
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    if (a->high.at[d] < b->low.at[d] || b->high.at[d] < a->low.at[d])
      return FALSE;
  return TRUE;
}

static OrrCellBox
get_whole (const OrrCellGrid *grid)
{
  return (OrrCellBox){ .high = orr_cell_grid_locate (grid, orr_cell_grid_count (grid) - 1) };
}

/* Whether some cell of @box is in no zone from @first on. What a zone leaves of a box is a few boxes. */
static gboolean
find_gap (GapSearch *self, OrrCellBox box, guint first, guint depth)
{
  const GArray *zones = self->plan->zones;
  const OrrCellBox *zone = NULL;

  for (; first < zones->len && !zone; first++, self->n_looks++)
    if (boxes_meet (&g_array_index (zones, OrrCellZone, first).box, &box))
      zone = &g_array_index (zones, OrrCellZone, first).box;
  self->gap = box.low;
  for (guint d = 0; zone && d < self->plan->grid.n_dims && self->n_looks < MAX_LOOKS && depth < MAX_DEPTH;
       d++)
    {
      OrrCellBox below = box, above = box;

      box.low.at[d] = MAX (box.low.at[d], zone->low.at[d]);
      box.high.at[d] = MIN (box.high.at[d], zone->high.at[d]);
      below.high.at[d] = box.low.at[d] - 1;
      above.low.at[d] = box.high.at[d] + 1;
      if ((below.low.at[d] <= below.high.at[d] && find_gap (self, below, first, depth + 1)) ||
          (above.low.at[d] <= above.high.at[d] && find_gap (self, above, first, depth + 1)))
        return TRUE;
    }
  return !zone;
}

static void
check_coverage (OrrCheck *self, const OrrNode *space, const OrrCellPlan *plan)
{
  GapSearch search = { plan };
  g_autoptr (GString) name = g_string_new (NULL);

  if (plan->local != ORR_NONE || orr_node_get (space, "rules")->id ||
      !find_gap (&search, get_whole (&plan->grid), 0, 0))
    return;
  orr_coords_append (&search.gap, plan->grid.n_dims, name);
  orr_check_report (self, ORR_SEVERITY_ERROR, space, "rules",
                    _("the cell %s has no rules: it is in no zone, and the space has none chosen"),
                       name->str);
}

static gboolean
is_followed (const OrrCellPlan *plan, guint32 rules)
{
  gboolean is_named = plan->local == rules;

  for (guint i = 0; i < plan->zones->len; i++)
    is_named |= g_array_index (plan->zones, OrrCellZone, i).rules == rules;
  for (guint i = 0; i < plan->links->len; i++)
    is_named |= g_array_index (plan->links, OrrCellLink, i).rules == rules;
  for (guint i = 0; i < plan->rules->len; i++)
    is_named |= i != rules && g_array_index (plan->rules, OrrCellText, i).otherwise == rules;
  return is_named;
}

static void
check_texts (OrrCheck *self, const OrrCellPlan *plan)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 i = 0; i < plan->rules->len; i++)
    {
      const OrrCellText *rules = &g_array_index (plan->rules, OrrCellText, i);
      const OrrNode *node = orr_document_lookup (self->document, rules->id);

      if (!is_followed (plan, i))
        orr_check_report (self, ORR_SEVERITY_NOTE, node, "text",
                          _("no cell follows the rules “%s”"), rules->name);
      else if (rules->otherwise == ORR_NONE && orr_span_is_empty (orr_span_trim (orr_span (rules->text))))
        orr_check_report (self, ORR_SEVERITY_WARNING, node, "text",
                          _("the rules “%s” are empty, so a cell that tries them stops the run"),
                             rules->name);
    }
  for (guint i = 0; i < plan->macros->len; i++)
    {
      const OrrCellText *macro = &g_array_index (plan->macros, OrrCellText, i);

      if (!g_hash_table_add (names, g_ascii_strdown (macro->name, -1)))
        orr_check_report (self, ORR_SEVERITY_WARNING, orr_document_lookup (self->document, macro->id), "text",
                          _("an earlier macro is also called “%s”, so this one is never used"), macro->name);
    }
}

static void
add_found (OrrCheck *self, const GPtrArray *found)
{
  guint first = self->problems->len;

  orr_problems_append (self->problems, found);
  for (guint i = first; i < self->problems->len; i++)
    {
      OrrProblem *problem = self->problems->pdata[i];

      problem->file = problem->file ? problem->file : g_strdup (self->path);
    }
}

static void
check_space (OrrCheck *self, const OrrNode *space)
{
  g_autoptr (GPtrArray) found = orr_problems_new ();
  g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (space, FALSE, found);

  if (plan)
    orr_rulebook_free (orr_cell_space_compile (space, plan, found));
  add_found (self, found);
  if (!plan)
    return;
  check_coverage (self, space, plan);
  check_texts (self, plan);
}

static void
check_zone (OrrCheck *self, const OrrNode *zone, const OrrCellGrid *grid)
{
  g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
  OrrCellBox whole = get_whole (grid);
  gboolean has_cells = FALSE;

  orr_cell_box_parse_list (orr_span (orr_node_get (zone, "cells")->text), grid->n_dims, boxes);
  for (guint i = 0; i < boxes->len; i++)
    has_cells |= boxes_meet (&g_array_index (boxes, OrrCellBox, i), &whole);
  if (!orr_node_get (zone, "rules")->id)
    orr_check_report (self, ORR_SEVERITY_WARNING, zone, "rules", "%s",
                      _("a zone has no rules chosen, so it makes no difference"));
  else if (boxes->len > 0 && !has_cells)
    orr_check_report (self, ORR_SEVERITY_WARNING, zone, "cells", "%s",
                      _("a zone lies wholly outside the space"));
}

static void
check_values (OrrCheck *self, const OrrNode *node, const OrrCellGrid *grid)
{
  g_autoptr (GPtrArray) found = orr_problems_new ();

  orr_cell_sheet_check (node, grid, found);
  add_found (self, found);
}

void
orr_check_cells (OrrCheck *self, const OrrNode *node)
{
  gboolean is_space = node->type == &orr_cell_space_type && orr_cell_space_has_rules (node);
  gboolean has_values =
      is_space || node->type == &orr_cell_variable_type || node->type == &orr_cell_values_type;
  OrrCellGrid grid;

  if (is_space)
    check_space (self, node);
  if ((!has_values && node->type != &orr_cell_zone_type) ||
      !orr_cell_space_read_grid (orr_node_get_model (node), &grid))
    return;
  if (has_values)
    check_values (self, node, &grid);
  else
    check_zone (self, node, &grid);
}
