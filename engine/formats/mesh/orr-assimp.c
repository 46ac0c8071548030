#include "formats/mesh/orr-assimp.h"

#include "base/orr-dynamic.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "formats/mesh/orr-ply-check.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Assimp tells nothing of its progress, so the bytes that it has taken stand for this much of the work. */
#define READ_SHARE 0.6

typedef struct
{
  struct aiFileIO base;
  const char *path;
  OrrIntake *intake;
  GError *refusal; /* of the first other file that it asked for */
  GString *mended; /* what it is given in place of the file at @path, or NULL */
} Files;

typedef struct
{
  struct aiFile base;
  FILE *stream;
  gsize size;
  OrrJob *job;
} File;

/* Assimp keeps its last error in one place for all threads. */
G_LOCK_DEFINE_STATIC (assimp);

static gpointer
open_library (gpointer data)
{
  static const char *const names[] = { "aiImportFileEx",
                                       "aiApplyPostProcessing",
                                       "aiReleaseImport",
                                       "aiGetErrorString",
                                       "aiGetMaterialFloatArray",
                                       "aiGetMaterialString",
                                       NULL };

  return orr_dynamic_load (ORR_ASSIMP_LIBRARY, names, data) ? data : NULL;
}

const OrrAssimp *
orr_assimp_get (void)
{
  static GOnce once = G_ONCE_INIT;
  static OrrAssimp assimp;

  return g_once (&once, open_library, &assimp);
}

char *
orr_assimp_resolve (const char *path, const char *reference)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  const char *local = g_str_has_prefix (reference, "file://") ? reference + strlen ("file://") : reference;
  g_autofree char *unescaped = g_uri_unescape_string (local, NULL);
  g_autofree char *slashed = g_strdelimit (g_strdup (unescaped ? unescaped : local), "\\", '/');
  g_autofree char *name = g_path_get_basename (slashed);

  /* Exporters often write a path of the machine that they ran on. */
  const char *readings[] = { local, slashed, name };

  if (strstr (local, "://"))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      g_autofree char *found = orr_path_resolve (folder, readings[i]);

      if (g_file_test (found, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&found);
    }
  return orr_path_resolve (folder, slashed);
}

static size_t
tell (struct aiFile *file)
{
  return (size_t) ftello (((File *) file)->stream);
}

static size_t
read_items (struct aiFile *file, char *buffer, size_t size, size_t count)
{
  File *self = (File *) file;
  size_t n_read = fread (buffer, size, count, self->stream);

  orr_job_set_progress (self->job, READ_SHARE * (double) tell (file) / (double) MAX (self->size, 1));
  return n_read;
}

static size_t
get_size (struct aiFile *file)
{
  return ((File *) file)->size;
}

static enum aiReturn
seek (struct aiFile *file, size_t offset, enum aiOrigin origin)
{
  int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;

  return fseeko (((File *) file)->stream, (off_t) offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *
open_file (struct aiFileIO *files, const char *reference, const char *mode)
{
  Files *self = (Files *) files;
  g_autofree char *path =
      g_str_equal (reference, self->path) ? g_strdup (reference) : orr_assimp_resolve (self->path, reference);
  GError **error = self->refusal ? NULL : &self->refusal;
  File file = { { .ReadProc = read_items, .TellProc = tell, .FileSizeProc = get_size, .SeekProc = seek },
                .job = self->intake->job };

  if (!path)
    orr_fail (error, ORR_ERROR_READ, reference, 0, "%s", _("files are never fetched from the network"));
  else if (self->mended && g_str_equal (path, self->path))
    {
      file.size = self->mended->len;
      file.stream = fmemopen (self->mended->str, file.size, "rb");
    }
  else if (orr_intake_admit (self->intake, path, &file.size, error))
    file.stream = g_fopen (path, "rbe");
  return file.stream ? g_memdup2 (&file, sizeof file) : NULL;
}

static void
close_file (struct aiFileIO *files, struct aiFile *file)
{
  (void) fclose (((File *) file)->stream);
  g_free (file);
}

/* Assimp goes by the content as well as the name. */
static gboolean
is_ply (const char *path)
{
  FILE *stream = g_fopen (path, "rbe");
  char start[3];
  gboolean has_magic =
      stream && fread (start, 3, 1, stream) == 1 && g_ascii_strncasecmp (start, "ply", 3) == 0;

  if (stream)
    (void) fclose (stream);
  return has_magic || orr_path_has_extension (path, ".ply");
}

/* Assimp drops the first byte of a binary PLY file's data if that is a line feed, as though the header had
 * ended in CR LF. So it is made to. NULL if there is no need. */
static GString *
mend_ply (GBytes *bytes)
{
  static const char word[] = "end_header";
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *end = memmem (data, size, word, strlen (word));
  gsize at = end ? (gsize) (end - data) + strlen (word) : size;

  if (at + 2 > size || data[at] != '\n' || data[at + 1] != '\n' ||
      !g_strstr_len (data, (gssize) at, "format binary"))
    return NULL;
  return g_string_insert_c (g_string_new_len (data, (gssize) size), (gssize) at, '\r');
}

static gboolean
vet (const char *path, OrrIntake *intake, GString **mended, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!orr_intake_admit (intake, path, NULL, error))
    return FALSE;
  if (!is_ply (path))
    return TRUE;
  if (!(bytes = orr_intake_load (intake, path, error)) || !orr_ply_check (bytes, path, error))
    return FALSE;
  *mended = mend_ply (bytes);
  return TRUE;
}

const struct aiScene *
orr_assimp_import (const char *path, OrrIntake *intake, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  Files files = { { open_file, close_file, NULL }, absolute, intake, NULL };
  g_autofree char *cause = NULL;
  g_autoptr (GString) mended = NULL;
  const struct aiScene *scene;

  if (!vet (path, intake, &mended, error))
    return NULL;
  files.mended = mended;
  if (!orr_assimp_get ())
    {
      orr_fail (error, ORR_ERROR_READ, path, 0,
                _("reading meshes needs the library %s"), ORR_ASSIMP_LIBRARY);
      return NULL;
    }
  G_LOCK (assimp);
  scene = orr_assimp_get ()->import (absolute, aiProcess_ValidateDataStructure, &files.base);
  if (!scene)
    cause = g_utf8_make_valid (files.refusal ? files.refusal->message : orr_assimp_get ()->explain (), -1);
  G_UNLOCK (assimp);
  if (!scene && orr_job_check (intake->job, error))
    orr_fail (error, ORR_ERROR_INVALID, path, 0, _("cannot be read as a mesh: %s"), g_strchomp (cause));
  if (files.refusal)
    orr_intake_warn (intake, files.refusal);
  return scene;
}
