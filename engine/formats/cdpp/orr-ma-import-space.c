#include "formats/cdpp/orr-ma-importer.h"

#include "base/orr-array.h"
#include "base/orr-number.h"
#include "base/orr-path.h"
#include "cells/orr-cell-plan.h"
#include "cells/orr-rule-lexer.h"
#include "formats/cdpp/orr-companions.h"
#include "formats/cdpp/orr-ma-cells.h"
#include "formats/cdpp/orr-pal.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"
#include "scene/orr-colormap.h"

#include <glib/gi18n-lib.h>

#define MAX_FOLLOWED 256 /* macros within macros, or rules that fall back on others */

typedef struct
{
  const OrrMaImporter *importer;
  const OrrMaComponent *component;
  const OrrNode *node;
} Space;

static void
set (const Space *self, const char *property, OrrDatum value)
{
  orr_document_set (self->importer->document, self->node, property, value);
}

static const OrrNode *
add_text (const Space *self, const OrrType *type, const char *name, OrrMaSource *source, guint line,
          guint depth)
{
  const OrrNode *node = orr_ma_add (self->importer, self->node, type, name, line, "name", name, "text",
                                    source->text->str, NULL);
  OrrSpan rest =
      orr_span (node && depth < MAX_FOLLOWED && strchr (source->text->str, '#') ? source->text->str : "");

  if (node)
    g_hash_table_insert (self->importer->origin->sources, g_memdup2 (&node->id, sizeof node->id),
                         orr_ma_source_ref (source));
  for (OrrRuleToken token; (token = orr_rule_token_take (&rest, 1)).kind != ORR_RULE_TOKEN_END;)
    if (token.kind == ORR_RULE_TOKEN_MACRO)
      {
        OrrMaSource *macro = orr_ma_macros_find (&self->importer->outline->text->macros, token.name);
        g_autofree char *folded = g_ascii_strdown (token.name.start, (gssize) orr_span_length (token.name));

        if (macro)
          add_text (self, &orr_cell_macro_type, folded, macro, line, depth + 1);
      }
  return node;
}

/* The rules of the section that the next word of @text names, which come in at their first use; or 0. */
static OrrId
take_rules (const Space *self, const OrrMaEntry *entry, OrrSpan *text, guint depth)
{
  OrrSpan rest = orr_span_trim (*text),
          word = { rest.start, MIN (orr_span_find (rest, ' '), orr_span_find (rest, '{')) };
  g_autofree char *name = g_ascii_strdown (word.start, (gssize) orr_span_length (word));
  const OrrMaSection *section = g_hash_table_lookup (self->importer->outline->text->sections, name);
  const OrrMaEntry *fallback = orr_ma_section_get (section, "else");
  const OrrNode *node;

  *text = orr_span_trim ((OrrSpan){ word.end, rest.end });
  if (!section && self->importer->outline->text->has_rules)
    orr_ma_entry_report (entry, self->importer->problems, ORR_SEVERITY_ERROR,
                         _("there is no section of rules [%s]"), name);
  if (!section)
    return 0;
  node = add_text (self, &orr_cell_rules_type, name, section->rules, section->line, 0);
  if (node && fallback && depth < MAX_FOLLOWED)
    {
      rest = orr_span (fallback->text->str);
      orr_document_set (self->importer->document, node, "otherwise",
                        (OrrDatum){ .id = take_rules (self, fallback, &rest, depth + 1) });
    }
  return orr_ma_derive_id (self->node, &orr_cell_rules_type, name);
}

static void
report_coordinates (const Space *self, const OrrMaEntry *entry, OrrSpan rest)
{
  guint n_dims = self->component->grid.n_dims;
  g_autofree char *quoted = orr_span_dup (orr_span_split (&rest, ' '));

  orr_ma_entry_report (entry, self->importer->problems, ORR_SEVERITY_ERROR,
                       ngettext ("%u coordinate in brackets is expected at “%s”",
                                 "%u coordinates in brackets are expected at “%s”", n_dims),
                       n_dims, quoted);
}

