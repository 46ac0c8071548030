#include "project/orr-packing.h"

#include "base/orr-array.h"
#include "base/orr-path.h"
#include "formats/bundle/orr-bundle.h"
#include "formats/bundle/orr-shelf.h"
#include "model/orr-xml.h"
#include "project/orr-belongings.h"

#include <glib/gi18n-lib.h>

/* Files are copied as they are, so one that the document names keeps its companions in the same places around
 * it. What is under the document's folder stays there, and the rest goes under ELSEWHERE. */

#define ELSEWHERE "elsewhere"

/* The folder that the packed document takes itself to be in. */
#define INSIDE "/bundle"

typedef struct
{
  OrrDocument *document; /* a copy, whose paths are changed */
  char *home;
  GArray *files;      /* OrrBundleFile */
  GHashTable *taken;  /* for each name, the path that it is of */
  GHashTable *placed; /* for each path that the document names, its name */
  OrrLosses *losses;
  OrrJob *job;
} Packer;

/* A file with its companions. */
typedef struct
{
  GPtrArray *paths;  /* the file first */
  GPtrArray *places; /* where each is to seem to be */
  char *root;        /* the folder that holds all of those */
} Group;

static void
file_clear (gpointer data)
{
  g_free (((OrrBundleFile *) data)->name);
  g_free (((OrrBundleFile *) data)->path);
}

static void
packer_clear (Packer *self)
{
  orr_document_free (self->document);
  g_free (self->home);
  g_array_unref (self->files);
  g_hash_table_unref (self->taken);
  g_hash_table_unref (self->placed);
}

static void
group_clear (Group *self)
{
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->places);
  g_free (self->root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Packer, packer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Group, group_clear)

static gboolean
is_within (const char *path, const char *folder)
{
  g_autofree char *relative = orr_path_make_relative (folder, path);

  return g_str_equal (path, folder) || !g_str_has_prefix (relative, "../");
}

static gboolean
is_spelled_out (const char *path, const GPtrArray *files)
{
  gboolean is_found = FALSE;

  for (guint i = 0; i < files->len && !is_found; i++)
    {
      g_autoptr (GMappedFile) file = g_file_test (files->pdata[i], G_FILE_TEST_IS_REGULAR)
                                         ? g_mapped_file_new (files->pdata[i], FALSE, NULL)
                                         : NULL;
      gsize size = file ? g_mapped_file_get_length (file) : 0;

      is_found = size > 0 && memmem (g_mapped_file_get_contents (file), size, path, strlen (path));
    }
  return is_found;
}

/* An absolute path leads nowhere on another machine, and readers then look beside the file that they read. */
static char *
choose_place (const Group *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (self->paths->pdata[0]);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *beside = g_build_filename (folder, name, NULL);

  return g_strdup (g_str_equal (path, beside) || is_spelled_out (path, self->paths) ? beside : path);
}

static Group
make_group (const char *path, OrrHint hint, OrrJob *job)
{
  Group self = { orr_belongings_list_companions (path, hint, job), g_ptr_array_new_with_free_func (g_free),
                 g_path_get_dirname (path) };

  g_ptr_array_insert (self.paths, 0, g_strdup (path));
  for (guint i = 0; i < self.paths->len; i++)
    {
      g_ptr_array_add (self.places, choose_place (&self, self.paths->pdata[i]));
      while (g_file_test (self.paths->pdata[i], G_FILE_TEST_IS_REGULAR) &&
             !is_within (self.places->pdata[i], self.root))
        {
          g_autofree char *inner = self.root;

          self.root = g_path_get_dirname (inner);
        }
    }
  return self;
}

/* The first @attempt keeps the place in the document's folder. Each later one has a folder of its own. */
static char *
make_name (const Packer *self, const Group *group, guint index, guint attempt)
{
  g_autofree char *above = g_path_get_dirname (group->root);
  g_autofree char *name =
      orr_path_make_relative (attempt == 0 ? self->home : above, group->places->pdata[index]);

  if (attempt <= 1)
    return g_strconcat (attempt == 0 ? "" : ELSEWHERE "/", name, NULL);
  return g_strdup_printf (ELSEWHERE "-%u/%s", attempt, name);
}

