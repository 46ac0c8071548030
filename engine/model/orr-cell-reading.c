#include "model/orr-cell-reading.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-cell-sheets.h"

#include <glib/gi18n-lib.h>

#define QUOTED_LENGTH 24

typedef struct
{
  const OrrNode *space;
  OrrCellPlan *plan;
  gboolean has_sheets;
  GPtrArray *problems;
} Reader;

static OrrProblem *
add_problem (GPtrArray *problems, OrrSeverity severity, const OrrNode *node, const char *title,
             const char *cause)
{
  g_autofree char *path = orr_node_dup_path (orr_node_get_model (node));
  OrrProblem *problem =
      orr_problems_add (problems, severity, NULL, node->line, _("in %s, %s: %s"), path, title, cause);

  problem->node = node->id;
  return problem;
}

G_GNUC_PRINTF (4, 5)
static void
refuse (const Reader *self, const OrrNode *node, const char *property, const char *format, ...)
{
  const OrrProperty *row = &node->type->properties[orr_type_find (node->type, property)];
  g_autofree char *cause = NULL;
  g_autofree char *title = NULL;
  va_list arguments;

  if (!self->problems)
    return;
  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  title = g_strdup_printf (_("“%s” of %s"), _(row->label), _(node->type->label));
  add_problem (self->problems, ORR_SEVERITY_ERROR, node, title, cause)->property = row->name;
}

static void
refuse_coordinates (const Reader *self, const OrrNode *node, const char *property, OrrSpan rest)
{
  g_autofree char *quoted =
      g_utf8_make_valid (rest.start, (gssize) MIN (orr_span_length (rest), QUOTED_LENGTH));
  guint n_dims = self->plan->grid.n_dims;

  refuse (self, node, property,
          ngettext ("%u coordinate in brackets is expected at “%s”",
                    "%u coordinates in brackets are expected at “%s”", n_dims),
          n_dims, quoted);
}

static OrrSpan
get_text (const OrrNode *node, const char *property)
{
  return orr_span_trim (orr_span (orr_node_get (node, property)->text));
}

gboolean
orr_cell_space_has_rules (const OrrNode *space)
{
  return orr_node_find_child (space, &orr_cell_rules_type) != NULL;
}

static gboolean
parse_grid (const OrrNode *space, OrrCellGrid *grid)
{
  OrrSpan text = get_text (space, "dimensions");

  return orr_cell_grid_parse (orr_span_is_empty (text) ? orr_span ("8, 8") : text, grid);
}

gboolean
orr_cell_space_read_grid (const OrrNode *space, OrrCellGrid *grid)
{
  return parse_grid (space, grid) && orr_cell_grid_count (grid) <= ORR_MAX_CELLS;
}

static void
read_neighbors (Reader *self)
{
  g_autoptr (GArray) listed = orr_array_new (sizeof (OrrCoords), NULL);
  OrrSpan rest =
      orr_coords_parse_list (get_text (self->space, "neighbours"), self->plan->grid.n_dims, listed);
  g_auto (OrrIdMap) known = { 0 };

  if (!orr_span_is_empty (rest))
    refuse_coordinates (self, self->space, "neighbours", rest);
  if (listed->len > ORR_MAX_NEIGHBORS)
    refuse (self, self->space, "neighbours", _("there are more than the limit of %d"), ORR_MAX_NEIGHBORS);
  g_array_set_size (listed, CLAMP (listed->len, 1, ORR_MAX_NEIGHBORS));
  orr_id_map_init (&known);
  for (guint i = 0; i < listed->len; i++)
    {
      guint64 key = orr_hash_bytes (&g_array_index (listed, OrrCoords, i), sizeof (OrrCoords), 0);

      if (orr_id_map_lookup (&known, key) == ORR_NONE)
        g_array_append_val (self->plan->neighbors, g_array_index (listed, OrrCoords, i));
      orr_id_map_insert (&known, key, i);
    }
}

static gboolean
add_slot (Reader *self, const OrrNode *node, const char *property, OrrSpan name)
{
  GPtrArray *slots = self->plan->slots;

  if (slots->len == ORR_MAX_CELL_SLOTS)
    {
      refuse (self, node, property, _("a cell can have at most %d ports and variables"), ORR_MAX_CELL_SLOTS);
      return FALSE;
    }
  g_ptr_array_add (slots, g_ascii_strdown (name.start, (gssize) orr_span_length (name)));
  return TRUE;
}

