#include "formats/cdpp/orr-ma-exporter.h"

#include "base/orr-number.h"
#include "cells/orr-rule-lexer.h"
#include "formats/cdpp/orr-pal.h"
#include "model/orr-cell-colors.h"
#include "model/orr-cell-reading.h"

#include <glib/gi18n-lib.h>

#define MAX_NESTED_MACROS 16
#define MAX_TEXT (16 << 20)
#define PARTS_OF_RULE 3 /* a result, a delay and a condition */

typedef struct
{
  OrrMaExporter *out;
  const OrrNode *node;
  const char *name;
  const OrrCellPlan *plan;
  const char **sections; /* for each of the plan's rules */
} Space;

static const char *
find_macro (const Space *self, OrrSpan name)
{
  for (guint i = 0; i < self->plan->macros->len; i++)
    if (orr_span_is_caseless (name, g_array_index (self->plan->macros, OrrCellText, i).name))
      return g_array_index (self->plan->macros, OrrCellText, i).text;
  return NULL;
}

/* CD++'s macros do not nest. */
static void
append_expanded (const Space *self, const char *text, guint depth, GString *out)
{
  OrrSpan rest = orr_span (text);

  for (OrrRuleToken token; (token = orr_rule_token_take (&rest, 1)).kind != ORR_RULE_TOKEN_END;)
    if (token.kind == ORR_RULE_TOKEN_MACRO && find_macro (self, token.name) && depth < MAX_NESTED_MACROS &&
        out->len < MAX_TEXT)
      {
        append_expanded (self, find_macro (self, token.name), depth + 1,
                         g_string_append_len (out, text, token.text.start - text));
        g_string_append_c (out, '\n');
        text = token.text.end;
      }
  g_string_append (out, text);
}

/* Its name in the one file of macros that all spaces share. */
static char *
define_macro (const Space *self, OrrSpan written)
{
  g_autoptr (GString) body = g_string_new (NULL);
  g_autofree char *plain = orr_span_dup (written);
  g_autofree char *file = g_strconcat (self->out->stem, ".inc", NULL);
  char *name = orr_ma_dup_word (plain);
  GString *text = g_hash_table_lookup (self->out->files, file);
  const char *known, *unused;

  append_expanded (self, find_macro (self, written), 0, body);
  while ((known = g_hash_table_lookup (self->out->macros, name)) && !g_str_equal (known, body->str))
    {
      g_autofree char *shorter = name;

      name = g_strconcat (self->name, "_", shorter, NULL);
    }
  if (known)
    return name;
  g_hash_table_insert (self->out->macros, g_strdup (name), g_strdup (body->str));
  g_string_append_printf (text ? text : orr_ma_open_file (self->out, NULL, ".inc", &unused),
                          "#BeginMacro(%s)\n%s\n#EndMacro\n\n", name, body->str);
  return name;
}

/* Finds where a rule starts without "rule :", which CD++ needs. */
typedef struct
{
  guint depth;
  int n_parts; /* of the rule so far; negative while a macro hides that */
} Counter;

static gboolean
lacks_key (Counter *self, OrrRuleToken token, OrrSpan rest)
{
  char sign = token.kind == ORR_RULE_TOKEN_SIGN ? *token.text.start : '\0';
  gboolean is_part = self->depth == 0 && (sign == '{' || sign == '[' || token.kind == ORR_RULE_TOKEN_NUMBER ||
                                          token.kind == ORR_RULE_TOKEN_UNDEFINED);
  gboolean starts = self->n_parts == PARTS_OF_RULE && (is_part || (self->depth == 0 && sign == '-'));
  OrrRuleToken next = orr_rule_token_take (&rest, 1);

  if (starts || token.kind == ORR_RULE_TOKEN_KEY)
    self->n_parts = 0;
  else if (!is_part && self->depth == 0 && sign != '-' && token.kind != ORR_RULE_TOKEN_COMMENT)
    self->n_parts = G_MININT;
  if (sign == '{' && (next.kind == ORR_RULE_TOKEN_MACRO || orr_span_is (next.text, "}")))
    self->n_parts = G_MININT;
  self->n_parts += is_part && !(next.kind == ORR_RULE_TOKEN_VARIABLE &&
                                orr_span_is (orr_rule_token_take (&rest, 1).text, ":="));
  self->depth += (sign == '{' || sign == '[') - (self->depth > 0 && (sign == '}' || sign == ']'));
  return starts;
}

