#include "formats/cdpp/orr-ma-importer.h"

#include "base/orr-text.h"
#include "base/orr-time.h"
#include "formats/cdpp/orr-ma-classes.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-edit.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* A value of a .ma file, as an expression. */
typedef struct
{
  char *source;
  gboolean is_time, is_text;
} Setting;

static Setting
read_setting (const OrrMaEntry *entry)
{
  OrrSpan whole = orr_span (entry->text->str), text = orr_span_trim (orr_span_split (&whole, '#'));
  g_autofree char *plain = orr_span_dup (text);
  GString *quoted;
  double number;
  OrrTime time;

  if (orr_number_parse (text, &number))
    return (Setting){ g_strdup (orr_number_format (number).text) };
  if (orr_time_parse_logged (text, &time) == ORR_TIME_VALID)
    return (Setting){ g_strdup (orr_number_format ((double) time / ORR_SECOND).text), .is_time = TRUE };
  orr_text_append_json (quoted = g_string_new (NULL), plain);
  return (Setting){ g_string_free (quoted, FALSE), .is_text = TRUE };
}

static gboolean
has_port (const OrrNode *definition, const char *name, OrrPortDirection direction)
{
  const OrrNode *port = orr_node_find_named_child (definition, &orr_port_type, name);

  return port && orr_node_get (port, "direction")->integer == direction;
}

/* Some authors give a class of their own a built-in name. */
static gboolean
fits (const OrrNode *definition, const OrrMaComponent *atomic, const GPtrArray *links)
{
  static const char *const distributions[] = { "constant", "exponential", "poisson", "normal", "chi", NULL };
  g_autofree char *distribution = orr_ma_section_dup_word (atomic->section, "distribution");

  for (guint i = 0; i < links->len; i++)
    {
      const OrrMaLink *link = links->pdata[i];

      if ((link->from.model == atomic && !has_port (definition, link->from.port, ORR_PORT_OUTPUT)) ||
          (link->to.model == atomic && !has_port (definition, link->to.port, ORR_PORT_INPUT)))
        return FALSE;
    }
  return !orr_node_find_named_child (definition, &orr_parameter_type, "distribution") ||
         g_strv_contains (distributions, distribution);
}

static OrrId
derive_part_id (const OrrNode *definition, const OrrNode *part)
{
  return orr_ma_derive_id (definition, part->type, orr_number_format (orr_node_get_index (part)).text);
}

static const OrrNode *
copy_definition (const OrrMaImporter *self, const OrrDocument *library, const OrrNode *pattern, OrrId id)
{
  OrrNode *copy = orr_node_new (&orr_model_type, id);
  const OrrNode *definition;

  orr_node_init (copy, "name", *orr_node_get (pattern, "name"));
  orr_node_init (copy, "definition", (OrrDatum){ TRUE });
  definition = orr_edit_insert (self->document, copy, orr_document_get_root (self->document));
  for (guint i = 0; i < orr_node_count_children (pattern); i++)
    {
      const OrrNode *part = orr_node_get_child (pattern, i);

      copy = orr_node_new (part->type, derive_part_id (definition, part));
      for (guint p = 0; p < part->type->n_properties; p++)
        if (part->type->properties[p].kind == ORR_KIND_REFERENCE && part->values[p].id)
          copy->values[p].id = derive_part_id (definition, orr_document_lookup (library, part->values[p].id));
        else if (!(part->type->properties[p].flags & ORR_PROPERTY_INTERNAL))
          orr_node_init (copy, part->type->properties[p].name, part->values[p]);
      orr_edit_insert (self->document, copy, definition);
    }
  return definition;
}

/* The definition of its built-in class, which comes in at its first use; or NULL. */
static const OrrNode *
find_definition (const OrrMaImporter *self, const OrrMaComponent *atomic, const GPtrArray *links)
{
  g_autofree char *name = g_ascii_strdown (atomic->class_name, -1);
  OrrId id = orr_ma_derive_id (orr_document_get_root (self->document), &orr_model_type, name);
  const OrrNode *known = orr_document_lookup (self->document, id);
  g_autoptr (OrrDocument) library = known ? NULL : orr_ma_class_load (name);
  const OrrNode *pattern =
      library ? orr_node_find_child (orr_document_get_root (library), &orr_model_type) : known;

  if (!pattern || !fits (pattern, atomic, links))
    return NULL;
  return known ? known : copy_definition (self, library, pattern, id);
}

static void
add_override (const OrrMaImporter *self, const OrrMaComponent *atomic, const OrrNode *parameter)
{
  g_autofree char *key = g_ascii_strdown (orr_ma_class_get_key (orr_node_get (parameter, "name")->text), -1);
  const OrrMaEntry *entry = orr_ma_section_get (atomic->section, key);
  g_autofree char *word = orr_ma_section_dup_word (atomic->section, key);
  g_autoptr (GString) text = g_string_new (word);
  Setting setting = read_setting (&(OrrMaEntry){ .text = text });
  g_autofree char *source = setting.source;

  if (!entry)
    return;
  if (setting.is_text && orr_parameter_get_type (parameter).kind != ORR_EXPR_STRING)
    {
      orr_ma_entry_report (entry, self->problems, ORR_SEVERITY_ERROR,
                           _("“%s” is neither a number nor a time such as 00:01:30:000"), word);
      return;
    }
  if (orr_parameter_get_type (parameter).kind == ORR_EXPR_INTEGER)
    g_strdelimit (source, ".", '\0');
  orr_document_set (self->document,
                    orr_ma_add (self, orr_ma_get_model (self, atomic), &orr_override_type, key, entry->line,
                                "value", source, NULL),
                    "parameter", (OrrDatum){ .id = parameter->id });
}

static void
add_parameter (const OrrMaImporter *self, const OrrMaComponent *atomic, const char *key)
{
  const OrrMaEntry *entry = orr_ma_section_get (atomic->section, key);
  Setting setting = read_setting (entry);
  g_autofree char *source = setting.source;
  const OrrNode *parameter =
      orr_ma_add (self, orr_ma_get_model (self, atomic), &orr_parameter_type, key, entry->line, "name", key,
                  "value", source, "unit", setting.is_time ? "s" : "", NULL);

  OrrDatum type;

  if (parameter && setting.is_text &&
      orr_datum_parse (&orr_parameter_type.properties[orr_type_find (&orr_parameter_type, "type")], "text",
                       &type, NULL))
    orr_document_set (self->document, parameter, "type", type);
}

void
orr_ma_import_atomic (const OrrMaImporter *self, const OrrMaComponent *atomic, const GPtrArray *links)
{
  const OrrNode *model = orr_ma_get_model (self, atomic);
  /* An instance has no parts of its own, so one that the user has given some stays a placeholder. */
  const OrrNode *definition =
      orr_node_count_children (model) == 0 ? find_definition (self, atomic, links) : NULL;

  if (!definition)
    {
      orr_ma_add (self, model, &orr_cpp_class_type, "", atomic->line, "name", atomic->class_name, NULL);
      for (guint i = 0; atomic->section && i < atomic->section->names->len; i++)
        add_parameter (self, atomic, atomic->section->names->pdata[i]);
      return;
    }
  orr_document_set (self->document, model, "instance-of", (OrrDatum){ .id = definition->id });
  for (guint i = 0; i < definition->parameters->len; i++)
    add_override (self, atomic, definition->parameters->pdata[i]);
}
