#include "formats/x3d/orr-x3d-writer.h"

#include "base/orr-output.h"
#include "model/orr-xml.h"

#define BUFFER_SIZE 65536

struct _OrrX3dWriter
{
  OrrOutput *output;
  OrrJob *job;
  GError *error;
  GString *buffer;
  int depth;
  gboolean list_is_empty;
  GHashTable *names; /* each that was given to DEF, and how often it was asked for */
};

OrrX3dWriter *
orr_x3d_writer_new (const char *path, OrrJob *job, GError **error)
{
  OrrOutput *output = orr_output_open (path, error);
  OrrX3dWriter *self;

  if (!output)
    return NULL;
  self = g_new0 (OrrX3dWriter, 1);
  self->output = output;
  self->job = job;
  self->buffer = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
orr_x3d_writer_free (OrrX3dWriter *self)
{
  orr_output_free (self->output);
  g_clear_error (&self->error);
  g_string_free (self->buffer, TRUE);
  g_hash_table_unref (self->names);
  g_free (self);
}

static void
flush (OrrX3dWriter *self)
{
  if (!self->error && orr_job_check (self->job, &self->error))
    orr_output_write (self->output, self->buffer->str, self->buffer->len, &self->error);
  g_string_truncate (self->buffer, 0);
}

static void
put (OrrX3dWriter *self, const char *text)
{
  if (g_string_append (self->buffer, text)->len >= BUFFER_SIZE)
    flush (self);
}

gboolean
orr_x3d_writer_has_stopped (const OrrX3dWriter *self)
{
  return self->error != NULL;
}

gboolean
orr_x3d_writer_commit (OrrX3dWriter *self, GError **error)
{
  flush (self);
  if (!self->error)
    return orr_output_commit (self->output, error);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static void
start_line (OrrX3dWriter *self, const char *bracket, const char *name)
{
  for (int i = 0; i < self->depth; i++)
    g_string_append_c (self->buffer, ' ');
  put (self, bracket);
  put (self, name);
}

void
orr_x3d_start_tag (OrrX3dWriter *self, const char *name)
{
  start_line (self, "<", name);
}

void
orr_x3d_end_empty (OrrX3dWriter *self)
{
  put (self, "/>\n");
}

void
orr_x3d_end_open (OrrX3dWriter *self)
{
  put (self, ">\n");
  self->depth++;
}

void
orr_x3d_close_tag (OrrX3dWriter *self, const char *name)
{
  self->depth--;
  start_line (self, "</", name);
  put (self, ">\n");
}

void
orr_x3d_open_tag (OrrX3dWriter *self, const char *name_and_attributes)
{
  orr_x3d_start_tag (self, name_and_attributes);
  orr_x3d_end_open (self);
}

void
orr_x3d_empty_tag (OrrX3dWriter *self, const char *name_and_attributes)
{
  orr_x3d_start_tag (self, name_and_attributes);
  orr_x3d_end_empty (self);
}

/* Returns how often @name has been asked for, with this time. */
static guint
claim (OrrX3dWriter *self, const char *name)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->names, name)) + 1;

  g_hash_table_insert (self->names, g_strdup (name), GUINT_TO_POINTER (count));
  return count;
}

gboolean
orr_x3d_define (OrrX3dWriter *self, const char *tag, const char *name_format, ...)
{
  g_autofree char *name = NULL;
  gboolean is_new;
  va_list arguments;

  va_start (arguments, name_format);
  name = g_strdup_vprintf (name_format, arguments);
  va_end (arguments);
  is_new = claim (self, name) == 1;
  orr_x3d_start_tag (self, tag);
  orr_x3d_write_text (self, is_new ? "DEF" : "USE", name);
  if (!is_new)
    orr_x3d_end_empty (self);
  return is_new;
}