/* The name before each offset means nothing. */
static void
read_neighbors (const Space *self)
{
  const GPtrArray *entries = orr_ma_section_get_all (self->component->section, "neighbors");
  g_autoptr (GArray) offsets = orr_array_new (sizeof (OrrCoords), NULL);
  g_autofree char *text = NULL;

  for (guint i = 0; entries && i < entries->len; i++)
    {
      OrrSpan whole = orr_span (((OrrMaEntry *) entries->pdata[i])->text->str),
              rest = orr_span_split (&whole, '#');

      while ((rest.start = orr_span_find (rest, '(')) < rest.end)
        {
          OrrSpan before = rest;
          OrrCoords offset;

          if (orr_coords_take (&rest, &offset) != self->component->grid.n_dims)
            {
              report_coordinates (self, entries->pdata[i], before);
              break;
            }
          g_array_append_val (offsets, offset);
        }
    }
  set (self, "neighbours",
       (OrrDatum){ .text = text = orr_coords_format_list (offsets, self->component->grid.n_dims) });
}

/* As before a neighbour, a name before a cell means nothing. Nor does a third dot. */
static char *
dup_bare_boxes (OrrSpan text)
{
  GString *bare = g_string_new (NULL);
  gboolean is_inside = FALSE, is_name = FALSE;

  for (const char *p = text.start; p < text.end; p++)
    {
      is_inside = *p == '(' || (is_inside && *p != ')');
      is_name = !is_inside && (g_ascii_isalpha (*p) || (is_name && !orr_is_blank (*p)));
      if (!is_name && !(*p == '.' && g_str_has_suffix (bare->str + bare->len - MIN (bare->len, 2), "..")))
        g_string_append_c (bare, *p);
    }
  return g_string_free (bare, FALSE);
}

static void
read_zones (const Space *self, const OrrMaEntry *entry, guint *count)
{
  for (OrrSpan rest = orr_span (entry->text->str); !orr_span_is_empty (rest) && *rest.start != '#';
       rest = orr_span_trim (rest))
    {
      OrrId rules = take_rules (self, entry, &rest, 0);
      g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
      g_autofree char *cells = NULL;
      g_autofree char *written = NULL;
      OrrSpan faulty;

      rest.start += orr_span_has_prefix (rest, "{");
      written = dup_bare_boxes (orr_span_split (&rest, '}'));
      faulty = orr_cell_box_parse_list (orr_span (written), self->component->grid.n_dims, boxes);
      if (!orr_span_is_empty (faulty))
        report_coordinates (self, entry, faulty);
      cells = orr_cell_box_format_list (boxes, self->component->grid.n_dims);
      if (rules)
        orr_document_set (self->importer->document,
                          orr_ma_add (self->importer, self->node, &orr_cell_zone_type,
                                      orr_number_format ((*count)++).text, entry->line, "cells", cells, NULL),
                          "rules", (OrrDatum){ .id = rules });
    }
}

/* Marks the problems from @first on as those that choosing rules for the space will mend. */
static void
blame_rules (const Space *self, guint first)
{
  for (guint i = first; i < self->importer->problems->len && !orr_node_get (self->node, "rules")->id; i++)
    {
      OrrProblem *problem = self->importer->problems->pdata[i];

      problem->node = self->node->id;
      problem->property = "rules";
    }
}

static void
read_rules (const Space *self)
{
  const OrrMaEntry *local = orr_ma_section_get (self->component->section, "localtransition");
  const GPtrArray *zones = orr_ma_section_get_all (self->component->section, "zone");
  OrrSpan name = orr_span (local ? local->text->str : "");

  GPtrArray *problems = self->importer->problems;
  guint first = problems->len;

  set (self, "rules", (OrrDatum){ .id = local ? take_rules (self, local, &name, 0) : 0 });
  blame_rules (self, first);
  for (guint i = 0, count = 0; zones && i < zones->len; i++)
    read_zones (self, zones->pdata[i], &count);
  first = problems->len;
  if (!orr_cell_space_has_rules (self->node))
    orr_problems_add (
        self->importer->problems, ORR_SEVERITY_WARNING, self->importer->outline->text->path,
        local ? local->line : self->component->line,
        _("the model has no rules for “%s”, so that is a placeholder and does nothing in a run"),
           self->component->name);
  blame_rules (self, first);
}