static void
write_rules (const Space *self, guint index)
{
  const OrrCellText *rules = &g_array_index (self->plan->rules, OrrCellText, index);
  GString *out = self->out->text;
  OrrSpan rest = orr_span (rules->text);
  const char *copied = rules->text;
  Counter counter = { 0, PARTS_OF_RULE };

  g_string_append_printf (out, "\n[%s]\n", self->sections[index]);
  for (OrrRuleToken token; (token = orr_rule_token_take (&rest, 1)).kind != ORR_RULE_TOKEN_END;
       copied = token.text.end)
    {
      g_autofree char *macro = token.kind == ORR_RULE_TOKEN_MACRO && find_macro (self, token.name)
                                   ? define_macro (self, token.name)
                                   : NULL;

      g_string_append_len (out, copied, token.text.start - copied);
      if (lacks_key (&counter, token, rest))
        g_string_append (out, "rule : ");
      if (macro)
        g_string_append_printf (out, "#macro(%s)", macro);
      else
        g_string_append_len (out, token.text.start, (gssize) orr_span_length (token.text));
    }
  g_string_append_c (out, '\n');
  if (rules->otherwise != ORR_NONE)
    g_string_append_printf (out, "else : %s\n", self->sections[rules->otherwise]);
}

static void
append_cell (const Space *self, const char *port, guint32 cell)
{
  OrrCoords coords = orr_cell_grid_locate (&self->plan->grid, cell);

  g_string_append_printf (self->out->text, "%s@%s", port, self->name);
  orr_coords_append (&coords, self->plan->grid.n_dims, self->out->text);
}

static void
write_link (const Space *self, const OrrCellLink *link)
{
  g_autofree char *port = orr_ma_dup_word (link->port);
  g_autofree char *cell_port = orr_ma_dup_word (link->cell_port);
  GString *out = self->out->text;

  g_string_append_printf (out, link->is_input ? "link : %s " : "link : ", port);
  append_cell (self, cell_port, link->cell);
  g_string_append_printf (out, link->is_input ? "\n" : " %s\n", port);
  if (!link->is_input || link->rules == ORR_NONE)
    return;
  g_string_append (out, "portInTransition : ");
  append_cell (self, cell_port, link->cell);
  g_string_append_printf (out, " %s\n", self->sections[link->rules]);
}

static void
write_zone (const Space *self, const OrrCellZone *zone)
{
  GString *out = self->out->text;

  g_string_append_printf (out, "zone : %s { ", self->sections[zone->rules]);
  orr_coords_append (&zone->box.low, self->plan->grid.n_dims, out);
  if (!orr_coords_equal (&zone->box.low, &zone->box.high))
    orr_coords_append (&zone->box.high, self->plan->grid.n_dims, g_string_append (out, ".."));
  g_string_append (out, " }\n");
}

static void
write_settings (const Space *self)
{
  const OrrCellPlan *plan = self->plan;
  OrrCoords size = { { 0 } };
  GString *out = self->out->text;

  memcpy (size.at, plan->grid.dims, sizeof size.at);
  orr_coords_append (&size, plan->grid.n_dims, g_string_append (out, "type : cell\ndim : "));
  g_string_append_printf (out, "\ndelay : %s\ndefaultDelayTime : %" G_GINT64_FORMAT "\nborder : %s",
                          plan->is_inertial ? "inertial" : "transport", plan->default_delay / ORR_MILLISECOND,
                          plan->wraps ? "wrapped" : "nowrapped");
  for (guint i = 0; i < plan->neighbors->len; i++)
    {
      const OrrCoords *offset = &g_array_index (plan->neighbors, OrrCoords, i);

      g_string_append_printf (out, i > 0 && offset->at[0] == offset[-1].at[0] ? " %s" : "\nneighbors : %s",
                              self->name);
      orr_coords_append (offset, plan->grid.n_dims, out);
    }
  for (guint i = 1; i < plan->slots->len; i++)
    g_string_append_printf (out,
                            i == plan->n_ports ? "\nstateVariables : %s"
                            : i == 1           ? "\nneighborPorts : %s"
                                               : " %s",
                            (char *) plan->slots->pdata[i]);
  g_string_append_c (out, '\n');
}

static gboolean
has_value (const OrrSheet *sheet, guint32 cell, const OrrCellValue *value)
{
  double parts[ORR_MAX_CELL_WIDTH];

  orr_cell_value_convert (value->parts, value->width, parts, sheet->width);
  return orr_cell_value_is_same (orr_sheet_get (sheet, cell), parts, sheet->width);
}

