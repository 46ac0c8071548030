#include "formats/mesh/orr-intake.h"

#include "base/orr-error.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

void
orr_intake_clear (OrrIntake *self)
{
  g_clear_pointer (&self->stamps, g_hash_table_unref);
  g_clear_error (&self->warning);
}

/* @status is zero for a file that is not there. */
static char *
make_stamp (const char *path, GStatBuf *status)
{
  if (g_stat (path, status) != 0)
    *status = (GStatBuf){ 0 };
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%ld", (gint64) status->st_size,
                          (gint64) status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

gboolean
orr_intake_admit (OrrIntake *self, const char *path, gsize *size, GError **error)
{
  GStatBuf status;

  if (!self->stamps)
    self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (self->stamps, g_strdup (path), make_stamp (path, &status));
  if (size)
    *size = (gsize) status.st_size;
  if (!S_ISREG (status.st_mode))
    return orr_fail (error, ORR_ERROR_READ, path, 0, "%s",
                     status.st_mode ? _("is not a file") : _("there is no such file"));
  if (status.st_size > (gint64) ORR_MAX_ASSET_MEGABYTES * 1000 * 1000)
    return orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                     _("is larger than the limit of %d MB"), ORR_MAX_ASSET_MEGABYTES);
  if (g_access (path, R_OK) != 0)
    return orr_fail (error, ORR_ERROR_READ, path, 0, "%s", g_strerror (errno));
  return orr_job_check (self->job, error);
}

GBytes *
orr_intake_load (OrrIntake *self, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  char *content;
  gsize size;

  if (!orr_intake_admit (self, path, NULL, error))
    return NULL;
  if (g_file_get_contents (path, &content, &size, &cause))
    return g_bytes_new_take (content, size);
  orr_fail (error, ORR_ERROR_READ, path, 0, "%s", cause->message);
  return NULL;
}

void
orr_intake_warn (OrrIntake *self, GError *error)
{
  if (self->warning)
    g_error_free (error);
  else
    self->warning = error;
}

gboolean
orr_intake_is_stale (const OrrIntake *self)
{
  GHashTableIter iter;
  gpointer path, stamp;

  if (!self->stamps)
    return FALSE;
  g_hash_table_iter_init (&iter, self->stamps);
  while (g_hash_table_iter_next (&iter, &path, &stamp))
    {
      GStatBuf status;
      g_autofree char *now = make_stamp (path, &status);

      if (!g_str_equal (now, stamp))
        return TRUE;
    }
  return FALSE;
}