static void
write_values (const Space *self, const OrrNode *holder, const OrrCellValue *start, const OrrSheet *sheet)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_cell_value_append (start->parts, start->width, text);
  orr_document_set (self->importer->document, holder, "start-value",
                    (OrrDatum){ .text = g_str_equal (text->str, "0") ? "" : text->str });
  if (sheet)
    orr_cell_sheet_write (self->importer->document, holder, sheet);
}

static void
read_variables (const Space *self)
{
  const OrrMaImporter *importer = self->importer;
  g_auto (GStrv) names = orr_ma_section_dup_words (self->component->section, "statevariables");
  g_autoptr (GArray) starts =
      orr_ma_read_state_values (self->component, MIN (g_strv_length (names), ORR_MAX_CELL_SLOTS));
  g_autoptr (GPtrArray) sheets =
      orr_ma_read_variables (self->component, starts, importer->origin->files, importer->problems);

  for (guint i = 0; i < starts->len; i++)
    {
      const OrrNode *node = orr_ma_add (importer, self->node, &orr_cell_variable_type, names[i],
                                        self->component->line, "name", names[i], NULL);

      if (node)
        write_values (self, node, &g_array_index (starts, OrrCellValue, i),
                      i < sheets->len ? sheets->pdata[i] : NULL);
    }
}

/* A folder may hold the palettes of other models, so one must have a colour for some cell. */
static gboolean
suits (const GArray *palette, const OrrSheet *sheet)
{
  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    if ((cell == 0 || *orr_sheet_get (sheet, cell) != *orr_sheet_get (sheet, cell - 1)) &&
        !isnan (*orr_sheet_get (sheet, cell)) &&
        orr_palette_find (palette, *orr_sheet_get (sheet, cell)) >= 0)
      return TRUE;
  return FALSE;
}

static void
add_colors (const Space *self, const GArray *palette)
{
  for (guint i = 0; i < palette->len; i++)
    {
      const OrrColorRange *range = &g_array_index (palette, OrrColorRange, i);
      const OrrNode *node =
          orr_ma_add (self->importer, self->node, &orr_cell_color_type, orr_number_format (i).text, 0, NULL);

      orr_document_set (self->importer->document, node, "low", (OrrDatum){ .real = range->low });
      orr_document_set (self->importer->document, node, "high", (OrrDatum){ .real = range->high });
      orr_document_set (self->importer->document, node, "color", (OrrDatum){ range->color });
    }
}

static void
choose_palette (const Space *self, const OrrSheet *sheet)
{
  g_autofree char *folder = orr_path_dup_folder (self->importer->origin->path);
  g_autofree char *word = g_strdelimit (g_strdup (self->component->name), "/", '_');
  g_autofree char *namesake = g_build_filename (folder, word, NULL);
  g_autoptr (GPtrArray) paths = orr_companions_list_palettes (namesake, self->importer->origin->path);

  if (*orr_node_get (self->node, "palette")->text || orr_node_find_child (self->node, &orr_cell_color_type))
    return;
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GArray) palette = orr_pal_read (paths->pdata[i], NULL);

      if (palette && (paths->len == 1 || suits (palette, sheet)))
        {
          add_colors (self, palette);
          g_ptr_array_add (self->importer->origin->files, g_strdup (paths->pdata[i]));
          return;
        }
    }
}

static void
read_settings (const Space *self)
{
  const OrrMaSection *section = self->component->section;
  g_autofree char *size = orr_cell_grid_format (&self->component->grid);
  g_autofree char *border = orr_ma_section_dup_word (section, "border");
  g_autofree char *delay = orr_ma_section_dup_word (section, "delay");
  g_autofree char *wait = orr_ma_section_dup_word (section, "defaultdelaytime");
  g_auto (GStrv) ports = orr_ma_section_dup_words (section, "neighborports");
  g_autofree char *port_list = g_strjoinv (" ", ports);
  double milliseconds;

  set (self, "dimensions", (OrrDatum){ .text = size });
  set (self, "border", (OrrDatum){ g_str_equal (border, "wrapped") ? ORR_BORDER_WRAPPED : ORR_BORDER_OPEN });
  set (self, "delay",
       (OrrDatum){ g_str_equal (delay, "inertial") ? ORR_DELAY_INERTIAL : ORR_DELAY_TRANSPORT });
  set (self, "precision", (OrrDatum){ ORR_PRECISION_SINGLE });
  set (self, "neighbour-ports", (OrrDatum){ .text = port_list });
  if (orr_number_parse (orr_span (wait), &milliseconds))
    set (self, "input-delay", (OrrDatum){ (gint64) CLAMP (milliseconds, 0, 1e15) });
}