/* The @keys are for the values of all cells, and for the file of those that differ. */
static void
write_values (const Space *self, const GPtrArray *holders, OrrSheet *const *sheets, const char *const keys[2],
              const char *extension)
{
  g_autofree OrrCellValue *starts = g_new (OrrCellValue, holders->len);
  GString *out = g_string_append (g_string_append (self->out->text, keys[0]), " :"), *file = NULL;
  const char *name = NULL;

  for (guint i = 0; i < holders->len; i++)
    {
      if (!orr_cell_value_parse (orr_node_get (holders->pdata[i], "start-value")->text, &starts[i]))
        starts[i] = (OrrCellValue){ 1 };
      orr_cell_value_append (starts[i].parts, starts[i].width, g_string_append_c (out, ' '));
    }
  for (guint32 cell = 0; cell < sheets[0]->n_cells; cell++)
    {
      OrrCoords coords;
      guint n_same = 0;

      while (n_same < holders->len && has_value (sheets[n_same], cell, &starts[n_same]))
        n_same++;
      if (n_same == holders->len)
        continue;
      file = file ? file : orr_ma_open_file (self->out, self->name, extension, &name);
      coords = orr_cell_grid_locate (&self->plan->grid, cell);
      orr_coords_append (&coords, self->plan->grid.n_dims, file);
      for (guint i = 0; i < holders->len; i++)
        orr_cell_value_append (orr_sheet_get (sheets[i], cell), sheets[i]->width,
                               g_string_append_c (file, i ? ' ' : '='));
      g_string_append_c (file, '\n');
    }
  g_string_append_printf (out, name ? "\n%s : %s\n" : "\n", keys[1], name);
}

static void
write_sheets (const Space *self)
{
  g_autoptr (GPtrArray) holders = g_ptr_array_new ();
  OrrSheet *const *sheets = (OrrSheet *const *) self->plan->sheets->pdata;

  g_ptr_array_add (holders, (gpointer) self->node);
  write_values (self, holders, sheets, (const char *[]){ "initialValue", "initialCellsValue" }, ".val");
  g_ptr_array_set_size (holders, 0);
  for (guint i = 0; i < orr_node_count_children (self->node) && holders->len + 1 < self->plan->sheets->len;
       i++)
    if (orr_node_get_child (self->node, i)->type == &orr_cell_variable_type)
      g_ptr_array_add (holders, (gpointer) orr_node_get_child (self->node, i));
  if (holders->len > 0)
    write_values (self, holders, sheets + 1, (const char *[]){ "stateValues", "initialVariablesValue" },
                  ".stvalues");
}

static void
write_palette (const Space *self)
{
  g_autoptr (GArray) ranges = orr_cell_colors_read (self->node);
  const char *name;
  GString *text = ranges ? orr_ma_open_file (self->out, self->name, ".pal", &name) : NULL;

  if (ranges)
    orr_pal_append (ranges, text);
}

void
orr_ma_export_space (OrrMaExporter *exporter, const OrrNode *space, const char *name)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (space, TRUE, problems);
  g_autofree const char **sections = g_new (const char *, plan ? plan->rules->len : 0);
  Space self = { exporter, space, name, plan, sections };

  if (problems->len > 0)
    orr_losses_add (exporter->losses, _("What Problems lists of a cell space is left out"), name);
  if (!plan || plan->sheets->len == 0)
    return;
  if (!plan->is_single)
    orr_losses_add (exporter->losses, _("CD++ rounds the numbers in rules to single precision"), name);
  for (guint i = 0; i < plan->rules->len; i++)
    sections[i] = orr_ma_claim_name (exporter, g_array_index (plan->rules, OrrCellText, i).name);
  write_settings (&self);
  write_sheets (&self);
  write_palette (&self);
  if (plan->local != ORR_NONE)
    g_string_append_printf (exporter->text, "localTransition : %s\n", sections[plan->local]);
  for (guint i = 0; i < plan->zones->len; i++)
    write_zone (&self, &g_array_index (plan->zones, OrrCellZone, i));
  for (guint i = 0; i < plan->links->len; i++)
    write_link (&self, &g_array_index (plan->links, OrrCellLink, i));
  for (guint i = 0; i < plan->rules->len; i++)
    write_rules (&self, i);
}