static void
read_ports (Reader *self)
{
  g_auto (GStrv) names = g_strsplit_set (orr_node_get (self->space, "neighbour-ports")->text, " ,;\t\n", -1);

  for (char **name = names; *name; name++)
    if (**name && orr_cell_plan_find_slot (self->plan, orr_span (*name), FALSE) == ORR_NONE)
      {
        if (!add_slot (self, self->space, "neighbour-ports", orr_span (*name)))
          return;
        self->plan->n_ports++;
      }
}

static void
read_sheet (Reader *self, const OrrNode *holder)
{
  OrrCellPlan *plan = self->plan;
  OrrSheet *sheet = NULL;

  if (self->has_sheets &&
      (guint64) orr_cell_grid_count (&plan->grid) * plan->slots->len * plan->width > ORR_MAX_CELL_PARTS)
    {
      refuse (self, self->space, "dimensions", "%s", _("so many cells cannot each hold so many values"));
      self->has_sheets = FALSE;
    }
  if (self->has_sheets && (sheet = orr_cell_sheet_read (holder, &plan->grid, self->problems)))
    g_ptr_array_add (plan->sheets, sheet);
  plan->width = MAX (plan->width, sheet ? sheet->width : orr_cell_sheet_measure (holder));
}

static void
read_variable (Reader *self, const OrrNode *node)
{
  OrrSpan name = get_text (node, "name");

  if (orr_cell_plan_find_slot (self->plan, name, TRUE) != ORR_NONE)
    refuse (self, node, "name",
            _("another variable is also called “%s”"), orr_node_get (node, "name")->text);
  else if (add_slot (self, node, "name", name))
    read_sheet (self, node);
}

static void
read_text (GArray *texts, const OrrNode *node)
{
  OrrCellText text = { node->id, orr_span_dup (get_text (node, "name")),
                       g_strdup (orr_node_get (node, "text")->text), ORR_NONE };

  g_array_append_val (texts, text);
}

/* The place among the plan's rules of those that @property refers to, or ORR_NONE. */
static guint32
find_rules (const Reader *self, const OrrNode *node, const char *property)
{
  OrrId id = orr_node_get (node, property)->id;

  for (guint32 i = 0; i < self->plan->rules->len; i++)
    if (g_array_index (self->plan->rules, OrrCellText, i).id == id)
      return i;
  if (id)
    refuse (self, node, property, "%s", _("those rules are not of this space"));
  return ORR_NONE;
}

static void
read_zone (Reader *self, const OrrNode *node)
{
  g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
  OrrSpan rest = orr_cell_box_parse_list (get_text (node, "cells"), self->plan->grid.n_dims, boxes);
  guint32 rules = find_rules (self, node, "rules");

  if (!orr_span_is_empty (rest))
    refuse_coordinates (self, node, "cells", rest);
  for (guint i = 0; rules != ORR_NONE && i < boxes->len; i++)
    g_array_append_vals (self->plan->zones, &(OrrCellZone){ g_array_index (boxes, OrrCellBox, i), rules }, 1);
}

static const OrrNode *
find_port (const OrrNode *space, OrrSpan name)
{
  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *node = orr_node_get_child (space, i);

      if (node->type == &orr_port_type && orr_span_is_caseless (name, orr_node_get (node, "name")->text))
        return node;
    }
  return NULL;
}

static void
read_link (Reader *self, const OrrNode *node)
{
  OrrSpan cell = get_text (node, "cell"), name = get_text (node, "port"),
          inner = get_text (node, "cell-port");
  const OrrNode *port = find_port (self->space, name);
  OrrCellLink link = { node->id, .rules = find_rules (self, node, "rules") };
  OrrCoords coords;

  inner = orr_span_is_empty (inner) ? name : inner;
  if (!port)
    refuse (self, node, "port", _("the space has no port “%s”"), orr_node_get (node, "port")->text);
  else if (orr_coords_take (&cell, &coords) != self->plan->grid.n_dims)
    refuse_coordinates (self, node, "cell", get_text (node, "cell"));
  else if ((link.cell = orr_cell_grid_find (&self->plan->grid, &coords)) == ORR_NONE)
    refuse (self, node, "cell", _("%s is outside the space"), orr_node_get (node, "cell")->text);
  else
    {
      link.is_input = orr_node_get (port, "direction")->integer == ORR_PORT_INPUT;
      link.port = g_strdup (orr_node_get (port, "name")->text);
      link.cell_port = g_ascii_strdown (inner.start, (gssize) orr_span_length (inner));
      g_array_append_val (self->plan->links, link);
    }
}