/* DEF takes an XML name that is, in X3D's other encodings, no keyword. */
char *
orr_x3d_make_identifier (OrrX3dWriter *self, const char *name)
{
  static const char *const keywords[] = { "AS",     "COMPONENT", "DEF",  "EXPORT", "EXTERNPROTO", "FALSE",
                                          "IMPORT", "IS",        "META", "NULL",   "PROFILE",     "PROTO",
                                          "ROUTE",  "TO",        "TRUE", "UNIT",   "USE",         NULL };
  g_autofree char *plain =
      g_strcanon (g_str_to_ascii (name, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
  g_autofree char *identifier = g_strconcat (
      g_ascii_isalpha (*plain) && !g_strv_contains (keywords, plain) ? "" : "model_", plain, NULL);
  guint count = claim (self, identifier);

  /* No plain name has a hyphen, so a numbered one need not be remembered. */
  return count > 1 ? g_strdup_printf ("%s-%u", identifier, count) : g_steal_pointer (&identifier);
}

void
orr_x3d_write_text (OrrX3dWriter *self, const char *name, const char *text)
{
  orr_xml_append_attribute (self->buffer, name, text);
}

void
orr_x3d_write_string (OrrX3dWriter *self, const char *name, const char *text)
{
  g_autoptr (GString) list = g_string_new ("\"");

  for (const char *p = text; *p; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_c (list, '\\');
      if (*p == '\n')
        g_string_append (list, "\" \"");
      else
        g_string_append_c (list, *p);
    }
  orr_x3d_write_text (self, name, g_string_append_c (list, '"')->str);
}

void
orr_x3d_start_list (OrrX3dWriter *self, const char *name)
{
  put (self, " ");
  put (self, name);
  put (self, "=\"");
  self->list_is_empty = TRUE;
}

void
orr_x3d_end_list (OrrX3dWriter *self)
{
  put (self, "\"");
}

static void
add_word (OrrX3dWriter *self, const char *word)
{
  if (!self->list_is_empty)
    g_string_append_c (self->buffer, ' ');
  self->list_is_empty = FALSE;
  put (self, word);
}

/* Numbers are most of a file, and printf() would be most of its time. */
static void
add_decimal (OrrX3dWriter *self, OrrDecimal decimal)
{
  OrrDigits digits;
  char *start = digits.text + sizeof digits.text - 1;
  guint64 rest = (guint64) ABS (decimal.mantissa);

  for (; decimal.decimals > 0 && rest % 10 == 0; decimal.decimals--)
    rest /= 10;
  *start = '\0';
  for (int place = 0; rest > 0 || place <= decimal.decimals; place++, rest /= 10)
    {
      if (place > 0 && place == decimal.decimals)
        *--start = '.';
      *--start = (char) ('0' + rest % 10);
    }
  if (decimal.mantissa < 0)
    *--start = '-';
  add_word (self, start);
}

void
orr_x3d_add_integer (OrrX3dWriter *self, gint64 number)
{
  add_decimal (self, (OrrDecimal){ number });
}

static void
add_number (OrrX3dWriter *self, double number, int digits)
{
  int decimals = fabs (number) > 1e-10 ? digits - 1 - (int) floor (log10 (fmin (fabs (number), 1e38))) : 0;

  if (isnan (number))
    add_word (self, "0");
  else if (decimals < 0)
    add_word (self, orr_number_format_rounded (CLAMP (number, -1e38, 1e38), digits).text);
  else
    add_decimal (self, (OrrDecimal){ llround (number * (double) orr_power_of_ten (decimals)), decimals });
}

void
orr_x3d_add_numbers (OrrX3dWriter *self, const double *numbers, guint count, int digits)
{
  for (guint i = 0; i < count; i++)
    add_number (self, numbers[i], digits);
}

void
orr_x3d_add_vector (OrrX3dWriter *self, OrrVec v)
{
  orr_x3d_add_numbers (self, (double[]){ v.x, v.y, v.z }, 3, ORR_X3D_DIGITS);
}

void
orr_x3d_add_color (OrrX3dWriter *self, OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  orr_x3d_add_numbers (self, (double[]){ parts.red, parts.green, parts.blue }, 3, ORR_X3D_COLOR_DIGITS);
}

void
orr_x3d_add_rotation (OrrX3dWriter *self, OrrQuat q)
{
  OrrVec axis = { q.x, q.y, q.z };
  double sine = orr_vec_length (axis);

  orr_x3d_add_vector (self,
                      sine > 1e-9 ? orr_vec_scale (axis, copysign (1 / sine, q.w)) : (OrrVec){ 0, 0, 1 });
  orr_x3d_add_numbers (self, (double[]){ 2 * atan2 (sine, fabs (q.w)) }, 1, ORR_X3D_DIGITS);
}

void
orr_x3d_write_numbers (OrrX3dWriter *self, const char *name, const double *numbers, guint count)
{
  orr_x3d_start_list (self, name);
  orr_x3d_add_numbers (self, numbers, count, ORR_X3D_DIGITS);
  orr_x3d_end_list (self);
}

void
orr_x3d_write_number (OrrX3dWriter *self, const char *name, double number)
{
  orr_x3d_write_numbers (self, name, &number, 1);
}

void
orr_x3d_write_vector (OrrX3dWriter *self, const char *name, OrrVec v)
{
  orr_x3d_write_numbers (self, name, (double[]){ v.x, v.y, v.z }, 3);
}

void
orr_x3d_write_color (OrrX3dWriter *self, const char *name, OrrColor color)
{
  orr_x3d_start_list (self, name);
  orr_x3d_add_color (self, color);
  orr_x3d_end_list (self);
}

void
orr_x3d_write_rotation (OrrX3dWriter *self, const char *name, OrrQuat q)
{
  orr_x3d_start_list (self, name);
  orr_x3d_add_rotation (self, q);
  orr_x3d_end_list (self);
}
