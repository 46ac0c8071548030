#include "project/orr-journal-text.h"

#include "base/orr-error.h"
#include "base/orr-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAGIC "orrery-journal\t"
#define VERSION "1"
#define SEAL "end\t"

static const char *const homes[] = { "untitled", "log", "file" };

void
orr_journal_head_clear (OrrJournalHead *self)
{
  g_clear_pointer (&self->origin, g_free);
}

static void
put_text (GString *out, const char *text)
{
  g_string_append_c (out, '\t');
  while (*text)
    {
      gsize plain = strcspn (text, "\t\n\\");

      g_string_append_len (out, text, (gssize) plain);
      text += plain;
      if (!*text)
        break;
      g_string_append (out, *text == '\t' ? "\\t" : *text == '\n' ? "\\n" : "\\\\");
      text++;
    }
}

/* Writing the base is part of opening a scene, and printf() would take most of that time. */
static void
put_digits (GString *out, guint64 number, guint base, int at_least)
{
  char digits[20];
  char *start = digits + sizeof digits;

  for (; number > 0 || at_least > 0; number /= base, at_least--)
    *--start = "0123456789abcdef"[number % base];
  g_string_append_len (out, start, digits + sizeof digits - start);
}

static void
put_id (GString *out, guint64 id)
{
  put_digits (g_string_append_c (out, '\t'), id, 16, 1);
}

/* Most numbers are whole thousandths. */
static void
put_real (GString *out, char separator, double number)
{
  double thousandths = round (fabs (number) * 1000);

  g_string_append_c (out, separator);
  if (!(thousandths < 1e15) || thousandths / 1000 != fabs (number))
    {
      g_string_append (out, orr_number_format (number).text);
      return;
    }
  put_digits (number < 0 ? g_string_append_c (out, '-') : out, (guint64) thousandths / 1000, 10, 1);
  if ((guint64) thousandths % 1000 != 0)
    put_digits (g_string_append_c (out, '.'), (guint64) thousandths % 1000, 10, 3);
}

static void
put_value (GString *out, const OrrProperty *property, OrrDatum value)
{
  g_autofree char *text = NULL;

  put_text (out, property->name);
  if (property->kind == ORR_KIND_REAL)
    put_real (out, '\t', value.real);
  else if (property->kind == ORR_KIND_VECTOR)
    for (guint i = 0; i < 3; i++)
      put_real (out, i == 0 ? '\t' : ' ', value.vector[i]);
  else
    put_text (out,
              orr_property_has_text (property) ? value.text : (text = orr_datum_format (property, value)));
}

static void
put_values (GString *out, const OrrNode *node)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (!orr_datum_equal (&node->type->properties[i], node->values[i], node->type->properties[i].initial))
      put_value (out, &node->type->properties[i], node->values[i]);
}

static void
put_change (GString *out, const OrrChange *change)
{
  static const char *const verbs[] = { [ORR_CHANGE_INSERT] = "insert",
                                       [ORR_CHANGE_REMOVE] = "remove",
                                       [ORR_CHANGE_MOVE] = "move",
                                       [ORR_CHANGE_SET] = "set" };

  put_id (g_string_append (out, verbs[change->kind]), change->id);
  if (change->kind == ORR_CHANGE_INSERT || change->kind == ORR_CHANGE_MOVE)
    {
      put_id (out, change->new_place.parent);
      put_text (out, change->new_place.key);
    }
  if (change->kind == ORR_CHANGE_INSERT)
    {
      put_text (out, change->type->name);
      put_values (out, change->content);
    }
  if (change->kind == ORR_CHANGE_SET)
    put_value (out, change->property, change->new_value);
  g_string_append_c (out, '\n');
}

static void
put_children (GString *out, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    {
      const OrrNode *node = orr_node_get_child (parent, i);

      put_change (out, &(OrrChange){ .kind = ORR_CHANGE_INSERT,
                                     .id = node->id,
                                     .type = node->type,
                                     .new_place = { parent->id, node->key },
                                     .content = (OrrNode *) node });
      put_children (out, node);
    }
}

static char *
compute_checksum (const char *start, const char *end)
{
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, (const guchar *) start, (gsize) (end - start));
}

/* Ends the record that began at @start. */
static void
seal (GString *out, gsize start)
{
  g_autofree char *checksum = compute_checksum (out->str + start, out->str + out->len);

  g_string_append_printf (out, SEAL "%s\n", checksum);
}