static void
read_parts (Reader *self)
{
  guint n_children = orr_node_count_children (self->space);

  for (guint i = 0; i < n_children; i++)
    {
      const OrrNode *node = orr_node_get_child (self->space, i);

      if (node->type == &orr_cell_rules_type)
        read_text (self->plan->rules, node);
      else if (node->type == &orr_cell_macro_type)
        read_text (self->plan->macros, node);
      else if (node->type == &orr_cell_variable_type)
        read_variable (self, node);
    }

  /* These refer to rules, which may come after them. */
  self->plan->local = find_rules (self, self->space, "rules");
  for (guint i = 0, n_rules = 0; i < n_children; i++)
    {
      const OrrNode *node = orr_node_get_child (self->space, i);

      if (node->type == &orr_cell_rules_type)
        g_array_index (self->plan->rules, OrrCellText, n_rules++).otherwise =
            find_rules (self, node, "otherwise");
      else if (node->type == &orr_cell_zone_type)
        read_zone (self, node);
      else if (node->type == &orr_cell_link_type)
        read_link (self, node);
    }
}

OrrCellPlan *
orr_cell_space_read_plan (const OrrNode *space, gboolean has_sheets, GPtrArray *problems)
{
  Reader self = { space, NULL, has_sheets, problems };
  OrrCellGrid grid;

  if (!orr_cell_space_read_grid (space, &grid))
    {
      if (parse_grid (space, &grid))
        refuse (&self, space, "dimensions", "%s", _("that is more than the limit of 16 million cells"));
      else
        refuse (&self, space, "dimensions", _("1 to %d sizes are expected, as in 20, 30"), ORR_MAX_DIMS);
      return NULL;
    }
  self.plan = orr_cell_plan_new (&grid);
  self.plan->wraps = orr_node_get (space, "border")->integer == ORR_BORDER_WRAPPED;
  self.plan->is_inertial = orr_node_get (space, "delay")->integer == ORR_DELAY_INERTIAL;
  self.plan->is_single = orr_node_get (space, "precision")->integer == ORR_PRECISION_SINGLE;
  self.plan->default_delay = orr_node_get (space, "input-delay")->integer * ORR_MILLISECOND;
  read_neighbors (&self);
  read_ports (&self);
  read_sheet (&self, space);
  read_parts (&self);
  return self.plan;
}

static const OrrNode *
find_part (const OrrNode *space, OrrId id)
{
  for (guint i = 0; i < orr_node_count_children (space); i++)
    if (orr_node_get_child (space, i)->id == id)
      return orr_node_get_child (space, i);
  return space;
}

char *
orr_rule_fault_describe_place (const OrrRuleFault *fault)
{
  guint line, column, use_line, use_column;

  orr_rule_place_locate (&fault->place, &line, &column);
  orr_rule_place_locate (&fault->use, &use_line, &use_column);
  if (fault->place.text == fault->use.text)
    return g_strdup_printf (_("line %u, column %u of the rules “%s”"), line, column,
                               fault->place.text->name);
  return g_strdup_printf (_("line %u, column %u of the macro “%s”, which line %u of “%s” uses"), line,
                             column, fault->place.text->name, use_line, fault->use.text->name);
}

OrrRulebook *
orr_cell_space_compile (const OrrNode *space, const OrrCellPlan *plan, GPtrArray *problems)
{
  g_autoptr (GArray) faults = orr_rule_faults_new ();
  OrrRulebook *book = orr_rulebook_new (plan, faults);

  for (guint i = 0; problems && i < faults->len; i++)
    {
      const OrrRuleFault *fault = &g_array_index (faults, OrrRuleFault, i);
      g_autofree char *place = orr_rule_fault_describe_place (fault);

      add_problem (problems, fault->severity, find_part (space, fault->place.text->id), place, fault->message)
          ->property = "text";
    }
  return book;
}
