#include "formats/video/orr-stills.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "render/orr-png.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MIN_DIGITS 4

/* It tells a frame, which a new sequence may remove, from a picture that happens to be numbered. */
#define MARK "A frame of an Orrery sequence"

struct _OrrStills
{
  char *path;
  char *folder; /* the hidden one, or NULL if it must not be deleted */
  guint64 count, n_added;
};

typedef struct
{
  char *from, *to;
} Move;

static void
move_clear (gpointer data)
{
  g_free (((Move *) data)->from);
  g_free (((Move *) data)->to);
}

static gsize
measure_stem (const char *path)
{
  return strlen (path) - (orr_path_has_extension (path, ".png") ? strlen (".png") : 0);
}

char *
orr_stills_dup_path (const char *path, guint64 index, guint64 count)
{
  int n_digits = g_snprintf (NULL, 0, "%" G_GUINT64_FORMAT, count);

  return g_strdup_printf ("%.*s-%0*" G_GUINT64_FORMAT ".png", (int) measure_stem (path), path,
                          MAX (n_digits, MIN_DIGITS), index + 1);
}

static gboolean
fail (const char *path, const char *cause, GError **error)
{
  return orr_fail (error, ORR_ERROR_WRITE, path, 0, _("cannot be written: %s"), cause);
}

/* A rename would go over these without complaint. */
static gboolean
check_targets (const OrrStills *self, GError **error)
{
  for (guint64 i = 0; i < self->count; i++)
    {
      g_autofree char *target = orr_stills_dup_path (self->path, i, self->count);
      GStatBuf status;

      if (g_stat (target, &status) != 0)
        continue;
      if (!S_ISREG (status.st_mode))
        return fail (target, _("it is not an ordinary file"), error);
      if (g_access (target, W_OK) != 0)
        return fail (target, _("it is read-only"), error);
    }
  return TRUE;
}

OrrStills *
orr_stills_new (const char *path, guint64 count, GError **error)
{
  g_autoptr (OrrStills) self = g_new0 (OrrStills, 1);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder = g_build_filename (parent, ".orrery-XXXXXX", NULL);

  self->path = g_strdup (path);
  self->count = count;
  if (!check_targets (self, error))
    return NULL;
  if (!g_mkdtemp (folder))
    {
      fail (path, errno == ENOENT ? _("its folder does not exist")
                                            : errno == EACCES
            ? _("its folder is read-only") : g_strerror (errno), error);
      return NULL;
    }
  self->folder = g_steal_pointer (&folder);
  return g_steal_pointer (&self);
}

void
orr_stills_free (OrrStills *self)
{
  if (self->folder)
    orr_path_remove_tree (self->folder);
  g_free (self->folder);
  g_free (self->path);
  g_free (self);
}

static char *
dup_waiting (const OrrStills *self, guint64 index)
{
  return g_strdup_printf ("%s/%" G_GUINT64_FORMAT, self->folder, index);
}

gboolean
orr_stills_add (gpointer self, cairo_surface_t *picture, GError **error)
{
  OrrStills *stills = self;
  g_autofree char *target = orr_stills_dup_path (stills->path, stills->n_added, stills->count);
  g_autofree char *waiting = dup_waiting (stills, stills->n_added++);
  g_autoptr (OrrOutput) output = orr_output_open_for (waiting, target, error);

  return output && orr_png_write_image (output, picture, MARK, error) && orr_output_commit (output, error);
}

static gboolean
has_mark (const char *path)
{
  FILE *file = g_fopen (path, "rbe");
  char start[128];
  gsize size = file ? fread (start, 1, sizeof start, file) : 0;

  if (file)
    (void) fclose (file);
  return size > 0 && memmem (start, size, MARK, strlen (MARK)) != NULL;
}

/* Whether @name is that of a frame of some sequence with this name, though not of this one. */
static gboolean
is_stray (const OrrStills *self, const char *name)
{
  g_autofree char *base = g_path_get_basename (self->path);
  gsize length = measure_stem (base);
  g_autofree char *own = NULL;
  const char *digits;
  guint64 number;

  if (strncmp (name, base, length) != 0 || name[length] != '-')
    return FALSE;
  digits = name + length + 1;
  if (strspn (digits, "0123456789") < MIN_DIGITS ||
      !g_str_equal (digits + strspn (digits, "0123456789"), ".png"))
    return FALSE;
  number = g_ascii_strtoull (digits, NULL, 10);
  own = orr_stills_dup_path (base, number - 1, self->count);
  return number == 0 || number > self->count || !g_str_equal (own, name);
}

static void
plan_retiring (const OrrStills *self, const char *path, GArray *moves)
{
  g_autofree char *name = g_path_get_basename (path);

  g_array_append_vals (moves, &(Move){ g_strdup (path), g_build_filename (self->folder, name, NULL) }, 1);
}

static void
plan_strays (const OrrStills *self, GArray *moves, OrrLosses *losses)
{
  g_autofree char *parent = g_path_get_dirname (self->path);
  g_autoptr (GPtrArray) paths = orr_path_list (parent, G_FILE_TEST_IS_REGULAR);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *shown = g_filename_display_name (name);

      if (!is_stray (self, name))
        continue;
      if (has_mark (paths->pdata[i]) && g_access (paths->pdata[i], W_OK) == 0)
        {
          plan_retiring (self, paths->pdata[i], moves);
          orr_losses_add (losses, _("The rest of an older sequence of this name was removed"), shown);
        }
      else
        orr_losses_add (losses, _("Older files are named like frames, but are no part of this sequence"),
                                   shown);
    }
}

/* If an older file cannot be put back, the hidden folder stays, with it inside. */
static gboolean
make_moves (OrrStills *self, const GArray *moves, GError **error)
{
  const Move *all = (const Move *) moves->data;
  guint n_made = 0;

  while (n_made < moves->len && g_rename (all[n_made].from, all[n_made].to) == 0)
    n_made++;
  if (n_made == moves->len)
    return TRUE;
  fail (self->path, g_strerror (errno), error);
  while (n_made-- > 0)
    if (g_rename (all[n_made].to, all[n_made].from) != 0)
      g_clear_pointer (&self->folder, g_free);
  return FALSE;
}

gboolean
orr_stills_commit (OrrStills *self, OrrLosses *losses, GError **error)
{
  g_autoptr (GArray) moves = orr_array_new (sizeof (Move), move_clear);

  if (!check_targets (self, error))
    return FALSE;
  plan_strays (self, moves, losses);
  for (guint64 i = 0; i < self->count; i++)
    {
      Move move = { dup_waiting (self, i), orr_stills_dup_path (self->path, i, self->count) };

      if (g_file_test (move.to, G_FILE_TEST_EXISTS))
        plan_retiring (self, move.to, moves);
      g_array_append_val (moves, move);
    }
  return make_moves (self, moves, error);
}