static gboolean
fits (const Packer *self, const Group *group, guint attempt)
{
  for (guint i = 0; i < group->paths->len; i++)
    {
      g_autofree char *name = make_name (self, group, i, attempt);
      const char *owner = g_hash_table_lookup (self->taken, name);

      if (owner && !g_str_equal (owner, group->paths->pdata[i]))
        return FALSE;
    }
  return attempt > 0 || is_within (group->root, self->home);
}

/* Takes @name. */
static void
add_file (Packer *self, char *name, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  const char *owner = g_hash_table_lookup (self->taken, name);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    orr_losses_add (self->losses, _("Files that are missing here are missing from the bundle too"), shown);
  else if (!orr_bundle_allows_name (name) || (owner && !g_str_equal (owner, path)))
    orr_losses_add (self->losses, _("Files are left out because a bundle cannot give them their names"),
                                     shown);
  else if (!owner)
    g_array_append_vals (self->files, &(OrrBundleFile){ g_strdup (name), g_strdup (path) }, 1);
  g_hash_table_insert (self->taken, name, g_strdup (owner ? owner : path));
}

/* Adds the file with its companions, once, and gives its name. */
static const char *
place (Packer *self, const char *path, OrrHint hint)
{
  if (!g_hash_table_contains (self->placed, path))
    {
      g_autofree char *absolute = g_canonicalize_filename (path, NULL);
      g_auto (Group) group = make_group (absolute, hint, self->job);
      guint attempt = 0;

      while (!fits (self, &group, attempt))
        attempt++;
      for (guint i = 0; i < group.paths->len; i++)
        add_file (self, make_name (self, &group, i, attempt), group.paths->pdata[i]);
      g_hash_table_insert (self->placed, g_strdup (path), make_name (self, &group, 0, attempt));
    }
  return g_hash_table_lookup (self->placed, path);
}

/* A document that came from a bundle has its files where that was unpacked. */
static char *
find_home (const GArray *mentions, const OrrPackingList *list)
{
  char *home = list->recording ? orr_shelf_find_place (list->recording) : NULL;

  for (guint i = 0; i < mentions->len && !home; i++)
    home = orr_shelf_find_place (orr_mention_get_path (g_array_index (mentions, OrrMention, i)));
  return home ? home : orr_path_dup_folder (list->origin);
}

static void
move_in (Packer *self, const OrrPackingList *list)
{
  g_autoptr (GArray) mentions = NULL;

  orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
  orr_belongings_pin_model (self->document, list->model);
  mentions = orr_belongings_list_mentions (self->document);
  self->home = find_home (mentions, list);
  for (guint i = 0; i < mentions->len && orr_job_check (self->job, NULL); i++)
    {
      OrrMention mention = g_array_index (mentions, OrrMention, i);
      g_autofree char *path = g_build_filename (
          INSIDE, place (self, orr_mention_get_path (mention), mention.property->hint), NULL);

      orr_document_set (self->document, mention.node, mention.property->name, (OrrDatum){ .text = path });
    }
  orr_document_commit (self->document);
}

/* Unpacking composes accents, and the manifest must still name it. */
static char *
name_document (const char *origin)
{
  g_autofree char *shown = g_filename_display_basename (origin);
  g_autofree char *stem = orr_path_dup_stem (g_strdelimit (shown, "\\", '-'));
  g_autofree char *name = g_strconcat (stem, ".orrery", NULL);

  return g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
}

gboolean
orr_packing_write (const OrrPackingList *list, const char *path, OrrLosses *losses, OrrJob *job,
                   GError **error)
{
  g_auto (Packer) self = { .document = orr_document_copy (list->document),
                           .files = orr_array_new (sizeof (OrrBundleFile), file_clear),
                           .taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           .placed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           .losses = losses,
                           .job = job };
  g_autofree char *name = name_document (list->origin);
  OrrBundleContents contents = { .document = name, .files = self.files };
  g_autoptr (GString) text = NULL;

  g_hash_table_insert (self.taken, g_strdup (ORR_BUNDLE_MANIFEST), g_strdup (""));
  g_hash_table_insert (self.taken, g_strdup (name), g_strdup (""));
  move_in (&self, list);
  contents.recording = list->recording ? place (&self, list->recording, ORR_HINT_NONE) : NULL;
  contents.text = text = orr_xml_write (self.document, INSIDE);
  return orr_job_check (job, error) && orr_bundle_write (path, &contents, job, error);
}