GString *
orr_journal_text_new (const OrrJournalHead *head, const OrrDocument *document)
{
  GString *out = g_string_new (MAGIC VERSION "\n");
  const OrrNode *root = orr_document_get_root (document);
  gsize start = out->len;

  put_text (g_string_append (out, homes[head->home]), head->origin);
  put_id (out, head->fingerprint);
  seal (g_string_append_c (out, '\n'), start);

  start = out->len;
  put_id (g_string_append (out, "base\nset"), root->id);
  put_values (out, root);
  put_children (g_string_append_c (out, '\n'), root);
  seal (out, start);
  return out;
}

void
orr_journal_text_append (GString *text, const GArray *changes, const char *label, OrrOrigin origin)
{
  gsize start = text->len;

  g_string_append (text, origin == ORR_ORIGIN_IMPORT ? "import" : "edit");
  if (origin != ORR_ORIGIN_IMPORT)
    put_text (text, label ? label : "");
  g_string_append_c (text, '\n');
  for (guint i = 0; i < changes->len; i++)
    put_change (text, &g_array_index (changes, OrrChange, i));
  seal (text, start);
}

/* Takes the lines of the next record off @text. FALSE if it is torn or damaged. */
static gboolean
take_record (OrrSpan *text, OrrSpan *lines)
{
  const char *last = memmem (text->start, orr_span_length (*text), "\n" SEAL, strlen ("\n" SEAL));
  const char *end = last ? memchr (last + 1, '\n', (gsize) (text->end - last - 1)) : NULL;
  g_autofree char *checksum = end ? compute_checksum (text->start, last + 1) : NULL;

  if (!end || !orr_span_is ((OrrSpan){ last + strlen ("\n" SEAL), end }, checksum))
    return FALSE;
  *lines = (OrrSpan){ text->start, last };
  text->start = end + 1;
  return TRUE;
}

static char *
take_text (OrrSpan *line)
{
  OrrSpan field = orr_span_split (line, '\t');
  GString *text = g_string_sized_new (orr_span_length (field));

  for (const char *p = field.start; p < field.end; p++)
    if (*p == '\\' && p + 1 < field.end)
      {
        p++;
        g_string_append_c (text, *p == 't' ? '\t' : *p == 'n' ? '\n' : *p);
      }
    else
      g_string_append_c (text, *p);
  return g_string_free (text, FALSE);
}

static guint64
take_id (OrrSpan *line)
{
  g_autofree char *text = take_text (line);

  return g_ascii_strtoull (text, NULL, 16);
}

gboolean
orr_journal_text_read_head (OrrSpan *text, const char *name, OrrJournalHead *head, GError **error)
{
  OrrSpan first = orr_span_split (text, '\n');
  OrrSpan line, home;

  if (!orr_span_has_prefix (first, MAGIC))
    return orr_fail (error, ORR_ERROR_INVALID, name, 0, "%s", _("is not an Orrery journal"));
  if (!g_ascii_isdigit (first.end[-1]) || memchr (first.start, '\r', orr_span_length (first)))
    return orr_fail (error, ORR_ERROR_INVALID, name, 1, "%s",
                     _("is damaged: something has changed the ends of its lines"));
  if (!orr_span_is (first, MAGIC VERSION))
    return orr_fail (error, ORR_ERROR_NEWER_FORMAT, name, 1, "%s",
                     _("needs a newer Orrery: this one reads journals of version 1"));
  if (!take_record (text, &line))
    return orr_fail (error, ORR_ERROR_INVALID, name, 2, "%s", _("is damaged: its checksum is wrong"));
  home = orr_span_split (&line, '\t');
  for (guint i = 0; i < G_N_ELEMENTS (homes); i++)
    if (orr_span_is (home, homes[i]))
      head->home = (OrrHome) i;
  head->origin = take_text (&line);
  head->fingerprint = take_id (&line);
  return TRUE;
}

/* Unlike a document's reader, this holds a number within its range rather than refuse it. */
static gboolean
parse_value (const OrrProperty *property, const char *text, OrrDatum *value)
{
  char *rest = (char *) text;

  if (property->kind == ORR_KIND_REFERENCE)
    value->id = g_ascii_strtoull (text, NULL, 16);
  else if (property->kind == ORR_KIND_INTEGER)
    value->integer = g_ascii_strtoll (text, NULL, 10);
  else if (property->kind == ORR_KIND_REAL)
    value->real = g_ascii_strtod (text, NULL);
  else if (property->kind == ORR_KIND_VECTOR)
    for (guint i = 0; i < 3; i++)
      value->vector[i] = g_ascii_strtod (rest, &rest);
  else if (!orr_datum_parse (property, text, value, NULL))
    return FALSE;
  if (!orr_datum_equal (property, *value, property->initial))
    *value = orr_datum_clamp (property, *value);
  return TRUE;
}

