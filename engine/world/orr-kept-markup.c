#include "world/orr-kept-markup.h"

#include "base/orr-error.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const GPtrArray *registry;
  guint n_elements;
  gboolean names_file;
} Search;

static void
on_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
            gpointer data, GError **error)
{
  Search *search = data;
  const OrrType *type = orr_registry_find (search->registry, element);

  search->n_elements++;
  for (; type && *names; names++)
    {
      int index = orr_type_find (type, *names);

      search->names_file |= index >= 0 && type->properties[index].kind == ORR_KIND_PATH;
    }
}

static gboolean
is_well_formed (const char *markup, Search *search)
{
  static const GMarkupParser parser = { .start_element = on_element };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, search, NULL);

  return g_markup_parse_context_parse (context, markup, -1, NULL) &&
         g_markup_parse_context_end_parse (context, NULL);
}

gboolean
orr_kept_markup_check (const OrrDocument *document, const OrrType *type, const OrrProperty *property,
                       const char *text, GError **error)
{
  Search search = { orr_document_get_registry (document) };
  g_autofree char *markup = NULL;
  gboolean is_attributes;

  if (!(property->flags & ORR_PROPERTY_INTERNAL) || !text || !*text || g_str_equal (property->name, "#id"))
    return TRUE;
  is_attributes = g_str_equal (property->name, "#attributes");
  markup =
      is_attributes ? g_strdup_printf ("<%s %s/>", type->name, text) : g_strdup_printf ("<_>%s</_>", text);
  if (!is_well_formed (markup, &search) || (is_attributes && search.n_elements > 1))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s: its XML is not well formed"), property->name);
  return !search.names_file ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s: its XML names a file"), property->name);
}
