#include "formats/cdpp/orr-ma-text.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_PASTED (64 << 20)
#define PASTING_COST 64 /* so that short macros reach that limit as soon */
#define MAX_NESTED_MACROS 16
#define MAX_COLUMN 100000

typedef struct
{
  OrrMaText *text;
  GPtrArray *problems;
  GPtrArray *pasting; /* the macros that are being read */
  gsize pasted;
  OrrMaSection *section;
  OrrMaEntry *entry;
  gboolean is_rule_key;  /* that entry is a rule */
  gboolean is_in_rule;   /* the text from @kept on belongs with the rules */
  gboolean is_in_remark; /* the line has had a "#" */
  const char *kept;
} Reader;

static void
entry_free (gpointer data)
{
  g_string_free (((OrrMaEntry *) data)->text, TRUE);
  g_free (data);
}

static void
section_free (gpointer data)
{
  g_hash_table_unref (((OrrMaSection *) data)->keys);
  g_ptr_array_unref (((OrrMaSection *) data)->names);
  orr_ma_source_unref (((OrrMaSection *) data)->rules);
  g_free (data);
}

static char *
dup_folded (OrrSpan text)
{
  return g_ascii_strdown (text.start, (gssize) orr_span_length (text));
}

/* "[name]" opens a section, and "[1,2]" or "[$x]" is a tuple. So is "[1]", unless it has the line to itself.
 */
static gboolean
take_section (OrrSpan *text, gboolean starts_line, OrrSpan *name)
{
  const char *close = *text->start == '[' ? orr_span_find (*text, ']') : text->end;
  gboolean is_alone = starts_line && close + 1 == text->end;
  double number;

  if (close == text->end)
    return FALSE;
  *name = orr_span_trim ((OrrSpan){ text->start + 1, close });
  for (const char *p = name->start; p < name->end; p++)
    if (strchr (is_alone ? ",$" : ",$()?", *p))
      return FALSE;
  if (orr_span_is_empty (*name) || (!is_alone && orr_number_parse (*name, &number)))
    return FALSE;
  text->start = close + 1;
  return TRUE;
}

/* "name :" opens a key, unlike "name :=", the colons of a time and the drive of a path. Signs are part of the
 * name, which is how "#rule :" and "//link :" come to be ignored. */
static gboolean
take_key (OrrSpan *text, OrrSpan *name)
{
  OrrSpan rest = *text;
  gboolean has_letter = FALSE;

  for (; rest.start < rest.end && !orr_is_blank (*rest.start) && !strchr (":{}", *rest.start); rest.start++)
    has_letter |= g_ascii_isalpha (*rest.start);
  *name = (OrrSpan){ text->start, rest.start };
  rest = orr_span_trim (rest);
  if (!has_letter || !orr_span_has_prefix (rest, ":") || orr_span_has_prefix (rest, ":=") ||
      (orr_span_length (*name) == 1 &&
       (orr_span_has_prefix (rest, ":\\") || orr_span_has_prefix (rest, ":/"))))
    return FALSE;
  text->start = rest.start + 1;
  return TRUE;
}

/* Where a stretch of text comes from. */
typedef struct
{
  const char *file;
  guint line;
  const char *start; /* of the line */
} Line;

static guint
get_column (const Line *line, const char *at)
{
  return (guint) g_utf8_strlen (line->start, MIN (at - line->start, MAX_COLUMN)) + 1;
}

/* Gives the section's rules what is left of the line before @end, if it belongs to them. A macro's lines stay
 * with the macro. */
static void
keep (Reader *self, const Line *line, const char *end)
{
  if (self->pasting->len > 0)
    return;
  if (self->section && self->is_in_rule)
    orr_ma_source_append (self->section->rules, (OrrSpan){ self->kept, end }, line->line,
                          get_column (line, self->kept));
  self->kept = end;
}