/* Gives the values of @line to @node: as changes to @document, or directly for NULL. */
static gboolean
take_values (OrrSpan line, OrrDocument *document, OrrNode *node)
{
  gboolean fits = TRUE;

  while (!orr_span_is_empty (line))
    {
      g_autofree char *name = take_text (&line);
      g_autofree char *text = take_text (&line);
      int index = orr_type_find (node->type, name);
      const OrrProperty *property = &node->type->properties[MAX (index, 0)];
      OrrDatum value = { 0 };

      if (index < 0 || !parse_value (property, text, &value))
        fits = FALSE;
      else if (!document)
        orr_node_init (node, name, value);
      else
        orr_document_apply (document,
                            (OrrChange){ .kind = ORR_CHANGE_SET,
                                         .id = node->id,
                                         .type = node->type,
                                         .property = property,
                                         .old_value = orr_datum_copy (property, node->values[index]),
                                         .new_value = orr_datum_copy (property, value) });
    }
  return fits;
}

static gboolean
place_fits (const OrrDocument *document, OrrPlace place, const OrrType *type)
{
  const OrrNode *parent = orr_document_lookup (document, place.parent);

  return parent && type && (type == &orr_foreign_type || orr_type_can_hold (parent->type, type)) &&
         *place.key && !place.key[strspn (place.key, "0123456789abcdef")];
}

/* Inserts the node @id, or moves it if it is there. */
static gboolean
replay_placing (OrrDocument *document, OrrId id, OrrSpan line)
{
  const OrrNode *node = orr_document_lookup (document, id);
  OrrId parent = take_id (&line);
  g_autofree char *key = take_text (&line);
  g_autofree char *name = take_text (&line);
  OrrChange change = { .kind = node ? ORR_CHANGE_MOVE : ORR_CHANGE_INSERT, .id = id };
  gboolean fits = TRUE;

  change.type = node ? node->type
                : g_str_equal (name, orr_foreign_type.name)
                    ? &orr_foreign_type
                    : orr_registry_find (orr_document_get_registry (document), name);
  if (id == 0 || (node && !node->parent) || !place_fits (document, (OrrPlace){ parent, key }, change.type))
    return FALSE;
  change.new_place = (OrrPlace){ parent, g_steal_pointer (&key) };
  if (node)
    change.old_place = (OrrPlace){ node->parent->id, g_strdup (node->key) };
  else
    {
      change.content = orr_node_new (change.type, id);
      fits = take_values (line, NULL, change.content);
    }
  return orr_document_apply (document, change) && fits;
}

static gboolean
replay_change (OrrDocument *document, OrrSpan line)
{
  OrrSpan verb = orr_span_split (&line, '\t');
  OrrId id = take_id (&line);
  const OrrNode *node = orr_document_lookup (document, id);

  if (orr_span_is (verb, node ? "move" : "insert"))
    return replay_placing (document, id, line);
  if (node && orr_span_is (verb, "set"))
    return take_values (line, document, (OrrNode *) node);
  if (!node || !node->parent || !orr_span_is (verb, "remove"))
    return FALSE;
  orr_document_remove (document, node);
  return TRUE;
}

/* Returns how many changes did not fit. */
static guint
replay_record (OrrDocument *document, OrrSpan lines)
{
  OrrSpan first = orr_span_split (&lines, '\n');
  gboolean is_edit = orr_span_is (orr_span_split (&first, '\t'), "edit");
  g_autofree char *written = take_text (&first);
  g_autofree char *label = g_utf8_make_valid (written, -1);
  guint n_misfits = 0;

  /* Anything else is committed change by change, so that no second copy of a whole document piles up. */
  if (is_edit)
    orr_document_begin (document, label, ORR_ORIGIN_USER);
  while (!orr_span_is_empty (lines))
    {
      orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
      n_misfits += !replay_change (document, orr_span_split (&lines, '\n'));
      orr_document_commit (document);
    }
  if (is_edit)
    orr_document_commit (document);
  return n_misfits;
}

OrrDocument *
orr_journal_text_replay (OrrSpan *text, const char *name, guint *n_misfits, GError **error)
{
  OrrDocument *document;
  OrrSpan lines;

  if (!take_record (text, &lines))
    {
      orr_fail (error, ORR_ERROR_INVALID, name, 4, "%s", _("is damaged: its checksum is wrong"));
      return NULL;
    }
  document = orr_document_new ();
  *n_misfits = replay_record (document, lines);
  while (take_record (text, &lines))
    *n_misfits += replay_record (document, lines);
  return document;
}
