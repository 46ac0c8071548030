#include "formats/cdpp/orr-ma.h"

#include "base/orr-array.h"
#include "formats/cdpp/orr-ma-cells.h"

/* A tuple points into its text, which the blueprint keeps. */
static OrrValue
make_value (OrrBlueprint *blueprint, const double *parts, guint width)
{
  GString *text;
  OrrSpan span;

  if (orr_cell_value_count_items (parts, width) == 0)
    return isnan (*parts) ? (OrrValue){ .type = ORR_VALUE_UNDEFINED } : orr_value_number (*parts);
  orr_cell_value_append (parts, width, text = g_string_new (NULL));
  span = orr_span (text->str);
  g_ptr_array_add (blueprint->texts,
                   g_bytes_new_take (g_string_free (text, FALSE), orr_span_length (span) + 1));
  return orr_value_parse (span);
}

static GArray *
list_values (OrrBlueprint *blueprint, const OrrSheet *sheet)
{
  GArray *values = g_array_set_size (orr_array_new (sizeof (OrrValue), NULL), sheet->n_cells);

  for (guint32 i = 0; i < sheet->n_cells; i++)
    g_array_index (values, OrrValue, i) =
        i > 0 && orr_cell_value_is_same (orr_sheet_get (sheet, i), orr_sheet_get (sheet, i - 1), sheet->width)
            ? g_array_index (values, OrrValue, i - 1)
            : make_value (blueprint, orr_sheet_get (sheet, i), sheet->width);
  return values;
}

static GStrv
list_cell_ports (const OrrMaSection *section)
{
  g_auto (GStrv) names = orr_ma_section_dup_words (section, "neighborports");
  GStrv ports = g_new0 (char *, g_strv_length (names) + 2);

  ports[0] = g_strdup ("out");
  for (guint i = 0; names[i]; i++)
    ports[i + 1] = g_strconcat ("out_", names[i], NULL);
  return ports;
}

static void
add_component (OrrBlueprint *blueprint, const OrrMaComponent *source, GPtrArray *files, GPtrArray *problems)
{
  OrrComponent component = { g_strdup (source->name), source->parent ? g_strdup (source->parent->name) : NULL,
                             source->grid.n_dims };
  g_autoptr (OrrSheet) sheet =
      files && source->kind == ORR_MA_SPACE ? orr_ma_read_initial_values (source, files, problems) : NULL;

  memcpy (component.dims, source->grid.dims, sizeof component.dims);
  component.ports = source->kind == ORR_MA_SPACE ? list_cell_ports (source->section) : NULL;
  component.initial = sheet ? list_values (blueprint, sheet) : NULL;
  g_array_append_val (blueprint->components, component);
}

OrrBlueprint *
orr_ma_make_blueprint (const OrrMaOutline *outline, GPtrArray *files, GPtrArray *problems)
{
  OrrBlueprint *blueprint = orr_blueprint_new ();

  for (guint i = 0; i < outline->components->len; i++)
    add_component (blueprint, outline->components->pdata[i], files, problems);
  for (guint i = 0; i < outline->links->len; i++)
    {
      const OrrMaLink *link = &g_array_index (outline->links, OrrMaLink, i);

      if (!link->from.is_cell && !link->to.is_cell)
        g_array_append_vals (blueprint->links,
                             &(OrrLink){ g_strdup (link->scope->name), g_strdup (link->from.model->name),
                                         g_strdup (link->from.port), g_strdup (link->to.model->name),
                                         g_strdup (link->to.port) },
                             1);
    }
  return blueprint;
}

OrrBlueprint *
orr_ma_read (const char *path, GPtrArray *files, GPtrArray *problems, GError **error)
{
  g_autoptr (OrrMaOutline) outline = orr_ma_outline_read (path, problems, error);

  return outline ? orr_ma_make_blueprint (outline, files, problems) : NULL;
}

void
orr_ma_list_files (const char *path, GPtrArray *paths)
{
  static const char *const keys[] = { "initialcellsvalue", "initialmapvalue", "initialvariablesvalue" };
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrMaOutline) outline = orr_ma_outline_read (path, problems, NULL);

  for (guint i = 0; outline && i < outline->components->len; i++)
    for (guint k = 0; k < G_N_ELEMENTS (keys); k++)
      {
        const OrrMaEntry *entry =
            orr_ma_section_get (((OrrMaComponent *) outline->components->pdata[i])->section, keys[k]);

        if (entry && entry->text->len > 0)
          g_ptr_array_add (paths, orr_ma_resolve_file (path, entry->text->str));
      }
  for (guint i = 0; outline && i < outline->text->macros.files->len; i++)
    g_ptr_array_add (paths, g_strdup (outline->text->macros.files->pdata[i]));
}
