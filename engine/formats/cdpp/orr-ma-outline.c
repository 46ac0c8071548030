#include "formats/cdpp/orr-ma-outline.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "formats/cdpp/orr-ma-cells.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_DEPTH 200

static void
component_free (gpointer data)
{
  OrrMaComponent *self = data;

  g_free (self->name);
  g_free (self->class_name);
  g_free (self);
}

static void
link_clear (gpointer data)
{
  g_free (((OrrMaLink *) data)->from.port);
  g_free (((OrrMaLink *) data)->to.port);
}

static gboolean
is_space (const OrrMaSection *section)
{
  return !orr_ma_section_get (section, "components") &&
         (orr_ma_section_get (section, "type") || orr_ma_section_get (section, "dim") ||
          orr_ma_section_get (section, "neighbors"));
}

static void
add_component (OrrMaOutline *self, const char *name, OrrSpan class_name, const OrrMaComponent *parent,
               guint line)
{
  const OrrMaSection *section = g_hash_table_lookup (self->text->sections, name);
  OrrMaComponent *component = g_new (OrrMaComponent, 1);

  *component = (OrrMaComponent){ g_strdup (name),
                                 !orr_span_is_empty (class_name) ? ORR_MA_ATOMIC
                                 : is_space (section)            ? ORR_MA_SPACE
                                                                 : ORR_MA_COUPLED,
                                 orr_span_dup (class_name),
                                 parent,
                                 section,
                                 section ? section->line : line,
                                 parent ? parent->depth + 1 : 0 };
  g_ptr_array_add (self->components, component);
  g_hash_table_insert (self->by_name, component->name, component);
}

static gboolean
is_within (const OrrMaComponent *component, const OrrMaComponent *ancestor)
{
  while (component && component != ancestor)
    component = component->parent;
  return component != NULL;
}

static gboolean
read_children (OrrMaOutline *self, const OrrMaComponent *parent, const OrrMaEntry *entry, GPtrArray *problems,
               GError **error)
{
  if (parent->depth == MAX_DEPTH)
    return orr_ma_entry_fail (entry, error, ORR_ERROR_LIMIT,
                              _("models are nested deeper than the limit of %d"), MAX_DEPTH);
  for (OrrSpan rest = orr_span (entry->text->str); !orr_span_is_empty (rest) && *rest.start != '#';)
    {
      OrrSpan class_name = orr_span_split (&rest, ' '), word = orr_span_split (&class_name, '@');
      g_autofree char *name = g_ascii_strdown (word.start, (gssize) orr_span_length (word));
      const OrrMaComponent *namesake = g_hash_table_lookup (self->by_name, name);

      if (namesake && orr_span_is_empty (class_name) && is_within (parent, namesake))
        return orr_ma_entry_fail (entry, error, ORR_ERROR_INVALID,
                                  _("the components form a cycle: “%s” ends up holding itself"), name);
      if (namesake)
        orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING,
                             _("there already is a component “%s”"), name);
      else if (orr_span_is_empty (class_name) && !g_hash_table_contains (self->text->sections, name))
        orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING,
                             _("the component “%s” has no section"), name);
      else if (*name)
        add_component (self, name, class_name, parent, entry->line);
    }
  return TRUE;
}

/* Any number at all, so that one that is too large is called that. */
static gboolean
take_size (OrrSpan *text, char separator, OrrCellGrid *grid, double *n_cells)
{
  OrrSpan word = orr_span_split (text, separator);
  OrrCellValue value;
  double size = orr_ma_take_value (&word, &value) ? value.parts[0] : NAN;

  if (grid->n_dims == ORR_MAX_DIMS || size < 1 || size != floor (size))
    return FALSE;
  grid->dims[grid->n_dims++] = (guint32) MIN (size, G_MAXUINT32);
  *n_cells *= size;
  return TRUE;
}

static gboolean
read_grid (const OrrMaOutline *self, OrrMaComponent *space, GError **error)
{
  const OrrMaEntry *dim = orr_ma_section_get (space->section, "dim");
  const OrrMaEntry *height = orr_ma_section_get (space->section, "height");
  const OrrMaEntry *width = orr_ma_section_get (space->section, "width");
  const OrrMaEntry *place = dim ? dim : height ? height : &(OrrMaEntry){ self->text->path, space->line };
  OrrSpan first = orr_span (dim ? dim->text->str : height ? height->text->str : "");
  OrrSpan second = orr_span (width ? width->text->str : "");
  gboolean is_size = dim && orr_span_split (&first, '(').end < first.end;
  double n_cells = 1;

  if (is_size)
    for (OrrSpan sizes = orr_span_split (&first, ')'); is_size && !orr_span_is_empty (sizes);)
      is_size = take_size (&sizes, ',', &space->grid, &n_cells);
  else if (!dim)
    is_size =
        take_size (&first, ' ', &space->grid, &n_cells) && take_size (&second, ' ', &space->grid, &n_cells);
  if (!is_size || space->grid.n_dims == 0)
    return orr_ma_entry_fail (
        place, error, ORR_ERROR_INVALID,
        _("the cell space “%s” needs a size of 1 to %d dimensions, such as “dim : (20,20)”"), space->name,
           ORR_MAX_DIMS);
  return n_cells <= ORR_MAX_CELLS ||
         orr_ma_entry_fail (place, error, ORR_ERROR_LIMIT,
                            _("the cell space “%s” has more than the limit of 16 million cells"),
                               space->name);
}