void
orr_ma_import_space (const OrrMaImporter *importer, const OrrMaComponent *space)
{
  Space self = { importer, space, orr_ma_get_model (importer, space) };
  g_autoptr (OrrSheet) sheet =
      orr_ma_read_initial_values (space, importer->origin->files, importer->problems);
  OrrCellValue start = orr_ma_read_start_value (space);

  read_settings (&self);
  read_neighbors (&self);
  read_rules (&self);
  read_variables (&self);
  if (sheet)
    choose_palette (&self, sheet);
  write_values (&self, self.node, &start, sheet);
}

static char *
dup_cell (const OrrMaEnd *end)
{
  GString *text = g_string_new (NULL);

  orr_coords_append (&end->cell, end->model->grid.n_dims, text);
  return g_string_free (text, FALSE);
}

void
orr_ma_link_cell (const OrrMaImporter *self, const OrrMaEnd *end, const char *port, gboolean is_input,
                  guint line)
{
  g_autofree char *cell = dup_cell (end);
  g_autofree char *key = g_strjoin (" ", is_input ? "in" : "out", port, cell, end->port, NULL);

  orr_ma_add (self, orr_ma_get_model (self, end->model), &orr_cell_link_type, key, line, "port", port, "cell",
              cell, "cell-port", g_str_equal (port, end->port) ? "" : end->port, NULL);
}

/* Maps "in@(3,4)" to the rules that it sets off. */
static void
read_port_rules (const Space *self, const OrrMaEntry *entry, GHashTable *rules)
{
  for (OrrSpan rest = orr_span (entry->text->str); !orr_span_is_empty (rest) && *rest.start != '#';)
    {
      OrrMaEnd end;
      gboolean is_sound = orr_ma_outline_take_end (self->importer->outline, self->component, entry, &rest,
                                                   &end, self->importer->problems);
      g_autofree char *port = end.port;
      g_autofree char *cell = is_sound && end.is_cell ? dup_cell (&end) : NULL;
      OrrId id = cell ? take_rules (self, entry, &rest, 0) : 0;

      if (is_sound && !cell)
        orr_ma_entry_report (entry, self->importer->problems, ORR_SEVERITY_WARNING,
                             _("the port of a cell, such as in@%s(0,0), is expected"),
                                self->component->name);
      if (!cell)
        return;
      g_hash_table_insert (rules, g_strconcat (port, "@", cell, NULL), g_memdup2 (&id, sizeof id));
    }
}

void
orr_ma_import_port_rules (const OrrMaImporter *importer, const OrrMaComponent *space)
{
  Space self = { importer, space, orr_ma_get_model (importer, space) };
  const GPtrArray *entries = orr_ma_section_get_all (space->section, "portintransition");
  g_autoptr (GHashTable) rules = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; entries && i < entries->len; i++)
    read_port_rules (&self, entries->pdata[i], rules);
  for (guint i = 0; entries && i < orr_node_count_children (self.node); i++)
    {
      const OrrNode *link = orr_node_get_child (self.node, i);
      g_autofree char *key = NULL;
      const OrrId *id;

      if (link->type != &orr_cell_link_type)
        continue;
      key = g_strconcat (
          orr_node_get (link, *orr_node_get (link, "cell-port")->text ? "cell-port" : "port")->text, "@",
          orr_node_get (link, "cell")->text, NULL);
      if ((id = g_hash_table_lookup (rules, key)))
        orr_document_set (importer->document, link, "rules", (OrrDatum){ .id = *id });
    }
}
