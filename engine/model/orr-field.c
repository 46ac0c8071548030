#include "model/orr-field.h"

#include "base/orr-error.h"
#include "model/orr-edit.h"
#include "model/orr-extras.h"

#include <glib/gi18n-lib.h>

/* A double holds every whole number up to this. */
#define LARGEST 9e15

static const char *
intern_text (const OrrNode *declaration, const char *name)
{
  const char *text = orr_node_get (declaration, name)->text;

  return *text ? g_intern_string (text) : NULL;
}

/* NULL if it lists none. */
static OrrChoice *
make_choices (const char *list)
{
  g_auto (GStrv) words = g_strsplit (list, ",", -1);
  GArray *choices = g_array_new (TRUE, FALSE, sizeof (OrrChoice));

  for (char **word = words; *word; word++)
    if (*g_strstrip (*word))
      g_array_append_vals (choices, &(OrrChoice){ g_intern_string (*word), g_intern_string (*word) }, 1);
  return (OrrChoice *) g_array_free (choices, choices->len == 0);
}

/* Its name is unlike that of any built-in property, some of which editors treat specially. */
static OrrProperty
make_property (const OrrField *self, const OrrNode *declaration)
{
  const char *label = intern_text (declaration, "label");
  OrrProperty property = { g_strconcat ("field-", self->key, NULL),
                           label ? label : self->name,
                           NULL,
                           self->kind,
                           .unit = intern_text (declaration, "unit"),
                           .step = self->kind == ORR_KIND_INTEGER ? 1 : 0.1 };

  if (self->kind == ORR_KIND_CHOICE)
    property.choices = make_choices (orr_node_get (declaration, "choices")->text);
  if (self->kind > ORR_KIND_TEXT || (self->kind == ORR_KIND_CHOICE && !property.choices))
    property.kind = ORR_KIND_TEXT;
  if (self->kind == ORR_KIND_INTEGER || self->kind == ORR_KIND_VECTOR)
    property.min = -(property.max = LARGEST);
  return property;
}

static OrrField *
make_field (const OrrNode *declaration, const char *key)
{
  OrrField *self = g_new0 (OrrField, 1);
  OrrDatum initial;

  *self = (OrrField){ g_intern_string (orr_node_get (declaration, "name")->text), g_intern_string (key),
                      intern_text (declaration, "initial"),
                      (OrrKind) orr_node_get (declaration, "kind")->integer };
  self->property = make_property (self, declaration);
  self->type = (OrrType){ self->property.name, self->property.label, NULL, &self->property, 1 };
  if (orr_field_parse (self, self->initial ? self->initial : "", &initial, NULL))
    self->property.initial = initial;
  return self;
}

/* Files and the clipboard have their own use for some names. */
static gboolean
is_taken (const OrrType *base, const char *name)
{
  return orr_type_find (base, name) >= 0 ||
         g_strv_contains ((const char *[]){ "id", "context", "stayed", "needed", NULL }, name);
}

const OrrField *
orr_field_intern (const OrrNode *declaration, const OrrType *base)
{
  static GMutex lock;
  static GHashTable *fields;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const char *name = orr_node_get (declaration, "name")->text;
  g_autofree char *key = orr_extras_make_key (name, is_taken (base, name));
  g_autoptr (GString) identity = g_string_new (key);
  OrrField *self;

  for (guint i = 0; i < declaration->type->n_properties; i++)
    if (!(declaration->type->properties[i].flags & ORR_PROPERTY_INTERNAL))
      {
        g_autofree char *text = orr_datum_format (&declaration->type->properties[i], declaration->values[i]);

        g_string_append_printf (identity, " %zu:%s", strlen (text), text);
      }
  if (!fields)
    fields = g_hash_table_new (g_str_hash, g_str_equal);
  if (!(self = g_hash_table_lookup (fields, identity->str)))
    g_hash_table_insert (fields, g_strdup (identity->str), self = make_field (declaration, key));
  return self;
}

char *
orr_field_dup_text (const OrrField *self, const OrrNode *node)
{
  char *text = orr_extras_dup (orr_node_get_extras (node), self->key);

  return text ? text : g_strdup (self->initial);
}

void
orr_field_set_text (const OrrField *self, OrrDocument *document, const OrrNode *node, const char *text)
{
  g_autoptr (GString) extras = g_string_new (orr_node_get_extras (node));

  orr_extras_set (extras, self->key, text);
  orr_document_set (document, node, ORR_EXTRAS, (OrrDatum){ .text = extras->str });
}

static gboolean
parse_choice (const OrrChoice *choices, const char *text, OrrDatum *out)
{
  for (out->integer = 0; choices[out->integer].name; out->integer++)
    if (g_str_equal (choices[out->integer].name, text))
      return TRUE;
  return FALSE;
}

gboolean
orr_field_parse (const OrrField *self, const char *text, OrrDatum *out, GError **error)
{
  g_autofree char *expected = NULL;

  *out = (OrrDatum){ 0 };
  if (self->property.choices ? parse_choice (self->property.choices, text, out)
                             : orr_datum_parse (&self->property, text, out, NULL))
    return TRUE;
  expected = self->kind == ORR_KIND_INTEGER ? g_strdup (_("a whole number"))
                                            : self->kind == ORR_KIND_VECTOR
      ? g_strdup (_("three numbers"))
      : orr_property_describe_values (&self->property);
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” must be %s, not “%s”"), self->name, expected, text);
}

char *
orr_field_format (const OrrField *self, OrrDatum value)
{
  return orr_datum_format (&self->property, orr_datum_clamp (&self->property, value));
}

void
orr_field_edit (const OrrField *self, OrrDocument *document, const OrrNode *node, OrrDatum value)
{
  /* Where there is no default, the first choice is still a choice. */
  gboolean is_default = orr_datum_equal (&self->property, value, self->property.initial) &&
                        (self->initial || !self->property.choices);
  g_autofree char *text = is_default ? NULL : orr_field_format (self, value);

  orr_edit_begin (document, _("Change %s"), self->property.label);
  orr_field_set_text (self, document, node, text);
  orr_document_commit (document);
}