static void
end_line (Reader *self, const Line *line, const char *end)
{
  OrrSpan rest = orr_span_trim ((OrrSpan){ self->kept, end });
  OrrMaSource *rules = self->section->rules;

  if (self->is_in_rule)
    keep (self, line, end);
  else if (!orr_span_is_empty (rest))
    {
      g_string_append (rules->text, strchr ("%#", *rest.start) ? "%" : "% ");
      rest.start += strchr ("%#", *rest.start) != NULL;
      orr_ma_source_append (rules, rest, line->line, get_column (line, rest.start));
    }
  orr_ma_source_end_line (rules);
}

static void
open_section (Reader *self, OrrSpan name, guint line)
{
  g_autofree char *key = dup_folded (name);

  self->entry = NULL;
  self->is_in_rule = self->is_rule_key = FALSE;
  if ((self->section = g_hash_table_lookup (self->text->sections, key)))
    return;
  self->section = g_new (OrrMaSection, 1);
  *self->section = (OrrMaSection){
    line, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
    g_ptr_array_new (), orr_ma_source_new (self->text->path)
  };
  g_hash_table_insert (self->text->sections, g_steal_pointer (&key), self->section);
}

static void
open_key (Reader *self, OrrSpan name, const Line *line, const char *value)
{
  g_autofree char *key = dup_folded (name);
  GPtrArray *entries = g_hash_table_lookup (self->section->keys, key);

  self->is_rule_key = g_str_equal (key, "rule");
  self->text->has_rules |= self->is_rule_key;
  if (self->is_rule_key || (self->is_in_rule && !self->is_in_remark))
    {
      keep (self, line, name.start);
      self->is_in_rule = self->is_rule_key;
    }
  if (self->is_rule_key)
    self->section->settled = self->section->rules->text->len;
  if (!entries)
    {
      g_ptr_array_add (self->section->names, key);
      g_hash_table_insert (self->section->keys, g_steal_pointer (&key),
                           entries = g_ptr_array_new_with_free_func (entry_free));
    }
  self->entry = g_new (OrrMaEntry, 1);
  *self->entry = (OrrMaEntry){ line->file, line->line, get_column (line, value), g_string_new (NULL) };
  g_ptr_array_add (entries, self->entry);
}

static void read_words (Reader *self, OrrSpan text, const Line *line);

static void
paste (Reader *self, OrrMaSource *body)
{
  if (g_ptr_array_find (self->pasting, body, NULL) || self->pasting->len == MAX_NESTED_MACROS)
    return;
  g_ptr_array_add (self->pasting, body);
  self->pasted += body->text->len + PASTING_COST;
  for (OrrSpan rest = orr_span (body->text->str); !orr_span_is_empty (rest) && self->pasted <= MAX_PASTED;)
    {
      Line line = { body->file, .start = rest.start };
      guint column;

      orr_ma_source_locate (body, (gsize) (rest.start - body->text->str), &line.line, &column);
      read_words (self, orr_ma_strip_line (orr_span_split (&rest, '\n')), &line);
    }
  g_ptr_array_set_size (self->pasting, (int) self->pasting->len - 1);
}

/* Among rules, a macro that is missing is left for their compiler to find. */
static void
use_macro (Reader *self, OrrSpan name, const Line *line, const char *at)
{
  OrrMaSource *body = orr_ma_macros_find (&self->text->macros, name);

  keep (self, line, at);
  if (body)
    paste (self, body);
  else if (!self->entry)
    self->is_in_rule = self->is_rule_key = TRUE;
  else if (!self->is_rule_key && self->pasting->len == 0)
    orr_ma_entry_report (&(OrrMaEntry){ line->file, line->line, get_column (line, at) }, self->problems,
                         self->text->macros.lacks_file ? ORR_SEVERITY_WARNING : ORR_SEVERITY_ERROR,
                         _("there is no macro “%.*s”"), (int) orr_span_length (name), name.start);
}

