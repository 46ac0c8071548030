#include "orr-preferences.h"

#include "orr-key-file.h"

#define GROUP "preferences"

#define ORR_TYPE_PREFERENCES (orr_preferences_get_type ())
G_DECLARE_FINAL_TYPE (OrrPreferences, orr_preferences, ORR, PREFERENCES, GObject)

struct _OrrPreferences
{
  GObject parent_instance;
  char *path;
  GPtrArray *rows;
  GArray *values; /* OrrDatum, one for each row */
};

G_DEFINE_FINAL_TYPE (OrrPreferences, orr_preferences, G_TYPE_OBJECT)

static void
orr_preferences_class_init (OrrPreferencesClass *klass)
{
  g_signal_new ("changed", ORR_TYPE_PREFERENCES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_preferences_init (OrrPreferences *self)
{
  self->path = g_build_filename (g_get_user_config_dir (), "orrery", "preferences.ini", NULL);
  self->rows = g_ptr_array_new ();
  self->values = g_array_new (FALSE, FALSE, sizeof (OrrDatum));
}

static OrrPreferences *
get_default (void)
{
  static OrrPreferences *self;

  if (!self)
    self = g_object_new (ORR_TYPE_PREFERENCES, NULL);
  return self;
}

static OrrDatum
read_value (GKeyFile *file, const OrrProperty *row)
{
  g_autofree char *text = g_key_file_get_string (file, GROUP, row->name, NULL);
  OrrDatum value;

  return text && orr_datum_parse (row, text, &value, NULL) ? value : row->initial;
}

void
orr_preferences_add (const OrrProperty *rows, guint n_rows)
{
  OrrPreferences *self = get_default ();
  g_autoptr (GKeyFile) file = NULL;

  if (g_ptr_array_find (self->rows, rows, NULL))
    return;
  file = orr_key_file_load (self->path);
  for (guint i = 0; i < n_rows; i++)
    {
      OrrDatum value = read_value (file, &rows[i]);

      g_ptr_array_add (self->rows, (gpointer) &rows[i]);
      g_array_append_val (self->values, value);
    }
}

const GPtrArray *
orr_preferences_list (void)
{
  return get_default ()->rows;
}

static gboolean
is_named (gconstpointer row, gconstpointer name)
{
  return g_str_equal (((const OrrProperty *) row)->name, name);
}

static guint
find_row (OrrPreferences *self, const char *name)
{
  guint index;

  if (!g_ptr_array_find_with_equal_func (self->rows, name, is_named, &index))
    g_error ("There is no preference “%s”", name);
  return index;
}

OrrDatum
orr_preferences_get (const char *name)
{
  return g_array_index (get_default ()->values, OrrDatum, find_row (get_default (), name));
}

void
orr_preferences_set (const char *name, OrrDatum value)
{
  OrrPreferences *self = get_default ();
  guint index = find_row (self, name);
  const OrrProperty *row = self->rows->pdata[index];
  g_autoptr (GKeyFile) file = NULL;
  g_autofree char *text = NULL;

  value = orr_datum_clamp (row, value);
  if (orr_datum_equal (row, value, g_array_index (self->values, OrrDatum, index)))
    return;
  g_array_index (self->values, OrrDatum, index) = value;
  text = orr_datum_format (row, value);
  file = orr_key_file_load (self->path);
  g_key_file_set_string (file, GROUP, name, text);
  orr_key_file_store (file, self->path);
  g_signal_emit_by_name (self, "changed");
}

void
orr_preferences_watch (GCallback func, gpointer owner)
{
  g_signal_connect_object (get_default (), "changed", func, owner, G_CONNECT_SWAPPED);
}