static char *
take_name (OrrSpan *text)
{
  const char *start = (*text = orr_span_trim (*text)).start;

  while (text->start < text->end && !strchr (" @(", *text->start))
    text->start++;
  text->start += text->start == start && start < text->end;
  return g_ascii_strdown (start, text->start - start);
}

gboolean
orr_ma_outline_take_end (const OrrMaOutline *self, const OrrMaComponent *scope, const OrrMaEntry *entry,
                         OrrSpan *text, OrrMaEnd *end, GPtrArray *problems)
{
  g_autofree char *name = NULL;
  guint n_dims;

  *end = (OrrMaEnd){ scope, take_name (text) };
  if (!orr_span_has_prefix (*text = orr_span_trim (*text), "@"))
    return TRUE;
  text->start++;
  name = take_name (text);
  end->is_cell = (n_dims = orr_coords_take (text, &end->cell)) > 0;
  if (scope->kind != ORR_MA_SPACE || !end->is_cell)
    end->model = g_hash_table_lookup (self->by_name, name);
  if (!is_within (end->model, scope) || (!end->is_cell && end->model != scope && end->model->parent != scope))
    orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING,
                         _("this link names “%s”, which is not a component of “%s”"), name, scope->name);
  else if (end->is_cell && (n_dims != end->model->grid.n_dims ||
                            orr_cell_grid_find (&end->model->grid, &end->cell) == ORR_NONE))
    orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING,
                         _("this names a cell that “%s” does not have"), end->model->name);
  else
    return TRUE;
  return FALSE;
}

static void
read_links (OrrMaOutline *self, const OrrMaComponent *scope, const OrrMaEntry *entry, GPtrArray *problems)
{
  for (OrrSpan rest = orr_span (entry->text->str);
       !orr_span_is_empty (rest = orr_span_trim (rest)) && *rest.start != '#';)
    {
      OrrMaLink link = { scope, .line = entry->line };
      gboolean is_sound = orr_ma_outline_take_end (self, scope, entry, &rest, &link.from, problems);

      is_sound &= orr_ma_outline_take_end (self, scope, entry, &rest, &link.to, problems);
      if (is_sound && !*link.to.port)
        orr_ma_entry_report (entry, problems, ORR_SEVERITY_WARNING,
                             _("the link from “%s” leads nowhere"), link.from.port);
      if (is_sound && *link.to.port)
        g_array_append_val (self->links, link);
      else
        link_clear (&link);
    }
}

static gboolean
read_component (OrrMaOutline *self, OrrMaComponent *component, GPtrArray *problems, GError **error)
{
  const GPtrArray *entries = orr_ma_section_get_all (component->section, "components");

  for (guint i = 0; component->kind == ORR_MA_COUPLED && entries && i < entries->len; i++)
    if (!read_children (self, component, entries->pdata[i], problems, error))
      return FALSE;
  return component->kind != ORR_MA_SPACE || read_grid (self, component, error);
}

OrrMaOutline *
orr_ma_outline_read (const char *path, GPtrArray *problems, GError **error)
{
  g_autoptr (OrrMaOutline) self = g_new (OrrMaOutline, 1);

  *self = (OrrMaOutline){ orr_ma_text_read (path, problems, error),
                          g_ptr_array_new_with_free_func (component_free),
                          g_hash_table_new (g_str_hash, g_str_equal),
                          orr_array_new (sizeof (OrrMaLink), link_clear) };
  if (!self->text)
    return NULL;
  if (!g_hash_table_contains (self->text->sections, "top"))
    {
      orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not a CD++ model: it has no [top] section"));
      return NULL;
    }
  add_component (self, "top", orr_span (""), NULL, 0);
  for (guint i = 0; i < self->components->len; i++)
    if (!read_component (self, self->components->pdata[i], problems, error))
      return NULL;
  for (guint i = 0; i < self->components->len; i++)
    {
      const OrrMaComponent *scope = self->components->pdata[i];
      const GPtrArray *entries = orr_ma_section_get_all (scope->section, "link");

      for (guint e = 0; scope->kind != ORR_MA_ATOMIC && entries && e < entries->len; e++)
        read_links (self, scope, entries->pdata[e], problems);
    }
  return g_steal_pointer (&self);
}

void
orr_ma_outline_free (OrrMaOutline *self)
{
  g_array_unref (self->links);
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->components);
  g_clear_pointer (&self->text, orr_ma_text_free);
  g_free (self);
}