static void
read_word (Reader *self, OrrSpan *text)
{
  OrrSpan word = { text->start, text->start + 1 }, name;

  while (word.end < text->end && !orr_is_blank (*word.end) &&
         !(*word.end == '#' && orr_ma_take_directive (&(OrrSpan){ word.end, text->end }, "#macro", &name)))
    word.end++;
  text->start = word.end;
  if (!self->entry || self->is_rule_key)
    return;
  if (self->entry->text->len > 0)
    g_string_append_c (self->entry->text, ' ');
  g_string_append_len (self->entry->text, word.start, (gssize) orr_span_length (word));
}

static void
read_words (Reader *self, OrrSpan text, const Line *line)
{
  for (gboolean is_first = TRUE; !orr_span_is_empty (text = orr_span_trim (text)); is_first = FALSE)
    {
      const char *at = text.start;
      OrrSpan name;

      if (orr_ma_take_directive (&text, "#macro", &name))
        use_macro (self, name, line, at);
      else if (take_section (&text, is_first, &name))
        {
          keep (self, line, at);
          open_section (self, name, line->line);
          keep (self, line, text.start);
        }
      else if (self->section && take_key (&text, &name))
        open_key (self, name, line, orr_span_trim (text).start);
      else
        {
          self->is_in_remark |= *at == '#';
          read_word (self, &text);
        }
    }
}

static void
read_lines (Reader *self, OrrSpan rest)
{
  gboolean is_in_macro = FALSE;

  for (guint number = 1; !orr_span_is_empty (rest); number++)
    {
      OrrSpan whole = orr_span_split (&rest, '\n'), words = orr_ma_strip_line (whole), name;
      Line line = { self->text->path, number, whole.start };

      if (is_in_macro || orr_ma_take_directive (&words, "#beginmacro", &name))
        is_in_macro = !orr_ma_ends_macro (whole);
      else if (!orr_ma_take_directive (&words, "#include", &name))
        {
          self->kept = whole.start;
          self->is_in_remark = FALSE;
          read_words (self, words, &line);
          if (self->section)
            end_line (self, &line, whole.end);
          self->is_in_rule = self->is_rule_key;
        }
    }
}

/* After a "#" CD++ reads no more rules, so such a remark is a comment only when it follows the last. */
static void
finish_section (gpointer name, gpointer data, gpointer unused)
{
  const OrrMaSection *section = data;
  OrrSpan macro;

  orr_ma_source_finish (section->rules);
  for (OrrSpan rest =
           orr_span (section->rules->text->str + MIN (section->settled, section->rules->text->len));
       !orr_span_is_empty (rest);)
    {
      OrrSpan line = orr_span_trim (orr_span_split (&rest, '\n'));

      if (orr_span_has_prefix (line, "#") && !orr_ma_take_directive (&line, "#macro", &macro))
        *(char *) line.start = '%';
    }
}

OrrMaText *
orr_ma_text_read (const char *path, GPtrArray *problems, GError **error)
{
  g_autofree char *content = orr_text_load (path, error);
  g_autoptr (OrrMaText) self = g_new0 (OrrMaText, 1);
  g_autoptr (GPtrArray) pasting = g_ptr_array_new ();
  Reader reader = { self, problems, pasting };

  self->path = g_strdup (path);
  self->sections = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, section_free);
  if (!content || !orr_ma_macros_read (&self->macros, path, content, problems, error))
    return NULL;
  read_lines (&reader, orr_span (content));
  g_hash_table_foreach (self->sections, finish_section, NULL);
  if (reader.pasted <= MAX_PASTED)
    return g_steal_pointer (&self);
  orr_fail (error, ORR_ERROR_LIMIT, path, 0, "%s", _("its macros expand past the limit of 64 MB"));
  return NULL;
}

void
orr_ma_text_free (OrrMaText *self)
{
  g_free (self->path);
  g_hash_table_unref (self->sections);
  orr_ma_macros_clear (&self->macros);
  g_free (self);
}
