#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "formats/gltf/orr-gltf.h"

gboolean
orr_export_write_gltf (OrrExport *self, GError **error)
{
  g_autofree char *title = g_filename_display_basename (orr_project_get_origin (self->project));
  g_autoptr (OrrOutput) output = orr_output_open (self->path, error);
  g_autoptr (OrrBake) bake = output ? orr_export_bake (self, FALSE, error) : NULL;

  if (!bake)
    return FALSE;
  if (orr_gltf_write (bake, title, output, self->options->losses, self->job, error))
    return orr_output_commit (output, error);
  if (error && g_error_matches (*error, ORR_ERROR, ORR_ERROR_LIMIT))
    g_prefix_error (error, "%s: ", self->path);
  return FALSE;
}
