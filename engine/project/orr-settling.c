#include "project/orr-settling.h"

#include "base/orr-enclosure.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "formats/bundle/orr-bundle.h"
#include "formats/bundle/orr-shelf.h"
#include "model/orr-xml.h"
#include "project/orr-belongings.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static gboolean
copy_file (const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_vfs_get_file_for_path (g_vfs_get_local (), from);
  g_autoptr (GFile) target = g_vfs_get_file_for_path (g_vfs_get_local (), to);
  g_autoptr (GError) cause = NULL;

  return g_file_copy (source, target, G_FILE_COPY_NONE, NULL, NULL, NULL, &cause) ||
         orr_fail (error, ORR_ERROR_WRITE, to, 0, _("cannot be written: %s"), cause->message);
}

static gboolean
copy_tree (const char *from, const char *to, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (from, 0, NULL);
  const char *name;

  if (!dir)
    return copy_file (from, to, error);
  if (g_mkdir (to, 0777) != 0)
    return orr_fail (error, ORR_ERROR_WRITE, to, 0, _("cannot be written: %s"), g_strerror (errno));
  while ((name = g_dir_read_name (dir)))
    {
      g_autofree char *source = g_build_filename (from, name, NULL);
      g_autofree char *target = g_build_filename (to, name, NULL);

      if (!g_str_equal (name, ORR_BUNDLE_MANIFEST) && !orr_path_has_extension (name, ".orrery") &&
          !copy_tree (source, target, error))
        return FALSE;
    }
  return TRUE;
}

/* The file that says that @folder is a whole copy of @place, so that saving again makes no other. */
static char *
dup_mark (const char *folder, const char *place)
{
  g_autofree char *stem = orr_path_dup_stem (place);

  return g_strconcat (folder, "/.from-bundle-", stem, NULL);
}

static gboolean
make_copy (OrrSettling *self, const char *place, const char *folder, GError **error)
{
  g_autofree char *mark = dup_mark (folder, place);

  g_ptr_array_add (self->made, g_strdup (folder));
  return copy_tree (place, folder, error) && g_file_set_contents (mark, "", 0, error);
}

/* The copy of @place beside @path, which never takes the place of anything. */
static char *
provide_folder (OrrSettling *self, const char *place, const char *path, GError **error)
{
  g_autofree char *parent = orr_path_dup_folder (path);
  g_autofree char *stem = orr_path_dup_stem (path);
  g_autofree char *first = g_strconcat (parent, "/", stem, "-files", NULL);

  for (guint number = 1;; number++)
    {
      g_autofree char *folder = number == 1 ? g_strdup (first) : g_strdup_printf ("%s-%u", first, number);
      g_autofree char *mark = dup_mark (folder, place);
      GStatBuf status;

      if (g_file_test (mark, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&folder);
      if (g_lstat (folder, &status) != 0)
        return make_copy (self, place, folder, error) ? g_steal_pointer (&folder) : NULL;
    }
}

/* The files of a world share one folder, and keep the enclosures that their references rely on. */
static char *
provide_enclosure (OrrSettling *self, const char *place, const char *path, GError **error)
{
  g_autofree char *parent = orr_path_dup_folder (path);
  g_autofree char *stem = orr_path_dup_stem (path);
  g_autofree char *first = g_strconcat (parent, "/", stem, "-files", NULL);
  g_autofree char *edition = orr_enclosure_dup_edition (place);

  for (guint number = 1;; number++)
    {
      g_autofree char *folder = number == 1 ? g_strdup (first) : g_strdup_printf ("%s-%u", first, number);
      g_autofree char *copy = g_strconcat (folder, strrchr (place, '/'), NULL);
      g_autofree char *found = orr_enclosure_dup_edition (copy);
      GStatBuf status;

      if (*found && g_str_equal (found, edition))
        return g_steal_pointer (&copy);
      if (g_lstat (copy, &status) == 0 || errno == ENOTDIR)
        continue;
      g_ptr_array_add (self->made, g_strdup (g_mkdir (folder, 0777) == 0 ? folder : copy));
      return copy_tree (place, copy, error) ? g_steal_pointer (&copy) : NULL;
    }
}

static gboolean
settle_mention (OrrSettling *self, const OrrDocument *document, OrrMention mention, const char *path,
                GError **error)
{
  gboolean is_of_world = orr_enclosure_skip_cache (orr_mention_get_path (mention)) != NULL;
  g_autofree char *place =
      (is_of_world ? orr_enclosure_find : orr_shelf_find_place) (orr_mention_get_path (mention));
  g_autofree char *folder = NULL, *settled = NULL;

  if (!place || !g_file_test (place, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!(folder = (is_of_world ? provide_enclosure : provide_folder) (self, place, path, error)))
    return FALSE;
  if (!self->copy)
    self->copy = orr_document_copy (document);
  settled = g_strconcat (folder, orr_mention_get_path (mention) + strlen (place), NULL);
  orr_document_begin (self->copy, NULL, ORR_ORIGIN_IMPORT);
  orr_document_set (self->copy, orr_document_lookup (self->copy, mention.node->id), mention.property->name,
                    (OrrDatum){ .text = settled });
  orr_document_commit (self->copy);
  return TRUE;
}

const OrrDocument *
orr_settling_begin (OrrSettling *self, const OrrDocument *document, const char *path, GError **error)
{
  g_autoptr (GArray) mentions = orr_belongings_list_mentions (document);

  self->made = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < mentions->len; i++)
    if (!settle_mention (self, document, g_array_index (mentions, OrrMention, i), path, error))
      return NULL;
  return self->copy ? self->copy : document;
}

gboolean
orr_settling_finish (OrrSettling *self)
{
  g_ptr_array_set_size (self->made, 0);
  return TRUE;
}

void
orr_settling_clear (OrrSettling *self)
{
  for (guint i = 0; self->made && i < self->made->len; i++)
    orr_path_remove_tree (self->made->pdata[i]);
  g_clear_pointer (&self->made, g_ptr_array_unref);
  g_clear_pointer (&self->copy, orr_document_free);
}

gboolean
orr_save_settled (const OrrDocument *document, const char *path, GError **error)
{
  g_auto (OrrSettling) settling = { 0 };
  const OrrDocument *settled = orr_settling_begin (&settling, document, path, error);

  return settled && orr_xml_save (settled, path, error) && orr_settling_finish (&settling);
}
