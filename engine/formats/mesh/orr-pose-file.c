#include "formats/mesh/orr-pose-file.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-number.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define N_PARTS 7

typedef struct
{
  const char *path;
  guint line;
  guint columns[N_PARTS], n_columns;
  GArray *poses;
} Reader;

static const char *const names[N_PARTS] = { "tx", "ty", "tz", "qw", "qx", "qy", "qz" };

/* Without quotes, and without the empty cells that a spreadsheet adds at the end. An empty cell between
 * others stays, since it stands for a missing number. */
static GStrv
split_at (const char *line, const char *separators)
{
  GStrv fields = g_strsplit_set (line, separators, -1);
  gboolean keeps_gaps = separators[0] != ' ';
  guint count = 0, n_filled = 0;

  for (guint i = 0; fields[i]; i++)
    {
      char *field = g_strstrip (g_strdelimit (fields[i], "\"", ' '));

      if (*field || keeps_gaps)
        fields[count++] = field;
      else
        g_free (field);
      n_filled = count > 0 && *fields[count - 1] ? count : n_filled;
    }
  while (count > n_filled)
    g_free (fields[--count]);
  fields[count] = NULL;
  return fields;
}

/* A comma is a decimal one wherever something else parts the numbers. */
static GStrv
split (const char *line)
{
  g_auto (GStrv) words = split_at (line, strchr (line, ';') ? ";" : " \t");

  if (!strchr (line, ';') && strchr (line, ',') &&
      (g_strv_length (words) < N_PARTS || strstr (line, ", ") || strstr (line, ",\t") || strstr (line, " ,")))
    return split_at (line, ",");
  return g_steal_pointer (&words);
}

/* FALSE unless @fields name all the parts. The position's may be x, y and z. */
static gboolean
read_header (Reader *self, GStrv fields)
{
  guint columns[N_PARTS];

  for (guint part = 0; part < N_PARTS; part++)
    {
      guint i = 0;

      while (fields[i] && g_ascii_strcasecmp (fields[i], names[part]) != 0 &&
             (part >= 3 || g_ascii_strcasecmp (fields[i], names[part] + 1) != 0))
        i++;
      if (!fields[i])
        return FALSE;
      columns[part] = i;
    }
  memcpy (self->columns, columns, sizeof columns);
  self->n_columns = g_strv_length (fields);
  return TRUE;
}

static gboolean
read_pose (Reader *self, GStrv fields, GError **error)
{
  double parts[N_PARTS], length;

  if (g_strv_length (fields) != self->n_columns)
    return orr_fail (error, ORR_ERROR_INVALID, self->path, self->line,
                     _("a pose takes %u values, with “tx ty tz qw qx qy qz”, but this line has %u"),
                        self->n_columns, g_strv_length (fields));
  for (guint part = 0; part < N_PARTS; part++)
    if (!orr_number_parse_typed (fields[self->columns[part]], &parts[part]))
      {
        g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (fields[self->columns[part]]), 40);

        return orr_fail (error, ORR_ERROR_INVALID, self->path, self->line,
                         _("%s is “%s”, which is not a finite number"), names[part], excerpt);
      }
  length = hypot (hypot (parts[3], parts[4]), hypot (parts[5], parts[6]));
  if (!isnormal (length))
    return orr_fail (error, ORR_ERROR_INVALID, self->path, self->line, "%s",
                     _("the quaternion “qw qx qy qz” is no rotation; “1 0 0 0” leaves a mesh unturned"));
  g_array_append_vals (
      self->poses,
      &(OrrPose){ orr_vec_load (parts),
                  { parts[4] / length, parts[5] / length, parts[6] / length, parts[3] / length } },
      1);
  return TRUE;
}

/* A spreadsheet's error, such as #DIV/0!, is no comment: skipping its row would lose a pose. */
static char *
dup_without_comment (OrrSpan line)
{
  char *text = orr_span_dup (orr_span_trim (line)), *mark = strchr (text, '#');

  if (mark && !g_regex_match_simple ("^#(N/A|[A-Z/0]+[!?])[,;\t]", mark, 0, 0))
    *mark = '\0';
  return g_strchomp (text);
}

static gboolean
read_line (Reader *self, OrrSpan line, GError **error)
{
  g_autofree char *text = dup_without_comment (line);
  g_auto (GStrv) fields = split (text);

  self->line++;
  return !fields[0] || read_header (self, fields) || read_pose (self, fields, error);
}

GArray *
orr_pose_file_read (const char *path, GError **error)
{
  g_autofree char *text = orr_text_load (path, error);
  g_autoptr (GArray) poses = orr_array_new (sizeof (OrrPose), NULL);
  Reader reader = { path, 0, { 0, 1, 2, 3, 4, 5, 6 }, N_PARTS, poses };

  if (!text)
    return NULL;
  for (OrrSpan rest = orr_span (text); !orr_span_is_empty (rest);)
    if (!read_line (&reader, orr_span_split (&rest, '\n'), error))
      return NULL;
  if (poses->len > 0)
    return g_steal_pointer (&poses);
  orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
            _("has no poses: each is a line “tx ty tz qw qx qy qz”"));
  return NULL;
}
